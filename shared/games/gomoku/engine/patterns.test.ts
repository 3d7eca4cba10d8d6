import { expect, test } from 'vitest';
import { Pattern, patternsIn, reachOf } from './patterns';

/** Black's pattern at `*`, on a line that ends where the picture does. */
function patternAt(rule, picture) {
  const bits = (stone) => [...picture].reduce((set, mark, at) => (mark === stone ? set : set & ~(32 << at)), -1);
  const window = (stone) =>
    (bits(stone) >> (5 + picture.indexOf('*') - reachOf(rule))) & ((2 << (2 * reachOf(rule))) - 1);
  return Pattern[patternsIn(rule, window('X'), window('O')) & 15];
}

test.each([
  ['O.X*.O', 'Dead'],
  ['X*XX', 'Dead'],
  ['O*....', 'One'],
  ['....*....', 'OpenOne'],
  ['OX*...', 'Two'],
  ['..X..*..', 'OpenTwo'],
  ['...X*...', 'WidestOpenTwo'],
  ['OXX*..', 'Three'],
  ['X..X*..X', 'WideThree'],
  ['.X.X*.', 'OpenThree'],
  ['..XX*..', 'WideOpenThree'],
  ['OXXX*.', 'Four'],
  ['.XX.X*.', 'Four'],
  ['.XXX*.', 'OpenFour'],
  ['XX*XX', 'Five'],
])('%s is %s under every rule', (picture, pattern) => {
  for (const rule of ['freestyle', 'standard', 'renju']) expect(patternAt(rule, picture)).toBe(pattern);
});

test.each([
  ['XXX*XX', 'Five', 'Dead', 'Foul'],
  ['X.X*X.X', 'OpenFour', 'OpenFour', 'Foul'],
  ['X.XXX*.', 'OpenFour', 'Four', 'Four'],
])('%s is %s in freestyle, %s in exact five and %s in Renju', (picture, ...patterns) => {
  expect(['freestyle', 'standard', 'renju'].map((rule) => patternAt(rule, picture))).toEqual(patterns);
});
