import { expect, test } from 'vitest';
import { eventOf, tableAfter } from '../../tests/simulation/samples';
import { PRESETS } from '../games/junqi/layout';
import { USUAL_JUNQI } from '../games/junqi/settings';
import { deployMove } from '../games/junqi/setup';
import { eventFor, revealEvent } from './secrets';

const SET_UP = deployMove(PRESETS[0].layout, '5'.repeat(32));
const JUNQI = { settings: USUAL_JUNQI };

test.each([
  [0, /^deploy /],
  [1, /^sealed [0-9a-f]{64}$/],
  [null, /^sealed [0-9a-f]{64}$/],
])('viewer %j is told the set-up of seat 0 as %s', (viewer, told) => {
  const event = `0 0 move ${SET_UP}`;
  expect(eventFor(viewer, eventOf(event), tableAfter(event, JUNQI)).text).toMatch(told);
});

test.each([
  [1, '7 0 talk psst'],
  [null, '7 - tick'],
])('viewer %j is told a private line as %s', (viewer, told) => {
  expect(eventFor(viewer, { ...eventOf('7 0 talk psst'), private: true }, tableAfter(''))).toEqual(eventOf(told));
});

test('both set-ups are revealed after a game that was played', () => {
  const table = tableAfter(`0 0 move ${SET_UP}, 0 1 move ${SET_UP}, 0 0 resign`, JUNQI);
  expect(revealEvent(table).steps.map(([index]) => index)).toEqual([0, 1]);
});

test('nothing is revealed of a game given up during the set-up', () => {
  expect(revealEvent(tableAfter(`0 0 move ${SET_UP}, 0 1 resign`, JUNQI))).toBeNull();
});
