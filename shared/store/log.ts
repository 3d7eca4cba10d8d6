import type * as v from 'valibot';
import { parseJson } from '../base';
import { hash } from '../base/hash';
import type { Store } from './store';
import { Syncer } from './syncer';

/*
 * The log that games, tournaments and studies are appended to. A record is one line: the first digits of its hash, a
 * space, and JSON. The first record states the format.
 */

const CHECK_DIGITS = 8;

export interface LogKind<Item> {
  format: number;
  /** The schema of every record, including the first. */
  schema: v.GenericSchema<unknown, Item>;
  /** Converts the text of an earlier format to the present one. */
  migrate?(text: string): string;
}

export interface StoredLog<Item> {
  /** Every intact record, even after damage. Each kind of log decides which of the later ones are safe to use. */
  records: Item[];
  /** The records that come before any damage. */
  beforeDamage: Item[];
  isDamaged: boolean;
  /** False if a crash cut the last record short. That record was never published, so dropping it is not damage. */
  hasLineEnd: boolean;
}

export function makeRecord(record: unknown): string {
  const json = JSON.stringify(record);
  return `${hash(json).slice(0, CHECK_DIGITS)} ${json}\n`;
}

const jsonOf = (line: string): string => line.slice(CHECK_DIGITS + 1).trimEnd();

const isIntact = (line: string): boolean => line.startsWith(`${hash(jsonOf(line)).slice(0, CHECK_DIGITS)} `);

/** Passes a line's record through `change`. Returns null if the line is no intact record. */
export function changeRecord(line: string, change: (record: unknown) => unknown): string | null {
  if (!isIntact(line)) return null;
  const record: unknown = JSON.parse(jsonOf(line));
  const changed = change(record);
  return JSON.stringify(changed) === JSON.stringify(record) ? line : makeRecord(changed).trimEnd();
}

/** null if there is no such file, or it needs a newer Wuzi. An editor may have added a byte order mark. */
function linesOf(store: Store, name: string, { format, migrate }: LogKind<unknown>): string[] | null {
  const text = store.read(name)?.replace(/^\ufeff/, '');
  if (text === undefined) return null;
  const lines = (migrate?.(text) ?? text).split('\n');
  return store.isNewer(name, jsonOf(lines[0]), format) ? null : lines;
}

/** null if there is no such file, or it needs a newer Wuzi. Nothing is written until `LogFile.recover`. */
export function readLog<Item>(store: Store, name: string, kind: LogKind<Item>): StoredLog<Item> | null {
  const lines = linesOf(store, name, kind);
  if (!lines) return null;
  const unfinished = lines.pop() ?? '';
  const hasDamagedLineEnd = unfinished !== '' && isIntact(unfinished.slice(0, -1));
  if (isIntact(unfinished)) lines.push(unfinished);
  else if (hasDamagedLineEnd) lines.push(unfinished.slice(0, -1), unfinished.slice(-1));

  const records: Item[] = [];
  let beforeDamage: Item[] | null = null;
  for (const line of lines) {
    if (!isIntact(line)) {
      beforeDamage ??= [...records];
      continue;
    }
    const record = parseJson(kind.schema, jsonOf(line));
    if (record === null) return store.leaveAloneAsNewer(name);
    records.push(record);
  }
  return {
    records,
    beforeDamage: beforeDamage ?? records,
    isDamaged: beforeDamage !== null,
    hasLineEnd: unfinished === '',
  };
}

/** Reads only the first and the last record, which is faster than checking all. A damaged one is left out. */
export function peekLog<Item>(store: Store, name: string, kind: LogKind<Item>): Item[] | null {
  const lines = linesOf(store, name, kind);
  if (!lines) return null;
  const ends = [lines[0], lines.at(-2) ?? ''].filter(isIntact);
  return ends.flatMap((line) => parseJson(kind.schema, jsonOf(line)) ?? []);
}

/** Writes a log. After a failed write or sync, the whole file is rewritten until that succeeds. */
export class LogFile {
  /** Called after each write, and again once the file is synced. */
  onChange: () => void = () => {};
  /** The file has every record, perhaps not yet synced, and ends with a line end, so the next can be appended. */
  isWritten = false;
  private discarded = false;
  readonly syncer = new Syncer((done) => this.sync(done));

  constructor(
    private readonly store: Store,
    private readonly name: string,
    /** All that the file should hold, the latest records included. */
    private readonly allRecords: () => object[],
  ) {}

  /**
   * Prepares a file from `readLog` for appending, once `allRecords` returns the records that are kept. If the file is
   * damaged, or its owner `refused` a record, it is reported, set aside and rewritten.
   */
  recover({ isDamaged, hasLineEnd }: StoredLog<unknown>, refused: boolean): void {
    this.isWritten = hasLineEnd;
    if (!isDamaged && !refused) return;
    this.store.setAsideDamaged(this.name);
    this.rewrite();
  }

  append(records: object[]): void {
    if (this.discarded) return;
    const { store, name } = this;
    this.isWritten = this.isWritten
      ? store.append(name, records.map(makeRecord).join(''))
      : store.write(name, this.allRecords().map(makeRecord).join(''));
    if (this.isWritten) this.syncer.request();
    else this.retryLater();
    this.onChange();
  }

  rewrite(): void {
    this.isWritten = false;
    this.append([]);
  }

  /** Called once the file is removed, so that nothing creates it again. */
  discard(): void {
    this.discarded = true;
  }

  private sync(done: () => void): void {
    this.store.sync(this.name, (synced) => {
      if (!synced && !this.discarded) this.retryLater();
      done();
      if (this.syncer.isSynced && !this.discarded) this.onChange();
    });
  }

  private retryLater(): void {
    this.isWritten = false;
    this.store.retryLater(this.name, () => this.rewrite());
  }
}
