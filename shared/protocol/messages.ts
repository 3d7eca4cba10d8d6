import * as v from 'valibot';
import type { Problem } from '../base/result';
import { hex, Id, Name } from '../base/schema';
import { Address } from '../link/address';
import { type Message, makeProblem, parseProblem } from '../link/message';
import { OfflineEnding } from '../table/event';
import { Header } from '../table/header';
import { COUNT, FLAG, field, json, type MessageOf, makeFields, optional, parseFields, type Unreadable } from './codec';
import { Admission, PostBatch, RoomPlace, Wanted } from './hall';
import { Verifier } from './scram';
import { type EventMessage, parseEvent, parseRequest, type RequestMessage, VIEWER } from './table';
import { Announcement, Participation, Verdicts } from './tournament';

/* Every message after the greeting. Each is parsed once, here, as it comes off its channel. */

const TEXT = field(v.string());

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
  Stand: { match: optional(Id) },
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
export type ServerMessage = MessageOf<typeof FROM_SERVER> | EventMessage | Refusal | Unreadable;

/** What a server sends, apart from a table's events: see `makeEvent`. */
export type ServerReply = MessageOf<typeof FROM_SERVER> | Refusal;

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
