import * as v from 'valibot';
import { type Problem, problem } from '../base';
import { Seat, type Viewer } from '../games/seat';
import { eventsFor, replay } from '../table/apply';
import { isPlay, isVerdict, TableEvent } from '../table/event';
import { gameId, Header, needsFairPlay } from '../table/header';
import { startTable, type Table } from '../table/table';
import type { LocalState, LocalStateOf, Transition } from './local-state';
import { makeLocalState, parseLocalState, transition } from './local-state';
import { LogFile, type LogKind, readLog } from './log';
import type { Store } from './store';
import type { Durable } from './syncer';

const StoredLocal = v.looseObject({ seat: v.nullable(Seat) });
const JournalRecord = v.union([
  v.object({ event: TableEvent }),
  v.object({ header: Header, own: StoredLocal }),
  v.strictObject({ own: StoredLocal }),
]);
type JournalRecord = v.InferOutput<typeof JournalRecord>;

/** Formats 1 and 2 have the same records, with fewer modes, settings and events, and a host's one guest; see `LocalState`. */
const JOURNAL: LogKind<JournalRecord> = { format: 3, schema: JournalRecord };

const eventRecords = (events: TableEvent[]): object[] => events.map((event) => ({ event }));

const localRecord = (local: LocalState): object => ({ own: makeLocalState(local) });

/** Whether the last status in a journal's text is `closed`. This is much faster than parsing the journal. */
export const seemsClosed = (text: string): boolean =>
  text.startsWith('"status":"closed"', text.lastIndexOf('"status":'));

export const GAMES_FOLDER = 'games';
export const JOURNAL_SUFFIX = '.wuzi';

export const journalFile = (id: string): string => `${GAMES_FOLDER}/${id}${JOURNAL_SUFFIX}`;

type LocalDetails = Partial<
  Omit<LocalStateOf<'host'>, Lifecycle> &
    Omit<LocalStateOf<'guest'>, Lifecycle> &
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
    public header: Header,
    /** Change it through `transition` or `update`, which save it. */
    public local: LocalState,
    private recorded: TableEvent[],
  ) {
    this.file = new LogFile(store, journalFile(this.id), () => [
      { format: JOURNAL.format, header: this.header, ...localRecord(this.local) },
      ...eventRecords(this.recorded),
    ]);
    this.file.onChange = () => this.onChange();
  }

  static create(store: Store, header: Header, local: LocalState): Journal {
    const journal = new Journal(store, header, local, []);
    journal.file.rewrite();
    return journal;
  }

  /**
   * Events after damage are left out, as a lost move would make them another game. The last local state is used even
   * if it follows damage, as each record of it is complete.
   */
  static read(store: Store, id: string): Journal | null {
    const file = journalFile(id);
    const stored = readLog(store, file, JOURNAL);
    if (!stored) return null;
    const first = stored.beforeDamage.at(0);
    if (!first || !('header' in first)) return store.setAsideDamaged(file);
    const { own } = stored.records.findLast((record) => 'own' in record) ?? first;
    const local = parseLocalState(first.header, own);
    const events = stored.beforeDamage.flatMap((record) => ('event' in record ? record.event : []));
    const namesUnknownSeat = events.some(({ seat }) => (seat ?? 0) >= first.header.players.length);
    if (!local || namesUnknownSeat) return store.leaveAloneAsNewer(file);
    if (gameId(first.header) !== id) return store.setAsideDamaged(file);
    const journal = new Journal(store, first.header, local, events);
    const illegal = events.splice(journal.table.eventCount);
    journal.file.recover(stored, illegal.length > 0);
    return journal;
  }

  get id(): string {
    return gameId(this.header);
  }

  get events(): readonly TableEvent[] {
    return this.recorded;
  }

  /** The table that results from the events. It is replayed on first use after a change. */
  get table(): Table {
    this.replayed ??= replay(this.header, this.events);
    return this.replayed;
  }

  /** A tournament's organiser has given or changed the result. */
  get hasVerdict(): boolean {
    return this.events.some(isVerdict);
  }

  get isSynced(): boolean {
    return this.file.syncer.isSynced;
  }

  /** Every record has been written and synced. */
  get isSaved(): boolean {
    return this.file.isWritten && this.isSynced;
  }

  /** The table as that viewer may see it. Only a referee's journal holds hidden information to filter out. */
  tableFor(viewer: Viewer): Table {
    const { header, local, events } = this;
    const isRefereedHere = header.host === local.seat && !startTable(header).fair;
    return isRefereedHere ? replay(header, eventsFor(viewer, header, events)) : this.table;
  }

  whenSynced(task: () => void): void {
    this.file.syncer.whenSynced(task);
  }

  append(event: TableEvent): void {
    this.replayed = null;
    this.recorded.push(event);
    this.file.append(eventRecords([event]));
  }

  transition(change: Transition): void {
    this.setLocal(transition(this.local, change));
  }

  /** Changes the details of local state that are not part of its lifecycle. */
  update(details: LocalDetails): void {
    this.setLocal({ ...this.local, ...details });
  }

  /**
   * Whether the referee's record must not be taken. Where the players keep the secrets, a referee who could take a step
   * back could put a second question in its place, and one who could take the ending back would have our secret.
   */
  refuses(header: Header, events: TableEvent[]): boolean {
    if (canonical(header) !== canonical(this.header)) return [header, this.header].some(needsFairPlay);
    const lost = this.header.keys && needsFairPlay(header) && this.lostFrom(header, events);
    return !!lost && (lost.some(isPlay) || this.table.outcome !== null);
  }

  /** Takes the referee's record of the game, unless it is refused. If it lacks any of our moves, our copy is set aside first. */
  adopt(header: Header, events: TableEvent[]): void {
    if (this.refuses(header, events)) return;
    const ours = this.events;
    const lost = this.lostFrom(header, events);
    const hasDiverged = lost !== null;
    if (lost?.some(isPlay)) this.store.report(recordDiffers(this.store.setAside(journalFile(this.id))));
    const added = events.slice(ours.length);
    this.header = header;
    this.recorded = [...events];
    this.replayed = null;
    if (hasDiverged || !this.file.isWritten) this.file.rewrite();
    else if (added.length > 0) this.file.append(eventRecords(added));
  }

  /** Called once its file is removed, so that an event from a closing link cannot create the file again. */
  discard(): void {
    this.file.discard();
  }

  /** Our events from the first that the other record lacks, or null if it goes on from ours. */
  private lostFrom(header: Header, events: TableEvent[]): TableEvent[] | null {
    const differs = (event: TableEvent, index: number): boolean => canonical(event) !== canonical(events[index] ?? {});
    const firstDifference = canonical(header) === canonical(this.header) ? this.events.findIndex(differs) : 0;
    return firstDifference < 0 ? null : this.events.slice(firstDifference);
  }

  private setLocal(local: LocalState): void {
    if (local === this.local || canonical(local) === canonical(this.local)) return;
    this.local = local;
    this.file.append([localRecord(local)]);
  }
}
