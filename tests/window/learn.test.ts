import { afterAll, afterEach, describe, expect } from 'vitest';
import { seeded } from '../../shared/base';
import { listed } from '../../shared/games/gomoku/board';
import { chooseMove } from '../../shared/games/gomoku/engine/player';
import { GOMOKU_LESSONS } from '../../shared/games/gomoku/lessons';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { isRightIn, triesIn } from '../../shared/games/junqi/exercise';
import { JUNQI_LESSONS } from '../../shared/games/junqi/lessons';
import { playerOf } from '../../tools/engine/games';
import { test } from '../cli/fixtures';
import { played } from '../support/gomoku-positions';
import { JunqiScreen } from '../support/junqi-screen';
import { newPhone, PHONE, stateOn, tap } from '../support/phone';
import {
  button,
  choose,
  click,
  closePages,
  closeWindows,
  hasBrowser,
  hasWindow,
  movesOn,
  openGame,
  openPlayer,
  placeOf,
  playMoves,
  sees,
  sharedBrowser,
} from '../support/window';

const errors = [];
afterEach(async () => expect([...errors.splice(0), ...(await closePages())]).toEqual([]));
afterAll(closeWindows);

const tableOn = async (page) => (await stateOn(page)).session.table;

const GRIDS = { junqi: 'standard', flip: 'flip', junqi4: 'four' };

/** Gives a step's answer by touch. */
async function answer(page, step) {
  if ('black' in step) {
    if (step.aim === 'swap') return tap(page, step.answers === 'black' ? '执黑' : '执白');
    await page.touchscreen.tap(...(await placeOf(page, listed(step.answers)[0] ?? 'b2', 9)));
    return step.aim === 'foul' || tap(page, /^落子 /);
  }
  const move = triesIn(step).find((each) => isRightIn(step, each));
  await new JunqiScreen(page, GRIDS[step.game ?? 'junqi'], 'south').tap(...new Set(move));
  // A finger is wider than the stations of the board for four, so it may ask which was meant.
  await page.locator('.lens-outside, .lesson-verdict.right').waitFor();
  if (await button(page, '确认走棋').count()) await tap(page, '确认走棋');
}

test.skipIf(!hasBrowser)(
  'every lesson is played through on a phone, in Chinese, and its stars are kept',
  async ({ sandbox }) => {
    const ann = await sandbox.play(['--phones']);
    await ann.reaches((state) => state.join);
    const page = await (await newPhone(await sharedBrowser(), errors, { ...PHONE, locale: 'zh-CN' })).newPage();
    await page.goto(`http://${ann.address}`);
    await page.getByLabel('你的昵称').fill('小明');
    await tap(page, '加入');
    await tap(page, '学棋');
    for (const { title, steps } of [...GOMOKU_LESSONS, ...JUNQI_LESSONS]) {
      await tap(page, new RegExp(`^${title.zh} (开始|继续)`));
      for (const step of steps) {
        await sees(page, step.task.zh);
        await answer(page, step);
        await sees(page, step.point.zh);
        await tap(page, step === steps.at(-1) ? '‹ 学棋' : '下一步');
      }
    }
    await page.reload();
    await sees(page, '21 / 21 颗星');
    expect(await page.getByRole('img', { name: '3 / 3 颗星' }).count()).toBe(10);
  },
);

/** Black ignores an open three at move 9. */
const LOST = 'i9 i8 j8 h10 j7 j9 k8 k10 j10 l11 h7 m12';

describe.skipIf(!hasWindow)('in the window', () => {
  test('a wrong move in a lesson is answered, and costs a star though the page is reloaded', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Learn');
    await click(page, /^Block the four/);
    const put = async (move) => page.mouse.click(...(await placeOf(page, move, 9)));
    await page.locator('canvas.board:focus').waitFor();
    await put('h8');
    await sees(page, 'White plays G5, and wins.');
    await page.reload();
    for (const [index, step] of GOMOKU_LESSONS[1].steps.entries()) {
      if (index > 0) await click(page, 'Next');
      await sees(page, step.task.en);
      await put(step.answers);
    }
    await page.getByRole('img', { name: '2 of 3 stars' }).waitFor();
    await click(page, 'Play level 1');
    await sees(page, 'Computer 1');
    await choose(page, 'Rules');
    await sees(page, 'Five in a row wins');
    expect((await stateOn(page)).preferences.lessonStars).toEqual({ four: 2 });
  });

  test('after a loss to a person, a button shows the move that lost, and it is tried again as a puzzle', async () => {
    const [{ page: ann }, { page: bo }] = await openGame();
    await playMoves([ann, bo], LOST);
    await sees(bo, 'You win');
    expect(await button(bo, 'Where did I lose it?').count()).toBe(0);
    await click(ann, 'Where did I lose it?');
    await sees(ann, 'The game turned on move 9');
    await sees(ann, 'White had an open three');
    await click(ann, 'Try again from there');
    await sees(ann, 'Move 9 against Bo');
    await ann.mouse.click(...(await placeOf(ann, 'l11')));
    await sees(ann, 'Solved');
    await click(ann, 'All puzzles');
    await sees(ann, '1 moment to try again');
    await click(ann, 'Clear');
    await click(ann.getByRole('dialog'), 'Clear');
    await sees(ann, 'Nothing to try again.');
    await click(bo, 'Rematch');
    await click(ann, 'Answer their request');
    await sees(ann, 'Play again?');
  });

  test('after a loss to the computer the board goes back by itself, and play goes on from there', async () => {
    const { page } = await openPlayer('Ann');
    const from = { setup: { black: [], white: [] }, first: 'black', moves: listed(LOST).slice(0, 8) };
    const settings = { ...USUAL_GOMOKU, from };
    await page.evaluate((choice) => wuzi.call('playComputer', choice), { settings, wish: 'first', bot: { level: 4 } });
    for (const move of ['a1', 'a3']) {
      await page.locator('.player.awaited.mine').waitFor();
      const { length } = await movesOn(page);
      await page.mouse.click(...(await placeOf(page, move)));
      await page
        .locator('.moves button')
        .nth(length + 1)
        .waitFor();
    }
    await sees(page, 'The game turned on move 9');
    expect(await page.locator('.moves [aria-current=true]').textContent()).toBe('9A1');
    await click(page, 'Study');
    await click(page, 'Back to the game');
    await click(page, 'Try again from there');
    await expect.poll(() => movesOn(page)).toEqual(from.moves);
    await sees(page, 'Computer 4');
    await page.locator('.player.awaited.mine').waitFor();
  });

  test('no move is blamed for a loss on time', async () => {
    const [{ page: ann }, { page: bo }] = await openGame(['--clock', '0.05+0']);
    await playMoves([ann, bo], 'h8 h9');
    await sees(bo, 'You win');
    await sees(ann, 'On time');
    expect(await button(ann, 'Where did I lose it?').count()).toBe(0);
  });

  test('a win offers the next level, and Home shows the level beaten', async () => {
    const { page } = await openPlayer('Ann');
    await click(page, 'Play level 1');
    await page.locator('.player.awaited').waitFor();
    for (let table = await tableOn(page); !table.over; table = await tableOn(page)) {
      const moves = table.steps.map(({ text }) => text);
      if (table.turn === table.seat) {
        const text = playerOf(chooseMove, 6, 100, seeded(1))(played(moves.join(' ')));
        await page.evaluate((move) => wuzi.call('act', move), { kind: 'move', text });
      }
      await page.locator('.moves button').nth(moves.length).waitFor({ state: 'attached' });
    }
    await sees(page, 'Level 1 beaten');
    await click(page, 'Next level');
    await sees(page, 'Computer 2');
    await page.evaluate(() => wuzi.call('leave', 'leave'));
    await sees(page, 'Level 1 beaten');
    expect(await button(page, 'Play level 2').count()).toBe(1);
  });
});
