import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { hash } from '../../shared/base/hash';
import { parseJson } from '../../shared/base/schema';
import type { Text } from '../../shared/base/text';

const REMEMBERED_MS = 24 * 3600_000;

const Failure = v.object({
  format: v.literal(1),
  date: v.number(),
  settings: v.string(),
  cause: v.object({ en: v.string(), zh: v.string() }),
});

export const failureFile = (folder: string): string => path.join(folder, 'download-failed.json');

/** Hashed, as a proxy's address may hold a password. */
function downloadSettings(): string {
  const names = Object.keys(process.env).filter((name) => /electron_(mirror|custom)|_proxy$/i.test(name));
  return hash(JSON.stringify(names.sort().map((name) => [name, process.env[name]])));
}

/** Why the download failed, if it did so within a day and with the same mirror and proxy. */
export function recentFailure(folder: string): Text | null {
  const file = failureFile(folder);
  const failure = fs.existsSync(file) ? parseJson(Failure, fs.readFileSync(file, 'utf8')) : null;
  const holds = failure?.settings === downloadSettings() && Math.abs(Date.now() - failure.date) < REMEMBERED_MS;
  return holds ? failure.cause : null;
}

export async function rememberFailure(folder: string, cause: Text): Promise<void> {
  const failure = { format: 1, date: Date.now(), settings: downloadSettings(), cause };
  // In a folder that cannot be written, the download is just tried again.
  await fs.promises.writeFile(failureFile(folder), JSON.stringify(failure)).catch(() => {});
}
