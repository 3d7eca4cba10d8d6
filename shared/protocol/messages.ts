import * as v from 'valibot';
import type { Problem } from '../base/result';
import { hex, Id, Name, parseValue } from '../base/schema';
import { Address } from '../link/address';
import { type Message, makeProblem, parseCount, parseProblem } from '../link/message';
import { OfflineEnding } from '../table/event';
import { Header } from '../table/header';
import { Admission, PostBatch, RoomPlace, Wanted } from './hall';
import { Verifier } from './scram';
import { type EventMessage, makeViewer, parseEvent, parseRequest, parseViewer, type RequestMessage } from './table';
import { Announcement, Participation, Verdicts } from './tournament';

/* The messages that follow the greeting. Each is parsed once, here, as it arrives on its channel. */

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

  Proof: { proof: TEXT },
  Register: { verifier: json(Verifier) },
  Go: { wanted: json(Wanted) },
  /** `match` is the one that the user means to leave. */
  Stand: { match: OPTIONAL_ID },
  TakePart: { wanted: FLAG },
  Say: { text: TEXT, receipt: field(Id) },
};

const FROM_SERVER = {
  Welcome: { secret: field(hex(16)) },
  Elsewhere: { address: json(Address) },
  Watchable: { allowed: FLAG },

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
