import type { BySeat } from '../../games/seat';
import { placeIn, type Tournament } from './tournament';

export const URGENT = 3;

/**
 * By player: how much they are due to open, or below 0 to play second. 1 only alternates, 2 evens the count, and from
 * `URGENT` on the other side would be their third in a row, or their third too many.
 */
export function duesOf({ entrants, rounds }: Tournament): number[] {
  return entrants.map((_, player) => {
    const seats = rounds.flatMap((round) => placeIn(round, player)?.seat ?? []);
    const steps = seats.map((seat): number => (seat === 0 ? -1 : 1));
    const balance = steps.reduce((total, step) => total + step, 0);
    const [last = 0, before] = [...steps].reverse();
    if (Math.abs(balance) > 1) return Math.sign(balance) * (URGENT + Math.abs(balance));
    return last === before ? last * URGENT : 2 * balance || last;
  });
}

/** How strongly the player who must give way is due the same side as the other. 0 if both can have theirs. */
export const clashOf = (one: number, other: number): number =>
  one * other > 0 ? Math.min(Math.abs(one), Math.abs(other)) : 0;

/** Whoever is the more due to opens. Between equals, the order stands. */
export const seatedByDue = (dues: number[], [one, other]: BySeat<number>): BySeat<number> =>
  dues[other] > dues[one] ? [other, one] : [one, other];
