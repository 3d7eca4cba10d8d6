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

/**
 * Writes the files to a new folder, and only then renames it to `folder`. The old one is moved into a folder beside it,
 * which is then a data folder in its own right.
 */
export async function replaceFolder(folder: string, files: Files): Promise<Result<string>> {
  const draft = `${folder}.new`;
  const discardDraft = () => fs.rm(draft, { recursive: true, force: true });
  try {
    await discardDraft();
    for (const inner of new Set(files.map(([name]) => path.dirname(name)))) {
      await fs.mkdir(path.join(draft, inner), { recursive: true });
    }
    for (const [name, content] of files) await fs.writeFile(path.join(draft, name), content, { mode: OWNER_ONLY });
    const kept = await fs.mkdtemp(`${folder}-kept-${localDay(Date.now())}-`);
    const old = path.join(kept, path.basename(folder));
    await fs.rename(folder, old);
    await fs.rename(draft, folder).catch(async (error) => {
      await fs.rename(old, folder);
      throw error;
    });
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
