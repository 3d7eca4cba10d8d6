import * as v from 'valibot';
import { hex, Id } from '../base';

/* What a phone's page and the listener agree on. Each binary frame is one datagram; an empty one is a sign of life. */

export const SOCKET_PATH = '/socket';

/** How often a phone is sent the announcement, by which it knows that its socket is alive. */
export const PHONE_ANNOUNCE_MS = 500;

/** The WebSocket close code for each reason that the listener gives. */
export const CLOSE_CODES = { stopped: 1001, 'turned-off': 4000 } as const;
export type CloseReason = keyof typeof CLOSE_CODES;

/** The page that shows a hall on a big screen. */
export const PROJECTOR_PATH = '/projector';

/** Where a phone's page finds its second script. */
export const EXTRAS_PATH = '/extras.js';

/** What a link to scan has in its fragment, which a browser never sends. A hall's has no `code`. */
export const ScannedLink = v.object({ key: hex(16), code: v.optional(Id) });
export type ScannedLink = v.InferOutput<typeof ScannedLink>;

/** It holds only the first half of the key: that is too long to forge, and keeps the QR code easy to scan. */
export const linkToScan = (address: string, key: string, code: string | null = null): string =>
  `http://${address}/#key=${key.slice(0, 32)}${code ? `&code=${code}` : ''}`;
