import { OpenTable, type OwnersChoices, type TableSitter } from '../../app/open-table';
import type { Sessions } from '../../app/sessions';
import type { Result } from '../../base';
import type { GameSettings } from '../../games/registry';
import type { BySeat, Seat } from '../../games/seat';
import type { SeatPlan } from '../../server/seating';
import type { Wish } from '../../table/header';
import { guestSeatsOf } from './link-controller';

/* Beginning a direct game on this machine, for two from an invitation, and for more from an open table. */

type DirectPlayer = Pick<TableSitter, 'player' | 'key' | 'bot' | 'guest'> & { wish: Wish };

/** Our own player is the first. */
export function hostDirect(sessions: Sessions, settings: GameSettings, seated: BySeat<DirectPlayer>): Result<null> {
  const { world } = sessions.options;
  const plan = {
    mode: 'direct',
    settings,
    players: seated.map(({ player }) => player),
    wishes: seated.map(({ wish }) => wish),
    keys: seated.map(({ key }) => key),
  } as const;
  const guests = seated.map(({ guest, key }) =>
    guest ? { secret: world.token(16), address: guest.link.address, key, watchable: guest.watchable } : null,
  );
  const bots = seated.some(({ bot }) => bot) ? seated.map(({ bot }) => bot ?? null) : undefined;
  const begun = sessions.hostMatch(plan, { role: 'host', guests, bots });
  if (!begun.ok) return begun;
  for (const controller of guestSeatsOf(sessions)) {
    const { guest } = seated[controller.seat];
    if (guest) controller.seatGuest(guest.link, guest.watchable);
  }
  return begun;
}

/** The host has seat 0 of its match, so the seats are numbered on from ours, and the one that was first opens. */
function begin(sessions: Sessions, { settings, seats }: SeatPlan<TableSitter>, own: Seat): void {
  const sitters = seats.flatMap((sitter, seat): DirectPlayer[] =>
    sitter ? [{ ...sitter, wish: seat === 0 ? 'first' : 'second' }] : [],
  );
  const setUp = sessions.current?.client.prepared;
  sessions.leave('leave');
  hostDirect(sessions, settings, [...sitters.slice(own), ...sitters.slice(0, own)]);
  if (setUp) sessions.current?.act(setUp);
}

export const openTable = (sessions: Sessions, choices: OwnersChoices): Result<null> =>
  sessions.begin(() => new OpenTable(sessions.options, choices, (plan, own) => begin(sessions, plan, own)));

/** The table whose seats we are filling, if there is one. */
export const openTableOf = ({ current }: Sessions): OpenTable | null =>
  current?.kind === 'open-table' ? current : null;
