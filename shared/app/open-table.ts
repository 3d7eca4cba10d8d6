import * as v from 'valibot';
import { type Cancel, type Problem, problem, type Result } from '../base';
import { CALL_MS, type Destination, NO_ANSWER } from '../client/connection';
import { TableClient } from '../client/table-client';
import { Bot } from '../games/bot';
import { GameSettings, seatsOf } from '../games/registry';
import { Seat, withSeat } from '../games/seat';
import { makeAddress } from '../link/address';
import { localChannels } from '../link/channel';
import type { Link } from '../link/link';
import { ReconnectingLink } from '../link/reconnecting-link';
import { CAPABILITIES, canPlay, YOURS_TOO_OLD } from '../protocol/capabilities';
import { type GreetingOf, makeGreeting } from '../protocol/greeting';
import type { PlayerListing } from '../protocol/listing';
import { type ClientMessage, parseServerMessage } from '../protocol/messages';
import { JOINING } from '../protocol/refusals';
import { Peer } from '../server/peer';
import {
  changeSeats,
  freeSeatIn,
  isComplete,
  type SeatPlan,
  type SeatRules,
  type Sitter,
  tellSeating,
} from '../server/seating';
import type { Action } from '../table/event';
import type { HostOptions } from './hosted-game';
import { computerPlayer } from './players';
import type { Profile } from './preferences';

const TABLE_FULL = problem('table-full', 'Every seat at that table is taken.', '那一桌已经坐满了。');
const SENT_AWAY = problem('removed', 'The host has taken you off their table.', '桌主把你请下了这一桌。');
const TABLE_CLOSED = problem('table-closed', 'The host has closed the table.', '桌主已经收起了这一桌。');

export interface TableSitter extends Sitter {
  /** For a guest. */
  guest?: { link: Link; watchable: boolean };
}

/** What an owner has chosen for their table: the game, their own seat, and by seat the level of any computer. */
export const OwnersChoices = v.object({
  settings: GameSettings,
  seat: v.optional(Seat),
  bots: v.optional(v.array(v.nullable(Bot))),
});
export type OwnersChoices = v.InferOutput<typeof OwnersChoices>;

/** A direct table for more than two while its seats fill. Whoever calls is seated, and its owner may send them away. */
export class OpenTable {
  readonly kind = 'open-table';
  readonly connection = null;
  readonly client: TableClient;
  private plan: SeatPlan<TableSitter>;
  private readonly rules: SeatRules<TableSitter>;
  private readonly removedKeys = new Set<string>();
  /** By address: our invitations that wait for an answer. */
  private readonly invitations = new Map<string, Cancel>();
  /** By player's id: the seat that they were invited to. */
  private readonly offeredSeats = new Map<string, Seat>();
  private isOpen = true;

  constructor(
    private readonly options: HostOptions & { profile: Profile },
    { settings, seat, bots = [] }: OwnersChoices,
    /** Every seat is taken and ready. `own` is our player's. */
    private readonly begin: (plan: SeatPlan<TableSitter>, own: Seat) => void,
  ) {
    const { profile, endpoint } = options;
    const [near, far] = localChannels(CAPABILITIES);
    near.listener = { ...near.listener, message: (message) => this.client.receive(parseServerMessage(message)) };
    this.client = new TableClient(options, (message) => near.send(message));
    const owner = { player: profile.player, key: endpoint.key, ready: false, peer: new Peer(far) };
    this.rules = {
      owner,
      ownerRemoves: true,
      computer: ({ game }, bot) => ({
        player: computerPlayer(game, bot, profile.language),
        key: endpoint.key,
        ready: true,
        peer: null,
        bot,
      }),
    };
    this.plan = {
      settings,
      seats: seatsOf(settings).map((each) => (bots[each] ? this.rules.computer(settings, bots[each]) : null)),
    };
    this.seat(owner, freeSeatIn(this.plan.seats, seat ?? profile.preferences.seat) ?? 0);
  }

  get choices(): OwnersChoices {
    const { settings, seats } = this.plan;
    const seat = seatsOf(settings).find((each) => seats[each] === this.rules.owner);
    return { settings, seat, bots: seats.map((sitter) => sitter?.bot ?? null) };
  }

  get invited(): string[] {
    return [...this.invitations.keys()];
  }

  get listing(): NonNullable<PlayerListing['table']> {
    const { settings, seats } = this.plan;
    return { settings, free: seats.filter((sitter) => !sitter).length };
  }

  act(action: Action): Result<null> {
    return this.client.request(action);
  }

  /** The link's key must be trusted, or accepted by our player. Someone who calls again gets their seat back. */
  admit(link: Link, { player, seat: wish, watchable }: GreetingOf<'Invite'>): void {
    const { seats, settings } = this.plan;
    const { key } = link.farEnd;
    const former = seats.find((sitter) => sitter?.guest && sitter.player.id === player.id);
    const seat = former ? seats.indexOf(former) : freeSeatIn(seats, this.offeredSeats.get(player.id) ?? wish);
    if (this.removedKeys.has(key)) {
      link.deny(SENT_AWAY);
    } else if (seat === undefined || !canPlay(link, settings)) {
      link.deny(seat === undefined ? TABLE_FULL : YOURS_TOO_OLD);
    } else {
      const phone = link.address.browser;
      this.seat({ player, key, ready: false, peer: new Peer(link), phone, guest: { link, watchable } }, seat);
      former?.guest?.link.end();
    }
  }

  /** Only a guest dials the link that a game travels on, so whoever accepts calls back. */
  invite({ addresses }: Destination, seat?: Seat): void {
    const { world, endpoint, profile, refused, changed } = this.options;
    const address = makeAddress(addresses[0]);
    const finish = (reason: Problem): void => {
      this.withdraw(address);
      if (reason.code !== JOINING.code) refused(reason);
      changed();
    };
    this.withdraw(address);
    const calls = new ReconnectingLink(world, endpoint, {
      addresses: () => addresses,
      opened: (link) => {
        if (seat !== undefined) this.offeredSeats.set(link.farEnd.id, seat);
        const { player, preferences } = profile;
        const invite = { player, node: endpoint.node, settings: this.plan.settings, watchable: preferences.watchable };
        link.send(makeGreeting({ verb: 'Invite', ...invite, wish: 'either', unfinished: [], toTable: true }));
        return true;
      },
      message() {},
      change() {},
      denied: finish,
    });
    const stopWaiting = world.after(CALL_MS, () => finish(NO_ANSWER));
    this.invitations.set(address, () => {
      stopWaiting();
      calls.close();
    });
  }

  applyPreferences(): void {
    this.rules.owner.player = this.options.profile.player;
    this.publish();
  }

  close(): void {
    if (this.isOpen) for (const sitter of this.plan.seats) if (sitter?.guest) sitter.peer?.deny(TABLE_CLOSED);
    this.isOpen = false;
    for (const address of this.invited) this.withdraw(address);
  }

  private withdraw(address: string): void {
    this.invitations.get(address)?.();
    this.invitations.delete(address);
  }

  private seat(sitter: TableSitter & { peer: Peer }, seat: Seat): void {
    this.plan = { ...this.plan, seats: withSeat(this.plan.seats, seat, sitter) };
    let wasLost = false;
    sitter.peer.listener = {
      message: (message) => this.receive(sitter, message),
      change: () => {
        const isLost = sitter.peer.channel.lostSince !== null;
        if (isLost !== wasLost) this.publish();
        wasLost = isLost;
      },
      closed: () => {
        this.plan = { ...this.plan, seats: this.plan.seats.map((each) => (each === sitter ? null : each)) };
        this.publish();
      },
    };
    this.publish();
  }

  private receive(sitter: TableSitter, message: ClientMessage): void {
    const { plan } = this;
    if (message.verb !== 'Seat' || !this.isOpen || !plan.seats.includes(sitter)) return;
    const changed = changeSeats(plan, this.rules, sitter, message.action);
    if (!changed.ok) {
      sitter.peer?.send({ verb: 'Refuse', problem: changed.problem, about: 'seat' });
      return;
    }
    this.plan = changed.value;
    const removed = plan.seats.find((each) => each?.guest && !changed.value.seats.includes(each));
    if (removed) this.removedKeys.add(removed.key);
    removed?.peer?.deny(SENT_AWAY);
    this.publish();
  }

  private publish(): void {
    const { plan, rules } = this;
    if (!this.isOpen) return;
    tellSeating(plan, rules);
    this.options.changed();
    if (!isComplete(plan.seats)) return;
    this.isOpen = false;
    this.begin(plan, plan.seats.indexOf(rules.owner));
  }
}
