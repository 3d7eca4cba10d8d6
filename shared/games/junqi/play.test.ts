import { describe, expect, test } from 'vitest';
import { junqi, legalMoves, symbolsOf } from './junqi';
import { USUAL_JUNQI } from './settings';
import { lossesOf } from './state';

/** Each side is written as `9a7 Fb12`, with `?` for an unknown rank. South, in seat 0, is to move. */
function position(south, north, more = {}) {
  const placed = (side, pieces) =>
    pieces
      .split(' ')
      .map((piece) => [piece.slice(1), { id: piece.slice(1), side, kind: piece[0] === '?' ? null : piece[0] }]);
  const army = { seal: '', secret: null };
  return {
    ...junqi.start(USUAL_JUNQI, 0),
    armies: { south: army, north: army },
    pieces: Object.fromEntries([...placed('south', south), ...placed('north', north)]),
    ...more,
  };
}

/** With both flags and a spare piece each, so that the game goes on. */
const midgame = (south, north, more) => position(`${south} Fb12 2e12`, `${north} Fd1 2a1`, more);
const onCross = (south, north) => position(`${south} Fh17`, `${north} Fh1`, { board: 'cross' });

const said = (result) => (result.ok ? result.value : result.problem.code);
const judged = (state, move) => said(junqi.judge(state, junqi.turn(state), move));
const told = (state, text) => said(junqi.apply(state, { seat: junqi.turn(state), text }));
const play = (state, ...moves) =>
  moves.reduce((now, move) => told(now, move === 'timeout' ? move : judged(now, move)), state);
const targets = (state, from) =>
  legalMoves(state, 0)
    .filter((move) => move.startsWith(`${from}-`))
    .map((move) => move.split('-')[1])
    .sort();

describe('movement', () => {
  test.each([
    ['one step by road', '5c8', '5e2', 'b8 c7 c9 d8'],
    ['eight ways out of a camp', '5c9', '5b9', 'b10 b8 b9 c10 c8 d10 d8 d9'],
    ['along rails, up to an enemy and short of a friend', '5a7 3a9 3c7', '5a5', 'a5 a6 a8 b7 b8'],
    ['not over the mountains', '5b7 3a7 3c7', '5b6', 'b8'],
    ['not into a camp that an enemy holds', '5c8', '5b8', 'c7 c9 d8'],
    ['a bomb like any other piece', 'Ba7 3a9 3c7', '5a5', 'a5 a6 a8 b7 b8'],
    ['an engineer round corners but over nothing', '1b7 3a8 3d7', '5a6 5b6 5d6', 'a6 a7 b6 b8 c6 c7 d6'],
    ['a mine never', 'Ma11', '5e2', ''],
    ['never out of a headquarters', '9d12', '5e2', ''],
    ["nor out of the enemy's", '9b1', '5e2', ''],
  ])('%s', (_name, south, north, expected) => {
    expect(targets(midgame(south, north), south.split(' ')[0].slice(1)).join(' ')).toBe(expected);
  });

  test.each([
    ['5g15', 'c11', 'g15 g14 g13 g12 f11 e11 d11 c11'],
    ['5i12', 'i6', 'i12 i11 i9 i7 i6'],
    ['1g12', 'g9', 'g12 g11 g9'],
    ['1h12', 'f11', 'h12 g12 f11'],
    ['1g12 3g11', 'g9', 'g12 f11 f10 f9 g9'],
  ])('on the cross, %s gets to %s by %s', (south, to, route) => {
    const after = play(onCross(south, '5k2'), `${route.split(' ')[0]}-${to}`);
    expect(after.moves.at(-1).route.join(' ')).toBe(route);
  });

  test.each(['h12-f11', 'g12-f10', 'g12-i11'])('on the cross, %s is a turn', (move) => {
    expect(judged(onCross(`5${move.slice(0, 3)}`, '5k2'), move)).toBe('out-of-reach');
  });

  test.each([
    ['a7', 'not-a-move'],
    ['timeout', 'not-a-move'],
    ['a7-a6 win', 'not-a-move'],
    ['a7-a8 end:flag:south', 'not-a-move'],
    ['a7-f7', 'no-such-station'],
    ['a6-a5', 'not-yours'],
    ['c9-c8', 'not-yours'],
    ['a11-a10', 'fixed'],
    ['b12-c12', 'in-headquarters'],
    ['a7-a7', 'occupied'],
    ['a7-a11', 'occupied'],
    ['a7-b8', 'in-camp'],
    ['a7-a5', 'out-of-reach'],
  ])('%s is refused: %s', (move, code) => expect(judged(midgame('5a7 Ma11', '5a6 3b8'), move)).toBe(code));

  test('only the side to move has moves', () => {
    const state = midgame('5a7', '5a6');
    expect(legalMoves(state, 1)).toEqual([]);
    expect(said(junqi.judge(state, 1, 'a6-a5'))).toBe('not-your-turn');
  });
});

describe('fights', () => {
  test.each([
    ['8', '7', 'win', 'S8'],
    ['1', '2', 'lose', 'N2'],
    ['4', '4', 'both', undefined],
    ['B', '8', 'both', undefined],
    ['1', 'B', 'both', undefined],
    ['B', 'M', 'both', undefined],
    ['1', 'M', 'win', 'S1'],
    ['8', 'M', 'lose', 'NM'],
    ['9', '8', 'win', 'S9'],
    ['9', 'M', 'lose flag:b12', 'NM'],
    ['B', '9', 'both flag:d1', undefined],
    ['9', '9', 'both flag:b12 flag:d1', undefined],
  ])('%s attacks %s: %s', (attacker, defender, report, left) => {
    const state = midgame(`${attacker}a7`, `${defender}a2`);
    expect(judged(state, 'a7-a2')).toBe(`a7-a2 ${report}`);
    const { a7, a2 } = symbolsOf(play(state, 'a7-a2'));
    expect([a7, a2]).toEqual([undefined, left]);
  });

  test('a viewer learns where the flag is, and no rank of the fallen', () => {
    const after = told(position('Ba7 2e12 Fb12', '?a6 ?b1 ?d1 ?e2'), 'a7-a6 both flag:d1');
    expect(symbolsOf(after)).toEqual({ e12: 'S2', b12: 'SF', b1: 'N?', d1: 'NF', e2: 'N?' });
    expect([...lossesOf(after, 'south'), ...lossesOf(after, 'north')].map(({ kind }) => kind)).toEqual(['B', null]);
  });

  test.each([
    ['a7-a6', 'false-verdict'],
    ['a7-a8 win', 'false-verdict'],
    ['e7-e6 win', 'false-verdict'],
    ['a7-a6 both', 'false-flag'],
    ['a7-a6 both flag:d12', 'false-flag'],
    ['a7-a6 win flag:e6', 'false-flag'],
    ['a7-a6 win end:flag:south', 'false-ending'],
    ['a7-a6 win end:immobile:north', 'false-ending'],
    ['a7-a8 end:quiet:draw', 'false-ending'],
  ])('a viewer who knows one army sees through "%s"', (step, code) => {
    expect(told(position('9a7 Be7 Fb12 2d12', '?a6 ?e6 ?b1 ?d1'), step)).toBe(code);
  });
});

describe('endings', () => {
  const WALLED = 'Fb1 Ma2 5a1';

  test.each([
    ['the flag is taken, mines or not', '2b2 Fb12', 'Fb1 Ma1 5e2', 'b2-b1', 0, 'flag'],
    ['a bombed flag counts, even by the last piece', 'Bb2 Fb12', 'Fb1 5e2', 'b2-b1', 0, 'flag'],
    ['the last mobile enemy falls', '6a7 Fb12', 'Fb1 Ma1 8d1 5a6', 'a7-a6', 0, 'immobile'],
    ['my last mobile piece falls on my own move', '4a7 Fb12', 'Fb1 5a6', 'a7-a6', 1, 'immobile'],
    ['my last mobile piece enters a headquarters', '4d11 Fb12', 'Fb1 5a6', 'd11-d12', 1, 'immobile'],
    ['the last two fall together', '5a7 Fb12', 'Fb1 5a6', 'a7-a6', null, 'immobile'],
    ['the side to move is shut in', '6e7 Fb12', `${WALLED} 5e6`, 'e7-e6', 0, 'no-move'],
  ])('%s', (_name, south, north, move, winner, reason) => {
    const after = play(position(south, north), move);
    expect(junqi.outcome(after)).toEqual({ winners: winner === null ? [] : [winner], reason });
    expect([junqi.turn(after), junqi.awaits(after, 0), junqi.awaits(after, 1)]).toEqual([null, false, false]);
    expect(said(junqi.judge(after, 1, 'a1-a2'))).toBe('over');
  });

  test('the 70th move without a fight draws; a timeout does not count, and a fight starts again', () => {
    const shuffle = Array.from({ length: 69 }, (_, move) => ['a7-a8', 'a6-a5', 'a8-a7', 'a5-a6'][move % 4]);
    const late = play(midgame('5a7', '6a6'), ...shuffle);
    expect(junqi.outcome(late)).toBeNull();
    expect(junqi.outcome(play(late, 'a6-a5'))).toEqual({ winners: [], reason: 'quiet' });
    expect(play(late, 'timeout')).toMatchObject({ quiet: 69, ending: null });
    expect(play(late, 'a6-a8')).toMatchObject({ quiet: 0, ending: null });
  });

  test('shutting the enemy in with the 70th quiet move wins', () => {
    expect(judged(position('6e7 Fb12', WALLED, { quiet: 69 }), 'e7-e8')).toBe('e7-e8 end:no-move:south');
  });

  test('a timeout forfeits the turn, and the fifth loses', () => {
    const fourEach = play(midgame('5a7', '6a6'), ...Array(8).fill('timeout'));
    expect([junqi.turn(fourEach), junqi.moves(fourEach)]).toEqual([0, []]);
    expect(junqi.outcome(play(fourEach, 'timeout'))).toEqual({ winners: [1], reason: 'timeouts' });
  });

  test('a viewer is told when a timeout gives the turn to a side that is shut in', () => {
    const after = play(position('6e7 Fb12', WALLED), 'timeout');
    const step = junqi.conceal(after, { seat: 0, text: 'timeout' }, 0);
    expect(junqi.outcome(told(position('6e7 Fb12', '?b1 ?a2 ?a1'), step))).toEqual({ winners: [0], reason: 'no-move' });
  });
});

test('only a move in an open game can be taken back', () => {
  const [hidden, open] = [false, true].map((each) => midgame('5a7', '6a6', { sight: each ? 'open' : 'hidden' }));
  const states = [play(hidden, 'a7-a8'), open, play(open, 'a7-a8'), play(open, 'a7-a8', 'timeout')];
  expect(states.map(junqi.undoable)).toEqual([false, false, true, false]);
});
