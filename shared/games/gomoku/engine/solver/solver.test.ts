import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { holdsAgainstAll, lineWins, shortestByFours, small } from '../../../../../tests/support/exhaustive';
import { arranged, played, ticking } from '../../../../../tests/support/gomoku-positions';
import { seeded } from '../../../../base/random';
import { RULES } from '../../board';
import { startFrom } from '../../gomoku';
import { emptyLine, place, positionOf } from '../../position';
import { Budget } from '../budget';
import { legalMoves } from '../moves';
import { chooseMove } from '../player';
import { assess } from '../review';
import { WIN } from '../score';
import { nameOf, SearchBoard } from '../search-board';
import { TranspositionTable } from '../transposition-table';
import { MAX_WIN_MOVES } from './fours';
import { defencesTo, Solver, solve, threatAgainst } from './solver';

const solverOf = (position, nodes) => new Solver(new SearchBoard(position), new Budget({ nodes }));

describe.each(RULES)('under %s', (rule) => {
  test('the shortest win by fours is that of an exhaustive search, and so is the lack of one', () => {
    const lengths = new Set();
    const property = fc.property(small(rule), (position) => {
      const shortest = shortestByFours(position);
      const { win, noWinByFours } = solve(position, { by: 'fours' });
      lengths.add(shortest);
      expect(solverOf(position).fours.findShortest(MAX_WIN_MOVES)?.moves ?? null).toBe(shortest);
      expect(win === null).toBe(shortest === null);
      expect(noWinByFours).toBe(shortest === null);
      if (win) expect(lineWins(position, win.line)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
    expect([...lengths]).toEqual(expect.arrayContaining([null, 2, 3, 4, 5]));
  });

  test('no move outside the listed defences stops a threat', () => {
    const property = fc.property(small(rule), (position) => {
      const { board, fours } = solverOf(position);
      const threat = threatAgainst(board, fours, MAX_WIN_MOVES);
      fc.pre(threat !== null && fours.find(1) === null);
      const defences = defencesTo(board, threat);
      const stopping = legalMoves(board).filter((cell) => {
        board.play(cell);
        const win = fours.find(threat.moves);
        board.undo();
        return win === null;
      });
      expect(defences).toEqual(expect.arrayContaining(stopping));
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  test('a win with threes holds against every legal reply, in the moves stated', () => {
    /** The solver only suggests the attacker's moves. The plain rules do the rest. */
    const suggest = (position, moves) => {
      const solver = solverOf(position);
      const win = solver.find('threats', moves);
      return win && nameOf(position.size, win.line[0]);
    };
    const property = fc.property(small(rule), (position) => {
      const solver = solverOf(position);
      const win = solver.find('threats', 4);
      fc.pre(win !== null && solver.find('fours', 4) === null);
      expect(holdsAgainstAll(position, win.moves, suggest)).toBe(true);
    });
    fc.assert(property, { seed: 3, numRuns: 3 });
  });
});

test('White wins by a four that only a foul would stop', () => {
  const position = (rule) => place(arranged('f8 g8 h9 h10 m3', 'j6 k5 l4', rule), 'a1');
  expect(solve(position('renju'), { by: 'fours' }).win).toEqual({ line: ['i7'], moves: 2 });
  expect(solve(position('freestyle'), { by: 'fours' })).toEqual({ win: null, noWinByFours: true });
});

test('two threes win for Black, except under Renju', () => {
  const position = (rule) => arranged('f8 g8 h9 h10', 'a1', rule);
  expect(solve(position('freestyle'), { by: 'threats' })).toMatchObject({ win: { moves: 3 }, noWinByFours: true });
  expect(solverOf(position('renju')).find('threats', 3)).toBeNull();
});

test('a finished game has no win', () => {
  expect(solve(played('h8 a1 i8 a2 j8 a3 k8 a4 l8'), { by: 'threats' }).win).toBeNull();
});

test('a search that is cut short proves nothing', () => {
  const closedThrees = arranged('a1 b1 c1 m1 n1 o1 a15 b15 c15 m15 n15 o15 a7 a8 a9 o7 o8 o9', 'a6 o10');
  expect(solve(closedThrees, { by: 'fours', nodes: 100 })).toEqual({ win: null, noWinByFours: false });
  expect(solve(closedThrees, { by: 'fours' })).toEqual({ win: null, noWinByFours: true });
});

describe('a win of twelve moves by fours, which a short search does not see', () => {
  const black = 'g4 h9 i1 d4 h8 a3 e7 i3 c4 b3 f1 b7 i7 h1 i2 g2'.split(' ');
  const white = 'a4 h3 g8 f5 a7 f2 d1 d3 f6 h4 a9 e2'.split(' ');
  const position = positionOf({ ...emptyLine(9, 'renju'), setup: { black, white } });

  test('is played by level 6', () => {
    const results = [];
    const options = { level: 6, ms: 60, now: ticking(), random: seeded(1), report: (result) => results.push(result) };
    const move = chooseMove(startFrom(position, 'free', 0), options);
    expect(move).toBe(solve(position, { by: 'fours' }).win.line[0]);
    expect(results).toMatchObject([{ score: WIN - 23 }]);
  });

  test('is assessed as forced, and shown to the five', () => {
    const { forced, best } = assess(position, { table: new TranspositionTable(2 ** 16), nodes: 20_000 });
    expect(forced).toEqual({ winner: 'black', plies: 23 });
    expect(best).toHaveLength(23);
    expect(lineWins(position, best)).toBe(true);
  });
});
