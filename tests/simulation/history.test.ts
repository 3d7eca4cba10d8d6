import { describe, expect, test } from 'vitest';
import { computerPlayer } from '../../shared/app/players';
import { matcherFor, searchableText } from '../../shared/features/history/row';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { USUAL_FLIP } from '../../shared/games/junqi/settings';
import { titleOf } from '../../shared/games/registry';
import { Scene } from './scene';

const row = (level, day, more = {}) => ({
  date: new Date(2026, 11, day, 13, 20).getTime(),
  mode: 'computer',
  title: titleOf(USUAL_GOMOKU),
  opponent: computerPlayer('gomoku', { level }, 'en'),
  result: 'won',
  moves: 9,
  ...more,
});

const ROWS = {
  easy: row(1, 20),
  hard: row(5, 1, { result: 'lost', moves: 20, unconfirmed: 'ab' }),
  white: row(1, 2, { mode: 'screen', result: 'lost', winner: { en: 'White', zh: '白方' } }),
  black: row(1, 25, { mode: 'screen', winner: { en: 'Black', zh: '黑方' }, practice: true }),
};

describe('a search matches what the row shows', () => {
  test.each([
    ['Computer 1', ['easy']],
    ['电脑 5', ['hard']],
    ['电脑1级', ['easy']],
    ['输', ['hard']],
    ['Dec 20', ['easy']],
    ['Dec 2, 2026', ['white']],
    ['12月1日', ['hard']],
    ['20 moves', ['hard']],
    ['Same screen', ['white', 'black']],
    ['White won', ['white']],
    ['lost', ['hard']],
    ['unconfirmed', ['hard']],
    ['practice', ['black']],
    ['15x15 2026-12', ['easy', 'hard', 'white', 'black']],
    ['(.*', []],
  ])('%s', (search, found) => {
    const matches = matcherFor(search);
    expect(Object.keys(ROWS).filter((name) => matches(searchableText(ROWS[name])))).toEqual(found);
  });
});

test('a game played on from a position starts again as it was, and stays out of the record', async () => {
  const ann = await new Scene().person('Ann');
  const from = { setup: { black: [], white: [] }, first: 'black', moves: 'a1 a2 b1 b2 c1 c2 d1 d2'.split(' ') };
  await ann.do('playComputer', { settings: { ...USUAL_GOMOKU, from }, wish: 'first' });
  await ann.move('e1');
  await ann.offer('rematch');
  expect(ann.table.header.number).toBe(2);
  expect(ann.table.turn).toBe(ann.table.seat);
  const page = await ann.ask('history', { search: 'won', offset: 0 });
  expect(page.games).toMatchObject([{ practice: true }]);
  expect(page.tally).toEqual({ won: 0, lost: 0, drawn: 0 });
});

test('the record tells the computers of different games apart', async () => {
  const ann = await new Scene().person('Ann');
  for (const [settings, text] of [
    [USUAL_GOMOKU, 'h8'],
    [USUAL_FLIP, 'flip a7'],
  ]) {
    await ann.do('playComputer', { settings, wish: 'first', bot: { level: 1 } });
    await ann.do('act', { kind: 'move', text });
    await ann.do('act', { kind: 'resign' });
    await ann.do('leave', 'leave');
  }
  const { opponents } = await ann.ask('history', { search: '', offset: 0 });
  expect(opponents.map(({ name }) => name).sort()).toEqual(['Computer 1 · Flip Junqi', 'Computer 1 · Gomoku']);
});

test.each(['30 Dec', 'Dec 30', '30 December 2026', 'December 30, 2026'])(
  '“%s” finds that day, and no other',
  (search) => {
    const row = {
      mode: 'direct',
      opponent: { id: '', name: 'Bo' },
      title: { en: '', zh: '' },
      result: 'won',
      moves: 9,
    };
    const on = (day) => matcherFor(search)(searchableText({ ...row, date: new Date(2026, 11, day, 12).getTime() }));
    expect([3, 30, 31].filter(on)).toEqual([30]);
  },
);
