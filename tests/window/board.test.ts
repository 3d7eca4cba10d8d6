import { afterEach, describe, expect, test } from 'vitest';
import {
  button,
  click,
  closeWindows,
  hasWindow,
  movesOn,
  openGame,
  openPlayer,
  placeOf,
  playMoves,
  sees,
  startOnOneScreen,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

/** Scans one row and one column of pixels. Each grid line crossed is a string: `#` per dark pixel, `?` per blurred one. */
const scanGridLines = (page) =>
  page.locator('canvas.board').evaluate((canvas) => {
    const { width: side } = canvas;
    const [betweenLines, edge] = [Math.round((side * 1.55) / 16.1), Math.round((side * 0.7) / 16.1)];
    const context = canvas.getContext('2d');
    return [
      context.getImageData(edge, betweenLines, side - 2 * edge, 1),
      context.getImageData(betweenLines, edge, 1, side - 2 * edge),
    ].map(({ data }) => {
      const shades = [...data]
        .filter((_, index) => index % 4 === 0)
        .map((red) => (red < 110 ? '#' : red > 190 ? ' ' : '?'));
      return shades.join('').trim().split(/ +/);
    });
  });

const isRedAt = async (page, move) =>
  page.locator('canvas.board').evaluate(
    (canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      const [red, green] = canvas.getContext('2d').getImageData(x - left, y - top, 1, 1).data;
      return red > 190 && green < 80;
    },
    await placeOf(page, move),
  );

describe.skipIf(!hasWindow)('the board', () => {
  test.each([1, 1.25, 1.5, 2])('has every line sharp, and takes clicks in the corners, at scale %d', async (scale) => {
    const { page } = await openPlayer('Ann', [], { scale });
    await startOnOneScreen(page);
    await expect
      .poll(() => page.locator('canvas.board').evaluate((canvas) => canvas.width / canvas.clientWidth))
      .toBeCloseTo(scale, 2);
    for (const lines of await scanGridLines(page)) {
      expect(lines).toHaveLength(15);
      expect(new Set(lines.slice(1, -1)).size).toBe(1);
      expect(lines.join('')).not.toContain('?');
    }
    await playMoves([page], 'c3');
    await click(page, 'Undo');
    await expect.poll(() => movesOn(page)).toEqual([]);
    await playMoves([page], 'a1 o1 a15 o15 h8');
    expect(await movesOn(page)).toEqual(['a1', 'o1', 'a15', 'o15', 'h8']);
  });

  test('gives back one move for a double click on Undo', async () => {
    const { page } = await openPlayer('Ann');
    await startOnOneScreen(page);
    await playMoves([page], 'c3 d4 e5');
    await button(page, 'Undo').dblclick({ delay: 100 });
    await playMoves([page], 'h8');
    expect(await movesOn(page)).toEqual(['c3', 'd4', 'h8']);
  });

  test('is played by keyboard alone, announces and marks each move, and explains a forbidden one', async () => {
    const { page } = await openPlayer('Ann', ['--rule', 'renju']);
    await button(page, 'Start').press('Enter');
    await page.locator('canvas.board:focus').waitFor();
    for (const key of ['ArrowUp', 'Enter']) await page.keyboard.press(key);
    await expect.poll(() => page.locator('#announcer').textContent()).toBe('Black H8');
    // As when another window comes to the front for a moment, under a mouse that lies still.
    const [clientX, clientY] = await placeOf(page, 'c3');
    for (const event of ['blur', 'pointerleave', 'pointermove'])
      await page.locator('canvas.board').dispatchEvent(event, { pointerType: 'mouse', clientX, clientY });
    for (const key of ['ArrowUp', 'ArrowLeft', ' ']) await page.keyboard.press(key);
    await expect.poll(() => page.locator('#announcer').textContent()).toBe('White G9');
    expect(await isRedAt(page, 'h8')).toBe(false);
    expect(await isRedAt(page, 'g9')).toBe(true);
    const cursorWords = page.locator('canvas.board + [aria-live]');
    expect(await cursorWords.textContent()).toBe('G9, White');
    await page.mouse.move(clientX, clientY, { steps: 20 });
    await expect.poll(() => cursorWords.textContent()).toBe('');

    await playMoves([page], 'i8 a1 j9 a3 j10 a5');
    expect(await isRedAt(page, 'j8')).toBe(true);
    await page.mouse.click(...(await placeOf(page, 'j8')));
    await sees(page, 'Black may not make two open threes at once.');
    await click(page, 'Undo');
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'g9', 'i8', 'a1', 'j9', 'a3', 'j10']);
  });

  test('lists a long game in order, looks back at any move, and follows an undo', async () => {
    const moves = [...'acegik'].flatMap((column) => [3, 5, 7, 9, 11].map((row) => `${column}${row}`));
    const { page } = await openPlayer('Ann');
    const marked = () => page.locator('.moves [aria-current=true]').allTextContents();
    await startOnOneScreen(page);
    await playMoves([page], moves.join(' '));
    expect(await movesOn(page)).toEqual(moves);
    expect(await marked()).toEqual(['30K11']);

    await page.locator('.moves button').nth(2).click();
    await sees(page, 'Looking at move 3 of 30');
    expect(await marked()).toEqual(['3A7']);
    await page.locator('.moves button').nth(24).click();
    await sees(page, 'Looking at move 25 of 30');
    expect(await marked()).toEqual(['25I11']);

    await click(page, 'Back to the game');
    await click(page, 'Undo');
    await expect.poll(() => movesOn(page)).toHaveLength(29);
    await playMoves([page], 'o1');
    expect(await marked()).toEqual(['30O1']);
  });

  test('keeps a line that an input method is composing, and marks the title of a background window', async () => {
    const [ann, bo] = await openGame();
    const box = ann.page.getByLabel('Message');
    await box.fill('nihao');
    await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    expect(await box.inputValue()).toBe('nihao');
    await box.fill('你好');
    await box.press('Enter');
    await expect.poll(() => bo.page.locator('.bubble').allTextContents()).toEqual(['你好']);
    await click(bo.page, 'Clear');
    await expect.poll(() => bo.page.locator('.bubble').count()).toBe(0);

    await box.fill('棋'.repeat(501));
    await box.press('Enter');
    await sees(ann.page, 'at most 500 characters');
    await expect.poll(() => box.inputValue()).toHaveLength(501);

    await bo.page.evaluate(() => dispatchEvent(new Event('blur')));
    await playMoves([ann.page, bo.page], 'h8');
    await expect.poll(() => bo.page.title()).toBe('● Your move – Wuzi');
  });
});
