import * as v from 'valibot';
import { type Problem, problem } from '../base/result';
import { Seat, type Viewer } from '../games/seat';
import { eventsFor, replay } from '../table/apply';
import { isVerdict, TableEvent } from '../table/event';
import { gameId, Header } from '../table/header';
import type { Table } from '../table/table';
import { type LocalState, type LocalStateOf, makeLocalState, parseLocalState } from './local-state';
import { LogFile, type LogKind, readLog, type StoredLog } from './log';
import type { Store } from './store';
import type { Durable } from './syncer';
import { type Transition, transition } from './transitions';

const StoredLocal = v.looseObject({ seat: v.nullable(Seat) });
const JournalRecord = v.union([
  v.object({ event: TableEvent }),
  v.object({ header: Header, own: StoredLocal }),
  v.strictObject({ own: StoredLocal }),
]);
type JournalRecord = v.InferOutput<typeof JournalRecord>;

/** Format 1 has the same records, with fewer modes and settings. */
const JOURNAL: LogKind<JournalRecord> = { format: 2, schema: JournalRecord };

interface JournalContent {
  header: Header;
  local: LocalState;
  events: TableEvent[];
}

const eventRecords = (events: TableEvent[]): object[] => events.map((event) => ({ event }));

const localRecord = (local: LocalState): object => ({ own: makeLocalState(local) });

const journalRecords = ({ header, local, events }: JournalContent): object[] => [
  { format: JOURNAL.format, header, ...localRecord(local) },
  ...eventRecords(events),
];

/** Whether the last status in the text is `closed`, at a small share of the cost of parsing it. */
export const seemsClosed = (text: string): boolean =>
  text.startsWith('"status":"closed"', text.lastIndexOf('"status":'));

/**
 * Events after damage are left out, as a lost move would make them another game. Local state is kept from anywhere, as
 * each record of it is complete.
 */
function contentOf({ records, beforeDamage }: StoredLog<JournalRecord>): JournalContent | 'headless' | 'newer' {
  const first = beforeDamage.at(0);
  if (!first || !('header' in first)) return 'headless';
  const { own } = records.findLast((record) => 'own' in record) ?? first;
  const local = parseLocalState(first.header, own);
  const events = beforeDamage.flatMap((record) => ('event' in record ? record.event : []));
  return local ? { header: first.header, local, events } : 'newer';
}

export const GAMES_FOLDER = 'games';
export const JOURNAL_SUFFIX = '.wuzi';

export const journalFile = (id: string): string => `${GAMES_FOLDER}/${id}${JOURNAL_SUFFIX}`;

type LocalDetails = Partial<
  Omit<LocalStateOf<'host'>, Lifecycle> &
    Omit<LocalStateOf<'hall-player'>, Lifecycle> &
    Omit<LocalStateOf<'hall'>, Lifecycle>
>;
type Lifecycle = 'role' | 'seat' | 'status' | 'ended' | 'unmet';

/** Equal for equal values, in whatever order their keys were set. */
const canonical = (value: object): string =>
  JSON.stringify(value, (_key, part: unknown) =>
    part && typeof part === 'object' && !Array.isArray(part) ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

const recordDiffers = (place: string): Problem =>
  problem(
    'record-differs',
    `The host’s record lacks moves that yours had. Play goes on from the host’s; yours is kept as ${place}`,
    `主机的记录缺少你这边已有的着法。对局按主机的记录继续；你的记录保留在 ${place}`,
  );

/** One game on disk: its header, then each event and each change of local state, appended in turn. */
export class Journal implements Durable {
  /** Called after each change, and again once that is synced. */
  onChange: () => void = () => {};
  private replayed: Table | null = null;
  private readonly file: LogFile;

  private constructor(
    private readonly store: Store,
    private content: JournalContent,
  ) {
    this.file = new LogFile(store, journalFile(this.id), () => journalRecords(this.content));
    this.file.onChange = () => this.onChange();
  }

  static create(store: Store, header: Header, local: LocalState): Journal {
    const journal = new Journal(store, { header, local, events: [] });
    journal.file.rewrite();
    return journal;
  }

  static read(store: Store, id: string): Journal | null {
    const file = journalFile(id);
    const stored = readLog(store, file, JOURNAL);
    if (!stored) return null;
    const content = contentOf(stored);
    if (content === 'newer') {
      store.leaveAloneAsNewer(file);
      return null;
    }
    if (content === 'headless' || gameId(content.header) !== id) {
      store.setAsideDamaged(file);
      return null;
    }
    const journal = new Journal(store, content);
    const illegal = content.events.splice(journal.table.eventCount);
    journal.file.recover(stored, illegal.length > 0);
    return journal;
  }

  get id(): string {
    return gameId(this.header);
  }

  get header(): Header {
    return this.content.header;
  }

  get local(): LocalState {
    return this.content.local;
  }

  get events(): readonly TableEvent[] {
    return this.content.events;
  }

  /** The table that the events come to. It is worked out when first asked for after a change. */
  get table(): Table {
    this.replayed ??= replay(this.header, this.events);
    return this.replayed;
  }

  /** A tournament's organiser has given or changed the result. */
  get hasVerdict(): boolean {
    return this.events.some(isVerdict);
  }

  get isSynced(): boolean {
    return this.file.isSynced;
  }

  /** The disk has everything. */
  get isSaved(): boolean {
    return this.file.isWritten && this.isSynced;
  }

  /** The table as that viewer may know it. Only a referee's journal holds more: both armies. */
  tableFor(viewer: Viewer): Table {
    const { header, local, events } = this;
    const isRefereedHere = header.host === local.seat;
    return isRefereedHere ? replay(header, eventsFor(viewer, header, events)) : this.table;
  }

  whenSynced(task: () => void): void {
    this.file.whenSynced(task);
  }

  append(event: TableEvent): void {
    this.replayed = null;
    this.content.events.push(event);
    this.file.append(eventRecords([event]));
  }

  transition(change: Transition): void {
    this.setLocal(transition(this.local, change));
  }

  /** Changes the details of local state that are not part of its lifecycle. */
  update(details: LocalDetails): void {
    this.setLocal({ ...this.local, ...details });
  }

  /** Takes the referee's record of the game. If it lacks any of our moves, our copy is set aside first. */
  adopt(header: Header, events: TableEvent[]): void {
    const ours = this.events;
    const isSameGame = canonical(header) === canonical(this.header);
    const differs = (event: TableEvent, index: number): boolean => canonical(event) !== canonical(events[index] ?? {});
    const firstDifference = isSameGame ? ours.findIndex(differs) : 0;
    const hasDiverged = firstDifference >= 0;
    const losesMove = hasDiverged && ours.slice(firstDifference).some(({ kind }) => kind === 'move');
    if (losesMove) this.store.report(recordDiffers(this.store.setAside(journalFile(this.id))));
    const added = events.slice(ours.length);
    this.content = { header, local: this.local, events: [...events] };
    this.replayed = null;
    if (hasDiverged || !this.file.isWritten) this.file.rewrite();
    else if (added.length > 0) this.file.append(eventRecords(added));
  }

  /** Its file has been removed, and what a closing link still brings must not create it again. */
  discard(): void {
    this.file.discard();
  }

  private setLocal(local: LocalState): void {
    if (canonical(local) === canonical(this.local)) return;
    this.content.local = local;
    this.file.append([localRecord(local)]);
  }
}
