import { useState } from 'preact/hooks';
import { type Color, colorAt, makePoint, type Point, shift } from '../../../shared/games/gomoku/board';
import { gomoku } from '../../../shared/games/gomoku/gomoku';
import { say, t } from '../../base/language';
import { ARROWS, leavesElement, pointerOn, useCanvas } from '../../ui/canvas';
import { pointNear } from './grid';
import { gridOf, paint, type Scene } from './paint';

interface Props {
  scene: Scene;
  /** The colour that a click would put down; null while none would. */
  inHand: Color | null;
  onPick(move: string): void;
}

/** Shows a scene, and reports the empty point that is picked by pointer or keyboard. It knows no rules. */
export function Board({ scene, inHand, onPick }: Props) {
  const { board } = scene;
  const { size } = board;
  const [aim, setAim] = useState<{ point: Point; byKeys: boolean } | null>(null);
  const isEmpty = (point: Point): boolean => colorAt(board, point) === null;
  const hovered = inHand && aim && isEmpty(aim.point) && !scene.forbidden?.includes(aim.point) ? aim.point : null;
  const cursor = aim?.byKeys ? aim.point : null;

  const canvas = useCanvas(
    (context, side) => {
      const hand =
        inHand && hovered !== null ? [{ point: hovered, color: inHand, opacity: inHand === 'black' ? 0.35 : 0.6 }] : [];
      paint(context, side, { ...scene, cursor, ghosts: [...(scene.ghosts ?? []), ...hand] });
    },
    [scene, hovered, cursor, hovered !== null && inHand],
  );

  function pointUnder(event: MouseEvent): Point | null {
    const element = canvas.current;
    return element && pointNear(gridOf(scene, element.width), ...pointerOn(element, event));
  }

  function pick(point: Point | null): void {
    if (point !== null && inHand && isEmpty(point)) onPick(makePoint(size, point));
  }

  const showCursor = (): void => setAim({ point: scene.last ?? Math.floor(size / 2) * (size + 1), byKeys: true });

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    if (cursor === null) showCursor();
    else if (arrow) setAim({ point: shift(size, cursor, arrow, 1) ?? cursor, byKeys: true });
    else pick(cursor);
  }

  function describe(point: Point): string {
    const color = colorAt(board, point);
    const empty = scene.forbidden?.includes(point) ? t('forbidden', '禁手') : t('empty', '空');
    return `${makePoint(size, point).toUpperCase()}, ${color ? say(gomoku.sides[color]) : empty}`;
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass the arrow keys on */}
      <canvas
        ref={canvas}
        class={`board ${hovered === null ? '' : 'aiming'}`}
        role="application"
        tabIndex={0}
        aria-label={t('Board. The arrow keys choose a point, and Enter plays it.', '棋盘。用方向键选点，按回车落子。')}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key === 'Tab' && showCursor()}
        onBlur={(event) => leavesElement(event) && cursor !== null && setAim(null)}
        onPointerLeave={() => cursor === null && setAim(null)}
        onPointerMove={(event) => {
          const point = pointUnder(event);
          if (point !== (aim?.point ?? null)) setAim(point === null ? null : { point, byKeys: false });
        }}
        // A click leaves the focus where it is, so that a half-typed chat line can go on.
        onMouseDown={(event) => event.preventDefault()}
        onClick={(event) => pick(pointUnder(event))}
      />
      <p class="unseen" aria-live="polite">
        {cursor !== null && describe(cursor)}
      </p>
    </>
  );
}
