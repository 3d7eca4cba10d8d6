import * as v from 'valibot';
import { Id, parseValue } from '../base';
import { Address, phoneAddress } from './address';
import { MAX_DATAGRAM_BYTES } from './message';

/*
 * What a phone's page and the switch agree on. A binary frame is `LABEL|DATAGRAM`, and an empty one is a sign of life.
 * The label says whom a phone's frame is for, and whom a frame to a phone is from. It is a phone's node, or the
 * port of the computer's player or hall.
 */

export const SOCKET_PATH = '/socket';

/** The label of a frame in which a phone gives the switch its listing. */
export const LISTING_LABEL = 'listing';

const LONGEST_LABEL = 16;
const PIPE = '|'.charCodeAt(0);
export const MAX_FRAME_BYTES = LONGEST_LABEL + 1 + MAX_DATAGRAM_BYTES;

export const labelOf = ({ node, port }: Address): string => node ?? String(port);

/** `computer` is the host of the machine that the switch is on. A phone is not told where the others are. */
export const addressOf = (label: string, computer: string): Address | null =>
  v.is(Id, label) ? phoneAddress(computer, label) : parseValue(Address, { host: computer, port: Number(label) });

export function makeLabelled(label: string, datagram: Uint8Array): Uint8Array {
  const frame = new Uint8Array(label.length + 1 + datagram.length);
  frame.set(Array.from(`${label}|`, (character) => character.charCodeAt(0)));
  frame.set(datagram, label.length + 1);
  return frame;
}

export function parseLabelled(frame: Uint8Array): { label: string; datagram: Uint8Array } | null {
  const end = frame.indexOf(PIPE);
  if (end < 0 || end > LONGEST_LABEL || frame.length - end - 1 > MAX_DATAGRAM_BYTES) return null;
  return { label: String.fromCharCode(...frame.subarray(0, end)), datagram: frame.subarray(end + 1) };
}

/** How often a phone is sent the computer's own announcements, by which it knows that its socket is alive. */
export const PHONE_ANNOUNCE_MS = 500;

/** The WebSocket close code for each reason that the switch gives. */
export const CLOSE_CODES = { stopped: 1001, 'turned-off': 4000, removed: 4001 } as const;
export type CloseReason = keyof typeof CLOSE_CODES;
