import { createReadStream, statSync } from 'node:fs';
import { ok, plain, type Result, refuse, type Text, text } from '../../shared/base';
import { MAX_FILE_BYTES, tooLarge } from '../../shared/games/gomoku/records/record';

const CHUNK_BYTES = 2 ** 20;
const RECORD_LIMIT = { bytes: MAX_FILE_BYTES, refusal: tooLarge() };

const MISSING = text('there is no such file', '文件不存在');
const DENIED = text('you have no permission to read it', '没有读取权限');
const CAUSES: Record<string, Text> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: DENIED,
  EPERM: DENIED,
  EISDIR: text('it is a folder, not a file', '这是文件夹，不是文件'),
};

/** Standard input and pipes are not, and only the process that was given them can read them. */
export const isRegularFile = (file: string): boolean =>
  !file.startsWith('/dev/') && statSync(file, { throwIfNoEntry: false })?.isFile() === true;

/** Reads a file, or standard input for `-`. The size is checked while reading, as a pipe or a device may never end. */
export async function readInput(file: string, limit = RECORD_LIMIT): Promise<Result<Uint8Array>> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file, { highWaterMark: CHUNK_BYTES })) {
      length += chunk.length;
      if (length > limit.bytes) return limit.refusal;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    const { en, zh } = CAUSES[code] ?? text(plain(message), plain(message));
    return refuse('unreadable', `Cannot read “${plain(file)}”: ${en}.`, `无法读取“${plain(file)}”：${zh}。`);
  }
  return ok(Buffer.concat(chunks));
}
