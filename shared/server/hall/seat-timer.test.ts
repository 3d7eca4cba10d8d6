import { expect, test } from 'vitest';
import { tableAfter } from '../../../tests/simulation/samples';
import { ageSeats, HOLD_MS, overdueLeaver } from './seat-timer';

test.each([
  ['an absent player’s seat ages', [0, 5], '0 0 move h8, 0 1 away', true, [0, 6]],
  ['not while the other is to move', [0, 5], '0 1 away', true, [0, 5]],
  ['not in an idle hall', [0, 5], '0 0 move h8, 0 1 away', false, [0, 5]],
  ['unless the game is over', [0, 5], '0 0 resign, 0 1 away', false, [0, 6]],
  ['the first player back restarts the other’s time', [5, 5], '0 0 move h8, 0 1 away', true, [0, 1]],
])('%s', (_name, held, events, inUse, aged) => {
  expect(ageSeats(held, tableAfter(events), 1, inUse)).toEqual(aged);
});

test.each([
  ['nobody before the time is up', [0, HOLD_MS - 1], '0 1 away', null],
  ['the absent player', [0, HOLD_MS], '0 1 away', { seat: 1 }],
  ['neither, if both are away', [1, HOLD_MS], '0 1 away, 0 0 away', { seat: null }],
  ['neither, if the absent one had been waiting', [0, HOLD_MS], '0 0 away, 0 1 adjourn, 0 0 back', { seat: null }],
])('who leaves is %s', (_name, held, events, leaver) => {
  expect(overdueLeaver(held, tableAfter(events))).toEqual(leaver);
});
