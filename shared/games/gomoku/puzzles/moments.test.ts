import { describe, expect, test } from 'vitest';
import { played } from '../../../../tests/support/gomoku-positions';
import { lineAfter } from '../position';
import { judge } from './judge';
import { momentsOf } from './moments';

const momentsIn = (moves, more = {}) =>
  momentsOf({ line: lineAfter(played(moves)), color: 'black', given: 0, isLost: true, ...more });

const THREE_IGNORED = 'i9 i8 j8 h10 j7 j9 k8 k10 j10 l11 h7 m12';
const FALL =
  'g8 f9 f8 e8 g10 g9 h9 i8 i10 f10 f7 e6 e7 j11 g7 h7 e9 h6 f6 h8 i7 f5 g6 g4 d7 c7 h4 g5 e5 d4 d10 c11 d12 k10 j9 k8 k9 l9 l8 m8 i12 n7';

describe('the move that lost', () => {
  test.for([
    ['an open three that was ignored', THREE_IGNORED, { ply: 9, isProved: true, puzzle: { goal: { kind: 'defend' } } }],
    [
      'a four that was ignored',
      'h8 i9 i8 h9 g8 j8 j9 g9 g7 f9 f7 e9',
      { ply: 11, puzzle: { goal: { kind: 'defend' } }, answers: ['e9'] },
    ],
    [
      'a five that was not made',
      'h8 h9 i8 i9 j8 j9 k8 k9 a1 l9',
      { ply: 9, puzzle: { goal: { kind: 'win', moves: 1 } } },
    ],
    [
      'a win that a block gave away',
      'h8 h9 i8 i9 j8 j9 a1 k9 l9 g9',
      { ply: 7, puzzle: { goal: { kind: 'win', moves: 2 } } },
    ],
  ])('is %s', ([, moves, expected]) => {
    expect(momentsIn(moves).turningPoint).toMatchObject(expected);
  });

  test('is a puzzle that takes each answer, and refuses the move that was played', () => {
    const { puzzle, answers } = momentsIn(THREE_IGNORED).turningPoint;
    expect(answers.map((move) => judge(puzzle, [], move).kind)).toEqual(answers.map(() => 'solved'));
    expect(judge(puzzle, [], 'j10')).toMatchObject({ kind: 'wrong', reason: 'loses' });
  });

  test('may be one that only lets the other side take over, and is judged by that', () => {
    const { ply, isProved, puzzle, answers } = momentsIn(FALL).turningPoint;
    expect([ply, isProved]).toEqual([27, false]);
    expect(judge(puzzle, [], FALL.split(' ')[ply - 1])).toMatchObject({ kind: 'wrong', reason: 'worse' });
    expect(judge(puzzle, [], answers[0]).kind).toBe('solved');
  });

  test('is not named if the game was given up while it was open', () => {
    expect(momentsIn('h8 i9 i7 g9').turningPoint).toBeNull();
  });

  test('is not looked for before a pass that let a threat stand', () => {
    const line = lineAfter(played('h8 g7 i9 h7 h10 i7 pass j7 k7 f7', 'renju'));
    expect(momentsIn('', { line }).turningPoint).toBeNull();
  });

  test('is never one of the moves that were given', () => {
    expect(momentsIn(THREE_IGNORED, { given: 9 }).turningPoint).toBeNull();
  });

  test('is not looked for in a game that was not lost', () => {
    expect(momentsIn(THREE_IGNORED, { isLost: false }).turningPoint).toBeNull();
  });
});

describe('a missed win', () => {
  const missedIn = (moves) => momentsIn(moves, { isLost: false }).missedWins.map(({ ply }) => ply);

  test('counts once, however long it stayed on offer', () => {
    expect(missedIn('h8 g8 i8 a1 j8 c1 k8 e1 o15 g1 o13 i1 l8')).toEqual([9]);
  });

  test('is not a move that wins more slowly', () => {
    expect(missedIn('h8 a1 i8 c1 j8 e1 k8 g1 o15 g8 l8')).toEqual([]);
  });

  test('is not listed again if it lost the game', () => {
    expect(momentsIn('h8 h9 i8 i9 j8 j9 k8 k9 a1 l9').missedWins).toEqual([]);
  });
});
