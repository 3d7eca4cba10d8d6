import * as v from 'valibot';
import { parseJson, parseValue, whole } from '../base/schema';
import { Seat, type Viewer } from '../games/seat';
import { type Message, parseCount } from '../link/message';
import { Action, EventBody, type Request, type TableEvent } from '../table/event';
import { RematchTerms } from '../table/header';
import type { Table } from '../table/table';

/* A request is `Verb|its own fields|revision`. The referee's event is the same with `|seat|time` added. */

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
  ['Award', { kind: 'award' }],
  ['Forfeit', { kind: 'forfeit' }],
  ['Annul', { kind: 'annul' }],
  ['Flag', { kind: 'flag' }],
  ['Lapse', { kind: 'lapse' }],
  ['Tick', { kind: 'tick' }],
  ['Away', { kind: 'away' }],
  ['Back', { kind: 'back' }],
]);

const PUT_FIELDS = 3;

/** A move as `Put` carries it. Only the table's game can say which point its fields mean. */
const Put = v.object({ kind: v.literal('put'), fields: v.array(v.string()) });
type Put = v.InferOutput<typeof Put>;

const RequestMessage = v.object({
  verb: v.literal('Request'),
  body: v.variant('kind', [Put, Action]),
  revision: whole(0),
});
export type RequestMessage = v.InferOutput<typeof RequestMessage>;

const EventMessage = v.object({
  verb: v.literal('Event'),
  body: v.variant('kind', [Put, EventBody]),
  seat: v.nullable(Seat),
  at: whole(0),
});
export type EventMessage = v.InferOutput<typeof EventMessage>;

export const makeViewer = (viewer: Viewer): string => String(viewer ?? '-');

export const parseViewer = (digit: string | undefined): Viewer => parseValue(Seat, parseCount(digit));

const offerOf = (body: Action | EventBody): string | null => ('offer' in body ? body.offer : null);

/** The terms of a rematch, if it has any, are its last field. */
const makeTerms = (body: Action | EventBody): Message =>
  'terms' in body && body.terms ? [JSON.stringify(body.terms)] : [];

function makeBody(body: Action | EventBody, before: Table): Message {
  if (body.kind === 'talk') return ['Talk', body.text, 'name' in body ? body.name : ''];
  if (body.kind === 'reveal') return ['Reveal', JSON.stringify(body.steps)];
  if (body.kind === 'move') {
    const put = before.game.put?.make(before.state, body.text);
    return put ? ['Put', ...put] : ['Move', body.text];
  }
  return [...SIGNALS]
    .filter(([, signal]) => signal.kind === body.kind && offerOf(signal) === offerOf(body))
    .map(([verb]) => verb);
}

/** The body, still unchecked, and the fields that follow it. */
function splitBody([verb, ...fields]: Message): [object | undefined, string[]] {
  switch (verb) {
    case 'Put':
      return [{ kind: 'put', fields: fields.slice(0, PUT_FIELDS) }, fields.slice(PUT_FIELDS)];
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

function moveOf({ fields }: Put, { game, header }: Table): { kind: 'move'; text: string } | null {
  const text = game.put?.parse(header.settings, fields);
  return text ? { kind: 'move', text } : null;
}

export const makeRequest = ({ action, revision }: Request, table: Table): Message => [
  ...makeBody(action, table),
  String(revision),
  ...makeTerms(action),
];

/** Leaves a table whose header has not arrived yet. A first game's revision is 0. */
export const EXIT_BEFORE_TABLE: Message = ['Exit', '0'];

export function parseRequest(message: Message): RequestMessage | null {
  const [fixed, [revision, last]] = splitBody(message);
  const terms = parseJson(v.unknown(), last);
  const body = terms ? { ...fixed, terms } : fixed;
  return parseValue(RequestMessage, { verb: 'Request', body, revision: parseCount(revision) });
}

/** Converts a `Put` to the game's own move. Returns null if it names no point of this table's board. */
export function requestAt(table: Table, { body, revision }: RequestMessage): Request | null {
  const action = body.kind === 'put' ? moveOf(body, table) : body;
  return action && { action, revision };
}

export const makeEvent = (event: TableEvent, before: Table): Message => [
  ...makeBody(event, before),
  String(before.revision),
  makeViewer(event.seat),
  String(event.at),
  ...makeTerms(event),
];

export function parseEvent(message: Message): EventMessage | null {
  const [fixed, [, seat, at, last]] = splitBody(message);
  // A spectator that cannot read the terms can still follow this game to its end.
  const terms = parseJson(RematchTerms, last);
  const body = terms ? { ...fixed, terms } : fixed;
  return parseValue(EventMessage, { verb: 'Event', body, seat: parseViewer(seat), at: parseCount(at) });
}

/** Converts a `Put` to the game's own move. Returns null if it names no point of this table's board. */
export function eventAt(table: Table, { body, seat, at }: EventMessage): TableEvent | null {
  const resolved = body.kind === 'put' ? moveOf(body, table) : body;
  return resolved && { ...resolved, seat, at };
}
