import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lineWins, small } from '../../../../tests/support/exhaustive';
import { arranged, played } from '../../../../tests/support/gomoku-positions';
import { RULES } from '../board';
import { place } from '../position';
import { puzzleOf } from './compose';
import { hint, judge } from './judge';

describe('a four-three', () => {
  const puzzle = puzzleOf(arranged('e8 f8 g8 h9 h10', 'd8 g9 g10 i9 f7'));

  test('is a win in three by fours', () => {
    expect(puzzle).toMatchObject({ goal: { kind: 'win', by: 'fours', moves: 3 } });
  });

  test('goes on to the five, at either end', () => {
    expect(judge(puzzle, [], 'h8')).toEqual({ kind: 'right', reply: 'i8' });
    expect(judge(puzzle, ['h8', 'i8'], 'h7')).toEqual({ kind: 'right', reply: 'h11' });
    expect(judge(puzzle, ['h8', 'i8'], 'h11')).toEqual({ kind: 'right', reply: 'h12' });
    expect(judge(puzzle, ['h8', 'i8', 'h7', 'h11'], 'h6')).toEqual({ kind: 'solved' });
  });

  test('is spoiled by the other four', () => {
    expect(judge(puzzle, [], 'i8')).toMatchObject({ kind: 'wrong', refutation: expect.arrayContaining(['h8']) });
  });

  test('has a hint on the answer and off it', () => {
    expect(hint(puzzle, [])).toBe('h8');
    expect(hint(puzzle, ['h8', 'i8', 'h7', 'h11'])).toBe('h6');
    expect(hint(puzzle, ['h8', 'i8', 'h11', 'h12'])).toBe('h7');
  });

  test.each(['e8', 'z1', 'pass', ''])('does not take "%s" for a move', (move) => {
    expect(judge(puzzle, [], move)).toEqual({ kind: 'illegal' });
  });
});

test('a slower win is accepted', () => {
  const puzzle = puzzleOf(arranged('g8 h8 i8 a1 a2 a3', 'o15'));
  expect(puzzle.goal.moves).toBe(2);
  expect(judge(puzzle, [], 'a4')).toEqual({ kind: 'right', reply: 'a5' });
});

test('a move that lets the other side win is shown that win', () => {
  const puzzle = puzzleOf(arranged('a1 a2 a3 a4', 'h8 i8 j8 k8'));
  expect(judge(puzzle, [], 'g8')).toEqual({ kind: 'wrong', reason: 'loses', refutation: ['l8'] });
});

test('a move that lets the win go is shown the reply', () => {
  const puzzle = puzzleOf(arranged('a1 a2 a3 a4', 'h8'));
  expect(judge(puzzle, [], 'o15')).toEqual({ kind: 'wrong', reason: 'escapes', refutation: ['a5'] });
});

test('the defence that lasts longest is chosen', () => {
  // Blocking either three loses in two more moves. A four of White's own puts that off by one.
  const puzzle = puzzleOf(arranged('f8 g8 h9 h10', 'a1 a2 a3'));
  expect(judge(puzzle, [], 'h8')).toEqual({ kind: 'right', reply: expect.stringMatching(/^a[45]$/) });
});

test('under Renju a foul is no move, and a forbidden block ends the puzzle', () => {
  const position = arranged('f8 g8 h9 h10 m3', 'j6 k5 l4', 'renju');
  const forWhite = puzzleOf(place(position, 'a1'));
  expect(forWhite).toMatchObject({ goal: { moves: 2 }, answer: ['i7'] });
  expect(judge(forWhite, [], 'i7')).toEqual({ kind: 'solved', forbiddenBlock: 'h8' });
  expect(judge({ ...forWhite, position }, [], 'h8')).toEqual({ kind: 'illegal' });
});

describe('an open three to stop', () => {
  const puzzle = puzzleOf(arranged('a1 a2 a3', 'g8 h8 i8'));

  test('is a defence', () => {
    expect(puzzle).toMatchObject({ goal: { kind: 'defend' }, answer: [expect.stringMatching(/^[fj]8$/)] });
  });

  test.each(['f8', 'j8'])('is stopped at %s', (move) => {
    expect(judge(puzzle, [], move)).toEqual({ kind: 'solved' });
  });

  test('is not stopped from a distance', () => {
    expect(judge(puzzle, [], 'e8')).toEqual({ kind: 'wrong', reason: 'loses', refutation: ['j8', 'f8', 'k8'] });
  });

  test('is still to be stopped after a four', () => {
    expect(judge(puzzle, [], 'a4')).toEqual({ kind: 'right', reply: 'a5' });
    expect(hint(puzzle, ['a4', 'a5'])).toMatch(/^[fj]8$/);
  });
});

describe('two open threes, one of which a four can stop', () => {
  const puzzle = {
    position: arranged('o1 o2 o3 d4 d5 d6', 'e7 f7 g7 k13 l13 m13 d3'),
    goal: { kind: 'defend' },
    answer: [],
  };

  test('are still held after another four', () => {
    expect(judge(puzzle, [], 'o4')).toEqual({ kind: 'right', reply: 'o5' });
    expect(hint(puzzle, ['o4', 'o5'])).toBe('d7');
  });

  test('are lost once that four is wasted', () => {
    expect(judge(puzzle, [], 'd8')).toMatchObject({ kind: 'wrong', reason: 'loses' });
  });
});

test('a block that leaves a four-three does not hold', () => {
  const puzzle = puzzleOf(arranged('i9 h10 k10 h7', 'g8 h8 i8 j9 j10'));
  expect(judge(puzzle, [], 'f8')).toMatchObject({ kind: 'wrong', reason: 'loses' });
  expect(judge(puzzle, [], 'j8')).toEqual({ kind: 'solved' });
});

test.each([
  ['a quiet position', played('h8 h9')],
  ['a finished game', played('h8 a1 i8 a2 j8 a3 k8 a4 l8')],
  ['a lost position', arranged('a1', 'h8 i8 j8 k8')],
])('%s makes no puzzle', (_, position) => {
  expect(puzzleOf(position)).toBeNull();
});

test.each(RULES)('under %s, the answer of a win made of any position is a legal game to the win', (rule) => {
  const property = fc.property(small(rule), (position) => {
    const puzzle = puzzleOf(position);
    fc.pre(puzzle?.goal.kind === 'win');
    expect(lineWins(position, puzzle.answer)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 8 });
});

test('a block that loses to five moves of threats does not hold', () => {
  const puzzle = { position: played('i9 h9 i8 g8 i10 i11 h10 i7 j10'), goal: { kind: 'defend' }, answer: [] };
  expect(judge(puzzle, [], 'k10')).toMatchObject({ kind: 'wrong', reason: 'loses' });
});

test('the author’s first move makes a puzzle of a win that the solver misses, if it does win', () => {
  const position = played('h9 g10 i9 f9 h8 h10 i10 g8 g7 f6 i7 i11');
  expect(puzzleOf(position, 'a1')?.goal.kind).not.toBe('win');
  const { goal, answer } = puzzleOf(position, 'h7');
  expect(goal).toEqual({ kind: 'win', by: 'threats', moves: 6 });
  expect(answer[0]).toBe('h7');
  expect(lineWins(position, answer)).toBe(true);
});
