import { useRef, useState } from 'preact/hooks';
import { type Board, colorAt, makePoint, type Point } from '../../../shared/games/gomoku/board';
import { useApp } from '../../app/state';
import { t } from '../../base/language';
import { useChange } from '../../ui/change';
import { Button } from '../../ui/controls';
import { useMedia } from '../../ui/media';

/** The point that a touch has chosen, and that has yet to be confirmed. */
export interface Aim {
  point: Point | null;
  set(point: Point | null): void;
}

/** undefined while a touch cannot aim. The point is forgotten when `turn` changes. */
export function useAim(mayPlace: boolean, turn: string): Aim | undefined {
  const { touchAims } = useApp().preferences;
  const [point, set] = useState<Point | null>(null);
  useChange(turn, () => set(null));
  return touchAims && mayPlace ? { point, set } : undefined;
}

interface AimGesture {
  press(event: PointerEvent): void;
  slide(event: PointerEvent): void;
  release(event: PointerEvent): void;
  /** The last press aimed, so the click that follows it must not place a stone. */
  tookLastPress(): boolean;
}

/** A touch aims, sliding adjusts, and a touch that begins and stays on the aimed point confirms it. */
export function useAimGesture(
  aim: Aim | undefined,
  pointUnder: (event: PointerEvent) => Point | null,
  onConfirm: (point: Point) => void,
): AimGesture {
  const touch = useRef<{ id: number; confirms: Point | null } | null>(null);
  function slide(event: PointerEvent): void {
    if (touch.current?.id !== event.pointerId || event.buttons === 0) return;
    const point = pointUnder(event);
    if (point !== touch.current.confirms) touch.current.confirms = null;
    if (point !== null) aim?.set(point);
  }
  return {
    slide,
    press(event) {
      if (!event.isPrimary) return;
      const aims = aim !== undefined && event.pointerType !== 'mouse';
      touch.current = aims ? { id: event.pointerId, confirms: aim.point } : null;
      slide(event);
    },
    release({ pointerId }) {
      const point = touch.current?.id === pointerId ? touch.current.confirms : null;
      if (point !== null) onConfirm(point);
    },
    tookLastPress: () => touch.current !== null,
  };
}

interface PlaceButtonProps {
  board: Board;
  aim: Aim | undefined;
  /** The point is one of the offered fifth moves. */
  keeps?: boolean;
  onPick(move: string): void;
}

/** On a phone it keeps its place between turns, so that nothing moves under the finger. */
export function PlaceButton({ board, aim, keeps, onPick }: PlaceButtonProps) {
  const { touchAims } = useApp().preferences;
  const isMainlyTouched = useMedia('(pointer: coarse)');
  const point = aim?.point ?? null;
  if (point === null) {
    if (!touchAims || !isMainlyTouched) return null;
    return (
      <Button look="place" disabled>
        {aim ? t('Touch the board to aim', '点棋盘选择落点') : t('Place', '落子')}
      </Button>
    );
  }
  const move = makePoint(board.size, point);
  const name = move.toUpperCase();
  const isTaken = colorAt(board, point) !== null;
  const words = keeps ? t(`Keep ${name}`, `选留 ${name}`) : t(`Place at ${name}`, `落子 ${name}`);
  return (
    <Button look={isTaken ? 'place' : 'place primary'} disabled={isTaken} onClick={() => onPick(move)}>
      {isTaken ? t(`${name} is taken`, `${name} 已有棋子`) : words}
    </Button>
  );
}
