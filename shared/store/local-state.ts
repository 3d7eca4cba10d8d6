import * as v from 'valibot';
import { hex, Id, Name, parseValue, upTo, whole } from '../base';
import { Bot } from '../games/bot';
import { bySeat, Seat } from '../games/seat';
import { Address } from '../link/address';
import { TournamentPlan } from '../protocol/tournament';
import { applyEvent } from '../table/apply';
import { Action, OfflineEnding } from '../table/event';
import { GameRef, type Header, HOST, type Mode } from '../table/header';
import { isGone, type Table } from '../table/table';

/* What one machine stores about a game for its own use. It is never sent to anyone as an event. */

/** A player's private marks on a game, such as guesses at hidden pieces. */
export const Notes = v.pipe(v.record(upTo(16), upTo(16)), v.maxEntries(64));

/** How a player has arranged their own screen. */
const Display = v.object({
  notes: v.optional(Notes),
  /** The chat is cleared up to this order. */
  cleared: v.optional(whole(0)),
  /** Spectators' chat is hidden. */
  muted: v.optional(v.boolean()),
});
export type Display = v.InferOutput<typeof Display>;

/** `open` at start-up means that the app died with this game on the screen. */
const Status = v.picklist(['open', 'adjourned', 'closed']);

/** The check of a game whose players kept their own secrets: how many others had disclosed theirs, and who had lied. */
const Checked = v.object({ disclosed: whole(0), liars: v.array(Seat) });
export type Checked = v.InferOutput<typeof Checked>;

const PLAYER = {
  seat: Seat,
  status: Status,
  /** The command-line flags that started the game, which also resume it. */
  origin: v.optional(v.string()),
  checked: v.optional(Checked),
  ...Display.entries,
};

const NETWORK_PLAYER = {
  ...PLAYER,
  /** We resumed the game, and the other player has not connected since. Until they do, we cannot claim a win. */
  unmet: v.optional(v.literal(true)),
};

const FAR_END = {
  /** Where the player or the hall was last heard. */
  address: Address,
  /** Their public key. A game that was stored without it gets it when they next meet. */
  key: v.optional(hex(32)),
};

/** What a host keeps of each guest. `watchable` is whether that guest lets others watch. */
const Guest = v.object({ ...FAR_END, secret: hex(16), watchable: v.optional(v.boolean()) });
export type Guest = v.InferOutput<typeof Guest>;

/** A request that the referee has yet to answer. Only an event whose order exceeds `afterOrder` can answer it. */
const SavedRequest = v.object({ action: Action, revision: whole(0), game: GameRef, afterOrder: whole(0) });
export type SavedRequest = v.InferOutput<typeof SavedRequest>;

const REMOTELY_REFEREED = {
  ...NETWORK_PLAYER,
  ...FAR_END,
  ended: v.optional(OfflineEnding),
  waiting: v.optional(v.array(SavedRequest)),
};

/** The round that a game belongs to. It is used to restore a round that the tournament's journal has lost. */
const RoundOfGame = v.object({
  tournament: v.object({ number: whole(1), date: whole(0), plan: TournamentPlan }),
  number: whole(1),
  byes: v.array(Name),
  wooden: v.array(v.object({ room: whole(1), names: bySeat(Name) })),
});
export type RoundOfGame = v.InferOutput<typeof RoundOfGame>;

export const LocalState = v.variant('role', [
  /** Every seat but the host's has a guest or a bot. */
  v.object({
    role: v.literal('host'),
    ...NETWORK_PLAYER,
    guests: bySeat(v.nullable(Guest)),
    bots: v.optional(bySeat(v.nullable(Bot))),
  }),
  v.object({ role: v.literal('guest'), ...REMOTELY_REFEREED, secret: hex(16) }),
  v.object({ role: v.literal('hall-player'), ...REMOTELY_REFEREED, hall: Id }),
  v.object({
    role: v.literal('hall'),
    seat: v.null(),
    status: Status,
    /** The hall's id, in case its accounts are lost. Format 1 may lack it. */
    hall: v.optional(Id),
    /** `keys` has, by seat, the key of the user who may take it; see `SeatKeys`. */
    room: v.object({ number: whole(1), keys: bySeat(v.string()) }),
    /** The seats that the computer plays. */
    bots: v.optional(bySeat(v.nullable(Bot))),
    /** The keys of devices that have been replaced, with their seats. They may still ask for the result. */
    formerKeys: v.optional(v.record(v.string(), Seat)),
    round: v.optional(RoundOfGame),
    /** The organiser removed one of its players, so it does not count for the ladder. */
    unrated: v.optional(v.literal(true)),
  }),
  v.object({ role: v.literal('computer'), ...PLAYER, bot: Bot }),
  v.object({ role: v.literal('classic'), ...PLAYER, address: Address }),
  v.object({ role: v.literal('screen'), ...PLAYER }),
]);
export type LocalState = v.InferOutput<typeof LocalState>;
type Role = LocalState['role'];
export type LocalStateOf<R extends Role> = Extract<LocalState, { role: R }>;

/** By mode: the role of the machine that referees, and of a player elsewhere. */
const ROLES: Record<Mode, { referee: Role; remote?: Role }> = {
  direct: { referee: 'host', remote: 'guest' },
  hall: { referee: 'hall', remote: 'hall-player' },
  tournament: { referee: 'hall', remote: 'hall-player' },
  classic: { referee: 'classic' },
  computer: { referee: 'computer' },
  screen: { referee: 'screen' },
};

/** A journal does not store the role, which follows from its header and its seat. */
export function parseLocalState(header: Header, stored: { seat: Seat | null }): LocalState | null {
  const { referee, remote } = ROLES[header.mode];
  const role = stored.seat === header.host ? referee : remote;
  // Before format 3, a host kept its one guest's details beside its own.
  const local = parseValue(LocalState, { guests: [null, stored], ...stored, role });
  return local && fitsTable(local, header.players.length) ? local : null;
}

function fitsTable(local: LocalState, count: number): boolean {
  if (local.role === 'hall') return local.room.keys.length === count;
  const isFilled = (guest: Guest | null, seat: Seat): boolean => seat === HOST || !!guest || !!botAt(local, seat);
  const guestsFit = local.role !== 'host' || (local.guests.length === count && local.guests.every(isFilled));
  return local.seat < count && guestsFit;
}

/** The computer that plays that seat, if it is not a person's. */
export function botAt(local: LocalState, seat: Seat): Bot | null {
  if (local.role === 'computer') return seat === local.seat ? null : local.bot;
  return ('bots' in local && local.bots?.[seat]) || null;
}

export const makeLocalState = ({ role: _, ...stored }: LocalState): object => stored;

export type FarKind = 'player' | 'hall';

export const farKindOf = ({ role }: LocalState): FarKind => (role === 'hall-player' ? 'hall' : 'player');

/** The id of the hall or the host that referees a game for us. */
export const farIdOf = ({ players }: Header, local: LocalState): string =>
  local.role === 'hall-player' ? local.hall : players[HOST].id;

/** The keys that a journal holds of those at the far end of its links, by id. */
export function farKeysOf(header: Header, local: LocalState): [id: string, key: string][] {
  if (local.role === 'host')
    return local.guests.flatMap((guest, seat) => (guest?.key ? [[header.players[seat].id, guest.key]] : []));
  return 'key' in local && local.key ? [[farIdOf(header, local), local.key]] : [];
}

export const offlineEndingOf = (local: LocalState): OfflineEnding | undefined =>
  'ended' in local ? local.ended : undefined;

/** The table with this player's offline ending applied, which the referee may not have received yet. */
export function withOfflineEnding(table: Table, local: LocalState): Table {
  const kind = offlineEndingOf(local);
  const { seat } = local;
  if (!kind || seat === null || isGone(table, seat)) return table;
  const ended = applyEvent(table, { kind, seat, at: table.at });
  return ended.ok ? ended.value : table;
}

/*
 * Every change of a journal's `status`, `ended` and `unmet`.
 *
 *   open ── adjourn ──▶ adjourned        open, adjourned ── leave, close ──▶ closed
 *   open, adjourned ── resume ──▶ open   any ── reopen ──▶ open
 *
 * - `ended` exists only where another machine referees. It is kept until that referee has answered it. A later
 *   ending does not replace it, so leaving after a claim does not withdraw the claim.
 * - `unmet` exists only in network games. It is set by every `resume`, and cleared by `meet`.
 */
export type Transition =
  /** The player takes the game up again, after adjourning or after a crash. */
  | 'resume'
  /** Both players are at the table. */
  | 'meet'
  /** The referee has seated us at this game, whatever its status here was. */
  | 'reopen'
  | 'adjourn'
  /** The player gives the game up. */
  | 'leave'
  /** Nothing more will happen in this game. */
  | 'close'
  /** The player claims the game with its referee out of reach. */
  | 'claim'
  /** The referee has answered a claim. */
  | 'hear-verdict'
  /** The host has seated us again at a game that we left while disconnected. */
  | 'rejoin';

const isRemotelyRefereed = (local: LocalState): local is LocalStateOf<'guest' | 'hall-player'> =>
  local.role === 'guest' || local.role === 'hall-player';

const isNetworkPlayer = (local: LocalState): local is LocalStateOf<'host' | 'guest' | 'hall-player'> =>
  local.role === 'host' || isRemotelyRefereed(local);

export function transition(local: LocalState, change: Transition): LocalState {
  switch (change) {
    case 'resume':
      return isNetworkPlayer(local) ? { ...local, status: 'open', unmet: true } : { ...local, status: 'open' };
    case 'meet':
      return isNetworkPlayer(local) && local.unmet ? { ...local, unmet: undefined } : local;
    case 'reopen':
      return { ...local, status: 'open' };
    case 'adjourn':
      return { ...local, status: 'adjourned' };
    case 'leave':
      if (!isRemotelyRefereed(local)) return transition(local, 'close');
      return { ...local, status: 'closed', ended: local.ended ?? 'leave' };
    case 'close':
      return { ...local, status: 'closed' };
    case 'claim':
      return isRemotelyRefereed(local) ? { ...local, ended: local.ended ?? 'claim' } : local;
    case 'hear-verdict':
      return isRemotelyRefereed(local) && local.ended === 'claim' ? { ...local, ended: undefined } : local;
    case 'rejoin':
      return isRemotelyRefereed(local) ? { ...local, status: 'open', ended: undefined } : local;
  }
}
