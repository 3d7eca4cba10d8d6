import { expect, test } from 'vitest';
import { readGames } from '../../../../tests/support/records';
import { OPENING_RULES, OPENINGS } from '../opening/steps';
import { emptyLine } from '../position';
import { writeRecords } from './write';

const game = (details) => ({
  ...emptyLine(15, 'renju'),
  moves: 'h8 h9 h7 h6 i10 a1'.split(' '),
  players: { black: '', white: '' },
  winner: null,
  date: null,
  ...details,
});
const read = (sgf) => readGames(sgf).value[0];
const sgfOf = (record) => writeRecords([record], 'sgf').value;

const PAIRS = OPENINGS.slice(1).flatMap((opening) => OPENING_RULES[opening].rules.map((rule) => [opening, rule]));

test.each(PAIRS)('SGF keeps %s with %s', (opening, rule) => {
  expect(read(sgfOf(game({ opening, rule })))).toMatchObject({ opening, rule });
});

test('the offers are labels at move 4', () => {
  expect(sgfOf(game({ opening: 'rif', offers: ['g8', 'i10'] }))).toContain(';W[hj]LB[gh:1][if:2];B[if]');
});

test.each([4, 6])('they are read back in order from a game of %i moves', (length) => {
  const offers = 'k1 a2 a3 a4 a5 a6 a7 a8 i10 g8 b1'.split(' ');
  const moves = game().moves.slice(0, length);
  expect(read(sgfOf(game({ opening: 'yamaguchi', offers, moves }))).offers).toEqual(offers);
});

test.each([
  ['Soosõrv-8', 'soosyrv8'],
  ['塔拉山口-10', 'taraguchi10'],
  ['山口', 'yamaguchi'],
  ['RIF', undefined],
  ['Taraguchi', undefined],
])('RU[%s] from elsewhere names the opening %s', (name, opening) => {
  expect(read(`(;GM[4]CA[UTF-8]RU[${name}];B[hh])`).opening).toBe(opening);
});

test('numbered labels are no offers under an opening that has none', () => {
  expect(read(sgfOf(game({ opening: 'swap2', offers: ['g8'] }))).offers).toBeUndefined();
});
