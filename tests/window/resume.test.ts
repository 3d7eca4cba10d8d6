import { once } from 'node:events';
import { afterEach, describe, expect, test } from 'vitest';
import {
  button,
  click,
  closeWindows,
  hasElectron,
  inMain,
  movesOn,
  openGame,
  playMoves,
  pressClose,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

const secondsOn = async (page, name) => {
  const face = await page.getByRole('region', { name }).getByRole('timer').textContent();
  return face.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
};

describe.skipIf(!hasElectron)('a game in the desktop app', () => {
  test('outlasts a reload, a hidden window, a crash and an adjournment', async () => {
    const [guest, host] = await openGame(['--clock', '10+0']);
    await playMoves([guest.page, host.page], 'h8 h9');
    await click(guest.page, 'Good game');

    await inMain(host, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].reload());
    await sees(host.page, 'Good game');
    expect(await movesOn(host.page)).toEqual(['h8', 'h9']);

    // The host's window stays hidden for longer than the link's silence timeout. Its clock and link must keep running.
    const before = await secondsOn(guest.page, /Black/);
    await inMain(host, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].hide());
    await expect.poll(() => secondsOn(guest.page, /Black/)).toBeLessThan(before - 4);
    expect(await guest.page.locator('.status-light').textContent()).toMatch(/^Connected/);
    await inMain(host, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].show());
    await expect
      .poll(async () => (await secondsOn(host.page, /Black/)) - (await secondsOn(guest.page, /Black/)))
      .toBe(0);
    await playMoves([guest.page, host.page], 'i8');

    await host.kill();
    await sees(guest.page, 'The game is saved');
    expect(await button(guest.page, 'Offer draw').isDisabled()).toBe(true);
    const restarted = await host.restart();
    await sees(guest.page, /^Connected/);
    await sees(restarted.page, 'Good game');
    expect(await secondsOn(restarted.page, /Black/)).toBeLessThan(before - 4);
    await playMoves([guest.page, restarted.page], 'i9');

    await pressClose(guest);
    await Promise.all([once(guest.process, 'exit'), click(guest.page, 'Adjourn').catch(() => {})]);
    await sees(restarted.page, 'adjourned the game.');
    const back = await guest.restart();
    await sees(back.page, 'Waiting for you');
    await click(back.page, 'History');
    await click(back.page, new RegExp(`^${host.name}`));
    await sees(back.page, 'the computer cannot help with it yet');
    expect(await button(back.page, 'Play from here').isDisabled()).toBe(true);
    await click(back.page, 'Play');
    await click(back.page, 'Resume');
    await sees(back.page, /^Connected/);
    await playMoves([back.page, restarted.page], 'j8');
    expect(await movesOn(restarted.page)).toEqual(['h8', 'h9', 'i8', 'i9', 'j8']);
  });
});
