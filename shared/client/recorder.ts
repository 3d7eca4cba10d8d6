import type { Seat } from '../games/seat';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { farIdOf, type LocalStateOf, type SavedRequest } from '../store/local-state';
import type { LeaveMode } from '../table/event';
import { gameId } from '../table/header';
import type { Table } from '../table/table';
import type { GameRecording, ReplicaUpdate } from './replica';

/** Holds a table client's journal. If another machine referees, it also saves what the replica receives. */
export interface JournalKeeper {
  readonly journal: Journal | null;
  resume?(journal: Journal): void;
  save?(update: ReplicaUpdate): void;
  saveWaiting?(requests: SavedRequest[]): void;
}

/** The local state of a new journal: all that is needed to come back to the table. */
type FirstLocalState = (seat: Seat) => LocalStateOf<'guest' | 'hall-player'> | null;

/** Keeps a player's own journals of the games that another machine referees. */
export class Recorder implements JournalKeeper {
  journal: Journal | null = null;
  /** How the player left, once they have. A link that is closing may still bring events, and even a rematch. */
  private left: LeaveMode | null = null;

  constructor(
    private readonly archive: Archive,
    private readonly firstLocalState: FirstLocalState,
  ) {}

  resume(journal: Journal): void {
    this.journal = journal;
    journal.transition('resume');
  }

  save(update: ReplicaUpdate): void {
    if (update.kind === 'caught-up') this.saveRecording(update);
    // A link that is closing and its successor may both bring the same event.
    else if (this.journal?.events.length === update.table.eventCount - 1) this.journal.append(update.event);
    this.noteMeeting(update.table);
  }

  saveWaiting(requests: SavedRequest[]): void {
    const { journal } = this;
    const hadAny = !!journal && 'waiting' in journal.local && journal.local.waiting !== undefined;
    if (hadAny || requests.length > 0) journal?.update({ waiting: requests.length > 0 ? requests : undefined });
  }

  leave(mode: LeaveMode): void {
    this.left = mode;
    this.journal?.transition(mode);
  }

  private saveRecording({ table: { header }, seat, events }: GameRecording): void {
    const previous = this.journal;
    if (previous?.id !== gameId(header)) {
      const journal = seat === null ? null : this.open(header, seat, previous);
      this.journal = journal;
      journal?.transition(this.left ?? 'reopen');
      const closePrevious = (): void => previous?.transition('close');
      if (journal) journal.whenSynced(closePrevious);
      else closePrevious();
    }
    this.journal?.adopt(header, events);
    // Any claim of ours was in the greeting, so this record already shows whether it stood.
    if (!this.left) this.journal?.transition('hear-verdict');
  }

  private open(header: Table['header'], seat: Seat, previous: Journal | null): Journal | null {
    const existing = this.archive.open(gameId(header));
    const local = this.firstLocalState(seat);
    const kin = existing ?? this.archive.latest(header.match);
    // A match's id is public, and naming it must not let another referee write over its games.
    const isAnothers =
      kin && (kin.local.role !== local?.role || farIdOf(kin.header, kin.local) !== farIdOf(header, local));
    if (!local || isAnothers) return null;
    if (existing) return existing;
    const before = previous?.header.match === header.match ? previous.local : null;
    if (!before || before.role === 'hall') return this.archive.create(header, local);
    const { origin, cleared, muted } = before;
    return this.archive.create(header, { ...local, origin, cleared, muted });
  }

  private noteMeeting({ away }: Table): void {
    if (!this.left && away.every((since) => since === null)) this.journal?.transition('meet');
  }
}
