import { afterEach, describe, expect, test } from 'vitest';
import { dispatchTransfer } from '../support/study-screen';
import { choose, click, closeWindows, hasWindow, movesOn, openClub, openPlayer, placeOf } from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

describe.skipIf(!hasWindow)('what lies over a screen', () => {
  test('an error goes with the next action', async () => {
    const { page } = await openPlayer('Ann');
    await page.clock.install();
    await click(page, 'Study');
    await page.locator('canvas.board').waitFor();
    await dispatchTransfer(page, 'drop', [0, 1, 2]);
    await page.locator('.toast').waitFor();
    await page.clock.fastForward(1000);
    await page.mouse.click(...(await placeOf(page, 'h9')));
    await expect.poll(() => movesOn(page)).toEqual(['h9']);
    expect(await page.locator('.toast').count()).toBe(0);
  });

  test('Escape closes a print preview', async () => {
    const { page } = await openClub('Ann\nBo');
    await choose(page, 'Events');
    await click(page, 'Print…');
    await page.locator('.paper').waitFor();
    await page.keyboard.press('Escape');
    await expect.poll(() => page.locator('.paper').count()).toBe(0);
  });
});
