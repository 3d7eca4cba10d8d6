import fs from 'node:fs';
import type { RequestListener } from 'node:http';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { PLAIN_LENGTH_HEADER, PROJECTOR_PATH } from '../../shared/link/page-paths';
import { builtFile } from '../built';
import { headersFor, headersOf } from '../page';

/**
 * Where each page may get more code. A phone's engine runs from a blob, and iOS 15 and Chromium 90 compile its
 * WebAssembly only under `unsafe-eval`.
 */
const MORE_CODE = { phone: "'self' 'unsafe-eval' blob:", projector: "'self'" };

/** Reads a built file, and compresses it off this thread. The request's `Host` must have been checked. */
function fileHandler(folder: 'phone' | 'projector', file: string): RequestListener {
  const plain = fs.readFileSync(builtFile('page', folder, file));
  // Browsers ask for Brotli only over HTTPS.
  const compressing = promisify(gzip)(plain, { level: 9 });
  const ownHeaders = file.endsWith('.js')
    ? () => headersFor('text/javascript')
    : headersOf(plain.toString(), MORE_CODE[folder]);
  return async ({ headers }, response) => {
    const takesGzip = /\bgzip\b/.test(String(headers['accept-encoding']));
    const body = takesGzip ? await compressing : plain;
    response.writeHead(200, {
      ...ownHeaders(`'self' ws://${headers.host}`),
      ...(takesGzip && { 'Content-Encoding': 'gzip' }),
      'Content-Length': body.length,
      [PLAIN_LENGTH_HEADER]: plain.length,
    });
    response.end(body);
  };
}

const SCRIPTS = fs.readdirSync(builtFile('page', 'phone')).filter((file) => file.endsWith('.js'));

/** All that a listener serves, by path: the two pages and the phone's scripts. */
export const SERVED_FILES = new Map([
  ['/', fileHandler('phone', 'index.html')],
  [PROJECTOR_PATH, fileHandler('projector', 'index.html')],
  ...SCRIPTS.map((file) => [`/${file}`, fileHandler('phone', file)] as const),
]);
