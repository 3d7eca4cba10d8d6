import * as v from 'valibot';
import { hash } from '../base/hash';
import { problem } from '../base/result';
import { parseJson } from '../base/schema';
import { replay } from '../table/apply';
import { TableEvent } from '../table/event';
import { gameId, Header } from '../table/header';
import type { Table } from '../table/table';
import { LocalState } from './local-state';
import { FORMAT, type Store } from './store';

export const GAMES_FOLDER = 'games';
export const JOURNAL_SUFFIX = '.wuzi';

const Opening = v.object({ header: Header, own: LocalState });
const Entry = v.union([v.object({ event: TableEvent }), v.object({ own: LocalState })]);

const CHECK_DIGITS = 8;

export const journalFile = (id: string): string => `${GAMES_FOLDER}/${id}${JOURNAL_SUFFIX}`;

/** A record is one line: the first digits of its hash, a space, and JSON. */
function makeRecord(record: object): string {
  const json = JSON.stringify(record);
  return `${hash(json).slice(0, CHECK_DIGITS)} ${json}\n`;
}

function parseRecord<S extends v.GenericSchema>(schema: S, line: string): v.InferOutput<S> | null {
  const json = line.slice(CHECK_DIGITS + 1).trimEnd();
  return hash(json).slice(0, CHECK_DIGITS) === line.slice(0, CHECK_DIGITS) ? parseJson(schema, json) : null;
}

/** Equal for equal values, in whatever order their keys were set. */
const canonical = (value: object): string =>
  JSON.stringify(value, (_key, part: unknown) =>
    part && typeof part === 'object' && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

/** One game on disk: its header, then each event and each change of `own`, appended and synced in turn. */
export class Journal {
  onWrite: () => void = () => {};
  private replayed: Table | null = null;
  private discarded = false;

  private constructor(
    private readonly store: Store,
    public header: Header,
    public own: LocalState,
    public events: TableEvent[],
    /** The file ends with our last record, so that the next can be appended. If not, it is written anew. */
    private whole: boolean,
  ) {}

  static create(store: Store, header: Header, own: LocalState): Journal {
    const journal = new Journal(store, header, own, [], false);
    journal.save();
    return journal;
  }

  /**
   * A last record without its line end was torn, and is dropped. Any other damage sets the file aside, and what
   * precedes it is kept.
   */
  static read(store: Store, id: string): Journal | null {
    const file = journalFile(id);
    const content = store.read(file);
    if (content === null) return null;
    const [first, ...lines] = content.replace(/\n$/, '').split('\n');
    if (store.isNewer(file, first.slice(CHECK_DIGITS + 1))) return null;
    const opening = parseRecord(Opening, first);
    if (!opening || gameId(opening.header) !== id) {
      store.setAsideDamaged(file);
      return null;
    }
    const journal = new Journal(store, opening.header, opening.own, [], content.endsWith('\n'));
    let good = 0;
    for (const line of lines) {
      const entry = parseRecord(Entry, line);
      if (!entry) break;
      if ('own' in entry) journal.own = entry.own;
      else journal.events.push(entry.event);
      good++;
    }
    const legal = journal.table.eventCount;
    const finished = content.endsWith('\n') ? lines.length : lines.length - 1;
    const damaged = good < finished || legal < journal.events.length;
    journal.events.length = legal;
    journal.whole &&= good === lines.length && !damaged;
    if (damaged) {
      store.setAsideDamaged(file);
      journal.save();
    }
    return journal;
  }

  get id(): string {
    return gameId(this.header);
  }

  /** The table that the events come to. It is worked out when first asked for after a change. */
  get table(): Table {
    this.replayed ??= replay(this.header, this.events);
    return this.replayed;
  }

  /** If so it holds everything, both armies included. If not, it holds what its player was told. */
  get isRefereedHere(): boolean {
    return this.header.host === this.own.seat;
  }

  /** As of the last write, the disk has everything. */
  get isSaved(): boolean {
    return this.whole;
  }

  append(event: TableEvent): void {
    this.replayed = null;
    this.events.push(event);
    this.save([{ event }]);
  }

  note(change: Partial<LocalState>): void {
    const own = { ...this.own, ...change };
    if (canonical(own) === canonical(this.own)) return;
    this.own = own;
    this.save([{ own }]);
  }

  reopen(): void {
    this.note(this.own.status === 'adjourned' ? { status: 'open', unmet: true } : { status: 'open' });
  }

  /** Takes the referee's record of the game. If it does not bear out all our moves, our copy is set aside first. */
  adopt(header: Header, events: TableEvent[]): void {
    const sameGame = canonical(header) === canonical(this.header);
    const parting = sameGame
      ? this.events.findIndex((event, index) => canonical(event) !== canonical(events[index] ?? {}))
      : 0;
    const added = events.slice(this.events.length);
    if (parting >= 0 && this.events.slice(parting).some(({ kind }) => kind === 'move')) {
      const place = this.store.setAside(journalFile(this.id));
      this.store.report(
        problem(
          'record-differs',
          `The host’s record lacks moves that yours had. Play goes on from the host’s; yours is kept as ${place}`,
          `主机的记录缺少你这边已有的着法。对局按主机的记录继续；你的记录保留在 ${place}`,
        ),
      );
    }
    this.whole &&= parting < 0;
    this.header = header;
    this.events = [...events];
    this.replayed = null;
    if (added.length > 0 || !this.whole) this.save(added.map((event) => ({ event })));
  }

  /** Its file has been removed, and what a closing link still brings must not begin it anew. */
  discard(): void {
    this.discarded = true;
  }

  /** Appends `records`, or writes the whole file if an earlier write failed. */
  private save(records: object[] = []): void {
    if (this.discarded) return;
    const { header, own, events } = this;
    const file = journalFile(this.id);
    const all = (): object[] => [{ format: FORMAT, header, own }, ...events.map((event) => ({ event }))];
    this.whole = this.whole
      ? this.store.append(file, records.map(makeRecord).join(''))
      : this.store.write(file, all().map(makeRecord).join(''));
    if (!this.whole) this.store.retryLater(file, () => this.save());
    this.onWrite();
  }
}
