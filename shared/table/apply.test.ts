import { expect, test } from 'vitest';
import { eventOf, ONE_MINUTE, tableAfter } from '../../tests/simulation/samples';
import { applyEvent } from './apply';

const BEGUN = '0 0 move h8, 0 1 move h9';

test.each([
  [`${BEGUN}, 0 0 resign`, { winners: [1], reason: 'resign' }],
  [`${BEGUN}, 0 0 leave`, { winners: [1], reason: 'left' }],
  ['0 0 move h8, 0 0 leave', null],
  [`${BEGUN}, 0 - leave`, null],
  [`${BEGUN}, 0 0 offer draw, 0 1 accept draw`, { winners: [], reason: 'agreed' }],
  [`${BEGUN}, 0 1 claim`, { winners: [1], reason: 'claim' }],
  [`${BEGUN}, 0 1 claim, 0 0 claim`, { winners: [], reason: 'claims' }],
])('%s ends as %j', (events, outcome) => {
  expect(tableAfter(events).outcome).toEqual(outcome);
});

test.each([
  ['', '0 1 move h8', 'not-your-turn'],
  ['0 0 move h8', '0 1 move h8', 'occupied'],
  ['', '0 - move h8', 'spectator'],
  ['0 0 resign', '0 0 move h8', 'game-over'],
  ['', '0 0 flag', 'time-left'],
  ['', '0 0 offer undo', 'no-undo'],
  ['0 0 offer draw', '0 0 accept draw', 'no-offer'],
  ['0 0 offer draw', '0 1 withdraw draw', 'no-offer'],
  ['0 0 offer draw', '0 1 offer rematch', 'offer-stands'],
  ['0 0 offer draw, 0 1 decline draw', '2999 0 offer draw', 'too-soon'],
  ['0 1 leave', '0 0 offer rematch', 'deserted'],
])('after "%s", %s is refused as %s', (before, event, code) => {
  expect(applyEvent(tableAfter(before), eventOf(event)).problem?.code).toBe(code);
});

test.each([
  ['direct', 0, 0],
  ['direct', 1, 1],
  ['screen', 0, 1],
])('in a %s game, an undo for seat %i leaves %i of two stones', (mode, seat, left) => {
  expect(tableAfter(`${BEGUN}, 0 ${seat} offer undo, 0 ${1 - seat} accept undo`, { mode }).plies).toHaveLength(left);
});

test.each([
  ['10000 0 move h8, 13000 - tick', [52_000, 57_000]],
  ['1000 1 away, 50000 1 back, 51000 - tick', [58_000, 60_000]],
  ['10000 0 move h8, 30000 1 move h9, 35000 1 offer undo, 36000 0 accept undo', [52_000, 60_000]],
])('after %s the clocks are %j', (events, clocks) => {
  expect(tableAfter(events, ONE_MINUTE).clocks).toEqual(clocks);
});
