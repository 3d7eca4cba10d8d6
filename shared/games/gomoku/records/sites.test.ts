import { expect, test } from 'vitest';
import { readGames } from '../../../../tests/support/records';

const game = (moves, black = 'ann', size = 15) =>
  `[Event "?"]\r\n[Date "2025.11.30"]\r\n[Black "${black}"]\r\n[White "bo"]\r\n[GameType "61,${size}"]\r\n\r\n${moves}\r\n`;

test.each([
  ['1. h8 i9 2. g10 j7 1-0', 'ann', 'black'],
  ['1. h8 i9 2. g10 white 3. -- j7 1-0', 'ann', 'black'],
  ['1. h8 i9 2. g10 black 3. j7 1-0', 'bo', 'white'],
  ['1. h8 i9 2. g10 black 3. j7 1/2-1/2', 'bo', 'draw'],
])('in %s, Black is %s and the result %s', (moves, black, winner) => {
  expect(readGames(game(moves)).value).toMatchObject([
    { moves: ['h8', 'i9', 'g10', 'j7'], players: { black }, winner, date: '2025-11-30', notes: [] },
  ]);
});

test.each(['h8', 'a1b2', 'white', '(;B[aa])', 'x"]y', '19x19', '{[C5]'])('a player may be called %s', (black) => {
  expect(readGames(game('1. h8 i9', black)).value).toMatchObject([
    { size: 15, moves: ['h8', 'i9'], players: { black } },
  ]);
});

test('the tags may stand on one line, and give the size', () => {
  const pasted = game('1. s19', 'ann', 19).replaceAll('\r\n', ' ');
  expect(readGames(pasted).value).toMatchObject([{ size: 19, moves: ['s19'], players: { white: 'bo' } }]);
});

test('games joined end to end are a collection', () => {
  const records = readGames(game('1. h8 0-1') + game('1. h8 h8', 'cy') + game('1. a1 1-0')).value;
  expect(records.map(({ moves }) => moves)).toEqual([['h8'], ['a1']]);
  expect(records[0].notes[0].en).toContain('Game 2 (cy – bo) was skipped');
});

test('an SGF comment that quotes tags leaves the file SGF', () => {
  expect(readGames('(;C[[Black "ann"\\]\n1. a1];B[hh])').value).toMatchObject([{ moves: ['h8'] }]);
});
