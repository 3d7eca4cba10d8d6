import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { playerOf, randomMove, said } from '../../../tests/support/junqi-positions';
import { seeded } from '../../base/random';
import { piecesFrom } from './exercise';
import { unseenPieces } from './flip';
import { flipJunqi, legalMoves, symbolsOf } from './junqi';
import { KINDS, letterOf, PIECES } from './piece';
import { USUAL_FLIP } from './settings';
import { lossesOf } from './state';

const { judged, told, play } = playerOf(flipJunqi);

const START = flipJunqi.start(USUAL_FLIP, 0);
const ARMY = KINDS.map((kind) => kind.repeat(PIECES[kind].count)).join('');
const MOBILE = ARMY.replace(/[MF]/g, '');

/** South is to move. `down` lists the face-down stations, and `south` and `north` the ranks that each has lost. */
function position(pieces, { down = '', south = '', north = '', quiet = 0 } = {}) {
  const falls = (side, kinds) =>
    [...kinds].map((kind) => ({
      from: 'a1',
      to: 'a2',
      exposed: [],
      fight: { defender: { side, kind }, verdict: 'win' },
    }));
  const moves = [...falls('south', south), ...falls('north', north)];
  return { ...START, pieces: piecesFrom(pieces), faceDown: down ? down.split(' ') : [], moves, quiet };
}

const unseen = (state) => unseenPieces(state).map(({ side, kind }) => letterOf(side) + kind);
const armyOf = (letter) => [...ARMY].map((kind) => letter + kind);
const flipped = (...steps) => steps.reduce((state, step) => told(state, `flip ${step}`), START);

describe('flips', () => {
  test('the 50 stations that are not camps start face down, and there is no set-up', () => {
    expect(Object.values(symbolsOf(START))).toEqual(Array(50).fill('??'));
    expect(symbolsOf(START).b8).toBeUndefined();
    expect(legalMoves(START, 0)).toEqual(START.faceDown.map((station) => `flip ${station}`));
    expect(legalMoves(START, 1)).toEqual([]);
    expect(judged(START, `deploy ${'.'.repeat(30)} ${'0'.repeat(32)}`)).toBe('deployed');
  });

  test('a flip is a turn, and its piece stands where it lay', () => {
    const after = flipped('a7 S9', 'a6 S5');
    expect(symbolsOf(after)).toMatchObject({ a7: 'S9', a6: 'S5', a5: '??' });
    expect(flipJunqi.moves(after)).toEqual(['flip a7', 'flip a6']);
    expect(flipJunqi.turn(after)).toBe(0);
  });

  test('whoever flips first takes that piece’s colour', () => {
    expect(unseen(START)).toEqual(armyOf('S'));
    expect(unseen(play(START, 'timeout'))).toEqual(armyOf('N'));
  });

  test('each later flip draws from all that is unseen, each piece as likely as any other', () => {
    const state = flipped('a7 S9', 'a6 NM');
    const left = [...armyOf('S').slice(1), ...armyOf('N').filter((_, index) => index !== ARMY.indexOf('M'))];
    expect(unseen(state)).toEqual(left);
    const draws = left.map((_, index) => judged(state, 'flip c7', () => (index + 0.5) / left.length));
    expect(draws).toEqual(left.map((symbol) => `flip c7 ${symbol}`));
  });

  test('a piece that has fallen is not drawn again', () => {
    const state = play(flipped('a7 S9', 'a6 N8'), 'a7-a6');
    expect(unseen(state)).toHaveLength(48);
    expect(unseen(state)).not.toContain('N8');
  });

  test('a player cannot choose the piece', () => expect(judged(START, 'flip a7 SF')).toBe('flip a7 S9'));

  test.each([
    ['flip a7', 'not-face-down'],
    ['flip b8', 'not-face-down'],
    ['flip f7', 'no-such-station'],
    ['flip', 'not-a-move'],
  ])('%s is refused: %s', (move, code) => expect(judged(flipped('a7 S9'), move)).toBe(code));

  test('nobody flips out of turn', () => {
    expect(said(flipJunqi.judge(START, 1, 'flip a7', Math.random))).toBe('not-your-turn');
  });

  test.each([
    [[], 'flip a7 N9', 'false-flip'],
    [[], 'flip a7', 'false-flip'],
    [['a7 S9'], 'flip a6 S9', 'false-flip'],
    [['a7 S9'], 'flip a6 N9 end:flag:north', 'false-ending'],
  ])('after %j a viewer sees through "%s"', (before, step, code) => expect(told(flipped(...before), step)).toBe(code));

  test('a move can be taken back, and a flip never', () => {
    const moved = play(flipped('a7 S9', 'e6 N9'), 'a7-b8');
    expect(flipJunqi.undoable(moved)).toBe(true);
    expect(flipJunqi.undoable(play(moved, 'flip a1'))).toBe(false);
  });
});

describe('moves and fights', () => {
  test.each([
    ['a face-down piece cannot be moved', 'S5c7', { down: 'a7' }, 'a7-a8', 'not-yours'],
    ['nor attacked', 'S5a7', { down: 'a6' }, 'a7-a6', 'face-down'],
    ['it blocks a railway', 'S5a7', { down: 'a6' }, 'a7-a5', 'out-of-reach'],
    ['also for an engineer', 'S1a7', { down: 'a6 a8 b7' }, 'a7-c7', 'out-of-reach'],
    ['an engineer goes round it', 'S1a7', { down: 'a6' }, 'a7-a5', 'a7-a5'],
    ['the enemy’s piece cannot be moved', 'N5a7', {}, 'a7-a8', 'not-yours'],
    ['a headquarters holds nobody', 'S5b12', {}, 'b12-b11', 'b12-b11'],
    ['a mine never moves', 'SMa7', {}, 'a7-a8', 'fixed'],
    ['nor does a flag', 'SFb12', {}, 'b12-b11', 'fixed'],
    ['a camp is safe', 'S5a7 N2b8', {}, 'a7-b8', 'in-camp'],
  ])('%s', (_name, pieces, more, move, expected) =>
    expect(judged(position(`${pieces} N2e1`, more), move)).toBe(expected),
  );

  test.each([
    ['8', '7', '', 'a7-a6 win'],
    ['4', '4', '', 'a7-a6 both'],
    ['7', '8', '', 'too-weak'],
    ['9', 'M', '', 'too-weak'],
    ['1', 'M', '', 'a7-a6 win'],
    ['B', 'M', '', 'a7-a6 both'],
    ['1', 'B', '', 'a7-a6 both'],
    ['9', '9', '', 'a7-a6 both'],
    ['9', 'F', 'MM', 'guarded'],
    ['B', 'F', 'MM', 'guarded'],
    ['9', 'F', 'MMM', 'a7-a6 win end:flag:south'],
    ['B', 'F', 'MMM', 'a7-a6 both end:flag:south'],
  ])('%s attacks %s, whose side has lost "%s": %s', (attacker, defender, north, expected) => {
    const state = position(`S${attacker}a7 SFb12 N${defender}a6 N2e1`, { north, south: 'MMM' });
    expect(judged(state, 'a7-a6')).toBe(expected);
    expect(legalMoves(state, 0).includes('a7-a6')).toBe(expected.startsWith('a7-a6'));
  });
});

describe('endings', () => {
  const allBut = (kind) => MOBILE.replace(kind, '');
  const CORNERED = 'N2a1 S5a2 S5b1 S5e7';

  test.each([
    [
      'the flag comes before the last mobile piece',
      'SBa7 NFa6 N2e1',
      { south: allBut('B'), north: 'MMM' },
      'a7-a6',
      'flag:south',
    ],
    [
      'the 21st mobile piece falls, with pieces face down',
      'S6a7 N5a6',
      { north: allBut('5'), down: 'e1' },
      'a7-a6',
      'immobile:south',
    ],
    ['my own last falls', 'S5a7 N5a6 N2e1', { south: allBut('5') }, 'a7-a6', 'immobile:north'],
    ['the last two fall together', 'S5a7 N5a6', { south: allBut('5'), north: allBut('5') }, 'a7-a6', 'immobile:draw'],
    [
      'a side whose last is still face down plays on',
      'S6a7 N5a6',
      { north: MOBILE.slice(2), down: 'e1' },
      'a7-a6',
      undefined,
    ],
    ['the side to move can neither flip nor move', CORNERED, {}, 'e7-e8', 'no-move:south'],
    ['it can still flip', CORNERED, { down: 'e1' }, 'e7-e8', undefined],
    ['it can still trade', 'N5a1 S5a2 S5b1 S5e7', {}, 'e7-e8', undefined],
    ['the last flip leaves it nothing', CORNERED, { down: 'e1' }, 'flip e1', 'no-move:south'],
    ['no move comes before the 70th quiet turn', CORNERED, { quiet: 69 }, 'e7-e8', 'no-move:south'],
    ['the 69th quiet turn', 'S5e7 N5a1', { quiet: 68 }, 'e7-e8', undefined],
    ['the 70th quiet turn', 'S5e7 N5a1', { quiet: 69 }, 'e7-e8', 'quiet:draw'],
  ])('%s', (_name, pieces, more, move, ending) => {
    const { ending: ours } = play(position(pieces, more), move);
    expect(ours ? `${ours.reason}:${ours.winner ?? 'draw'}` : undefined).toBe(ending);
  });

  test.each([
    ['flip e1', 0],
    ['e7-e6', 0],
    ['timeout', 69],
  ])('after 69 quiet turns, %s leaves the count at %i', (move, quiet) => {
    expect(play(position('S5e7 N4e6 N5a1', { down: 'e1', quiet: 69 }), move)).toMatchObject({ quiet, ending: null });
  });

  test('the fifth timeout loses', () => {
    const fourEach = play(START, ...Array(8).fill('timeout'));
    expect(flipJunqi.outcome(fourEach)).toBeNull();
    expect(flipJunqi.outcome(play(fourEach, 'timeout'))).toEqual({ winners: [1], reason: 'timeouts' });
  });
});

test('in any game, the steps alone give a viewer the referee’s state, and every piece is in one place', () => {
  const property = fc.property(fc.integer(), (seed) => {
    const random = seeded(seed);
    let [referee, view] = [START, START];
    while (!referee.ending) {
      const move = randomMove(referee, random);
      const step = move === 'timeout' ? move : judged(referee, move, random);
      [referee, view] = [told(referee, step), told(view, step)];
      if (referee.moves.length === 0) continue;
      const seen = [...Object.values(view.pieces), ...lossesOf(view, 'south'), ...lossesOf(view, 'north')];
      const all = [...seen.map(({ side, kind }) => letterOf(side) + kind), ...unseen(view)];
      expect(all.sort()).toEqual([...armyOf('S'), ...armyOf('N')].sort());
      expect(unseen(view)).toHaveLength(view.faceDown.length);
    }
    expect(view).toEqual(referee);
    expect(referee.moves.filter(({ fight }) => fight?.verdict === 'lose')).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 4, endOnFailure: true });
});
