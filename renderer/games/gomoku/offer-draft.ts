import { useState } from 'preact/hooks';
import { text } from '../../../shared/base/text';
import { type GomokuState, openingUnderWay } from '../../../shared/games/gomoku/gomoku';
import { branchFor, offerProblem } from '../../../shared/games/gomoku/opening/machine';
import { toast } from '../../ui/Toasts';

/** The fifth moves that the player has marked, and not yet offered. */
export interface OfferDraft {
  points: string[];
  /** How many must be offered. */
  count: number;
  toggle(point: string): void;
  clear(): void;
}

const ALL_MARKED = text(
  'All the offers are marked. Pick one of them again to take it away.',
  '打点已满。再点一次某个打点可将它取消。',
);

/** null unless fifth moves may be offered in this state. The marks belong to one `turn`. */
export function useOfferDraft(state: GomokuState, turn: string): OfferDraft | null {
  const [marked, setMarked] = useState({ turn, points: [] as string[] });
  const opening = openingUnderWay(state);
  const count = opening && branchFor(opening, 'offer')?.count;
  if (!count) return null;
  const points = marked.turn === turn ? marked.points : [];
  const set = (next: string[]): void => setMarked({ turn, points: next });
  function toggle(point: string): void {
    const reason = points.length === count ? ALL_MARKED : offerProblem(state.position, points, point);
    if (points.includes(point)) set(points.filter((other) => other !== point));
    else if (reason) toast(reason);
    else set([...points, point]);
  }
  return { points, count, toggle, clear: () => set([]) };
}
