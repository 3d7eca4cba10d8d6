import { afterEach, describe, expect, test } from 'vitest';
import { hasDiscovery } from '../support/shells';
import {
  button,
  choose,
  click,
  closeWindows,
  hallAddress,
  hasWindow,
  movesOn,
  openPlayer,
  playMoves,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

/** A member's name is the button that opens their own page. */
const isMember = ({ page, name }) => button(page, name).waitFor();

async function register(player, password) {
  const { page } = player;
  await click(page, 'Register');
  await page.getByLabel('New password').fill(password);
  await page.getByLabel('The same again').fill(password);
  await click(page, 'Save');
  await isMember(player);
}

async function enterByAddress(page, address) {
  await click(page, 'Enter one…');
  await page.getByLabel('The hall’s address').fill(address);
  await page.keyboard.press('Enter');
}

describe.skipIf(!hasWindow)('a hall', () => {
  test('has two windows play for the ladder while a third watches', async () => {
    const [ann, bo, cy] = await Promise.all(['Ann', 'Bo', 'Cy'].map((name) => openPlayer(name)));
    const room = ({ page }) => page.getByRole('region', { name: 'Room 2', exact: true });
    const listed = ({ page }) =>
      page.getByRole('listitem').filter({ hasText: ann.name }).getByRole('button', { name: 'Enter' });
    const enter = (player) => (hasDiscovery() ? listed(player).press('Enter') : enterByAddress(player.page, address));

    await click(ann.page, 'Open a hall');
    await ann.page.getByLabel('The hall’s name').fill(ann.name);
    await click(ann.page, 'Open the hall');
    const address = await hallAddress(ann.page);
    await click(ann.page, 'Go in and play');
    await enter(bo);
    await enterByAddress(cy.page, address);

    await cy.page.getByLabel('Message').fill('Who plays?');
    await click(cy.page, 'Send');
    await sees(bo.page, 'Who plays?');
    for (const [player, side] of [
      [ann, 'Black'],
      [bo, 'White'],
    ]) {
      await register(player, `${side} secret`);
      await click(room(player), `Sit as ${side}`);
      await room(player).locator('button.primary:focus').waitFor();
      await player.page.keyboard.press('Enter');
    }
    await sees(ann.page, 'Your move');
    await click(ann.page, 'Your hall');
    await click(ann.page, 'Your move');
    await playMoves([ann.page, bo.page], 'h8 a1 i8');

    await room(cy).getByText('3 moves').waitFor();
    await click(room(cy), 'Watch');
    await expect.poll(() => movesOn(cy.page)).toEqual(['h8', 'a1', 'i8']);
    await click(cy.page, 'Nice move');
    await sees(bo.page, `${cy.name} (watching)`);
    await choose(bo.page, 'Watching (1)');
    await bo.page.getByLabel('Mute spectators').click();
    await expect.poll(() => bo.page.locator('.bubble').count()).toBe(0);

    await playMoves([ann.page, bo.page, cy.page], 'a2 j8 a3 k8 a4 l8');
    await sees(cy.page, `${ann.name} wins`);
    await click(cy.page, 'Back to the hall');
    await room(cy).getByText(`${ann.name} won`).waitFor();
    await click(ann.page, 'Leave');
    await button(bo.page, 'Back to the hall').waitFor();
    expect(await bo.page.getByText('Disconnected').count()).toBe(0);
    await click(bo.page, 'Back to the hall');
    await choose(bo.page, 'Ladder');
    await expect
      .poll(() => bo.page.locator('tbody tr').allTextContents())
      .toEqual([`${ann.name}1New`, `${bo.name}1New`]);

    await click(bo.page, 'Leave the hall');
    await enter(bo);
    await isMember(bo);
    await click(bo.page, 'Leave the hall');
    await click(ann.page, 'Your hall');
    await choose(ann.page, 'Members');
    await click(ann.page, bo.name);
    await click(ann.page, 'Reset password…');
    for (const label of ['New password', 'The same again'])
      await ann.page.getByLabel(label, { exact: true }).fill('New secret');
    await click(ann.page, 'Save');
    await ann.page.getByRole('dialog').waitFor({ state: 'detached' });
    await enter(bo);
    await bo.page.getByLabel('Password').fill('a guess');
    await bo.page.keyboard.press('Enter');
    await sees(bo.page, 'That is not the password');
    await bo.page.getByLabel('Password').fill('New secret');
    await bo.page.keyboard.press('Enter');
    await isMember(bo);
    await click(bo.page, 'History');
    await sees(bo.page, ann.name);

    await choose(ann.page, 'Today');
    await choose(ann.page, 'Log');
    await sees(ann.page, `${ann.name} wins`);
    await click(ann.page.getByRole('listitem').filter({ hasText: cy.name }), 'Remove');
    await click(ann.page.getByRole('dialog'), 'Remove');
    await sees(cy.page, 'The organiser has removed you');
    await click(ann.page, 'Stop the hall');
    await click(ann.page.getByRole('dialog'), 'Stop the hall');
    await sees(bo.page, 'The organiser has stopped the hall');
  });
});
