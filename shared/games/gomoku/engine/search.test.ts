import { expect, test } from 'vitest';
import { arranged, played } from '../../../../tests/support/gomoku-positions';
import { Budget } from './budget';
import { isWin, WIN } from './score';
import { findBestMove } from './search';
import { nameOf, SearchBoard } from './search-board';
import { UNDECIDED, winByFours } from './threat-search';
import { TranspositionTable } from './transposition-table';

// From games of Rapfi against itself, with the winning move as it labels them. Every other move loses.
test.each([
  ['l12 j12 g12 h11 g10 j11 g11 g9 f11 h10 i11 h9 h12 h7 h8', 'j10'],
  ['c12 f12 b14 d14 e11 f10 f9 g11 h10 g13 e10 e13 c15 d11', 'e9'],
  ['f12 d11 b9 d10 f11 e9 e12 f10 g10 h9 g12 h12 d13 c14', 'g11'],
])('after %s it proves that %s wins, and leaves the board as it was', (moves, winning) => {
  const board = new SearchBoard(played(moves));
  const { hash } = board;
  const { move, score } = findBestMove(board, new TranspositionTable(2 ** 22), { nodes: 300_000 });
  expect([nameOf(15, move), isWin(score), board.hash]).toEqual([winning, true, hash]);
});

test('continuous fours win, unless an answer makes a four of its own', () => {
  const fours = (white) => winByFours(new SearchBoard(arranged('e8 f8 g8 h9 h10', white)), new Budget({}), 0);
  expect(fours('d8')).toBe(WIN - 5);
  expect(fours('d8 i7 i6 i5')).toBe(UNDECIDED);
});
