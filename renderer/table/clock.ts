import { type GameSettings, gameOf } from '../../shared/games/registry';
import { useCountdown } from '../app/state';

/** Below this, the clock shows tenths of a second. */
const TENTHS_MS = 10_000;
const LOW_MS = 20_000;

/** A player's time now, from `ms` as the state gave it. */
export function useClock(settings: GameSettings, ms: number, running: boolean): { left: number; low: boolean } {
  const counted = useCountdown(running ? ms : null, ms < TENTHS_MS + 5000 ? 100 : 1000);
  const left = running ? counted : ms;
  const fullMs = gameOf(settings).timeControl(settings)?.ms ?? 0;
  return { left, low: left < Math.min(LOW_MS, fullMs / 3) };
}
