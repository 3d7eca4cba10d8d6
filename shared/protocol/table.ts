import * as v from 'valibot';
import { parseJson, parseValue } from '../base/schema';
import { SEATS, type Viewer } from '../games/seat';
import { type Message, parseCount } from '../link/message';
import { Action, type EventBody, TableEvent } from '../table/event';
import type { Table } from '../table/table';

/*
 * A request is `Verb|its own fields|revision`. The referee's event is the same with `|seat|time` added.
 */

/** The verbs that have no fields of their own. */
const SIGNALS = new Map<string, EventBody>([
  ['ReSet', { kind: 'offer', offer: 'undo' }],
  ['OkSet', { kind: 'accept', offer: 'undo' }],
  ['NoSet', { kind: 'decline', offer: 'undo' }],
  ['UnSet', { kind: 'withdraw', offer: 'undo' }],
  ['Draw', { kind: 'offer', offer: 'draw' }],
  ['OkDraw', { kind: 'accept', offer: 'draw' }],
  ['NoDraw', { kind: 'decline', offer: 'draw' }],
  ['UnDraw', { kind: 'withdraw', offer: 'draw' }],
  ['Again', { kind: 'offer', offer: 'rematch' }],
  ['OkAgain', { kind: 'accept', offer: 'rematch' }],
  ['NoAgain', { kind: 'decline', offer: 'rematch' }],
  ['UnAgain', { kind: 'withdraw', offer: 'rematch' }],
  ['Resign', { kind: 'resign' }],
  ['Claim', { kind: 'claim' }],
  ['Adjourn', { kind: 'adjourn' }],
  ['Exit', { kind: 'leave' }],
  ['Flag', { kind: 'flag' }],
  ['Lapse', { kind: 'lapse' }],
  ['Tick', { kind: 'tick' }],
  ['Away', { kind: 'away' }],
  ['Back', { kind: 'back' }],
]);

const offerOf = (deed: Action | EventBody): string | null => ('offer' in deed ? deed.offer : null);

function makeDeed(deed: Action | EventBody, before: Table): Message {
  if (deed.kind === 'talk') return ['Talk', deed.text, 'name' in deed ? deed.name : ''];
  if (deed.kind === 'reveal') return ['Reveal', JSON.stringify(deed.steps)];
  if (deed.kind === 'move') {
    const put = before.game.put?.make(before.state, deed.text);
    return put ? ['Put', ...put] : ['Move', deed.text];
  }
  return [...SIGNALS]
    .filter(([, signal]) => signal.kind === deed.kind && offerOf(signal) === offerOf(deed))
    .map(([verb]) => verb);
}

/** The deed, still unchecked, and the fields that follow it. */
function parseDeed([verb, ...fields]: Message, { game, header }: Table): [object | undefined, string[]] {
  switch (verb) {
    case 'Put':
      return [{ kind: 'move', text: game.put?.parse(header.settings, fields.slice(0, 3)) }, fields.slice(3)];
    case 'Move':
      return [{ kind: 'move', text: fields[0] }, fields.slice(1)];
    case 'Talk':
      return [{ kind: 'talk', text: fields[0], name: fields[1] }, fields.slice(2)];
    case 'Reveal':
      return [{ kind: 'reveal', steps: parseJson(v.unknown(), fields[0]) }, fields.slice(1)];
    default:
      return [SIGNALS.get(verb), fields];
  }
}

export interface Request {
  act: Action;
  revision: number;
}

export const makeRequest = (act: Action, table: Table): Message => [...makeDeed(act, table), String(table.revision)];

export function parseRequest(message: Message, table: Table): Request | null {
  const [deed, [field]] = parseDeed(message, table);
  const act = parseValue(Action, deed);
  const revision = parseCount(field);
  return act && revision !== null ? { act, revision } : null;
}

export const makeViewer = (viewer: Viewer): string => String(viewer ?? '-');

export const parseViewer = (field: string | undefined): Viewer => SEATS.find((seat) => String(seat) === field) ?? null;

export const makeEvent = (event: TableEvent, before: Table): Message => [
  ...makeDeed(event, before),
  String(before.revision),
  makeViewer(event.seat),
  String(event.at),
];

export function parseEvent(message: Message, table: Table): TableEvent | null {
  const [deed, [, seat, at]] = parseDeed(message, table);
  return deed ? parseValue(TableEvent, { ...deed, seat: parseViewer(seat), at: parseCount(at) }) : null;
}
