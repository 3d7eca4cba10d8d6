import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { Sandbox } from '../support/terminal';
import { button, choose, click, closeWindows, dial, hasWindow, movesOn, openPlayer, sees } from '../support/window';

/* One player has a window; the others play from terminals. */

const WIDEST_NAME = 'W'.repeat(24);

afterEach(async () => expect(await closeWindows()).toEqual([]));

const focusedTag = (page) => page.evaluate(() => document.activeElement.tagName);

const clippedTexts = (page) =>
  page
    .locator('.log, .prompt, .segments span')
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent));

describe.skipIf(!hasWindow)('a player in a small window', () => {
  test('is invited over a dialog, misses nothing, keeps the focus, and watches a busy player', async () => {
    const sandbox = new Sandbox();
    onTestFinished(() => sandbox.clear());
    const [{ page, address }, junqi] = await Promise.all([openPlayer('Ann'), sandbox.pair(['--game', 'junqi'])]);
    await page.setViewportSize({ width: 800, height: 600 });

    await click(page, 'Settings');
    const bo = await sandbox.play(['--name', WIDEST_NAME, '--peer', address, '--color', 'black', '--rule', 'renju']);
    await click(page, 'Accept');
    await expect.poll(() => focusedTag(page)).toBe('CANVAS');

    const play = async (move) => {
      await bo.reaches({ turn: 'black' });
      bo.type(move);
      await expect.poll(() => movesOn(page)).toContain(move);
    };
    await play('h8');
    for (const key of ['Enter', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
    await play('a1');
    for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key);
    await play('pass');
    await sees(page, 'Black passed.');
    expect(await movesOn(page)).toEqual(['h8', 'h9', 'a1', 'h10', 'pass']);

    await choose(page, 'Moves');
    bo.type('say hello', 'draw');
    await page.getByRole('radio', { name: /^Chat.*new/ }).click();
    await expect.poll(() => page.locator('.unread-dot').count()).toBe(0);
    await sees(page, 'offers a draw');
    expect(await clippedTexts(page)).toEqual([]);
    await expect.poll(() => button(page, 'Accept').isEnabled()).toBe(true);
    await button(page, 'Accept').press('Enter');
    await sees(page, /^A draw/);
    expect(await focusedTag(page)).toBe('CANVAS');

    await click(page, 'Leave');
    await dial(page, junqi.bo.address);
    await click(page, 'Watch their game');
    await sees(page, 'Watching (1)');
    expect(await clippedTexts(page)).toEqual([]);
  });
});
