import { expect, test } from 'vitest';
import { HEADER } from '../../tests/simulation/samples';
import { Timeline } from '../../tests/simulation/timeline';
import { parseMessage } from '../link/message';
import { parseServerMessage } from '../protocol/messages';
import { Replica } from './replica';

const TABLE = `Table|${JSON.stringify(HEADER)}|1`;
const H8 = 'Put|2|400|400|0|0|5';

function told(...lines) {
  const replica = new Replica(new Timeline());
  for (const line of lines) replica.receive(parseServerMessage(parseMessage(line)));
  return replica;
}

test('a game is not shown until it has been told to the present', () => {
  expect(told(TABLE, H8).table).toBeNull();
  expect(told(TABLE, H8, 'Live|9').table.plies).toHaveLength(1);
});

test('the old table stays while the game is told again', () => {
  expect(told(TABLE, H8, 'Live|9', TABLE)).toMatchObject({ live: false, table: { eventCount: 1 } });
});

test('an illegal event is a fault, after which nothing is believed', () => {
  const replica = told(TABLE, 'Live|0', H8, H8, 'Put|1|50|50|1|1|9');
  expect(replica.fault.code).toBe('disagreement');
  expect(replica.table.plies).toHaveLength(1);
});

test('table time follows a move that the referee dated earlier', () => {
  expect(told(TABLE, 'Live|700', H8).tableTimeAt(0)).toBe(5);
});
