import type { TimeControl } from '../games/game';
import { type BySeat, bySeat, type Seat, withSeat } from '../games/seat';

/** Milliseconds left, or null in a game without a clock. */
export type Clocks = BySeat<number> | null;

export const startClocks = (control: TimeControl | null, first: Seat): Clocks =>
  control && bySeat((seat) => control.ms * (seat === first ? (control.openerFactor ?? 1) : 1));

export const runClock = (clocks: Clocks, seat: Seat | null, ms: number): Clocks =>
  clocks && seat !== null ? withSeat(clocks, seat, Math.max(0, clocks[seat] - ms)) : clocks;

/** The clocks once `seat` has handed the turn over. */
export function pressClock(clocks: Clocks, seat: Seat, control: TimeControl | null): Clocks {
  if (!clocks || !control) return null;
  return withSeat(clocks, seat, control.perTurn ? control.ms : clocks[seat] + control.incrementMs);
}
