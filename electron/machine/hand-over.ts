import net from 'node:net';
import * as v from 'valibot';
import { parseJson } from '../../shared/base';
import { lockAddress } from './lock';

/*
 * A second launch passes its record to a running window over the socket of that profile's lock: one line of JSON,
 * answered by `ACCEPTED`. A copy that has no window closes the connection instead.
 */

const ACCEPTED = 'accepted\n';
const TIMEOUT_MS = 3000;
const MAX_REQUEST_CHARACTERS = 100_000;

const Request = v.object({ open: v.string() });

export type OpenFile = (file: string) => void;

export function receiveFile(connection: net.Socket, open: OpenFile | null): void {
  if (!open) return void connection.destroy();
  let received = '';
  connection.unref().on('error', () => {});
  connection.setTimeout(TIMEOUT_MS, () => connection.destroy());
  connection.setEncoding('utf8').on('data', (piece: string) => {
    received += piece;
    if (received.length <= MAX_REQUEST_CHARACTERS && !piece.includes('\n')) return;
    const request = parseJson(Request, received);
    if (!request) return void connection.destroy();
    connection.pause().end(ACCEPTED);
    open(request.open);
  });
}

/** Whether the copy that has this profile folder took the file, whose path must be absolute. */
export function offerFile(folder: string, file: string): Promise<boolean> {
  return new Promise((resolve) => {
    const connection = net.connect(lockAddress(folder)).setEncoding('utf8');
    connection.setTimeout(TIMEOUT_MS, () => connection.destroy());
    connection.on('error', () => {}).on('close', () => resolve(false));
    connection.once('data', (answer: string) => {
      resolve(answer === ACCEPTED);
      connection.destroy();
    });
    connection.write(`${JSON.stringify({ open: file })}\n`);
  });
}
