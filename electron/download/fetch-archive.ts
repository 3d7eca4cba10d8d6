import fs from 'node:fs';
import path from 'node:path';
import { causeOf } from '../../shared/base/result';
import { type Text, text } from '../../shared/base/text';

export interface DownloadOptions {
  /** `total` is null if the server does not say. */
  progress(bytes: number, total: number | null): void;
  /** How long nothing may arrive before the download is given up. */
  stallMs: number;
}

/** `fetch` says only “fetch failed”, and keeps the reason in `cause`. */
function rootCause(error: unknown): string {
  return error instanceof Error && error.cause ? rootCause(error.cause) : causeOf(error);
}

/**
 * Downloads the archive of the Electron package in `folder` to the cache where its installer looks, which has neither
 * progress nor a time limit of its own. Gives null, or the cause of failure.
 */
export async function fetchArchive(folder: string, { progress, stallMs }: DownloadOptions): Promise<Text | null> {
  const readJson = (name: string) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
  const stalled = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    const { downloadArtifact } = await import('@electron/get');
    timer = setTimeout(() => stalled.abort(), stallMs);
    progress(0, null);
    await downloadArtifact({
      artifactName: 'electron',
      version: readJson('package.json').version,
      checksums: readJson('checksums.json'),
      platform: process.platform,
      arch: process.arch,
      cacheRoot: process.env.electron_config_cache,
      downloadOptions: {
        quiet: true,
        signal: stalled.signal,
        async getProgressCallback({ transferred, total }: { transferred: number; total: number | null }) {
          timer?.refresh();
          progress(transferred, total);
        },
      },
    });
    return null;
  } catch (error) {
    const seconds = stallMs / 1000;
    if (stalled.signal.aborted) return text(`nothing arrived for ${seconds} s`, `${seconds} 秒内没有收到数据`);
    return text(rootCause(error), rootCause(error));
  } finally {
    clearTimeout(timer);
  }
}
