import { expect, test } from 'vitest';
import { open, readGames } from '../../../../tests/support/records';

const pgn = (moves: string, tags = '') => `[White "Ann"]\n[Black "Bo"]\n[Result "0-1"]\n${tags}\n${moves}\n\n`;

const ONCE_ACCEPTED = [
  [pgn('1. d4 d5 0-1'), 'chess-style PGN'],
  [pgn('1. e4 e5 0-1') + pgn('1. c4 c5 0-1'), 'chess-style PGN'],
  [pgn('0-1'), 'chess-style PGN'],
  [pgn('1. f5 d6 2. c3 d3 0-1'), 'chess-style PGN'],
  ['1. e4 e5\n2. Nf3 Nc6', 'moves of chess'],
  ['A1 B2 1-0\nA2 B1 0-1', 'table of results'],
  ['A1\nAnn 1:0 Bo\nCy ½-½ Di', 'table of results'],
  ['Club night\nBlack,White,Result\n1,2,1\n3,4,0', 'table of results'],
];

test.each([
  ...ONCE_ACCEPTED,
  [pgn('1. e4 e5 2. Nf3 {see p12} Nc6 0-1'), 'moves of chess'],
  [pgn('1. e4 d5 2. exd5 0-1'), 'moves of chess'],
  [pgn('1. 32-28 19-23 0-1', '[GameType "20,W,10,10"]'), 'chess-style PGN'],
  ['名次,姓名,积分\n1,张三,3\n2,李四,2', 'table of results'],
])('%j is refused as %s', (input, name) => {
  expect(readGames(input).problem?.en).toContain(name);
});

test.each(ONCE_ACCEPTED)('%j still opens as a study that 1.0 stored', (input) => {
  expect(readGames(input, { storedEarlier: true }).ok).toBe(true);
});

test.each([
  [pgn('1. d4 d5 0-1', '[GameType "61,15"]'), ['d4', 'd5']],
  [pgn('1. d4 d5 0-1', '[GameType "60,15"]'), ['d4', 'd5']],
  [pgn('0-1', '[GameType "61,15"]'), []],
  [pgn('1. h8 h7 0-1'), ['h8', 'h7']],
  [pgn('1. D4 B10 0-1'), ['d4', 'b10']],
  [pgn('1. d4 d5 2. e5 black 3. f6 0-1'), ['d4', 'd5', 'e5', 'f6']],
  ['d4 d5 1-0', ['d4', 'd5']],
  ['Ann 1-0 Bo\nh8 i9 g10 1-0', ['h8', 'i9', 'g10']],
  ['Ann 1-0 Bo\na1 a3 b1 b3 c1 c3 d1 1-0', ['a1', 'a3', 'b1', 'b3', 'c1', 'c3', 'd1']],
  ['Piskvorky 15x15, 1:0, 0\n8,8,0\n-1\nPiskvorky 15x15, 1:0, 0\n8,8,0\n-1', ['h8']],
])('%j is Gomoku', (input, moves) => {
  expect(readGames(input).value[0].moves).toEqual(moves);
});

test('a game of chess among games of Gomoku is named and skipped', () => {
  const { notes } = open(pgn('1. h8 i9 0-1') + pgn('1. e4 Nf6 0-1'));
  expect(notes).toEqual([expect.stringContaining('Game 2 (Bo – Ann) was skipped: These are moves of chess')]);
});
