import { MODE_RULES } from '../table/header';
import type { TableView } from '../table/view';
import type { AppState } from './bridge';

/** The standing offer, unless it is this viewer's own. */
export const theirOffer = ({ offer, seat }: TableView): TableView['offer'] => (offer?.from === seat ? null : offer);

/** Whether someone else is waiting for this player. */
export function isMyMove({ session }: AppState): boolean {
  const table = session?.table;
  if (!table || table.seat === null || MODE_RULES[table.header.mode].oneScreen) return false;
  return (table.awaited[table.seat] && !session.pending) || theirOffer(table) !== null;
}

/** Whether leaving the table would lose or end a game of the player's. */
export function hasGameAtStake({ session }: AppState): boolean {
  const table = session?.table;
  if (!table || table.seat === null || table.over || session.isReplaced) return false;
  return table.leavingLoses || table.steps.length > 0;
}

/** Whether closing the window would interrupt something, so that the player should be asked first. */
export const worthAsking = (state: AppState): boolean => state.organiser !== null || hasGameAtStake(state);
