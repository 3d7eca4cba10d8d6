import { expect, test } from 'vitest';
import { boardOf } from '../../../shared/games/junqi/board';
import { SIDES } from '../../../shared/games/junqi/piece';
import { areaAround, cellOf, centreOf, gridFor, magnified, stationBeyond, stationNear, stationsAround } from './grid';

const { territory, stations } = boardOf('cross');
const onPhone = (bottom: (typeof SIDES)[number]) => gridFor('four', bottom, 382, 606);

test.for(SIDES)('%s sees its own army where South sees its own, and the next to move on its right', (side) => {
  const next = SIDES[(SIDES.indexOf(side) + 1) % SIDES.length];
  const cells = (bottom: typeof side, army: typeof side) =>
    territory[army].map((station) => cellOf({ board: 'cross', bottom }, station));
  expect(cells(side, side)).toEqual(cells('south', 'south'));
  expect(cells(side, next)).toEqual(cells('south', 'east'));
});

test.for(SIDES)('with %s at the bottom, every station is found at its centre', (side) => {
  const grid = onPhone(side);
  expect(stations.map((station) => stationNear(grid, centreOf(grid, station)))).toEqual(stations);
});

test('the arrow keys follow the screen, over the gaps of the centre', () => {
  expect(stationBeyond(onPhone('east'), 'k9', [0, -1])).toBe('i9');
});

test('a finger covers several stations of a wing, but one of the near army', () => {
  const grid = onPhone('south');
  const under = (station: string) => stationsAround(grid, stations, centreOf(grid, station), 22);
  expect(under('d11').sort()).toEqual(['c11', 'd11', 'e11']);
  expect(under('i14')).toEqual(['i14']);
});

test('a lens at the edge of the board stays on the board', () => {
  const grid = onPhone('south');
  const lens = magnified(grid, areaAround(grid, 'a9', [7, 3]), 336, 144);
  expect(centreOf(lens, 'a9')).toEqual([24, 72]);
});
