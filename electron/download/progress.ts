import { type Language, text } from '../../shared/base/text';
import { print } from '../io/output';
import type { DownloadOptions } from './fetch-archive';

const LINE_EVERY_MS = 3000;

const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);

/** Prints a line at the start of a download, and every few seconds while it goes on. */
export function printProgress(language: Language): DownloadOptions['progress'] {
  let printedAt = -Infinity;
  return (bytes, total) => {
    if (performance.now() - printedAt < LINE_EVERY_MS) return;
    printedAt = performance.now();
    const amount = total ? `${megabytes(bytes)} / ${megabytes(total)}` : megabytes(bytes);
    print(`${text('Downloading Electron…', '正在下载 Electron…')[language]} ${amount} MB`);
  };
}
