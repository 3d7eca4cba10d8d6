import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { Command } from '../shared/app/bridge';
import { builtFile } from './built';

const PAGE_FILE = builtFile('page', 'index.html');

export const headersFor = (mediaType: string): Record<string, string> => ({
  'Content-Type': `${mediaType}; charset=utf-8`,
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
});

/** A page has at most one inline script and one inline style sheet. Allowing them by their hashes blocks any other inline one. */
function hashOf(tag: 'script' | 'style', html: string): string {
  const content = new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, 's').exec(html)?.[1] ?? '';
  return `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
}

/** The HTTP headers of a built page. `connect` is what it may connect to, and `scripts` may serve it more code. */
export function headersOf(html: string, scripts = ''): (connect: string) => Record<string, string> {
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf('script', html)} ${scripts}`.trimEnd(),
    `style-src ${hashOf('style', html)}`,
    'img-src data:',
    // The video that keeps a phone's screen on.
    'media-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return (connect) => ({
    ...headersFor('text/html'),
    'Content-Security-Policy': [...policy, `connect-src ${connect}`].join('; '),
  });
}

interface PageResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** The window's page, for the desktop and browser shells. `connect` is the one address that it may connect to. */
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
