import fs from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { gzipSync } from 'node:zlib';
import { builtFile } from '../built';
import { headersOf } from '../page-headers';

/** A page for the network, read and compressed once, so that a request costs no more than sending it. */
export class ServedPage {
  private readonly plain: Buffer;
  /** Browsers ask for Brotli only over HTTPS. */
  private readonly gzipped: Buffer;
  private readonly headers: ReturnType<typeof headersOf>;

  constructor(name: 'phone' | 'projector') {
    this.plain = fs.readFileSync(builtFile('page', name, 'index.html'));
    this.gzipped = gzipSync(this.plain);
    this.headers = headersOf(this.plain.toString());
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
