import { type Cancel, coalesced, type Problem, problem, type Result } from '../base';
import { type Address, makeAddress, sameAddress } from '../link/address';
import type { Endpoint } from '../link/endpoint';
import { linkCode, VERSION_CLASHES } from '../link/handshake';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import { ReconnectingLink } from '../link/reconnecting-link';
import { checkCanFollow } from '../protocol/capabilities';
import { parseServerMessage, type ServerMessage } from '../protocol/messages';
import { ANOTHER_HALL, ANOTHER_PLAYER, NOT_RESUMED, STOPPED } from '../protocol/refusals';
import type { Shown } from '../protocol/show';
import { KeyCheck, NOT_ACCEPTED } from '../server/key-check';
import type { Journal } from '../store/journal';
import type { FarKind } from '../store/local-state';
import type { Pins } from '../store/pins';
import type { Action } from '../table/event';
import type { Player } from '../table/header';
import { isDeserted } from '../table/table';
import { type ConnectionInput, type ConnectionState, nextState } from './connection-state';
import type { TableClient, TableClientOptions } from './table-client';

/** A player who has not answered by then is not there. A hall is waited for without end, as it may open late. */
export const CALL_MS = 120_000;

export const NO_ANSWER = problem(
  'no-answer',
  'Nobody answered for two minutes. Check the address, the port and the firewall.',
  '两分钟内无人回应。请检查地址、端口和防火墙。',
);

type Purpose = 'play' | 'watch' | 'hall';

/** How things stand with whoever is at the other end. */
export interface ConnectionView {
  link: 'waiting' | 'connected' | 'reconnecting' | 'closed';
  roundTripMs?: number;
  /** The link's short code, which the other end shows too. */
  code?: string;
  /** Why the other end will not or cannot play. */
  fault?: Problem | null;
  /** While waiting: whom we are calling, and whether their Wuzi has answered. `name` is known from discovery. */
  calling?: { addresses: string[]; name?: string; isPhone: boolean; answered: boolean; ms: number; purpose: Purpose };
}

/** Where to dial, the likeliest address first, and the id of the player or hall that is expected there, if any. */
export interface Destination {
  addresses: Address[];
  id?: string;
}

export const viewLink = ({ roundTripMs, farEnd }: Link): ConnectionView => ({
  link: 'connected',
  roundTripMs,
  code: linkCode(farEnd),
});

/** What a client of another machine needs of its own. */
export interface ClientOptions extends TableClientOptions {
  endpoint: Endpoint;
  pins: Record<FarKind, Pins>;
  profile: { player: Player; secret: string; preferences: { watchable: boolean } };
  /** Where discovery has seen a player or a hall. */
  addressesOf(id: string): Address[];
}

/** What differs between a guest, a spectator and a hall's user. */
export interface Visitor {
  readonly client: TableClient;
  /** Whether the far end has let us in and told all that we missed. Without it, that is when the replica is live or seated. */
  readonly isCaughtUp?: boolean;
  /** A new link is open to a key that we trust, and its greeting is due. */
  greet(link: Link): void;
  receive(message: ServerMessage): void;
  /** The far end has turned us away. */
  denied(reason: Problem): 'retry' | 'give-up';
  /** The state or the link has changed. The call is queued. */
  changed?(): void;
}

/** A far end that is only paused: a host who has adjourned, or a hall that is stopped. The player sees no fault. */
const PAUSES = [NOT_RESUMED.code, STOPPED.code];

/**
 * A client's way to one referee or hall, and the one mechanism of coming back. Whenever the link is lost it dials, checks
 * the key, has the visitor greet, and counts as connected once the game has been told again.
 */
export class Connection {
  state: ConnectionState;
  /** Where the far end may be, the likeliest first. */
  addresses: Address[];
  /** The id of the player or hall at the far end. If none was expected, the first to answer gives it. */
  farId: string | undefined;
  /** The board that the far end shows us, on the present link. */
  shown: Shown | null = null;
  readonly keyCheck: KeyCheck;
  private readonly pins: Pins;
  private readonly links: ReconnectingLink;
  private readonly stopWaiting: Cancel;
  private readonly notify = coalesced(() => this.followState());

  constructor(
    private readonly options: ClientOptions,
    { addresses, id }: Destination,
    private readonly purpose: Purpose,
    private readonly visitor: Visitor,
  ) {
    const { world, endpoint, pins } = options;
    this.addresses = addresses;
    this.farId = id;
    this.pins = purpose === 'hall' ? pins.hall : pins.player;
    this.keyCheck = new KeyCheck(this.pins);
    this.state = { phase: 'calling', since: world.now() };
    this.links = new ReconnectingLink(world, endpoint, {
      addresses: () => [...this.addresses, ...this.discovered],
      opened: (link) => this.meet(link),
      message: (message) => this.receive(parseServerMessage(message)),
      change: () => this.followLink(),
      denied: (reason) => this.denied(reason),
    });
    this.stopWaiting = world.after(CALL_MS, () => {
      const isUnanswered = this.state.phase === 'calling' && !this.link.isUp && !this.keyCheck.question;
      if (isUnanswered && purpose !== 'hall') this.giveUp(NO_ANSWER);
    });
  }

  get link(): Link {
    return this.links.link;
  }

  get destination(): Destination {
    return { addresses: this.addresses, id: this.farId };
  }

  /** What a journal keeps of the far end. */
  get route(): { address: Address; key: string } {
    return { address: this.link.address, key: this.link.farEnd.key };
  }

  get isConnected(): boolean {
    return this.state.phase === 'connected';
  }

  get isOver(): boolean {
    return this.state.phase === 'refused' || this.state.phase === 'closed';
  }

  /** It is over, and nothing that was sent will be answered any more. */
  get isFinished(): boolean {
    return this.isOver && (this.link.phase === 'closed' || this.link.lostSince !== null);
  }

  /** When we lost touch with the far end, if we have. */
  get lostSince(): number | null {
    const { state } = this;
    return state.phase === 'silent' || state.phase === 'resuming' ? state.since : null;
  }

  readonly send = (message: Message): void => this.link.send(message);

  /** Pins the key of the link that we have greeted, with the name by which the player knows it. */
  pinAs(name: string): void {
    if (this.farId) this.pins.pin(this.farId, this.link.farEnd.key, name);
  }

  /** Shows a saved game at once, and treats the call as a return to it. */
  resume(journal: Journal): void {
    this.visitor.client.resume(journal);
    this.apply({ kind: 'restored' });
  }

  /** Makes a request at the table, unless the far end would not understand it. */
  request(action: Action): Result<null> {
    const followed = checkCanFollow(this.link.phase === 'open' ? this.link : null, action);
    return followed.ok ? this.visitor.client.request(action) : followed;
  }

  /** The far end has called us, and so has no link to us, unless that call crossed our own. */
  wake({ address, farEnd }: Link): void {
    const { link } = this;
    const isDead = !link.isUp || link.farEnd.run !== farEnd.run;
    this.addresses = [address];
    if (link.phase === 'open' && isDead) this.redial();
    else link.check();
  }

  answerKeyQuestion(id: string, accept: boolean): Result<null> {
    const answered = this.keyCheck.answer(id, accept);
    if (answered.ok && accept) this.redial();
    else if (answered.ok) this.turnAway(NOT_ACCEPTED);
    return answered;
  }

  /** Stops dialling for good. */
  giveUp(reason: Problem): void {
    this.end({ kind: 'refused', reason });
  }

  /** Goes on dialling after a denial. If discovery has seen the far end elsewhere, it dials there and drops the reason. */
  retryLater(reason: Problem | null): void {
    const { discovered, link } = this;
    const hasMoved = discovered.length > 0 && !discovered.some((address) => sameAddress(address, link.address));
    if (hasMoved) this.addresses = discovered;
    this.links.hangUp();
    this.apply({ kind: 'deferred', reason: hasMoved ? null : reason });
  }

  /** Gives up the present link, and dials a new one. */
  redial(addresses = this.addresses): void {
    this.addresses = addresses;
    this.apply({ kind: 'dropped', since: this.link.lostSince ?? this.options.world.now() });
    this.links.redial();
  }

  /** What the far end still sends before the link is down is delivered. */
  close(): void {
    this.end({ kind: 'closed' });
  }

  view(): ConnectionView {
    const { state, link, purpose } = this;
    switch (state.phase) {
      case 'calling': {
        const ms = this.options.world.now() - state.since;
        const isPhone = this.addresses[0].browser === true;
        const calling = { addresses: this.addresses.map(makeAddress), isPhone, answered: link.isUp, ms, purpose };
        return { link: 'waiting', calling };
      }
      case 'connected':
        return viewLink(link);
      case 'silent':
        return { link: 'reconnecting' };
      case 'resuming':
        return state.refusal ? { link: 'closed', fault: state.refusal } : { link: 'reconnecting' };
      case 'refused':
        return { link: 'closed', fault: state.reason };
      case 'closed':
        return { link: 'closed' };
    }
  }

  private get discovered(): Address[] {
    return this.farId ? this.options.addressesOf(this.farId) : [];
  }

  /** Greets the far end if its key is the pinned one, or if none is pinned yet. Gives whether it did. */
  private meet(link: Link): boolean {
    const { pins } = this;
    this.farId ??= link.farEnd.id;
    const trust = pins.trustIn(link, this.farId);
    if (trust === 'stranger') this.turnAway(this.purpose === 'hall' ? ANOTHER_HALL : ANOTHER_PLAYER);
    else if (trust === 'changed' && this.keyCheck.ask(link, this.farId)) this.retryLater(null);
    else if (trust === 'changed') this.turnAway(NOT_ACCEPTED);
    if (trust !== 'trusted') return false;
    this.keyCheck.withdraw(this.farId);
    // When resuming, the key is pinned later, once the far end has proved that it has the game.
    if (this.state.phase === 'calling') pins.pin(this.farId, link.farEnd.key);
    this.shown = null;
    this.visitor.greet(link);
    return true;
  }

  private receive(message: ServerMessage): void {
    const { visitor } = this;
    if (message.verb === 'Show') this.shown = message.shown;
    visitor.receive(message);
    const { fault, live, seating } = visitor.client.replica;
    const isCaughtUp = visitor.isCaughtUp ?? (live || seating !== null);
    if (fault) this.giveUp(fault);
    if (this.isConnected || !this.link.isUp || !isCaughtUp) return;
    this.apply({ kind: 'admitted' });
    this.followLink();
  }

  private denied(reason: Problem): void {
    this.shown = null;
    this.apply({ kind: 'dropped', since: this.options.world.now() });
    if (this.isOver) return;
    if (VERSION_CLASHES.includes(reason)) this.turnAway(reason);
    else if (this.visitor.denied(reason) === 'retry') this.retryLater(PAUSES.includes(reason.code) ? null : reason);
    else this.giveUp(reason);
  }

  /** The wrong peer has answered. A first call ends, but a return goes on, so that a stranger cannot end a game. */
  private turnAway(reason: Problem): void {
    if (this.state.phase === 'calling') this.giveUp(reason);
    else this.retryLater(reason);
  }

  private followLink(): void {
    const { link } = this;
    const since = link.lostSince ?? this.options.world.now();
    if (link.isUp) this.apply({ kind: 'answered' });
    else this.apply({ kind: link.phase === 'open' ? 'fell-silent' : 'dropped', since });
    if (this.isConnected) this.addresses = [link.address];
  }

  private followState(): void {
    const { visitor, link } = this;
    const { journal, replica } = visitor.client;
    if (this.isConnected && journal?.local.status !== 'closed') journal?.update(this.route);
    // A host hangs up once its table is deserted, and there is then nothing to come back to.
    const isTableGone = this.purpose !== 'hall' && replica.table && isDeserted(replica.table);
    if (isTableGone && link.phase !== 'open') this.close();
    if (this.isFinished) visitor.client.abandonRequests();
    visitor.changed?.();
    this.options.changed();
  }

  private end(input: ConnectionInput): void {
    if (this.isOver) return;
    this.stopWaiting();
    this.keyCheck.withdraw();
    this.links.close();
    this.apply(input);
  }

  private apply(input: ConnectionInput): void {
    this.state = nextState(this.state, input);
    this.notify();
  }
}
