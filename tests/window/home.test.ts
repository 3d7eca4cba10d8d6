import { afterEach, describe, expect, test } from 'vitest';
import { freePort } from '../support/terminal';
import {
  button,
  changeSettings,
  choose,
  click,
  closeWindows,
  dial,
  hasWindow,
  openGame,
  openPlayer,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.skipIf(!hasWindow)('Home', () => {
  test('changes the nickname in place, fits its tabs, and offers the encoding where the classic program is played', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Rename');
    await page.getByLabel('Your nickname', { exact: true }).fill('Desk PC');
    await page.keyboard.press('Enter');
    await expect.poll(() => page.locator('.own-name b').textContent()).toBe('Desk PC');

    await page.setViewportSize({ width: 320, height: 568 });
    await button(page, 'Menu').waitFor();
    expect(await page.locator('.bar nav').evaluate((tabs) => tabs.scrollWidth - tabs.clientWidth)).toBe(0);

    await dial(page, `127.0.0.1:${await freePort()}`);
    await page.getByText('Its encoding').click();
    await choose(page, 'UTF-8');
    await page.getByRole('radio', { name: 'UTF-8', checked: true }).waitFor();
  });

  test('remembers each game’s settings, side and level', async () => {
    const { page } = await openPlayer('Ann');
    const line = () => page.locator('.game-settings span').textContent();
    await changeSettings(page, 'Renju', '3 + 2', 'White');
    await choose(page, '5');
    await choose(page, 'Junqi');
    await expect.poll(line).toMatch(/Either side$/);
    await changeSettings(page, 'South');
    await choose(page, '1');
    await choose(page, 'Gomoku');
    await page.reload();
    await expect.poll(line).toMatch(/^Renju · .*3 min \+ 2 s · You play White$/);
    await button(page, 'Play level 5').waitFor();
    await choose(page, 'Junqi');
    await expect.poll(line).toMatch(/You play South$/);
    await click(page, 'Play level 1');
    await sees(page, 'Computer 1');
  });

  test('keeps the address box in one place', async () => {
    const { page } = await openPlayer('Ann');
    const place = () =>
      page
        .getByLabel('Their address')
        .boundingBox()
        .then(({ x, y }) => [x, y]);
    const first = await place();
    for (const game of ['Junqi for four', 'Flip Junqi', 'Gomoku']) {
      await choose(page, game);
      expect(await place(), game).toEqual(first);
    }
    await click(page, 'Show the code');
    await click(page, 'Ports');
    await dial(page, 'no address');
    await sees(page, 'is not an address');
    await page.evaluate(() => wuzi.call('openHall'));
    await click(page, 'Play level 1');
    await page.evaluate(() => wuzi.call('leave', 'adjourn'));
    await button(page, 'Resume').waitFor();
    expect(await place()).toEqual(first);
  });

  test('leaves the round-trip time to the troubleshooting view', async () => {
    const [{ page }] = await openGame();
    await click(page, 'Connected');
    await sees(page, 'Round trip');
    expect(await page.getByRole('dialog').textContent()).toMatch(/Round trip\d+ ms/);
  });
});
