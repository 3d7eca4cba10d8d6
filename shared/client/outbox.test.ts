import { expect, test } from 'vitest';
import { eventOf, HEADER, tableAfter } from '../../tests/simulation/samples';
import { orderOf } from '../table/table';
import { Outbox } from './outbox';
import { addRequest, confirmRequest, isOutdated, refuseRequest } from './table-outbox';

const HI = { kind: 'talk', text: 'hi' };
const MOVE = { kind: 'move', text: 'h8' };

function holding(table, ...actions) {
  const outbox = new Outbox();
  for (const action of actions) addRequest(outbox, action, table);
  return outbox;
}

const actionsOf = (requests) => requests.map(({ action }) => action);

test('a request is sent once on each link', () => {
  const table = tableAfter('');
  const outbox = holding(table, HI);
  expect(actionsOf(outbox.takeDue())).toEqual([HI]);
  expect(outbox.takeDue()).toEqual([]);
  outbox.restart();
  expect(actionsOf(outbox.takeDue())).toEqual([HI]);
});

test.each([
  [1, 2],
  [2, 1],
])('event %i, with the same words as two waiting lines, leaves %i waiting', (count, left) => {
  const table = tableAfter('0 0 talk hi');
  const outbox = holding(table, HI, HI);
  confirmRequest(outbox, eventOf('0 0 talk hi'), orderOf(HEADER, count), table);
  expect(outbox.waiting).toHaveLength(left);
});

test('an offer is fulfilled by the acceptance that the referee made of it', () => {
  const table = tableAfter('');
  const outbox = holding(table, { kind: 'offer', offer: 'draw' });
  confirmRequest(outbox, eventOf('0 0 accept draw'), orderOf(HEADER, 2), table);
  expect(outbox.waiting).toEqual([]);
});

test('a refusal answers the oldest sent request of its kind', () => {
  const table = tableAfter('');
  const outbox = holding(table, MOVE, HI, { kind: 'talk', text: 'later' });
  outbox.takeDue();
  expect(refuseRequest(outbox, 'talk').action).toEqual(HI);
});

test('an action behind a waiting move is meant for the position after it', () => {
  const outbox = holding(tableAfter(''), MOVE, { kind: 'offer', offer: 'undo' });
  expect(outbox.waiting.map(({ revision }) => revision)).toEqual([0, 1]);
});

test('the next game makes all but chat stale', () => {
  const outbox = holding(tableAfter(''), HI, { kind: 'resign' });
  const nextGame = tableAfter('', { number: 2 });
  expect(actionsOf(outbox.waiting.filter((request) => isOutdated(request, nextGame)))).toEqual([{ kind: 'resign' }]);
});
