import type { Station } from '../../../shared/games/junqi/board';
import type { Piece } from '../../../shared/games/junqi/piece';
import { locale, t } from '../../base/language';
import { Button, useEscape, useSize } from '../../ui';
import { pointerOn, useCanvas } from '../../ui/canvas';
import { areaAround, gridFor, gridNameOf, magnified, spanOf, stationsAround } from './grid';
import { AT_REST, type Interaction, paint } from './paint';
import { PieceLabel } from './pictures';
import type { JunqiScene } from './scene';
import { lookOf } from './tiles';

/** The least size of a station in the lens, in CSS pixels. */
const STATION_SIZE = 48;
const ROWS = 3;
const MOST_COLUMNS = 7;
/** The lens's margins and border, both sides together. */
const FRAME = 18;

export interface LensState {
  /** The target that was nearest to the touch. The lens stays centred on it. */
  touched: Station;
  aimed: Station;
}

interface LensProps extends LensState {
  scene: JunqiScene;
  interaction: Interaction;
  /** The piece in hand. */
  piece: Piece;
  onAim(station: Station): void;
  onConfirm(): void;
  onClose(): void;
}

/** Settles a touch among small stations: shows them large, clear of the finger, and asks before the move is made. */
export function Lens({ touched, aimed, scene, interaction, piece, onAim, onConfirm, onClose }: LensProps) {
  const [veil, size] = useSize<HTMLDivElement>();
  const grid = gridFor(gridNameOf(scene), scene.bottom, size.width || 1, size.height || 1);
  const columns = Math.max(1, Math.min(MOST_COLUMNS, Math.floor((size.width - FRAME) / STATION_SIZE)));
  const area = areaAround(grid, touched, [columns, ROWS]);
  const canvas = useCanvas(
    (pen, width, height) => paint(pen, magnified(grid, area, width, height), scene, interaction, AT_REST),
    [scene, touched, aimed, columns, locale()],
  );
  useEscape(true, onClose);

  function aim(event: PointerEvent): void {
    const { pixel, width, height } = pointerOn(event.currentTarget as HTMLCanvasElement, event);
    const [station] = stationsAround(magnified(grid, area, width, height), interaction.targets, pixel, 0);
    if (station) onAim(station);
  }

  const [column, row] = area.first;
  const { x, y, width, height } = spanOf(grid, [column, column + columns - 1], [row, row + ROWS - 1]);
  const across = (length: number): string => `${(100 * length) / grid.width}%`;
  const down = (length: number): string => `${(100 * length) / grid.height}%`;
  const shownArea = {
    left: across(x - width / 2),
    top: down(y - height / 2),
    width: across(width),
    height: down(height),
  };
  const attacks = aimed in scene.pieces;
  return (
    <dialog open class="lens" aria-label={t('Lens', '放大镜')}>
      <div ref={veil} class="lens-veil">
        <div style={shownArea} />
      </div>
      {/* biome-ignore lint/a11y: this only catches a tap outside the lens; Escape and Cancel close it too */}
      <div class="lens-outside" onClick={onClose} />
      <canvas
        ref={canvas}
        class={y > grid.height * 0.42 ? 'above' : 'below'}
        style={{ width: `${columns * STATION_SIZE}px`, height: `${ROWS * STATION_SIZE}px` }}
        onPointerDown={aim}
      />
      <div class="lens-question">
        <p class="row tight" role="status">
          {piece.kind && <PieceLabel kind={piece.kind} look={lookOf(scene.game, piece.side)} />}
          {attacks ? t('Attack this piece?', '进攻这枚棋子？') : t('Move here?', '走到这里？')}
          <span class="note">{aimed.toUpperCase()}</span>
        </p>
        <Button label={t('Cancel', '取消')} onClick={onClose} />
        <Button look="primary" onClick={onConfirm}>
          {attacks ? t('Attack', '确认进攻') : t('Move', '确认走棋')}
        </Button>
      </div>
    </dialog>
  );
}
