import { expect, test } from 'vitest';
import { tableAfter } from '../../tests/simulation/samples';
import { rule } from './ruling';

const ruled = (events, seat, action, { revision, at = 0, header } = {}) => {
  const table = tableAfter(events, header);
  const ruling = rule(table, at, seat, 'Ann', { action, revision: revision ?? table.revision });
  return ruling.ok ? ruling.value : ruling.problem.code;
};

test('a chat line is made safe, and signed by the referee', () => {
  expect(ruled('', null, { kind: 'talk', text: ' a\u001bb ' })).toEqual({ kind: 'talk', text: 'a b', name: 'Ann' });
});

test('a move for an earlier position is stale', () => {
  expect(ruled('0 0 move h8', 1, { kind: 'move', text: 'h9' }, { revision: 0 })).toBe('stale');
});

test('a resignation stands though a move crossed it', () => {
  expect(ruled('0 0 move h8', 1, { kind: 'resign' }, { revision: 0 })).toEqual({ kind: 'resign' });
});

test('a resignation of an earlier game is stale', () => {
  expect(ruled('', 1, { kind: 'resign' }, { revision: 4, header: { revision: 5 } })).toBe('stale');
});

test.each([
  ['draw', 'accept'],
  ['rematch', 'accept'],
  ['undo', 'offer'],
])('an offer of a %s that crosses the same is an %s', (offer, kind) => {
  expect(ruled(`0 0 move h8, 0 1 move h9, 0 0 offer ${offer}`, 1, { kind: 'offer', offer })).toEqual({ kind, offer });
});

test.each([
  [59_999, 'no-claim'],
  [60_000, { kind: 'claim' }],
])('a claim after %i ms gives %j', (at, ruling) => {
  expect(ruled('0 0 move h8, 0 1 away', 0, { kind: 'claim' }, { at })).toEqual(ruling);
});
