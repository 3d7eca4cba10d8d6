import { useCompact, useMedia } from '../ui/media';

/** How a screen with a board is arranged: on a desk, or for a phone held upright or on its side. */
export type Shape = 'wide' | 'upright' | 'sideways';

/** A tablet or a tall window counts, and so does an upright phone that its keyboard has made wider than high. */
const UPRIGHT = '(max-aspect-ratio: 4/5), (max-width: 539.9px), (max-width: 639.9px) and (min-height: 480px)';

export function useShape(): Shape {
  const isUpright = useMedia(UPRIGHT);
  const isCompact = useCompact();
  if (isUpright) return 'upright';
  return isCompact ? 'sideways' : 'wide';
}
