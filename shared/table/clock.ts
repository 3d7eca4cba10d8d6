import type { TimeControl } from '../games/game';
import { type BySeat, type Seat, withSeat } from '../games/seat';

/** Milliseconds left, or null in a game without a clock. */
export type Clocks = BySeat<number> | null;

export const startClocks = (control: TimeControl | null): Clocks => control && [control.ms, control.ms];

export const runClock = (clocks: Clocks, seat: Seat | null, ms: number): Clocks =>
  clocks && seat !== null ? withSeat(clocks, seat, Math.max(0, clocks[seat] - ms)) : clocks;

/** The clocks once `seat` has handed the turn over. */
export function pressClock(clocks: Clocks, seat: Seat, control: TimeControl | null): Clocks {
  if (!clocks || !control) return null;
  return withSeat(clocks, seat, control.perTurn ? control.ms : clocks[seat] + control.incrementMs);
}
