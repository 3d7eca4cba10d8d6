import { type Problem, problem } from '../base/result';
import type { Viewer } from '../games/seat';
import type { Address } from '../link/address';
import { eventsFor, replay } from '../table/apply';
import type { TableEvent } from '../table/event';
import { gameId, type Header } from '../table/header';
import type { Table } from '../table/table';
import {
  JOURNAL_FORMAT,
  type JournalContent,
  makeEventRecords,
  makeJournal,
  makeLocalRecord,
  parseJournal,
} from './journal-file';
import type { Display, LocalState, LocalStateOf } from './local-state';
import { LogFile } from './log-file';
import { firstJsonOf } from './records';
import type { Store } from './store';
import type { Durable } from './syncer';
import { type Transition, transition } from './transitions';

export const GAMES_FOLDER = 'games';
export const JOURNAL_SUFFIX = '.wuzi';

export const journalFile = (id: string): string => `${GAMES_FOLDER}/${id}${JOURNAL_SUFFIX}`;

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
    this.file = new LogFile(store, journalFile(this.id), () => makeJournal(this.content));
    this.file.onChange = () => this.onChange();
  }

  static create(store: Store, header: Header, local: LocalState): Journal {
    const journal = new Journal(store, { header, local, events: [] });
    journal.file.rewrite();
    return journal;
  }

  /**
   * A last record without its line end was torn, and is dropped. Any other damage sets the file aside, and what
   * precedes it is kept.
   */
  static read(store: Store, id: string): Journal | null {
    const file = journalFile(id);
    const text = store.read(file);
    if (text === null || store.isNewer(file, firstJsonOf(text), JOURNAL_FORMAT)) return null;
    const parsed = parseJournal(text);
    if (parsed.kind === 'newer') {
      store.leaveAloneAsNewer(file);
      return null;
    }
    if (parsed.kind === 'unreadable' || gameId(parsed.content.header) !== id) {
      store.setAsideDamaged(file);
      return null;
    }
    const journal = new Journal(store, parsed.content);
    journal.file.appendable = parsed.kind === 'whole';
    const legal = journal.table.eventCount;
    if (parsed.kind === 'damaged' || legal < journal.events.length) {
      parsed.content.events.length = legal;
      store.setAsideDamaged(file);
      journal.file.rewrite();
    }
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

  get isSynced(): boolean {
    return this.file.isSynced;
  }

  /** The disk has everything. */
  get isSaved(): boolean {
    return this.file.appendable && this.isSynced;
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
    this.file.append(makeEventRecords([event]));
  }

  transition(change: Transition): void {
    this.setLocal(transition(this.local, change));
  }

  /** Changes the details of local state that are not part of its lifecycle. */
  update(
    details: Display & {
      address?: Address;
      watchable?: boolean;
      secret?: string;
      hall?: string;
      room?: LocalStateOf<'hall'>['room'];
    },
  ): void {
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
    if (hasDiverged || !this.file.appendable) this.file.rewrite();
    else if (added.length > 0) this.file.append(makeEventRecords(added));
  }

  /** Its file has been removed, and what a closing link still brings must not create it again. */
  discard(): void {
    this.file.discard();
  }

  private setLocal(local: LocalState): void {
    if (canonical(local) === canonical(this.local)) return;
    this.content.local = local;
    this.file.append(makeLocalRecord(local));
  }
}
