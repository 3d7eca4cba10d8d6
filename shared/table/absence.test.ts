import { expect, test } from 'vitest';
import { tableAfter } from '../../tests/simulation/samples';
import { claimableAt } from './absence';

test.each([
  ['nobody is away', '', Infinity],
  ['the other is lost', '1000 1 away', 61_000],
  ['the other adjourns', '1000 1 adjourn', 61_000],
  ['the other is lost, and then adjourns', '1000 1 away, 9000 1 adjourn', 61_000],
  ['the other is back', '1000 1 away, 2000 1 back', Infinity],
  ['both were cut off, and we are back first', '1000 0 away, 1500 1 away, 90000 0 back', 150_000],
  ['the other adjourned while waiting for us', '1000 0 away, 2000 1 adjourn, 9000 0 back', Infinity],
  ['the other was lost while waiting for us', '1000 0 away, 30000 1 away, 40000 0 back', Infinity],
  ['we have met again since that', '1000 0 away, 2000 1 adjourn, 3000 0 back, 4000 1 back, 5000 1 away', 65_000],
  ['the game is over', '0 0 resign, 1000 1 away', Infinity],
])('when %s (%s), seat 0 may claim from %d', (_name, events, at) => {
  expect(claimableAt(tableAfter(events, { first: 1 }), 0)).toBe(at);
});

test.each([
  ['on its own turn', '1000 1 away', Infinity],
  ['once it has moved', '1000 1 away, 50000 0 move h8', 110_000],
  ['if it moved before the other went', '500 0 move h8, 1000 1 away', 61_000],
])('%s (%s), the opener may claim from %d', (_name, events, at) => {
  expect(claimableAt(tableAfter(events), 0)).toBe(at);
});
