import { boardOf } from '../../../shared/games/junqi/board';
import { type Kind, PIECES, SIDES, type Side } from '../../../shared/games/junqi/piece';
import { type AnyJunqiSettings, boardNameOf } from '../../../shared/games/junqi/settings';
import { say } from '../../base/language';
import { type Pen, useCanvas } from '../../ui/canvas';
import type { MiniatureProps } from '../screens';
import { boxOf, gridFor } from './grid';
import { emptyBoard, GLYPHS, isRanked, paintBlank } from './textures';

const Glyph = ({ name }: { name: keyof typeof GLYPHS }) => (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d={GLYPHS[name]} />
  </svg>
);

export const Token = ({ side }: { side: string }) => (
  <span class={`token army ${side}`}>
    <Glyph name="F" />
  </span>
);

/** An inline label for a piece: its rank or symbol, and its name. */
export const PieceLabel = ({ kind, side }: { kind: Kind; side: Side }) => (
  <span class="piece">
    <span class={`army ${side}`}>{isRanked(kind) ? kind : <Glyph name={kind} />}</span>
    {say(PIECES[kind].name)}
  </span>
);

export function Miniature({ settings, sketch, upper }: MiniatureProps<AnyJunqiSettings>) {
  const board = boardNameOf(settings);
  function paintSketch(pen: Pen, width: number, height: number): void {
    const grid = gridFor(board, upper === 'south' ? 'north' : 'south', width, height, true);
    pen.context.drawImage(emptyBoard(grid, true), 0, 0);
    for (const [index, station] of boardOf(board).stations.entries()) {
      const side = SIDES.find((each) => sketch[index] === each[0]);
      if (side) paintBlank(pen, boxOf(grid, station), side);
    }
  }
  return <canvas ref={useCanvas(paintSketch, [board, sketch, upper])} class="miniature" />;
}
