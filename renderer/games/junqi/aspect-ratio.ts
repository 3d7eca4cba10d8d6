import type { BoardName } from '../../../shared/games/junqi/board';
import { useShape } from '../../layout/shape';
import { useMedia } from '../../ui/media';

/**
 * The board's width over its height. The cross widens where the window lets it keep its full height. Upright, the
 * width is given, and the board is as high as leaves room for the buttons.
 */
export function useAspectRatio(board: BoardName): number {
  const isWide = useMedia('(min-aspect-ratio: 29/20)');
  const isShort = useMedia('not all and (max-aspect-ratio: 11/20)');
  const isTall = useMedia('(max-aspect-ratio: 1/2)');
  const isUpright = useShape() === 'upright';
  if (isUpright && isShort) return 0.95;
  if (board === 'cross' && isTall) return 0.78;
  if (board === 'cross' && isWide) return 1.09;
  return isWide ? 0.92 : 0.87;
}
