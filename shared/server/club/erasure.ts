import * as v from 'valibot';
import { DONE, parseJson, type Result, refuse } from '../../base';
import { claimantName } from '../../protocol/club';
import { foldName } from '../../protocol/hall';
import { changeRecord } from '../../store/log';
import type { Store } from '../../store/store';
import { fileNames } from './backup';
import { type Member, type Members, namesOf, standInFor } from './members';

/* Removes a member's name from every file of a hall that is not running. */

/** The keys under which any of a hall's files has players' names, and those under which it has what people wrote. */
const NAME_KEYS = ['name', 'names', 'byes'];
const PROSE_KEYS = ['text', 'title', 'instructions'];
/** A name in Latin letters is a mention only where it is a whole word. */
const WORD = '[\\p{sc=Latin}\\p{N}]';

const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const inJson = (name: string): string => JSON.stringify(name).slice(1, -1);

function anyOf(names: string[], flags = 'giu'): RegExp {
  const patternOf = (name: string): string => {
    const before = new RegExp(`^${WORD}`, 'u').test(name) ? `(?<!${WORD})` : '';
    const after = new RegExp(`${WORD}$`, 'u').test(name) ? `(?!${WORD})` : '';
    return before + name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') + after;
  };
  const longestFirst = [...names].sort((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map(patternOf).join('|'), flags);
}

class Eraser {
  private readonly names: string[];
  private readonly mention: RegExp;
  /** In a puzzle, a word in lower case is taken for a word, as in “Black will win”. */
  private readonly exactMention: RegExp;
  private readonly standIn: string;

  constructor(
    private readonly members: Members,
    private readonly member: Member,
  ) {
    this.names = namesOf(member);
    this.mention = anyOf(this.names);
    this.exactMention = anyOf(this.names, 'gu');
    this.standIn = standInFor(member, member.name);
  }

  /** A name that is too long for its question mark lacks its last character while it waits to be confirmed. */
  mayBeIn(content: string): boolean {
    const folded = foldName(content);
    return this.names.some((name) => folded.includes(foldName(inJson(claimantName(name).slice(0, -1)))));
  }

  /** A file is one document, or has a record on each line. In what cannot be read, any mention goes. */
  inFile(file: string, content: string): string {
    const plainly = (words: string): string => words.replace(anyOf(this.names.map(inJson)), this.standIn);
    if (file.includes('.aside') || /\.(new|tmp)$/.test(file)) return plainly(content);
    const isWork = file.startsWith('work/');
    const document = file.endsWith('.json') ? parseJson(v.unknown(), content) : null;
    if (document) return `${JSON.stringify(this.inValue(document, '', 0, isWork), null, 2)}\n`;
    // The first record of a game or a tournament dates those that have no date of their own.
    let date = 0;
    const change = (record: unknown): unknown => {
      if (isRecord(record) && isRecord(record.header)) date = Number(record.header.date);
      return this.inValue(record, '', date, false);
    };
    const inLine = (line: string): string => {
      const bare = parseJson(v.unknown(), line);
      return changeRecord(line, change) ?? (bare ? JSON.stringify(change(bare)) : plainly(line));
    };
    return content.split('\n').map(inLine).join('\n');
  }

  private inValue(value: unknown, key: string, date: number, isWork: boolean): unknown {
    if (typeof value === 'string') {
      if (NAME_KEYS.includes(key)) return this.inName(value, date);
      return PROSE_KEYS.includes(key) ? value.replace(isWork ? this.exactMention : this.mention, this.standIn) : value;
    }
    if (Array.isArray(value)) return value.map((each) => this.inValue(each, key, date, isWork));
    const isStep = isRecord(value) && (value.kind === 'move' || value.kind === 'reply');
    if (!isRecord(value) || isStep) return value;
    const dated = typeof value.date === 'number' ? value.date : date;
    // A set's title is in both languages. That of a game is Wuzi's own wording.
    const keyOf = (inner: string): string => (isWork && key === 'title' ? key : inner);
    const entries = Object.entries(value).map(([inner, each]) => [
      inner,
      this.inValue(each, keyOf(inner), dated, isWork),
    ]);
    return Object.fromEntries(entries);
  }

  /** A name that they once had may at that date have been another member's. A claim stays a claim. */
  private inName(written: string, date: number): string {
    const claimed = this.names.find((name) => claimantName(name) === written);
    const name = claimed ?? this.names.find((each) => foldName(each) === foldName(written));
    if (!name || (this.members.holderOf({ name, date }) ?? this.member) !== this.member) return written;
    const standIn = standInFor(this.member, name);
    return claimed ? claimantName(standIn) : standIn;
  }
}

/** The accounts are left to the caller, who changes them last, so that an erasure that fails can be done again. */
export async function eraseName(store: Store, members: Members, member: Member): Promise<Result<null>> {
  const saved = async (file: string, content: string): Promise<boolean> =>
    store.write(file, content) && new Promise((resolve) => store.sync(file, resolve));
  const eraser = new Eraser(members, member);
  for (const file of fileNames(store).filter((name) => !/^accounts\.json(\.backup)?$/.test(name))) {
    const content = store.read(file);
    const erased = content !== null && eraser.mayBeIn(content) ? eraser.inFile(file, content) : content;
    if (erased !== null && (erased === content || (await saved(file, erased)))) continue;
    const place = store.locate(file);
    return refuse(
      'not-erased',
      `${place} cannot be changed, so the member was not removed. Check the disk, and try again.`,
      `无法修改 ${place}，该成员未被删除。请检查磁盘后重试。`,
    );
  }
  return DONE;
}
