import fs from 'node:fs';
import type { Command } from '../shared/app/feature';
import { builtFile } from './built';
import { headersOf } from './page-headers';

/* What the desktop and browser shells share: the page, and the commands that come from outside it. */

const PAGE_FILE = builtFile('page', 'index.html');

interface PageResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** `connect` is the one place that the page may talk to. */
export function pageAt(pathname: string, connect = "'none'"): PageResponse {
  if (pathname !== '/') return { status: 404, headers: {}, body: '' };
  const body = fs.readFileSync(PAGE_FILE, 'utf8');
  return { status: 200, headers: headersOf(body)(connect), body };
}

/** Under `npm run dev`, has the page reload whenever it is built again. */
export function reloadOnChange(command: (command: Command) => void): void {
  if (!process.env.WUZI_DEV) return;
  fs.watchFile(PAGE_FILE, { interval: 200, persistent: false }, () => command({ kind: 'reload' }));
}
