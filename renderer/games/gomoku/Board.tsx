import { useMemo, useRef, useState } from 'preact/hooks';
import { type Color, colorAt, makePoint, type Point } from '../../../shared/games/gomoku/board';
import { isInZone } from '../../../shared/games/gomoku/opening/steps';
import type { Position } from '../../../shared/games/gomoku/position';
import { useApp } from '../../app';
import { t } from '../../base/language';
import { Button, useMedia, useRerender } from '../../ui';
import { ARROWS, leavesElement, pointerOn, preventFling, useCanvas } from '../../ui/canvas';
import { type GomokuScene, gridOf, paint, pointBeside, pointNear } from './paint';
import { sideName } from './scene';

/** The point that a touch has chosen, and that has yet to be confirmed. */
export interface Aim {
  point: Point | null;
  set(point: Point | null): void;
}

/** undefined while a touch cannot aim. The point is forgotten when `turn` changes. */
export function useAim(mayPlace: boolean, turn: string): Aim | undefined {
  const { touchAims } = useApp().preferences;
  // An effect would run a frame after the turn has begun, and forget a touch that came in between.
  const aimed = useMemo((): { point: Point | null } => ({ point: null }), [turn]);
  const rerender = useRerender();
  function set(point: Point | null): void {
    if (point === aimed.point) return;
    aimed.point = point;
    rerender();
  }
  return touchAims && mayPlace ? { point: aimed.point, set } : undefined;
}

/** A touch aims, sliding adjusts, and a touch that begins and stays on the aimed point confirms it. */
function useAimGesture(
  aim: Aim | undefined,
  pointUnder: (event: PointerEvent) => Point | null,
  onConfirm: (point: Point) => void,
) {
  const touch = useRef<{ id: number; confirms: Point | null } | null>(null);
  function slide(event: PointerEvent): void {
    if (touch.current?.id !== event.pointerId || event.buttons === 0) return;
    const point = pointUnder(event);
    if (point !== touch.current.confirms) touch.current.confirms = null;
    if (point !== null) aim?.set(point);
  }
  return {
    slide,
    press(event: PointerEvent): void {
      if (!event.isPrimary) return;
      const aims = aim !== undefined && event.pointerType !== 'mouse';
      touch.current = aims ? { id: event.pointerId, confirms: aim.point } : null;
      slide(event);
    },
    release({ pointerId }: PointerEvent): void {
      const point = touch.current?.id === pointerId ? touch.current.confirms : null;
      if (point !== null) onConfirm(point);
    },
    /** The last press aimed, so the click that follows it must not place a stone. */
    tookLastPress: () => touch.current !== null,
  };
}

interface PlaceButtonProps {
  board: Position;
  aim: Aim | undefined;
  /** The point is one of the offered fifth moves. */
  keeps?: boolean;
  onPick(move: string): void;
}

/** Confirms the aimed point. On a phone it is shown, disabled, between turns too, so that the layout does not shift. */
export function PlaceButton({ board, aim, keeps, onPick }: PlaceButtonProps) {
  const { touchAims } = useApp().preferences;
  const isMainlyTouched = useMedia('(pointer: coarse)');
  const point = aim?.point ?? null;
  if (point === null) {
    if (!touchAims || !isMainlyTouched) return null;
    return (
      <Button look="place" label={aim ? t('Touch the board to aim', '点棋盘选择落点') : t('Place', '落子')} disabled />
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

const HOVER_OPACITY: Record<Color, number> = { black: 0.35, white: 0.6 };

interface GomokuBoardProps {
  scene: GomokuScene;
  /** The colour of the stone that a click places, or null if clicks are ignored. */
  colorToPlay: Color | null;
  /** Any point can be picked, with or without a stone on it or a colour to play. */
  picksAny?: boolean;
  /** Only the offered fifth moves show a stone on hover. */
  onlyOffers?: boolean;
  /** If given, a touch only chooses a point, which must then be confirmed. */
  aim?: Aim;
  onPick(move: string): void;
}

/** Shows a scene, and reports the empty point that is picked by pointer or keyboard. It knows no rules. */
export function Board({ scene, colorToPlay, picksAny, onlyOffers, aim, onPick }: GomokuBoardProps) {
  const { board } = scene;
  const { size } = board;
  const [target, setTarget] = useState<{ point: Point; byKeys: boolean } | null>(null);
  const isEmpty = (point: Point): boolean => colorAt(board, point) === null;
  const offerNumber = (point: Point): number => (scene.offers ?? []).indexOf(point) + 1;
  const isBarred = (point: Point): boolean => scene.forbidden?.includes(point) || !isInZone(size, scene.zone, point);
  const isPlayable = (point: Point): boolean =>
    onlyOffers ? offerNumber(point) > 0 : isEmpty(point) && !isBarred(point);
  const aimed = aim?.point ?? null;
  const pointed = target?.point ?? aimed;
  const hovered = colorToPlay && pointed !== null && isPlayable(pointed) ? pointed : null;
  const cursor = target?.byKeys ? target.point : null;

  const canvas = useCanvas(
    (pen, side) => {
      const ghosts = [...(scene.ghosts ?? [])];
      if (colorToPlay && hovered !== null)
        ghosts.push({ point: hovered, color: colorToPlay, opacity: HOVER_OPACITY[colorToPlay] });
      paint(pen, side, { ...scene, cursor, ghosts, aim: aimed });
    },
    [scene, hovered, cursor, aimed, hovered !== null && colorToPlay],
  );

  function pointUnder(event: MouseEvent): Point | null {
    if (!canvas.current) return null;
    const { pixel, width } = pointerOn(canvas.current, event);
    return pointNear(gridOf(scene, width), ...pixel);
  }

  function pick(point: Point | null): void {
    if (point !== null && (picksAny || (colorToPlay && isEmpty(point)))) onPick(makePoint(size, point));
  }

  const gesture = useAimGesture(aim, pointUnder, pick);

  const centre = Math.floor(size / 2) * (size + 1);
  const showCursor = (): void => setTarget({ point: scene.last ?? centre, byKeys: true });

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (cursor === null) showCursor();
    else if (arrow) setTarget({ point: pointBeside(size, cursor, arrow, scene.orientation), byKeys: true });
    else pick(cursor);
  }

  function hover(event: PointerEvent): void {
    // Ignore the move event that is fired without any movement when another window uncovers the board.
    if (cursor !== null && event.movementX === 0 && event.movementY === 0) return;
    const point = pointUnder(event);
    if (point !== (target?.point ?? null)) setTarget(point === null ? null : { point, byKeys: false });
  }

  function describe(point: Point): string {
    const color = colorAt(board, point);
    const number = offerNumber(point);
    const barred = isBarred(point) ? t('forbidden', '不可落子') : t('empty', '空');
    const empty = number > 0 ? t(`offer ${number}`, `打点 ${number}`) : barred;
    return `${makePoint(size, point).toUpperCase()}, ${color ? sideName(color) : empty}`;
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass the arrow keys on */}
      <canvas
        ref={canvas}
        class={`board ${hovered === null ? '' : 'clickable'}`}
        role="application"
        tabIndex={0}
        aria-label={t('Board. The arrow keys choose a point, and Enter plays it.', '棋盘。用方向键选点，按回车落子。')}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key === 'Tab' && showCursor()}
        onBlur={(event) => leavesElement(event) && cursor !== null && setTarget(null)}
        onPointerLeave={() => cursor === null && setTarget(null)}
        onPointerDown={gesture.press}
        onPointerUp={gesture.release}
        onPointerMove={(event) => (event.pointerType === 'mouse' ? hover(event) : gesture.slide(event))}
        onTouchMove={aim && preventFling}
        // A click leaves the focus where it is, so that a half-typed chat line can go on.
        onMouseDown={(event) => event.preventDefault()}
        onClick={(event) => gesture.tookLastPress() || pick(pointUnder(event))}
      />
      <p class="visually-hidden" aria-live="polite">
        {cursor !== null && describe(cursor)}
      </p>
    </>
  );
}
