import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';
import { builtFile } from '../built';
import { headersOf } from '../page-headers';

const SCRIPT_HEADERS = {
  'Content-Type': 'text/javascript; charset=utf-8',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/** A page for the network, or its script, read and compressed once, so that a request costs no more than sending it. */
export class ServedPage {
  private readonly plain: Buffer;
  /** Browsers ask for Brotli only over HTTPS. */
  private readonly gzipped: Buffer;
  private readonly headers: ReturnType<typeof headersOf>;

  constructor(name: 'phone' | 'projector', file: 'index.html' | 'extras.js' = 'index.html') {
    this.plain = fs.readFileSync(builtFile('page', name, file));
    this.gzipped = gzipSync(this.plain, { level: 9 });
    this.headers = file === 'extras.js' ? () => SCRIPT_HEADERS : headersOf(this.plain.toString(), "'self'");
  }

  /** The request's `Host` must have been checked. */
  send({ headers }: IncomingMessage, response: ServerResponse): void {
    const takesGzip = /\bgzip\b/.test(String(headers['accept-encoding']));
    const body = takesGzip ? this.gzipped : this.plain;
    response.writeHead(200, {
      ...this.headers(`ws://${headers.host}`),
      ...(takesGzip && { 'Content-Encoding': 'gzip' }),
      'Content-Length': body.length,
    });
    response.end(body);
  }
}
