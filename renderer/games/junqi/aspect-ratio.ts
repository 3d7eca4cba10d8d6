import { useEffect, useState } from 'preact/hooks';
import type { BoardName } from '../../../shared/games/junqi/board';

const WIDE_WINDOW = '(min-aspect-ratio: 29/20)';

/** The board's width over its height. The cross widens where the window lets it keep its full height. */
export function useAspectRatio(board: BoardName): number {
  const [wide, setWide] = useState(() => matchMedia(WIDE_WINDOW).matches);
  useEffect(() => {
    const query = matchMedia(WIDE_WINDOW);
    query.onchange = () => setWide(query.matches);
    return () => {
      query.onchange = null;
    };
  }, []);
  if (board === 'cross' && wide) return 1.09;
  return wide ? 0.92 : 0.87;
}
