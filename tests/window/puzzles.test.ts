import { afterEach, expect, test } from 'vitest';
import { COLLECTION } from '../../shared/games/gomoku/puzzles/collection';
import { gradeOf } from '../../shared/games/gomoku/puzzles/puzzle';
import { stateOn } from '../support/phone';
import {
  button,
  choose,
  click,
  closeWindows,
  hasWindow,
  openPlayer,
  placeOf,
  printWindow,
  reviewGame,
  saveByButton,
  sees,
} from '../support/window';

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
  await click(page, 'Learn');
  await click(page, /^Win in two/);
  const [first, second] = COLLECTION.filter(({ goal }) => gradeOf(goal) === 2);
  await play(page, first.answer[0]);
  await play(page, first.answer[2]);
  await sees(page, '1 of 40 solved');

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
  await click(page, 'Print…');
  await click(page.getByRole('dialog'), /^Week 1/);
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
  await sees(page, 'From your games');
  await play(page, 'k8');
  await sees(page, 'Solved');

  await click(page, 'Study');
  await click(page, 'Set up');
  await drop(page, '(;GM[4]SZ[15]C[From Study.]AB[gh][hh][ih]AW[aa];B[jh])');
  await click(page, 'Solve as puzzles');
  await sees(page, 'From Study.');
});

const PROBLEMS = [
  {
    black: 'g8 h8 i8',
    white: 'g12 h12 i12',
    task: 'Be quicker than White.',
    answer: 'j8 k8 f8',
    says: 'may also start at F8',
  },
  { black: 'a1 c1', white: 'g8 h8 i8', task: '挡住 [活三]', answer: 'f8', says: 'stops the threat' },
  { black: 'g8 h8 i8 j8', white: 'f8 a1 a2 a3 a4', task: 'Make five.', answer: 'k8', says: 'no other first move' },
];

async function put(page, points) {
  for (const point of points.split(' ')) {
    await page.mouse.click(...(await placeOf(page, point)));
    await expect
      .poll(async () => (await stateOn(page)).study.view.line)
      .toSatisfy((line) => [...line.moves, ...line.setup.black, ...line.setup.white].includes(point));
  }
}

test.skipIf(!hasWindow)('a teacher makes three problems, and they reach a pupil by file', async () => {
  const teacher = await openPlayer('Ann');
  const { page } = teacher;
  await click(page, 'Learn');
  await click(page, 'Make a set…');
  for (const [index, { black, white, task, answer, says }] of PROBLEMS.entries()) {
    await sees(page, '1. Set up the position');
    await expect.poll(() => button(page, 'Next: play the answer').isDisabled()).toBe(true);
    await expect.poll(async () => (await stateOn(page)).study.view.line.setup.black).toEqual([]);
    await put(page, black);
    await choose(page, 'Add white');
    await put(page, white);
    await page.getByLabel('The task').fill(task);
    await click(page, 'Next: play the answer');
    await put(page, 'o15');
    await sees(page, 'This answer does not work.');
    await button(page, 'Add it anyway').waitFor();
    await click(page, 'Take back');
    await sees(page, 'Black starts.');
    await put(page, answer);
    await sees(page, says);
    await click(page, 'Add as a problem');
    await sees(page, `Added as problem ${index + 1}`);
  }
  await click(page, 'Done');
  await click(page.getByRole('listitem', { name: 'Problem 3' }), 'Move up');
  await sees(page.getByRole('listitem', { name: 'Problem 2' }), 'Answer: K8');
  await page.getByLabel('The set’s name').fill('Week 2');
  await page.keyboard.press('Enter');
  await page.reload();
  await expect.poll(() => page.getByLabel('The set’s name').inputValue()).toBe('Week 2');
  await page.getByLabel('Task').first().fill(`${PROBLEMS[0].task} Now.`);
  await click(page, 'Try it as a pupil');
  await sees(page, 'Black to win in 2');
  await click(page, 'Back to the set');
  const sgf = String(await saveByButton(teacher, 'Save as SGF…'));

  const { page: pupil } = await openPlayer('Bo');
  await click(pupil, 'Learn');
  await sees(pupil, 'Make five');
  await drop(pupil, sgf);
  for (const [index, { task, answer }] of [PROBLEMS[0], PROBLEMS[2], PROBLEMS[1]].entries()) {
    await sees(pupil, task);
    await sees(pupil, 'Week 2');
    for (const move of answer.split(' ').filter((_, ply) => ply % 2 === 0)) await play(pupil, move);
    await sees(pupil, `${index + 1} of 3 solved`);
    await click(pupil, /^(Next puzzle|Finish)$/);
  }
  await sees(pupil, '3 / 3 ✓');
});
