import { expect, test } from 'vitest';
import { makePoint, parsePoint, RULES } from './board';
import { emptyLine, place, positionOf } from './position';

test.each([
  [15, 'a15', 0],
  [15, 'h8', 112],
  [15, 'i9', 98],
  [15, 'o1', 224],
  [9, 'i1', 80],
  [20, 't20', 19],
])('on %i lines %s is point %i', (size, name, point) => {
  expect(parsePoint(size, name)).toBe(point);
  expect(makePoint(size, point)).toBe(name);
});

test.each(['', 'h', 'h0', 'h08', 'h16', 'p1', '8h', 'h8 ', 'pass'])('“%s” is no point on 15 lines', (name) => {
  expect(parsePoint(15, name)).toBeNull();
});

/** The winning row's names when `move` is added to the other `stones`. */
function won(size, rule, color, stones: string[], move: string) {
  const setup = { black: [], white: [], [color]: stones.filter((stone) => stone !== move) };
  const { five } = place(positionOf({ ...emptyLine(size, rule), setup, first: color }), move);
  return five?.map((point) => makePoint(size, point)).sort() ?? null;
}

test.each([
  [15, 'f8 g8 h8 i8 j8'],
  [15, 'h6 h7 h8 h9 h10'],
  [15, 'f6 g7 h8 i9 j10'],
  [15, 'f10 g9 h8 i7 j6'],
  [15, 'a1 b1 c1 d1 e1'],
  [15, 'k15 l15 m15 n15 o15'],
  [15, 'a11 a12 a13 a14 a15'],
  [15, 'o1 o2 o3 o4 o5'],
  [15, 'k11 l12 m13 n14 o15'],
  [15, 'a5 b4 c3 d2 e1'],
  [9, 'e5 f4 g3 h2 i1'],
  [20, 'p16 q17 r18 s19 t20'],
])('on %i lines %s wins for either colour under every rule, whichever stone comes last', (size, row) => {
  const stones = row.split(' ').sort();
  for (const rule of RULES) {
    for (const color of ['black', 'white']) {
      for (const move of stones) expect(won(size, rule, color, stones, move)).toEqual(stones);
    }
  }
});

test.each([
  ['four', 'f8 g8 h8 i8'],
  ['a gap', 'e8 f8 g8 h8 j8'],
  ['a row that wraps round the edge', 'm8 n8 o8 a7 b7'],
  ['a diagonal that wraps round the edge', 'm10 n9 o8 a6 b5'],
])('%s does not win', (_, row) => {
  const stones = row.split(' ');
  for (const move of stones) expect(won(15, 'freestyle', 'black', stones, move)).toBeNull();
});

test.each([
  ['freestyle', 'black', 6],
  ['freestyle', 'white', 6],
  ['standard', 'black', undefined],
  ['standard', 'white', undefined],
  ['renju', 'black', undefined],
  ['renju', 'white', 6],
])('six in a row under %s for %s', (rule, color, length) => {
  expect(won(15, rule, color, 'e8 f8 g8 i8 j8'.split(' '), 'h8')?.length).toBe(length);
});

test('an exact five wins even though the same stone makes six another way', () => {
  const stones = 'e8 f8 g8 i8 j8 h4 h5 h6 h7'.split(' ');
  expect(won(15, 'standard', 'black', stones, 'h8')).toEqual(['h4', 'h5', 'h6', 'h7', 'h8']);
});
