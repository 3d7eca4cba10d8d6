import fs from 'node:fs';
import path from 'node:path';
import { ok, type Result } from '../shared/base/result';
import type { Command } from '../shared/bridge';
import { readRecords } from '../shared/records/read';
import { builtFile } from './built';
import { decode } from './records/decode';
import { readInput } from './records/input';

/* What the desktop and browser shells share: the page's files, and the commands that come from outside it. */

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

export interface PageFile {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** `connect` is the one place that the page may talk to. The page's folder is flat, so a name is never a path. */
export function pageFile(pathname: string, connect = "'none'"): PageFile {
  const name = pathname === '/' ? 'index.html' : pathname.slice(1);
  const file = builtFile('page', name);
  const type = TYPES[path.extname(name)];
  if (!/^[\w.-]+$/.test(name) || !type || !fs.existsSync(file)) return { status: 404, headers: {}, body: '' };
  const policy = `default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ${connect}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`;
  return {
    status: 200,
    headers: {
      'Content-Type': type,
      'Content-Security-Policy': policy,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-store',
    },
    body: fs.readFileSync(file, 'utf8'),
  };
}

/** Under `npm run dev`, has the page reload whenever it is built again. */
export function reloadOnChange(command: (command: Command) => void): void {
  if (!process.env.WUZI_DEV) return;
  fs.watchFile(builtFile('page', 'index.html'), { interval: 200, persistent: false }, () =>
    command({ kind: 'reload' }),
  );
}

export async function openRecords(file: string): Promise<Result<Command>> {
  const bytes = await readInput(file);
  const records = bytes.ok ? readRecords(bytes.value, decode) : bytes;
  return records.ok ? ok({ kind: 'records', records: records.value }) : records;
}
