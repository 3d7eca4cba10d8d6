import { Alarm } from '../base/alarm';
import { ok, type Result, refuse } from '../base/result';
import { TokenBucket } from '../base/token-bucket';
import type { World } from '../base/world';
import { type BySeat, bySeat, opposite, type Viewer } from '../games/seat';
import { type Message, makeProblem } from '../link/message';
import { parseRequest, type Request } from '../protocol/table';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import type { EventBody, TableEvent } from '../table/event';
import { gameId, MODE_RULES } from '../table/header';
import { rematchHeader } from '../table/match';
import { backdate, type Contact, clockDue, dueEvent, hasSlept, rule } from '../table/ruling';
import { eventFor } from '../table/secrets';
import { runningClock, type Table } from '../table/table';
import { EventLog, Feed, type Outlet } from './event-log';

/** Chat lines and offers together, from one link. Moves are never counted. */
export const CHATTER = { burst: 20, perSecond: 1 };
/** In one game: chat lines, and likewise offers, from each player and from all spectators together. */
const QUOTA = 500;
const NAMED_WATCHERS = 100;

export const TOO_FAST = refuse('too-fast', 'Too many messages at once. Wait a moment.', '消息发得太快，请稍候。');
const QUOTA_SPENT = refuse('quota', 'This game has no room for more of those.', '本局的此类消息已达上限。');

/** Someone at the table. */
export interface Attendee {
  readonly seat: Viewer;
  receive(message: Message): void;
  /** To be called when the outlet has room again, or has lost or regained touch. */
  refresh(): void;
  dismiss(): void;
}

interface Place {
  name: string;
  feed: Feed;
  chatter: TokenBucket;
  /** The monotonic time of their last request. */
  askedAt: number;
}

/** Orders everything that happens at one table, saves it, and then tells it. Every way of playing has one. */
export class Referee {
  /** Hears each event as a spectator would, once it is saved. */
  onEvent: (event: TableEvent) => void = () => {};
  private round: EventLog;
  private readonly places = new Set<Place>();
  private watchers = '[]';
  private readonly alarm: Alarm;

  /** Nobody is marked absent before the next turn of the event loop, which leaves time to admit them. */
  constructor(
    private readonly world: World,
    private readonly archive: Archive,
    journal: Journal,
  ) {
    this.round = new EventLog(journal, world.now());
    this.alarm = new Alarm(world, () => this.publish());
    this.alarm.set(0);
  }

  get table(): Table {
    return this.round.table;
  }

  get journal(): Journal {
    return this.round.journal;
  }

  get at(): number {
    return Math.floor(this.world.now() - this.round.origin);
  }

  /** Someone whose `lastSeen` game is the one before this hears that to its end first. */
  admit(outlet: Outlet, seat: Viewer, name: string, lastSeen?: string): Attendee {
    const feed = new Feed(this.roundFrom(lastSeen), seat, outlet);
    const place = { name, feed, chatter: new TokenBucket(this.world, CHATTER), askedAt: -Infinity };
    this.places.add(place);
    this.recount();
    this.flush(place);
    return {
      seat,
      receive: (message) => this.places.has(place) && this.receive(place, message),
      refresh: () => this.places.has(place) && this.publish(),
      dismiss: () => this.places.has(place) && this.dismiss(place),
    };
  }

  /** Records what was decided away from the table: by a guest out of reach, by a hall, by the classic program. */
  impose(deed: EventBody, seat: Viewer): void {
    this.settle();
    const place = seat === null ? undefined : this.placeAt(seat);
    if (place && deed.kind === 'adjourn') this.places.delete(place);
    this.commit({ ...deed, seat, at: this.at });
    this.publish();
  }

  close(): void {
    this.places.clear();
    this.alarm.stop();
  }

  private roundFrom(lastSeen: string | undefined): EventLog {
    const { match, number } = this.table.header;
    const earlier = lastSeen === gameId({ match, number: number - 1 }) && this.archive.open(lastSeen);
    return earlier ? Object.assign(new EventLog(earlier, this.world.now()), { next: this.round }) : this.round;
  }

  /** Only the outlet knows since when it has been out of touch, so that is recorded before it goes. */
  private dismiss(place: Place): void {
    this.settle();
    this.places.delete(place);
    this.recount();
  }

  private recount(): void {
    const names = [...this.places].filter(({ feed }) => feed.viewer === null).map(({ name }) => name);
    this.watchers = JSON.stringify(names.slice(0, NAMED_WATCHERS));
    this.alarm.set(0);
  }

  private receive(place: Place, message: Message): void {
    if (message[0] === 'Lose') this.relayLose(place);
    const request = parseRequest(message, this.table);
    if (!request) return;
    place.askedAt = this.world.now();
    this.settle();
    const done = this.perform(place, request);
    if (!done.ok) place.feed.outlet.send([...makeProblem('Refuse', done.problem), request.act.kind]);
    this.publish();
    if (done.ok && request.act.kind === 'leave') this.places.delete(place);
  }

  private perform(place: Place, request: Request): Result<null> {
    const { at, table } = this;
    const seat = place.feed.viewer;
    const deed = rule(table, at, seat, place.name, request);
    if (!deed.ok) return deed;
    const { kind } = deed.value;
    if ((kind === 'talk' || kind === 'offer') && !MODE_RULES[table.header.mode].local) {
      if (!place.chatter.take()) return TOO_FAST;
      const used = this.journal.events.filter((event) => event.kind === kind && event.seat === seat);
      if (used.length >= QUOTA) return QUOTA_SPENT;
    }
    if (kind === 'adjourn') this.places.delete(place);
    return this.commit({ ...deed.value, seat, at });
  }

  /** The winner's "you have lost" is passed on only if it is true, and the loser has worked it out already. */
  private relayLose({ feed, chatter }: Place): void {
    if (feed.viewer === null || this.table.outcome?.winner !== feed.viewer || !chatter.take()) return;
    const loser = this.placeAt(opposite(feed.viewer));
    if (loser) this.flush(loser);
    loser?.feed.outlet.send(['Lose', '']);
  }

  private placeAt(seat: Viewer): Place | undefined {
    return [...this.places].find(({ feed }) => feed.viewer === seat);
  }

  private commit(happening: TableEvent): Result<null> {
    const event = backdate(this.table, happening, this.contactsAt(happening.at));
    const committed = this.round.commit(event);
    if (!committed.ok) return committed;
    this.onEvent(eventFor(null, event, this.table));
    return ok(null);
  }

  private contactsAt(at: number): BySeat<Contact> {
    return bySeat((seat) => {
      const place = this.placeAt(seat);
      if (!place) return { heardAt: at, lost: true };
      const { lostSince, answeredAt = Infinity } = place.feed.outlet;
      const heard = lostSince ?? Math.max(answeredAt, place.askedAt);
      return { heardAt: Math.min(at, Math.floor(heard - this.round.origin)), lost: lostSince !== null };
    });
  }

  /** Records whatever has fallen due, and begins the next game if a rematch was agreed. */
  private settle(): void {
    const { table, at } = this;
    const contacts = this.contactsAt(at);
    const slept = hasSlept(table, at) && !contacts.some(({ lost }) => lost);
    if (slept) this.round.origin += at - table.at;
    const due = slept ? ({ kind: 'tick', seat: null, at: table.at } as const) : dueEvent(table, at, contacts);
    if (due ? this.commit(due).ok : this.beginRematch()) this.settle();
  }

  /** Sets the alarm, unless the clock waits for word from its player: their answer or their silence then wakes us. */
  private watchClock(): void {
    const { table, at } = this;
    const [seat, due] = [runningClock(table), clockDue(table)];
    const unheard = seat !== null && due <= at && this.contactsAt(at)[seat].heardAt < due;
    if (unheard) this.placeAt(seat)?.feed.outlet.check?.();
    this.alarm.set(this.round.origin + Math.min(unheard ? Infinity : due, table.offer?.lapsesAt ?? Infinity));
  }

  private beginRematch(): boolean {
    const { table, journal } = this.round;
    if (!table.superseded) return false;
    const next = this.archive.create(rematchHeader(table, this.world.date()), { ...journal.own, notes: undefined });
    journal.note({ status: 'closed' });
    this.round.next = new EventLog(next, this.world.now());
    this.round = this.round.next;
    return true;
  }

  /** A replica in this process may answer from inside its feed, so nothing may follow the flushing. */
  private publish(): void {
    this.settle();
    this.watchClock();
    for (const place of [...this.places]) this.flush(place);
  }

  private flush({ feed }: Place): void {
    feed.flush(this.world.now(), () => this.watchers);
  }
}
