import { utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { causeOf, type Failure, ok, parseJson, type Result, refuse, whole } from '../../base';
import { backupTooLarge, MAX_BACKUP_BYTES } from '../../protocol/club';
import { HallConfig } from '../../protocol/hall';
import type { Disk } from '../../store/store';
import { ACCOUNTS } from './accounts';

/*
 * A backup is gzip of UTF-8 lines of JSON: a head, and then each file of the hall's folder as its name and its content.
 * Raise its format with that of any file in it.
 */

const FORMAT = 1;
const KIND = 'wuzi-club';
export const BACKUP_SUFFIX = `.${KIND}`;
const MAX_UNPACKED_MB = 400;
const MAX_UNPACKED_BYTES = MAX_UNPACKED_MB * 2 ** 20;
const HEAD_BYTES = 1000;
const MAX_FILES = 500_000;
const WARNING = 'This file holds the hall’s key and its members’ data. Whoever has it can pass for the hall.';

const FOLDERS = ['games', 'tournaments', 'events', 'work'];
/** No name can leave the folder, or be one of Windows' devices. */
const FILE_NAME = new RegExp(
  `^((${FOLDERS.join('|')})/)?(?!(con|prn|aux|nul|com\\d|lpt\\d)\\.)[\\w-]{1,80}(\\.[\\w-]{1,20}){1,6}$`,
  'i',
);
/** What belongs to this machine, or is half written. */
const LEFT_OUT = /^port\.json|\.(new|tmp)$/;

const Versioned = v.object({ kind: v.literal(KIND), format: v.number() });
/** What a restore takes of the hall's settings. */
const Carried = v.pick(HallConfig, ['name', 'registeredOnly']);
type Carried = v.InferOutput<typeof Carried>;
const Head = v.object({ ...Carried.entries, date: whole(0), files: whole(1, MAX_FILES) });
const File = v.tuple([v.string(), v.string()]);

export type Files = [name: string, content: string][];

/** The machine's own gzip, which works off this thread. */
export interface Packer {
  gzip(content: string): Promise<Uint8Array>;
  /** It rejects with the error's `code`, as Node's does. */
  gunzip(bytes: Uint8Array, mostBytes: number): Promise<string>;
}

const tooLarge = (what: string, zh: string): Failure =>
  refuse(
    'too-large',
    `${what} is larger than ${MAX_UNPACKED_MB} MB unpacked, the limit for a backup.`,
    `${zh}解压后超过了备份的大小上限 ${MAX_UNPACKED_MB} MB。`,
  );

/** Every file of a hall's folder. */
export function fileNames(disk: Pick<Disk, 'list'>): string[] {
  const names = [
    ...disk.list(''),
    ...FOLDERS.flatMap((folder) => disk.list(folder).map((name) => `${folder}/${name}`)),
  ];
  return names.filter((name) => FILE_NAME.test(name));
}

/** The files are read in one go, so that they agree with each other. */
export async function makeBackup(
  disk: Disk,
  packer: Packer,
  { name, registeredOnly }: Carried,
  date: number,
): Promise<Result<Uint8Array>> {
  const lines: string[] = [];
  let bytes = 0;
  let place = disk.locate('');
  try {
    for (const file of fileNames(disk).filter((each) => !LEFT_OUT.test(each))) {
      place = disk.locate(file);
      const line = JSON.stringify([file, disk.read(file) ?? '']);
      bytes += utf8ToBytes(line).length + 1;
      if (lines.push(line) > MAX_FILES || bytes > MAX_UNPACKED_BYTES - HEAD_BYTES)
        return tooLarge('This club', '本棋社的数据');
    }
  } catch (error) {
    const cause = causeOf(error);
    return refuse('unreadable', `${place} cannot be read (${cause}).`, `无法读取 ${place}（${cause}）。`);
  }
  const head = JSON.stringify({
    kind: KIND,
    format: FORMAT,
    warning: WARNING,
    name,
    registeredOnly,
    date,
    files: lines.length,
  });
  const packed = await packer.gzip(`${head}\n${lines.join('\n')}\n`);
  return packed.length > MAX_BACKUP_BYTES ? backupTooLarge(name) : ok(packed);
}

function refusalsFor(file: string) {
  return {
    foreign: refuse('not-a-backup', `${file} is not a backup of a club.`, `${file} 不是棋社的备份文件。`),
    damaged: refuse('damaged', `${file} is damaged. Use another copy.`, `${file} 已损坏，请换一份副本。`),
    partial: refuse('partial', `${file} is only part of a backup. Copy it again.`, `${file} 不完整，请重新复制。`),
    newer: refuse(
      'newer',
      `${file} needs a newer Wuzi. Update, and try again.`,
      `${file} 需要更新版本的 Wuzi，请更新后再试。`,
    ),
    unsafe: refuse('unsafe', `${file} names a file outside a hall’s folder.`, `${file} 中有大厅文件夹之外的文件路径。`),
  };
}

/** Checks the whole of a backup. Nothing is written. */
export async function readBackup(
  bytes: Uint8Array,
  packer: Packer,
  file: string,
): Promise<Result<Carried & { date: number; files: Files }>> {
  const { foreign, damaged, partial, newer, unsafe } = refusalsFor(file);
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  if (!isGzip) return foreign;
  const unpacked = await packer.gunzip(bytes, MAX_UNPACKED_BYTES).then(ok, (error) => {
    const byCause: Record<string, Failure> = { Z_BUF_ERROR: partial, ERR_BUFFER_TOO_LARGE: tooLarge(file, `${file} `) };
    return byCause[causeOf(error)] ?? damaged;
  });
  if (!unpacked.ok) return unpacked;
  const [first, ...lines] = unpacked.value.trimEnd().split('\n', MAX_FILES + 2);
  const format = parseJson(Versioned, first)?.format;
  if (format === undefined) return foreign;
  if (format > FORMAT) return newer;
  const head = parseJson(Head, first);
  if (head && lines.length < head.files) return partial;
  const files = lines.flatMap((line) => [parseJson(File, line)].filter((each) => each !== null));
  if (files.some(([name]) => !FILE_NAME.test(name))) return unsafe;
  const isWhole =
    files.length === lines.length && new Set(files.map(([name]) => name.toLowerCase())).size === head?.files;
  const accounts = files.find(([name]) => name === ACCOUNTS.name)?.[1];
  if ((parseJson(v.pick(Versioned, ['format']), accounts)?.format ?? 0) > ACCOUNTS.format) return newer;
  return head && isWhole && parseJson(ACCOUNTS.schema, accounts) ? ok({ ...head, files }) : damaged;
}
