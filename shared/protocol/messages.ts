import * as v from 'valibot';
import { hex, Id, Name, type Problem, parseJson, parseValue, whole } from '../base';
import { GAME_NAMES } from '../games/registry';
import { Seat, type Viewer } from '../games/seat';
import { Address } from '../link/address';
import { type Message, makeProblem, parseCount, parseProblem } from '../link/message';
import { Action, EventBody, OfflineEnding, type Request, type TableEvent } from '../table/event';
import { Header, RematchTerms } from '../table/header';
import type { Table } from '../table/table';
import { Career, SetProgress, Work, You } from './club';
import { Admission, PostBatch, RoomPlace, Wanted } from './hall';
import { Verifier } from './scram';
import { SeatAction, Seating } from './seating';
import { Shown } from './show';
import { Announcement, Participation, Verdicts } from './tournament';

/*
 * The messages that follow the greeting. Each is parsed once, here, as it arrives on its channel.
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
  ['Auto', { kind: 'auto' }],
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
type RequestMessage = v.InferOutput<typeof RequestMessage>;

const EventMessage = v.object({
  verb: v.literal('Event'),
  body: v.variant('kind', [Put, EventBody]),
  seat: v.nullable(Seat),
  at: whole(0),
});
export type EventMessage = v.InferOutput<typeof EventMessage>;

const makeViewer = (viewer: Viewer): string => String(viewer ?? '-');

const parseViewer = (digit: string | undefined): Viewer => parseValue(Seat, parseCount(digit));

const offerOf = (body: Action | EventBody): string | null => ('offer' in body ? body.offer : null);

/** The terms of a rematch, if it has any, are its last field. */
const makeTerms = (body: Action | EventBody): Message =>
  'terms' in body && body.terms ? [JSON.stringify(body.terms)] : [];

function makeBody(body: Action | EventBody, before: Table): Message {
  if (body.kind === 'talk') return ['Talk', body.text, 'name' in body ? body.name : ''];
  if (body.kind === 'reveal') return ['Reveal', JSON.stringify(body.steps)];
  if (body.kind === 'reply') return ['Reply', body.text];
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
    case 'Reply':
      return [{ kind: 'reply', text: fields[0] }, fields.slice(1)];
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

function parseRequest(message: Message): RequestMessage | null {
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

function parseEvent(message: Message): EventMessage | null {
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

/* Every other message is a verb and a fixed list of fields. */

/** A schema over a field's text, which is undefined if the field is missing. */
type FieldSchema<Value> = v.BaseSchema<unknown, Value, v.BaseIssue<unknown>>;

/** One field of a message: how it is read, and how it is written. */
interface Field<Value> {
  schema: FieldSchema<Value>;
  make(value: Value): string;
}

const field = <Value>(schema: FieldSchema<Value>, make: (value: Value) => string = String): Field<Value> => ({
  schema,
  make,
});

const COUNT = field(v.pipe(v.optional(v.string()), v.transform(parseCount), v.number()));

const FLAG = field(
  v.pipe(
    v.string(),
    v.transform((digit) => digit === '1'),
  ),
  (on) => (on ? '1' : '0'),
);

const json = <Value>(schema: v.GenericSchema<unknown, Value>): Field<Value> =>
  field(v.pipe(v.string(), v.parseJson(), schema), (value) => JSON.stringify(value));

/** It is left empty when it has no value. */
const OPTIONAL_ID = field<string | undefined>(v.fallback(v.optional(Id), undefined), (id) => id ?? '');

/** By verb: its fields, in their order on the wire. */
type Verbs = Record<string, Record<string, Field<unknown>>>;

type MessageOf<Table extends Verbs> = {
  [Verb in keyof Table]: { verb: Verb } & {
    [Name in keyof Table[Verb]]: Table[Verb][Name] extends Field<infer Value> ? Value : never;
  };
}[keyof Table];

/** A message whose verb is unknown, or whose fields do not fit its verb. */
interface Unreadable {
  verb: 'Unreadable';
  sentAs: string;
}

function parseFields<Table extends Verbs>(table: Table, [verb, ...fields]: Message): MessageOf<Table> | null {
  if (!Object.hasOwn(table, verb)) return null;
  const named = Object.entries(table[verb]);
  const values = parseValue(v.tuple(named.map(([, { schema }]) => schema)), fields);
  if (!values) return null;
  return { verb, ...Object.fromEntries(named.map(([name], index) => [name, values[index]])) } as MessageOf<Table>;
}

function makeFields<Table extends Verbs>(table: Table, message: MessageOf<Table>): Message {
  const values: Record<string, unknown> = message;
  const verb = String(message.verb);
  return [verb, ...Object.entries(table[verb]).map(([name, { make }]) => make(values[name]))];
}

const TEXT = field(v.string());
const VIEWER = field(v.pipe(v.optional(v.string()), v.transform(parseViewer)), makeViewer);

const FROM_CLIENT = {
  /** The winner's "you have lost". It has one empty field, as in the classic program. */
  Lose: { blank: TEXT },
  Name: { name: field(Name) },
  Watchable: { allowed: FLAG },
  /** A guest's answer to `Recall`, about a game that it is no longer at. */
  Ended: { secret: field(hex(16)), how: field(OfflineEnding), number: COUNT },

  Seat: { action: json(SeatAction) },

  Proof: { proof: TEXT },
  Register: { verifier: json(Verifier) },
  Go: { wanted: json(Wanted) },
  /** `match` is the one that the user means to leave. */
  Stand: { match: OPTIONAL_ID },
  TakePart: { wanted: FLAG },
  Say: { text: TEXT, receipt: field(Id) },
  Career: { game: field(v.picklist(GAME_NAMES)), offset: COUNT },
  /** Asks for a set's problems, from that index on. */
  Problems: { set: field(Id), from: COUNT },
  Progress: { set: field(Id), progress: field(SetProgress) },

  /** A point of the board on show, or one of `SHARED_STEPS`. */
  Point: { revision: COUNT, point: TEXT },
};

const FROM_SERVER = {
  Welcome: { secret: field(hex(16)) },
  Elsewhere: { referee: json(v.object({ id: Id, address: v.optional(Address) })) },
  Watchable: { allowed: FLAG },

  Seating: { seating: json(v.nullable(Seating)) },
  Table: { header: json(Header), seat: VIEWER },
  Live: { at: COUNT },
  Watching: { names: json(v.array(Name)) },
  Lose: { blank: TEXT },

  Challenge: { salt: TEXT, nonce: TEXT },
  Enrol: {},
  Entered: { admission: json(Admission) },
  Registered: {},
  Place: { place: json(RoomPlace) },
  Posts: { batch: json(PostBatch) },
  Said: { receipt: field(Id) },
  Tournament: { participation: json(v.nullable(Participation)) },
  Verdicts: { verdicts: json(Verdicts) },
  Announce: { announcement: json(v.nullable(Announcement)) },
  Chat: { allowed: FLAG },
  You: { you: json(You) },
  Career: { career: json(Career) },
  Work: { work: json(Work) },
  /** As many as fit in one message. To the hall they are only data. */
  Problems: { set: field(Id), from: COUNT, problems: json(v.array(v.unknown())) },

  Show: { shown: json(v.nullable(Shown)) },
};

/** `about` is the kind of the refused action, or in a hall `register` or a chat line's receipt. */
export interface Refusal {
  verb: 'Refuse';
  problem: Problem;
  about?: string;
}

export type ClientMessage = MessageOf<typeof FROM_CLIENT> | RequestMessage | Unreadable;
/** What a server sends, apart from a table's events: see `makeEvent`. */
export type ServerReply = MessageOf<typeof FROM_SERVER> | Refusal;
export type ServerMessage = ServerReply | EventMessage | Unreadable;

const unreadable = ([sentAs]: Message): Unreadable => ({ verb: 'Unreadable', sentAs });

export const parseClientMessage = (message: Message): ClientMessage =>
  parseFields(FROM_CLIENT, message) ?? parseRequest(message) ?? unreadable(message);

export function parseServerMessage(message: Message): ServerMessage {
  if (message[0] === 'Refuse') return { verb: 'Refuse', problem: parseProblem(message), about: message[4] };
  return parseFields(FROM_SERVER, message) ?? parseEvent(message) ?? unreadable(message);
}

export const makeClientMessage = (message: MessageOf<typeof FROM_CLIENT>): Message => makeFields(FROM_CLIENT, message);

export function makeServerMessage(message: ServerReply): Message {
  if (message.verb !== 'Refuse') return makeFields(FROM_SERVER, message);
  return [...makeProblem('Refuse', message.problem), ...(message.about ? [message.about] : [])];
}
