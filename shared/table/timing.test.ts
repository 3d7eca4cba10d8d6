import { expect, test } from 'vitest';
import { eventOf, ONE_MINUTE, tableAfter } from '../../tests/simulation/samples';
import { backdate, delayCredit, dueEvent } from './timing';

const heard = (heardAt) => ({ heardAt, lost: false });
const lost = (heardAt) => ({ heardAt, lost: true });

test.each([
  ['nothing is due', '', 4000, [heard(4000), heard(4000)], null],
  ['the running clock is saved', '', 5000, [heard(5000), heard(0)], '5000 - tick'],
  ['but not before its player is heard', '', 5000, [heard(4999), heard(5000)], null],
  ['a flag falls', '57000 - tick', 60_000, [heard(60_000), heard(0)], '60000 0 flag'],
  ['an absence is dated from the last contact', '', 4000, [heard(4000), lost(500)], '500 1 away'],
  ['a player is back', '500 1 away', 4000, [heard(4000), heard(4000)], '4000 1 back'],
  ['an offer lapses', '0 1 offer draw', 30_000, [heard(0), heard(0)], '30000 1 lapse'],
])('%s', (_name, events, at, contacts, due) => {
  expect(dueEvent(tableAfter(events, ONE_MINUTE), at, contacts)).toEqual(due && eventOf(due));
});

test.each([
  ['computer', 'rematch', 'accept'],
  ['computer', 'draw', 'decline'],
  ['screen', 'draw', 'accept'],
])('in a %s game, an offer of a %s is answered at once with %s', (mode, offer, answer) => {
  const table = tableAfter(`0 0 offer ${offer}`, { mode });
  expect(dueEvent(table, 0, [heard(0), heard(0)])).toEqual(eventOf(`0 1 ${answer} ${offer}`));
});

test('chat is dated no later than the last contact with the player whose clock runs', () => {
  expect(backdate(tableAfter('', ONE_MINUTE), eventOf('3000 1 talk hi'), [heard(1000), heard(3000)]).at).toBe(1000);
});

test.each([
  ['the round trip', 4000, 300, 0, 300],
  ['at most a second', 4000, 3000, 0, 1000],
  ['no more than the move took', 120, 300, 0, 120],
  ['no more than is left of a quarter of the starting time', 4000, 300, 14_900, 100],
])('a move is credited %s', (_name, at, roundTripMs, creditedMs, credit) => {
  expect(delayCredit(tableAfter('', ONE_MINUTE), at, roundTripMs, creditedMs)).toBe(credit);
});
