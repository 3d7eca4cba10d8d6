import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { causeOf, localDay, ok, type Result, refuse } from '../../shared/base';
import type { Files, Packer } from '../../shared/server/club/backup';
import { OWNER_ONLY } from './disk';

export const packer: Packer = {
  gzip: (content) => promisify(zlib.gzip)(content),
  gunzip: async (bytes, maxOutputLength) => String(await promisify(zlib.gunzip)(bytes, { maxOutputLength })),
};

const WRITES_AT_ONCE = 32;

const draftOf = (folder: string): string => `${folder}.new`;

/** Returns once the content is on the disk. */
export async function writeSynced(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const handle = await fs.open(file, 'w', mode);
  await handle
    .writeFile(content)
    .then(() => handle.sync())
    .finally(() => handle.close());
}

/** Returns once the names in the folder are on the disk. Windows cannot sync a folder, and has no need to. */
export async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await fs.open(folder, 'r');
  await handle.sync().finally(() => handle.close());
}

/** A crash between the two renames of `replaceFolder` leaves a whole draft and no folder. */
export async function finishReplacing(folder: string): Promise<void> {
  if (!existsSync(folder) && existsSync(draftOf(folder))) await fs.rename(draftOf(folder), folder);
}

/**
 * Writes the files to a new folder, and only then renames it to `folder`. The old one is moved into a folder beside it,
 * which is then a data folder in its own right.
 */
export async function replaceFolder(folder: string, files: Files): Promise<Result<string>> {
  const draft = draftOf(folder);
  const discardDraft = () => fs.rm(draft, { recursive: true, force: true });
  try {
    await discardDraft();
    const folders = new Set([draft, ...files.map(([name]) => path.join(draft, path.dirname(name)))]);
    for (const each of folders) await fs.mkdir(each, { recursive: true });
    for (let from = 0; from < files.length; from += WRITES_AT_ONCE) {
      const some = files.slice(from, from + WRITES_AT_ONCE);
      await Promise.all(some.map(([name, content]) => writeSynced(path.join(draft, name), content, OWNER_ONLY)));
    }
    for (const each of folders) await syncFolder(each);
    const kept = await fs.mkdtemp(`${folder}-kept-${localDay(Date.now())}-`);
    const old = path.join(kept, path.basename(folder));
    await fs.rename(folder, old);
    await fs.rename(draft, folder).catch(async (error) => {
      await fs.rename(old, folder);
      throw error;
    });
    // The folders have changed places by now, so a failure here is not one of the restore.
    await Promise.allSettled([kept, path.dirname(folder)].map(syncFolder));
    return ok(kept);
  } catch (error) {
    await discardDraft().catch(() => {});
    const cause = causeOf(error);
    return refuse(
      'unsaved',
      `${folder} cannot be written (${cause}), so nothing was restored.`,
      `无法写入 ${folder}（${cause}），未能恢复。`,
    );
  }
}
