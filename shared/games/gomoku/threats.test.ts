import { expect, test } from 'vitest';
import { listed, makePoint } from './board';
import { emptyLine, positionOf } from './position';
import { threateningStones, threatsOf } from './threats';

test.each([
  ['an open three', 'freestyle', 'f8 g8 h8 a1', '', 'f8 g8 h8'],
  ['a split three', 'freestyle', 'f6 g7 i9', '', 'f6 g7 i9'],
  ['no blocked three', 'freestyle', 'f8 g8 h8', 'e8', ''],
  ['no three without room for a straight four', 'freestyle', 'f8 g8 h8', 'd8 j8', ''],
  ['no three at the edge', 'freestyle', 'a8 b8 c8', '', ''],
  ['a blocked four', 'freestyle', 'f8 g8 i8 j8', 'e8 k8', 'f8 g8 i8 j8'],
  ['no two', 'freestyle', 'g8 h8', '', ''],
  ['no four that could only make six under exact five', 'standard', 'e8 f8 g8 i8 j8', 'd8 k8', ''],
])('%s is marked', (_name, rule, white, black, marked) => {
  const position = positionOf({ ...emptyLine(15, rule), setup: { white: listed(white), black: listed(black) } });
  const stones = threateningStones(position, 'white').map((point) => makePoint(15, point));
  expect(stones.sort()).toEqual(listed(marked));
});

test.each([
  ['f8 g8 h8', '', ['open-three f8 g8 h8']],
  ['f8 g8 h8 i8', '', ['open-four f8 g8 h8 i8']],
  ['f8 g8 h8 i8 i9 i10', 'e8', ['four f8 g8 h8 i8', 'open-three i10 i9 i8']],
  ['f8 g8 h8 j8', '', ['four f8 g8 h8 j8']],
  ['f8 g8 h8 h9 h10', '', ['open-three h10 h9 h8', 'open-three f8 g8 h8']],
])('each row of %s is one threat', (white, black, expected) => {
  const position = positionOf({ ...emptyLine(15, 'freestyle'), setup: { white: listed(white), black: listed(black) } });
  const named = ({ kind, stones }) => [kind, ...stones.map((point) => makePoint(15, point))].join(' ');
  expect(threatsOf(position, 'white').map(named)).toEqual(expected);
});
