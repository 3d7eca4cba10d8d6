import { createHash } from 'node:crypto';

/** A page has one script and one style sheet, both inline. Naming them by their hashes lets no other inline one run. */
function hashOf(tag: 'script' | 'style', html: string): string {
  const content = new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, 's').exec(html)?.[1] ?? '';
  return `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
}

/** The HTTP headers of a built page, given the one place that it may talk to. `scripts` is where it may load more. */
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
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': [...policy, `connect-src ${connect}`].join('; '),
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-store',
  });
}
