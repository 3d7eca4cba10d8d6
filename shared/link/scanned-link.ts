import * as v from 'valibot';
import { hex, Id } from '../base';

/** What a link to scan has in its fragment, which a browser never sends. A hall's has no `code`. */
export const ScannedLink = v.object({ key: hex(16), code: v.optional(Id) });
export type ScannedLink = v.InferOutput<typeof ScannedLink>;

/** It holds only the first half of the key: that is too long to forge, and keeps the QR code easy to scan. */
export const linkToScan = (address: string, key: string, code: string | null = null): string =>
  `http://${address}/#key=${key.slice(0, 32)}${code ? `&code=${code}` : ''}`;
