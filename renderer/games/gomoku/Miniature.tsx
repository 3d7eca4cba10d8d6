import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { parseSketch } from '../../../shared/games/gomoku/text-view';
import { useCanvas } from '../../ui/canvas';
import { paint } from './paint';

/** From this width on, in CSS pixels, there is room for coordinates. */
const FULL_BOARD_PX = 380;

export function Miniature({ settings: { size }, sketch }: { settings: GomokuSettings; sketch: string }) {
  const canvas = useCanvas(
    (context, side) =>
      paint(context, side, { ...parseSketch(size, sketch), miniature: side < FULL_BOARD_PX * devicePixelRatio }),
    [size, sketch],
  );
  return <canvas ref={canvas} class="miniature" />;
}
