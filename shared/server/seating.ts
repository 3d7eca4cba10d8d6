import { ok, type Result, refuse } from '../base';
import type { Bot } from '../games/bot';
import { type GameSettings, seatsOf } from '../games/registry';
import { type BySeat, type Seat, withSeat } from '../games/seat';
import type { SeatAction, SeatPost } from '../protocol/seating';
import type { Player } from '../table/header';
import type { Peer } from './peer';

/* Who sits where before a game, at an open table and in a hall's room alike. */

export const SEAT_TAKEN = refuse('seat-taken', 'That seat is taken.', '这个座位已经有人了。');
const NO_SUCH_SEAT = refuse('no-such-seat', 'This game has no such seat.', '本局没有这个座位。');
const OWNER_ONLY = refuse('owner-only', 'Only whoever opened the table can do that.', '只有开桌的人才能这样做。');
const NOT_REMOVABLE = refuse('not-removable', 'Nobody there can be sent away.', '这个座位上没有可以请走的人。');
const OTHER_SEATS = refuse('other-seats', 'That game has another number of players.', '那种棋的人数不同。');

/** A person or the computer in a seat. */
export interface Sitter {
  player: Player;
  key: string;
  ready: boolean;
  bot?: Bot;
  /** null for the computer, and for a person whose seat is kept while they are gone. */
  readonly peer: Peer | null;
  phone?: boolean;
}

export interface SeatPlan<T extends Sitter> {
  settings: GameSettings;
  seats: BySeat<T | null>;
}

/** What differs between an open table and a room. */
export interface SeatRules<T extends Sitter> {
  owner: T;
  ownerRemoves: boolean;
  computer(settings: GameSettings, bot: Bot): T;
}

const isHere = ({ bot, peer }: Sitter): boolean => !!bot || peer?.channel.lostSince === null;

export const isComplete = (seats: BySeat<Sitter | null>): boolean =>
  seats.every((sitter) => sitter?.ready && isHere(sitter));

/** The seat wished for if it is free, and otherwise the first that is. */
export const freeSeatIn = (seats: BySeat<Sitter | null>, wish?: Seat | null): Seat | undefined =>
  [wish ?? 0, ...seats.keys()].find((seat) => seats[seat] === null);

export const seatPost = (sitter: Sitter | null): SeatPost =>
  sitter && {
    name: sitter.player.name,
    ready: sitter.ready,
    here: isHere(sitter),
    ...(sitter.bot && { level: sitter.bot.level }),
    ...(sitter.phone && { phone: true }),
  };

/** Tells each person how the seats stand. */
export function tellSeating<T extends Sitter>(
  { settings, seats }: SeatPlan<T>,
  { owner, ownerRemoves }: SeatRules<T>,
): void {
  const common = { settings, seats: seats.map(seatPost), owner: seats.indexOf(owner), ownerRemoves };
  for (const [seat, sitter] of seats.entries())
    if (sitter?.peer?.hasRoom) sitter.peer.send({ verb: 'Seating', seating: { ...common, seat } });
}

/** The seats after a request. Whoever was ready must say so again once the settings have changed. */
export function changeSeats<T extends Sitter>(
  plan: SeatPlan<T>,
  rules: SeatRules<T>,
  asker: T,
  action: SeatAction,
): Result<SeatPlan<T>> {
  const { settings, seats } = plan;
  const isOwner = asker === rules.owner;
  if (action.kind === 'ready') {
    asker.ready = action.ready;
    return ok(plan);
  }
  if (action.kind !== 'sit' && !isOwner) return OWNER_ONLY;
  if (action.kind === 'settings') {
    if (seatsOf(action.settings).length !== seats.length) return OTHER_SEATS;
    for (const sitter of seats) if (sitter && !sitter.bot) sitter.ready = false;
    return ok({ seats, settings: action.settings });
  }
  if (action.seat >= seats.length) return NO_SUCH_SEAT;
  const held = seats[action.seat];
  const isPersons = held !== null && !held.bot;
  const put = (sitter: T | null, into = seats) => ok({ settings, seats: withSeat(into, action.seat, sitter) });
  switch (action.kind) {
    case 'sit':
      if (isPersons && !isOwner && held !== asker) return SEAT_TAKEN;
      return put(asker, withSeat(seats, seats.indexOf(asker), held));
    case 'computer':
      return isPersons ? SEAT_TAKEN : put(rules.computer(settings, { level: action.level }));
    case 'remove':
      return !held || held === asker || (isPersons && !rules.ownerRemoves) ? NOT_REMOVABLE : put(null);
  }
}
