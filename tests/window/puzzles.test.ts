import { afterEach, expect, test } from 'vitest';
import { COLLECTION } from '../../shared/games/gomoku/puzzles/collection';
import { click, closeWindows, hasWindow, openPlayer, placeOf, printWindow, reviewGame, sees } from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

const idle = (page) => page.locator('.puzzle-status[aria-busy=false]').waitFor();

async function play(page, move) {
  await idle(page);
  await page.mouse.click(...(await placeOf(page, move)));
  await page.locator(`.move-tree [data-move=${move}]`).first().waitFor();
}

const drop = (page, content) =>
  page.evaluate((given) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([given], 'Week 1.sgf'));
    document.body.dispatchEvent(new DragEvent('drop', { bubbles: true, cancelable: true, dataTransfer }));
  }, content);

test.skipIf(!hasWindow)('shipped puzzles, a teacher’s and a missed win are solved, and a set is laid out', async () => {
  const { page, electron } = await openPlayer('Ann');
  await click(page, 'Puzzles');
  await click(page, /^Win in two/);
  const [first, second] = COLLECTION.filter(({ grade }) => grade === 2);
  await play(page, first.answer[0]);
  await play(page, first.answer[2]);
  await sees(page, '1 of 20 solved');

  await click(page, 'Next puzzle');
  await sees(page, 'Puzzle 2');
  await page.reload();
  await sees(page, 'Puzzle 2');
  await play(page, 'a1');
  await click(page, 'Try again');
  await idle(page);
  await click(page, 'Hint');
  await sees(page, `Try ${second.answer[0].toUpperCase()}.`);
  await page.reload();
  await sees(page, 'Puzzle 2');
  await play(page, second.answer[0]);
  await play(page, second.answer[2]);
  await page.locator('.puzzle-numbers .helped').waitFor();

  await drop(page, '(;GM[4]SZ[15]GN[Finish it]C[One move.]AB[gh][hh][ih][jh]AW[fh];B[kh])(;GM[4];B[hh])');
  await sees(page, 'One move.');
  await sees(page, 'Game 2 holds no problem');
  await play(page, 'k8');
  await click(page, 'Finish');
  await page.getByRole('listitem').filter({ hasText: 'Week 1' }).getByText('Print').click();
  await sees(page, 'Answers: Week 1');
  await page.reload();
  await sees(page, 'Answers: Week 1');
  expect(await page.locator('.questions .diagram circle').count()).toBe(5);
  expect(await page.locator('.answers figcaption').textContent()).toBe('1. K8');
  if (electron) expect((await printWindow({ electron })).pages).toBe(2);
  await click(page, 'Close');

  await click(page, 'Study');
  await sees(page, 'Review the game');
  await drop(page, '(;GM[4]SZ[15]AB[gh][hh][ih][jh]AW[fh];B[aa];W[kh])');
  await click(page, 'Show the answers');
  await reviewGame(page);
  await click(page, 'Try it again');
  await sees(page, 'Missed wins');
  await play(page, 'k8');
  await sees(page, 'Solved');

  await click(page, 'Study');
  await click(page, 'Set up');
  await drop(page, '(;GM[4]SZ[15]C[From Study.]AB[gh][hh][ih]AW[aa];B[jh])');
  await click(page, 'Solve as puzzles');
  await sees(page, 'From Study.');
});
