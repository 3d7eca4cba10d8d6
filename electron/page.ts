import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { Command } from '../shared/app/bridge';
import { builtFile } from './built';

/* What the desktop and browser shells share: the page, and the commands that come from outside it. */

const PAGE_FILE = builtFile('page', 'index.html');

interface PageResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** The page has one script and one style sheet, both inline. Naming them by their hashes lets nothing else run. */
function hashOf(tag: 'script' | 'style', html: string): string {
  const content = new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, 's').exec(html)?.[1] ?? '';
  return `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
}

/** `connect` is the one place that the page may talk to. */
export function pageAt(pathname: string, connect = "'none'"): PageResponse {
  if (pathname !== '/') return { status: 404, headers: {}, body: '' };
  const body = fs.readFileSync(PAGE_FILE, 'utf8');
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf('script', body)}`,
    `style-src ${hashOf('style', body)}`,
    'img-src data:',
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': policy.join('; '),
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  };
  return { status: 200, headers, body };
}

/** Under `npm run dev`, has the page reload whenever it is built again. */
export function reloadOnChange(command: (command: Command) => void): void {
  if (!process.env.WUZI_DEV) return;
  fs.watchFile(PAGE_FILE, { interval: 200, persistent: false }, () => command({ kind: 'reload' }));
}
