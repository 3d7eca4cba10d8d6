import { DONE, type Result, refuse, type World } from '../base';
import { gameOf } from '../games/registry';
import type { BySeat, Seat, Viewer } from '../games/seat';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { type EventBody, isPlay, type TableEvent } from '../table/event';
import { type Header, MODE_RULES, usualRematch } from '../table/header';
import { isRationed } from '../table/ruling';
import { eventFor } from '../table/secrets';
import { clockWitness, runningClock, type Table, winsOf } from '../table/table';
import { backdate, type Contact, clockDue, delayCredit, dueEvent, replyDue } from '../table/timing';
import { EventLog } from './event-log';

/** In one game: chat lines, and likewise offers, from each player and from all spectators together. */
const QUOTA = 500;
const QUOTA_SPENT = refuse('quota', 'This game has no room for more of those.', '本局的此类消息已达上限。');

type People = Pick<Header, 'players' | 'keys'>;

/** What the referee asks of, and tells, the table host that holds it. */
interface RefereeOwner {
  /** In monotonic time. null if nobody is in that seat. */
  contact(seat: Seat): Contact | null;
  /** Who is at the table now: the players under their present nicknames, and at a direct table their keys. */
  people(): People;
  /** Table time runs again, so the `deadline` has changed. */
  timeResumed(): void;
  /** Hears each event as a spectator would. It must not call the referee. */
  observe(event: TableEvent, publicTable: Table): void;
}

function rematchHeader(table: Table, people: People, date: number): Header {
  const { header } = table;
  const { first, settings } = table.rematchTerms ?? usualRematch(header);
  return {
    ...header,
    number: header.number + 1,
    ...people,
    first,
    settings: MODE_RULES[header.mode].oneScreen ? gameOf(settings).forOneScreen(settings) : settings,
    byLot: false,
    wins: winsOf(table),
    revision: table.revision + 1,
    date,
  };
}

/** Orders and saves everything that happens in one match. Every way of playing has one. It sends nothing itself. */
export class Referee {
  log: EventLog;
  /** The revision at which a move's delay was last credited. */
  private creditedRevision = -1;

  constructor(
    private readonly world: World,
    private readonly archive: Archive,
    journal: Journal,
    private readonly owner: RefereeOwner,
  ) {
    this.log = new EventLog(journal, world.now());
  }

  get table(): Table {
    return this.log.table;
  }

  /** The table time now. */
  get at(): number {
    return this.log.timeAt(this.world.now());
  }

  /** The player who must be heard from before the clock can be saved or run out, if any. */
  get unheardSeat(): Seat | null {
    const { table, at } = this;
    const seat = clockWitness(table);
    const due = clockDue(table);
    return seat !== null && due <= at && this.contactsAt(at)[seat].heardAt < due ? seat : null;
  }

  /** The monotonic time at which `settle` next has work to do, short of news from a player. */
  get deadline(): number {
    const { table, log } = this;
    if (log.pausedAt !== null) return Infinity;
    const clock = this.unheardSeat === null ? clockDue(table) : Infinity;
    return log.origin + Math.min(clock, replyDue(table), table.offer?.lapsesAt ?? Infinity);
  }

  /** Saves an event dated now, if the reducer and the quotas allow it. */
  record(body: EventBody, seat: Viewer): Result<null> {
    if (this.isOverQuota(body.kind, seat)) return QUOTA_SPENT;
    return this.commit({ ...body, seat, at: this.at });
  }

  /** Records whatever has fallen due, and begins the next game if a rematch was agreed. */
  settle(): void {
    for (let changed = true; changed; ) {
      const { table, at } = this;
      const due = dueEvent(table, at, this.contactsAt(at));
      changed = due ? this.commit(due).ok : this.beginRematch();
    }
  }

  /** Turns table time back by a move's delay on the network, once in each turn, so that neither clock is charged. */
  creditDelay(seat: Seat, roundTripMs: number): void {
    const { table, log, at } = this;
    if (runningClock(table) !== seat || table.revision === this.creditedRevision) return;
    const credit = delayCredit(table, at, roundTripMs, log.creditedMs[seat]);
    this.creditedRevision = table.revision;
    log.creditedMs[seat] += credit;
    log.origin += credit;
  }

  private isOverQuota(kind: EventBody['kind'], seat: Viewer): boolean {
    const isAlike = (event: TableEvent): boolean => event.kind === kind && event.seat === seat;
    return isRationed(this.table, kind) && this.log.journal.events.filter(isAlike).length >= QUOTA;
  }

  private commit(undated: TableEvent): Result<null> {
    const event = backdate(this.table, undated, this.contactsAt(undated.at));
    const committed = this.log.commit(event);
    if (!committed.ok) return committed;
    if (isPlay(event)) this.pauseUntilSynced();
    this.owner.observe(eventFor(null, event, this.table), this.log.publicTable);
    return DONE;
  }

  /** Nobody hears of a move until it is synced, so the next player's clock waits for that too. */
  private pauseUntilSynced(): void {
    const { log, world } = this;
    if (log.journal.isSynced || log.pausedAt !== null || runningClock(log.table) === null) return;
    const pausedAt = world.now();
    log.pausedAt = pausedAt;
    log.journal.whenSynced(() => {
      log.origin += world.now() - pausedAt;
      log.pausedAt = null;
      this.owner.timeResumed();
    });
  }

  private contactsAt(at: number): BySeat<Contact> {
    return this.table.seats.map((seat) => {
      const contact = this.owner.contact(seat);
      if (!contact) return { heardAt: at, lost: true };
      const heardAt = Math.floor(contact.heardAt - this.log.origin);
      return { heardAt: Math.min(at, heardAt), lost: contact.lost };
    });
  }

  private beginRematch(): boolean {
    const { table, journal } = this.log;
    if (!table.superseded) return false;
    const header = rematchHeader(table, this.owner.people(), this.world.date());
    const { local } = journal;
    const next = this.archive.create(
      header,
      local.role === 'hall' ? local : { ...local, notes: undefined, checked: undefined },
    );
    next.whenSynced(() => journal.transition('close'));
    this.log.next = new EventLog(next, this.world.now());
    this.log = this.log.next;
    return true;
  }
}
