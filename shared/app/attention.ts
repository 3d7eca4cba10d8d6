import type { AppState } from '../bridge';
import { MANNERS } from '../table/header';

/** Whether someone else is waiting for this player. */
export function isMyMove({ session }: AppState): boolean {
  const table = session?.table;
  if (!table || table.seat === null || MANNERS[table.header.mode].oneScreen) return false;
  return (table.awaited[table.seat] && !session.pending) || (table.offer !== null && table.offer.from !== table.seat);
}

/** Whether closing the window would interrupt something, so that the player should be asked first. */
export function worthAsking({ session, organiser }: AppState): boolean {
  const table = session?.table;
  return organiser !== null || (!!table && table.seat !== null && !table.over && table.steps.length > 0);
}
