import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { causeOf, DONE, type Result, refuse, type Text, text } from '../../shared/base';
import type { RunningHall } from '../../shared/features/organiser/running-hall';
import type { GameSettings } from '../../shared/games/registry';
import { syncFolder, writeSynced } from '../machine/backups';
import { removeFile } from '../machine/disk';

/* What the commands of `wuzi hall` are given, and how they print and write. */

const COLUMN = 9;

export interface HallConsole {
  running: RunningHall;
  /** The game settings of every tournament that is opened from this console. */
  settings: GameSettings;
  say(line: Text): void;
  stop(): Promise<void>;
}

/** `rest` is what was typed after the command's name, and `words` is the same split at spaces. */
export type CommandInput = HallConsole & { hall: RunningHall['hall']; rest: string; words: string[] };

/** Gives null if the input does not fit the command's usage. */
export type HallCommand = (input: CommandInput) => Result<unknown> | Promise<Result<unknown>> | null;

export const columns = (figures: (number | string)[]): string =>
  figures.map((figure) => String(figure).padStart(COLUMN)).join('');

export async function writeFiles(
  folder: string,
  files: { name: string; content: string | Uint8Array; mode?: number }[],
  say: HallConsole['say'],
): Promise<Result<null>> {
  try {
    // Windows refuses to make a drive's root, even though it is there.
    if (!existsSync(folder)) await fs.mkdir(folder, { recursive: true });
    for (const { name, content, mode } of files) {
      // Written under another name first, so that a program watching the folder never reads half a file.
      const draft = path.join(folder, `${name}.new`);
      await writeSynced(draft, content, mode)
        .then(() => fs.rename(draft, path.join(folder, name)))
        .finally(() => removeFile(draft));
    }
  } catch (error) {
    const cause = causeOf(error);
    return refuse('unsaved', `${folder} cannot be written (${cause}).`, `无法写入 ${folder}（${cause}）。`);
  }
  // Some network drives cannot sync a folder. The files are there all the same.
  await syncFolder(folder).catch(() => {});
  const names = files.map(({ name }) => name).join(', ');
  say(text(`Wrote ${names} in ${folder}`, `已将 ${names} 写入 ${folder}`));
  return DONE;
}
