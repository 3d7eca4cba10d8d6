import { useMemo } from 'preact/hooks';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { facing, type Kind, PIECES, SIDES, type Side } from '../../../shared/games/junqi/piece';
import { type AnyJunqiSettings, boardNameOf } from '../../../shared/games/junqi/settings';
import { say } from '../../base/language';
import { type Pen, useCanvas } from '../../ui/canvas';
import type { GamePictures, MiniatureProps } from '../screens';
import { boxOf, gridFor, gridNameOf } from './grid';
import { emptyBoard, paintGround } from './textures';
import { type ArmyLook, GLYPHS, type GlyphName, isRanked, lookOf, paintBack, paintTile } from './tiles';

const Glyph = ({ name }: { name: GlyphName }) => (
  <svg viewBox="0 0 24 24" aria-hidden="true">
    <path d={GLYPHS[name]} />
  </svg>
);

export const ArmyToken = ({ look }: { look: ArmyLook }) => (
  <span class={`token army ${look.name}`}>
    <Glyph name={look.shape} />
  </span>
);

/** An inline label for a piece: its rank or symbol, and its name. */
export const PieceLabel = ({ kind, look }: { kind: Kind; look: ArmyLook }) => (
  <span class="piece">
    <span class={`army ${look.name}`}>{isRanked(kind) ? kind : <Glyph name={kind} />}</span>
    {say(PIECES[kind].name)}
  </span>
);

const sideNamed = (name: string): Side => SIDES.find((side) => side === name) ?? 'south';

function Miniature({ settings, sketch, upper }: MiniatureProps<AnyJunqiSettings>) {
  const { game } = settings;
  const board = boardNameOf(settings);
  function paintSketch(pen: Pen, width: number, height: number): void {
    const grid = gridFor(gridNameOf({ game, board }), facing(sideNamed(upper)), width, height, true);
    paintGround(pen, grid);
    pen.context.drawImage(emptyBoard(grid, true), 0, 0);
    for (const [index, station] of boardOf(board).stations.entries()) {
      const side = SIDES.find((each) => sketch[index] === each[0]);
      if (side) paintTile(pen, boxOf(grid, station), lookOf(game, side), null);
      else if (sketch[index] === '?') paintBack(pen, boxOf(grid, station));
    }
  }
  return <canvas ref={useCanvas(paintSketch, [game, board, sketch, upper])} class="miniature" />;
}

/** In the flip game's cover, the pieces that are face up, by the number of their station. */
const FLIPPED: Record<number, string> = { 7: 's', 14: 'n', 20: 'n', 26: 's', 33: 's', 39: 'n', 52: 'n' };

/** A sketch of the armies as they start. */
function coverOf(settings: AnyJunqiSettings): string {
  const { stations, camps, territory } = boardOf(boardNameOf(settings));
  const pieceAt = (station: Station, index: number): string | undefined =>
    settings.game === 'flip' ? (FLIPPED[index] ?? '?') : SIDES.find((side) => territory[side].includes(station))?.[0];
  return stations.map((station, index) => (!camps.has(station) && pieceAt(station, index)) || '.').join('');
}

export const junqiPictures = (usual: AnyJunqiSettings): GamePictures<AnyJunqiSettings> => ({
  Miniature,
  Cover: () => <Miniature settings={usual} sketch={useMemo(() => coverOf(usual), [])} upper="north" />,
  Token: ({ side }) => <ArmyToken look={lookOf(usual.game, sideNamed(side))} />,
});
