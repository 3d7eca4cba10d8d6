import type * as v from 'valibot';
import { hash } from '../base/hash';
import { parseJson } from '../base/schema';
import type { Store } from './store';
import { type Durable, Syncer } from './syncer';

/*
 * The log that games, tournaments and studies are appended to. A record is one line: the first digits of its hash, a
 * space, and JSON. The first record states the format.
 */

const CHECK_DIGITS = 8;

export interface LogKind<Item> {
  format: number;
  /** Of every record, the first too. */
  schema: v.GenericSchema<unknown, Item>;
  /** Gives an earlier format's text as today's records. */
  migrate?(text: string): string;
}

export interface StoredLog<Item> {
  /** Every intact record. Of those that follow damage, each kind of log keeps the ones that it cannot misread. */
  records: Item[];
  /** Those that come before any damage. */
  beforeDamage: Item[];
  isDamaged: boolean;
  /** False if a crash cut the last record short. Nobody had heard of that record, so dropping it is no damage. */
  hasLineEnd: boolean;
}

export function makeRecord(record: object): string {
  const json = JSON.stringify(record);
  return `${hash(json).slice(0, CHECK_DIGITS)} ${json}\n`;
}

const jsonOf = (line: string): string => line.slice(CHECK_DIGITS + 1).trimEnd();

const isIntact = (line: string): boolean => line.startsWith(`${hash(jsonOf(line)).slice(0, CHECK_DIGITS)} `);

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
    if (record === null) {
      store.leaveAloneAsNewer(name);
      return null;
    }
    records.push(record);
  }
  return {
    records,
    beforeDamage: beforeDamage ?? records,
    isDamaged: beforeDamage !== null,
    hasLineEnd: unfinished === '',
  };
}

/** The first and the last record, without the cost of checking the others. One that is damaged is left out. */
export function peekLog<Item>(store: Store, name: string, kind: LogKind<Item>): Item[] | null {
  const lines = linesOf(store, name, kind);
  if (!lines) return null;
  const ends = [lines[0], lines.at(-2) ?? ''].filter(isIntact);
  return ends.flatMap((line) => parseJson(kind.schema, jsonOf(line)) ?? []);
}

/** Writes a log. Once a write or a sync has failed, it is written anew until that succeeds. */
export class LogFile implements Durable {
  /** Called after each write, and again once the file is synced. */
  onChange: () => void = () => {};
  /** The file ends with our last record, so that the next can be appended. */
  private appendable = false;
  private discarded = false;
  private readonly syncer = new Syncer((done) => this.sync(done));

  constructor(
    private readonly store: Store,
    private readonly name: string,
    /** All that the file should hold, the latest records included. */
    private readonly allRecords: () => object[],
  ) {}

  get isSynced(): boolean {
    return this.syncer.isSynced;
  }

  /** The system has every record, though it may still be syncing them. */
  get isWritten(): boolean {
    return this.appendable;
  }

  whenSynced(task: () => void): void {
    this.syncer.whenSynced(task);
  }

  /**
   * Takes over a file that was read, once its owner holds the records that it keeps. A record that the owner has
   * `refused` is damage too. A damaged file is reported and set aside before it is written anew.
   */
  recover({ isDamaged, hasLineEnd }: StoredLog<unknown>, refused: boolean): void {
    this.appendable = hasLineEnd;
    if (!isDamaged && !refused) return;
    this.store.setAsideDamaged(this.name);
    this.rewrite();
  }

  append(records: object[]): void {
    if (this.discarded) return;
    const { store, name } = this;
    const written = this.appendable
      ? store.append(name, records.map(makeRecord).join(''))
      : store.write(name, this.allRecords().map(makeRecord).join(''));
    this.appendable = written;
    if (written) this.syncer.request();
    else this.retryLater();
    this.onChange();
  }

  rewrite(): void {
    this.appendable = false;
    this.append([]);
  }

  /** The file has been removed, and nothing may create it again. */
  discard(): void {
    this.discarded = true;
  }

  private sync(done: () => void): void {
    this.store.sync(this.name, (synced) => {
      if (!synced && !this.discarded) this.retryLater();
      done();
      if (this.isSynced && !this.discarded) this.onChange();
    });
  }

  private retryLater(): void {
    this.appendable = false;
    this.store.retryLater(this.name, () => this.rewrite());
  }
}
