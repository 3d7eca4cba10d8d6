import { useLayoutEffect, useRef } from 'preact/hooks';
import { useRerender } from '../../ui';
import type { AnimationProgress } from './paint';
import type { JunqiScene } from './scene';

const FIGHT_MS = 380;
const LIFT_MS = 70;
const FLIP_MS = 440;

const clamped = (part: number): number => Math.min(1, Math.max(0, part));
const eased = (part: number): number => part * part * (3 - 2 * part);

/** How long a move's travel and its outcome take. The latter is null while the outcome is still being settled. */
function timingOf(last: JunqiScene['last']): [travelMs: number, outcomeMs: number | null] {
  if (last?.kind === 'flip') return [LIFT_MS, last.piece ? FLIP_MS : null];
  const travelMs = Math.min(620, 110 + 45 * (last?.route.length ?? 0));
  if (!last?.defender) return [travelMs, 0];
  return [travelMs, last.verdict ? FIGHT_MS : null];
}

/**
 * Animates each new move, re-rendering the component on every frame until the end. A move that is shown in flight goes
 * on as one move when its outcome arrives. If the piece was `dropped` on its station by dragging, it does not travel.
 */
export function useMoveAnimation({ ply, last }: JunqiScene, dropped: boolean): AnimationProgress {
  const rerender = useRerender();
  const shown = useRef({ ply, since: -Infinity, settledAt: -Infinity });
  const [travelMs, outcomeMs] = timingOf(last);
  const now = performance.now();
  if (shown.current.ply !== ply) {
    const reducesMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const animated = ply === shown.current.ply + 1 && !reducesMotion;
    const skippedMs = dropped ? travelMs : 0;
    shown.current = { ply, since: animated ? now - skippedMs : -Infinity, settledAt: animated ? Infinity : -Infinity };
  }
  if (outcomeMs !== null) shown.current.settledAt = Math.min(shown.current.settledAt, now);
  const { since, settledAt } = shown.current;
  const travel = eased(clamped((now - since) / travelMs));
  const played = outcomeMs ? clamped((now - Math.max(since + travelMs, settledAt)) / outcomeMs) : 1;
  useLayoutEffect(() => {
    if (travel === 1 && played === 1) return;
    const frame = requestAnimationFrame(rerender);
    return () => cancelAnimationFrame(frame);
  });
  return { travel, outcome: outcomeMs === null ? 0 : played };
}
