import { expect, test } from 'vitest';
import { boardOf } from './board';

test.each([
  ['standard', { stations: 60, onRail: 32, roads: 98, rails: 35, lines: 7, curves: 0, camps: 10, headquarters: 4 }],
  ['cross', { stations: 129, onRail: 73, roads: 196, rails: 92, lines: 18, curves: 4, camps: 20, headquarters: 8 }],
])('the %s board has all its parts', (name, counts) => {
  const board = boardOf(name);
  expect({
    stations: board.stations.length,
    onRail: new Set(board.rails.flat()).size,
    roads: board.roads.length,
    rails: board.rails.length,
    lines: board.lines.length,
    curves: board.curves.length,
    camps: board.camps.size,
    headquarters: board.headquarters.size,
  }).toEqual(counts);
});

test.each([
  ['standard', 'south', 'a7', 'e12'],
  ['standard', 'north', 'e6', 'a1'],
  ['cross', 'south', 'g12', 'k17'],
  ['cross', 'north', 'k6', 'g1'],
])("on the %s board %s's territory runs from %s to %s", (name, side, frontLeft, backRight) => {
  const territory = boardOf(name).territory[side];
  expect([territory[0], territory[29]]).toEqual([frontLeft, backRight]);
});
