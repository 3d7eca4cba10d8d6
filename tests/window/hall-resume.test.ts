import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test } from 'vitest';
import {
  click,
  closeWindows,
  hallAddress,
  hasElectron,
  hasWindow,
  movesOn,
  openPlayer,
  playMoves,
  pressClose,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

async function registerAtDoor(page, password, again = password) {
  await page.getByLabel('Password').fill(password);
  await page.getByLabel('The same again').fill(again);
  await page.keyboard.press('Enter');
}

describe.skipIf(!hasWindow)('a hall that is interrupted', () => {
  test('gives registered players their game back, with a password only if it must', async () => {
    const [ann, bo] = await Promise.all(['Ann', 'Bo'].map((name) => openPlayer(name)));
    await click(ann.page, 'Open a hall');
    await ann.page.getByLabel('Everyone must register').click();
    // The hall must not have the usual port, which another test's hall could take while this one is down.
    const holder = dgram
      .createSocket('udp4')
      .on('error', () => {})
      .bind(5238, '127.0.0.1');
    await click(ann.page, 'Open the hall');
    const address = await hallAddress(ann.page);
    holder.close();
    await click(ann.page, 'Go in and play');
    await registerAtDoor(ann.page, 'Black secret', 'Black secrte');
    await sees(ann.page, 'The two passwords differ.');
    await registerAtDoor(ann.page, 'Black secret');
    await click(bo.page, 'Enter one…');
    await bo.page.getByLabel('The hall’s address').fill(address);
    await bo.page.keyboard.press('Enter');
    await registerAtDoor(bo.page, 'White secret');
    for (const [{ page }, side] of [
      [ann, 'Black'],
      [bo, 'White'],
    ]) {
      await click(page.getByRole('region', { name: 'Room 1', exact: true }), `Sit as ${side}`);
      await click(page, 'Ready');
    }
    await sees(ann.page, 'Your move');
    await playMoves([ann.page, bo.page], 'h8 h9');

    await ann.kill();
    const organiser = await ann.restart();
    await sees(organiser.page, /^Connected/);
    await bo.kill();
    await playMoves([organiser.page], 'i8');

    fs.unlinkSync(path.join(bo.dataDir, 'credentials.json'));
    const { page } = await bo.restart();
    await sees(page, 'Sign in to go on with your game');
    await page.getByLabel('Password').fill('a guess');
    await page.keyboard.press('Enter');
    await sees(page, 'That is not the password');
    await page.getByLabel('Password').fill('White secret');
    await page.keyboard.press('Enter');
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'h9', 'i8']);
    await playMoves([organiser.page, page], 'i9');

    await click(page, 'Leave');
    await click(page, 'Adjourn');
    await click(organiser.page, 'Your hall');
    await sees(organiser.page, 'Room 1 · Away');
    await click(page, 'Resume');
    await sees(page, /^Connected/);
    expect(await page.getByRole('dialog').count()).toBe(0);
  });

  test.skipIf(!hasElectron)('asks before its window closes, and then tells its users', async () => {
    const [ann, bo] = await Promise.all(['Ann', 'Bo'].map((name) => openPlayer(name)));
    await click(ann.page, 'Open a hall');
    await click(ann.page, 'Open the hall');
    const address = await hallAddress(ann.page);
    await bo.page.evaluate((at) => wuzi.call('enterHall', { at }), { address });
    await sees(bo.page, 'Leave the hall');
    await click(ann.page, 'Play');
    await click(ann.page, 'Go to your hall');

    await pressClose(ann);
    await sees(ann.page, 'Closing stops your hall.');
    await click(ann.page, 'Cancel');
    await pressClose(ann);
    await Promise.all([once(ann.process, 'exit'), click(ann.page, 'Stop and close').catch(() => {})]);
    await sees(bo.page, 'The organiser has stopped the hall');
    await bo.page.getByLabel('Message').fill('Anyone?');
    await click(bo.page, 'Send');
    expect(await bo.page.locator('.bubble.waiting bdi').textContent()).toBe('Anyone?');
  });
});
