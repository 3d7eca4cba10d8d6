import { Alarm, type AwakeWorld, coalesced, DONE, fractionOf, type Result, TokenBucket } from '../base';
import type { Keyring } from '../games/fair-play';
import type { GameSettings } from '../games/registry';
import { type BySeat, opposite, type Seat, type Viewer } from '../games/seat';
import { checkCanFollow } from '../protocol/capabilities';
import { type ClientMessage, requestAt } from '../protocol/messages';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { CLAIM_AFTER_MS } from '../table/absence';
import type { Action, EventBody, OfflineEnding, Request, TableEvent } from '../table/event';
import { disclosureOf, isDisclosing } from '../table/fair-play';
import type { GameRef, Header } from '../table/header';
import { isRationed, rule, TOO_FAST } from '../table/ruling';
import { isGone, type Table } from '../table/table';
import type { Contact } from '../table/timing';
import { Feed, firstLogFor } from './feed';
import type { Peer } from './peer';
import { Referee } from './referee';

/** Chat lines and offers together, from one link. Moves are never counted. */
export const CHAT_RATE = { burst: 20, perSecond: 1 };
const NAMED_WATCHERS = 100;

/** What a player says on coming to the table. */
export interface SeatRequest {
  /** The game that they last saw. If it is the one before this, they are told that to its end first. */
  lastSeen?: GameRef;
  /** How they ended `lastSeen` while out of touch. */
  ended?: OfflineEnding;
}

interface TableOwner {
  /** Hears each event as a spectator would, at once. It must not call the table host. */
  observe?(event: TableEvent, publicTable: Table): void;
  /** The table has changed. The call is queued. */
  changed?(): void;
  /** Whether chat is kept from spectators for now. */
  isPrivate?(): boolean;
  /** Each seat's present key, for the next game of a direct table. */
  keys?(): BySeat<string>;
  /** The keyrings of the seats that this machine plays. They disclose at once, so that even a player who leaves hears. */
  keyrings?(header: Header): Keyring[];
  /** Whether anyone may chat now. */
  checkTalk?(): Result<null>;
  /** Whether a rematch may have these settings. */
  checkSettings?(settings: GameSettings): Result<null>;
}

interface Attendee {
  name: string;
  feed: Feed;
  chat: TokenBucket;
  /** The monotonic time of their last request. */
  askedAt: number;
}

/** The people at one referee's table, in a direct game, a local one or a hall's room: who sits, returns and watches. */
export class TableHost {
  private readonly referee: Referee;
  private readonly attendees = new Set<Attendee>();
  private readonly seated: BySeat<Attendee | null>;
  private watchers: readonly string[] = [];
  private closed = false;
  private readonly alarm: Alarm;
  private readonly notifyOwner = coalesced(() => this.owner.changed?.());

  /** Nobody is marked absent before the next turn of the event loop, which leaves time to seat them. */
  constructor(
    private readonly world: AwakeWorld,
    private readonly archive: Archive,
    journal: Journal,
    private readonly owner: TableOwner = {},
  ) {
    this.seated = journal.header.players.map(() => null);
    this.referee = new Referee(world, archive, journal, {
      contact: (seat) => this.contactWith(seat),
      people: () => ({
        players: this.table.header.players.map(({ id, name }, seat) => ({ id, name: this.seated[seat]?.name ?? name })),
        ...(this.journal.local.role === 'host' && { keys: owner.keys?.() }),
      }),
      timeResumed: () => this.closed || this.alarm.set(0),
      observe: (event, publicTable) => {
        owner.observe?.(event, publicTable);
        this.notifyOwner();
      },
    });
    this.alarm = new Alarm(world, () => this.publish());
    this.alarm.set(0);
  }

  /** With nothing hidden. Nothing on a screen or in a message is made from it. */
  get table(): Table {
    return this.referee.table;
  }

  get publicTable(): Table {
    return this.referee.log.publicTable;
  }

  get journal(): Journal {
    return this.referee.log.journal;
  }

  get at(): number {
    return this.referee.at;
  }

  /** Gives a player their seat, in place of any earlier link, and records how they ended the game meanwhile. */
  seat(peer: Peer, seat: Seat, { lastSeen, ended }: SeatRequest = {}): void {
    if (ended) this.recordOfflineEnding(seat, ended, lastSeen);
    this.seated[seat]?.feed.peer.attend(null);
    this.admit(peer, seat, this.table.header.players[seat].name, lastSeen);
  }

  watch(peer: Peer, name: string, lastSeen?: GameRef): void {
    this.admit(peer, null, name, lastSeen);
  }

  /** Changes a player's nickname in the chat, and from the next game on. */
  rename(seat: Seat, name: string): void {
    const attendee = this.seated[seat];
    if (attendee) attendee.name = name;
  }

  /** Records what was decided away from the table: by a player out of reach, by a hall, by the classic program. */
  impose(body: EventBody, seat: Viewer): Result<null> {
    this.referee.settle();
    const recorded = this.record(body, seat);
    this.publish();
    return recorded;
  }

  /** Records what a player decided while out of touch, in the game that they `lastSaw`. */
  recordOfflineEnding(seat: Seat, ended: OfflineEnding, lastSaw?: GameRef): void {
    const stands = ended === 'leave' ? !isGone(this.table, seat) : this.claimStands(seat, lastSaw);
    if (stands) this.impose({ kind: ended }, seat);
  }

  /** Stops refereeing. The journal is left as it is. */
  close(): void {
    this.attendees.clear();
    this.closed = true;
    this.seated.fill(null);
    this.alarm.stop();
  }

  /**
   * A claim made out of touch is void if the link never failed, if a later game has begun, if the opponent is excused,
   * or if the table has more than two seats.
   */
  private claimStands(seat: Seat, claimed: GameRef | undefined): boolean {
    const { header, excused, seats } = this.table;
    const wasAwake = this.world.now() - this.world.wokeAt() > CLAIM_AFTER_MS;
    const wasInTouch = wasAwake && this.contactWith(seat)?.lost === false;
    const isSameGame = claimed?.number === header.number;
    return seats.length === 2 && isSameGame && !wasInTouch && !excused[opposite(seat)];
  }

  private admit(peer: Peer, viewer: Viewer, name: string, lastSeen: GameRef | undefined): void {
    const feed = new Feed(firstLogFor(this.world, this.archive, this.referee.log, lastSeen), viewer, peer);
    const attendee = { name, feed, chat: new TokenBucket(this.world, CHAT_RATE), askedAt: -Infinity };
    const isHere = (): boolean => this.attendees.has(attendee);
    peer.attend({
      receive: (message) => isHere() && this.receive(attendee, message),
      refresh: () => isHere() && this.publish(),
      leave: () => isHere() && this.dismiss(attendee),
    });
    this.attendees.add(attendee);
    if (viewer !== null) this.seated[viewer] = attendee;
    this.attendanceChanged(viewer);
    feed.flush(this.world.now(), this.watchers);
  }

  /** Records any absence first, while the attendee's channel can still say when it began. */
  private dismiss(attendee: Attendee): void {
    this.referee.settle();
    this.remove(attendee);
  }

  private remove(attendee: Attendee): void {
    const { viewer } = attendee.feed;
    this.attendees.delete(attendee);
    if (viewer !== null && this.seated[viewer] === attendee) this.seated[viewer] = null;
    this.attendanceChanged(viewer);
  }

  private attendanceChanged(viewer: Viewer): void {
    if (viewer === null) {
      const spectators = [...this.attendees].filter(({ feed }) => feed.viewer === null);
      this.watchers = spectators.slice(0, NAMED_WATCHERS).map(({ name }) => name);
    }
    this.alarm.set(0);
  }

  private contactWith(seat: Seat): Contact | null {
    const attendee = this.seated[seat];
    if (!attendee) return null;
    const { lostSince, answeredAt } = attendee.feed.peer.channel;
    if (lostSince !== null) return { heardAt: lostSince, lost: true };
    return { heardAt: Math.max(answeredAt, attendee.askedAt), lost: false };
  }

  /** Whether it was a legal move. */
  private receive(attendee: Attendee, message: ClientMessage): boolean {
    if (message.verb === 'Lose') this.relayLose(attendee);
    const request = message.verb === 'Request' && requestAt(this.table, message);
    if (!request) return false;
    const { kind } = request.action;
    const { feed } = attendee;
    attendee.askedAt = this.world.now();
    if (kind === 'move' && feed.viewer !== null) this.referee.creditDelay(feed.viewer, feed.peer.channel.roundTripMs);
    this.referee.settle();
    const done = this.perform(attendee, request);
    // A reply is refused only when it has been overtaken, and its sender works out the next by itself.
    if (!done.ok && kind !== 'reply') feed.reply({ verb: 'Refuse', problem: done.problem, about: kind });
    this.publish();
    if (done.ok && kind === 'leave') this.remove(attendee);
    return done.ok && kind === 'move';
  }

  private perform({ name, feed, chat }: Attendee, request: Request): Result<null> {
    const { table, at } = this;
    const ruled = rule(table, at, feed.viewer, name, request, () => fractionOf(this.world.token(6)));
    if (!ruled.ok) return ruled;
    const followed = this.checkAllCanFollow(request.action);
    if (!followed.ok) return followed;
    const body = ruled.value;
    const allowed = 'terms' in body && body.terms && this.owner.checkSettings?.(body.terms.settings);
    if (allowed && !allowed.ok) return allowed;
    const mayTalk = body.kind === 'talk' && this.owner.checkTalk?.();
    if (mayTalk && !mayTalk.ok) return mayTalk;
    if (isRationed(table, body.kind) && !chat.take()) return TOO_FAST;
    const isPrivateTalk = body.kind === 'talk' && this.owner.isPrivate?.();
    return this.record(isPrivateTalk ? { ...body, private: true } : body, feed.viewer);
  }

  private checkAllCanFollow(action: Action): Result<null> {
    const checks = this.seated.map((player) => checkCanFollow(player?.feed.peer.channel ?? null, action));
    return checks.find((check) => !check.ok) ?? DONE;
  }

  /** A player who adjourns leaves the table, as they would otherwise be marked back at once. */
  private record(body: EventBody, seat: Viewer): Result<null> {
    const recorded = this.referee.record(body, seat);
    const attendee = seat === null ? null : this.seated[seat];
    if (attendee && body.kind === 'adjourn') this.remove(attendee);
    return recorded;
  }

  /** Passes on a winner's `Lose` if they really have won. The losers' own replicas already show the result. */
  private relayLose({ feed, chat }: Attendee): void {
    const winners = this.table.outcome?.winners ?? [];
    if (feed.viewer === null || !winners.includes(feed.viewer) || !chat.take()) return;
    const losers = this.seated.filter((_, seat) => !winners.includes(seat));
    for (const loser of losers) loser?.feed.reply({ verb: 'Lose', blank: '' });
    this.publish();
  }

  private disclose(): void {
    if (!isDisclosing(this.table)) return;
    for (const keyring of this.owner.keyrings?.(this.table.header) ?? []) {
      const text = disclosureOf(this.table, keyring);
      if (text) this.referee.record({ kind: 'reply', text }, keyring.seat);
    }
  }

  /** Records what is due, and sends every attendee what they have not had. */
  private publish(): void {
    const { referee } = this;
    referee.settle();
    this.disclose();
    const { unheardSeat } = referee;
    // Their channel reports a change when they answer or fall silent, and this then runs again.
    if (unheardSeat !== null) this.seated[unheardSeat]?.feed.peer.channel.check();
    this.alarm.set(referee.deadline);
    for (const { feed } of this.attendees) feed.flush(this.world.now(), this.watchers);
  }
}
