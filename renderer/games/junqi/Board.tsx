import { useRef, useState } from 'preact/hooks';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { type Kind, kindOf } from '../../../shared/games/junqi/piece';
import { useApp } from '../../app/state';
import { locale, t } from '../../base/language';
import { ARROWS, leavesElement, pointerOn, preventFling, useCanvas } from '../../ui/canvas';
import { useMoveAnimation } from './animation';
import { GuessPicker } from './GuessPicker';
import { boxOf, gridFor, type JunqiGrid, type Pixel, stationBeyond, stationNear } from './grid';
import { paint } from './paint';
import type { JunqiScene } from './scene';
import { stationWords } from './words';

/** How far, in tenths of a row, a pressed pointer must go for a click to become a drag. */
const DRAG_UNITS = 1.5;

export interface JunqiBoardProps {
  scene: JunqiScene;
  /** Where the piece on this station may go; null if it is not the player's to pick up. */
  targetsOf?(from: Station): Station[] | null;
  /** Called for every attempted move, legal or not. */
  onMove?(from: Station, to: Station): void;
  /** Given while guesses may be pinned on unknown pieces. */
  onGuess?(id: string, guess: Kind | null): void;
}

/** Shows a scene, and reports what is moved on it by click, drag or keyboard. It knows no rules. */
export function Board({ scene, targetsOf, onMove, onGuess }: JunqiBoardProps) {
  const { board, bottom, pieces, ply, arranging } = scene;
  const [picked, setPicked] = useState<{ station: Station; ply: number; pressedAgain?: boolean } | null>(null);
  const [dragged, setDragged] = useState<Pixel | null>(null);
  const [cursor, setCursor] = useState<Station | null>(null);
  const [guessing, setGuessing] = useState<string | null>(null);
  const { touchAims } = useApp().preferences;
  const press = useRef<Pixel | null>(null);
  const droppedPly = useRef(-1);

  const targets = picked?.ply === ply ? targetsOf?.(picked.station) : null;
  const held = picked && targets ? picked.station : null;
  const progress = useMoveAnimation(scene, droppedPly.current === ply);
  const canvas = useCanvas(
    (context, width, height) =>
      paint(
        context,
        gridFor(board, bottom, width, height),
        scene,
        { held, targets: targets ?? [], dragged, cursor },
        progress,
      ),
    [scene, held, dragged, cursor, progress.travel, progress.fight, locale()],
  );

  const isUnknown = (station: Station): boolean => onGuess !== undefined && pieces[station]?.kind === null;
  const guessed = Object.keys(pieces).find((station) => pieces[station].id === guessing && isUnknown(station));

  function put(from: Station, to: Station | null): void {
    setPicked(null);
    if (to && to !== from) onMove?.(from, to);
  }

  function choose(station: Station | null): void {
    const swaps = held && arranging;
    const picksUp = station !== null && station !== held && targetsOf?.(station) && !swaps;
    const opensGuessPicker = station && !held && !guessed && isUnknown(station);
    setGuessing(opensGuessPicker ? pieces[station].id : null);
    if (picksUp) setPicked({ station, ply });
    else if (held) put(held, station);
  }

  function pointed(event: MouseEvent): { pixel: Pixel; station: Station | null; grid: JunqiGrid } {
    const element = event.currentTarget as HTMLCanvasElement;
    const grid = gridFor(board, bottom, element.width, element.height);
    const pixel = pointerOn(element, event);
    return { pixel, station: stationNear(grid, pixel), grid };
  }

  /** A finger may miss a station that is narrower than it is high, so the first touch only puts the cursor there. */
  function onlyAims({ pointerType }: PointerEvent, grid: JunqiGrid, station: Station): boolean {
    const { width, height } = boxOf(grid, station);
    const isNewTarget = station !== cursor && Boolean(targets?.includes(station));
    return touchAims && pointerType === 'touch' && width < height && isNewTarget;
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { pixel, station, grid } = pointed(event);
    const aims = station !== null && onlyAims(event, grid, station);
    setCursor(aims ? station : null);
    if (aims) return;
    canvas.current?.setPointerCapture(event.pointerId);
    press.current = station && targetsOf?.(station) ? pixel : null;
    // A second click on the held piece puts it back. That waits for the release, as the press may start a drag.
    if (!held || station !== held) choose(station);
    else setPicked(picked && { ...picked, pressedAgain: true });
  }

  function onPointerMove(event: PointerEvent): void {
    const { pixel, station, grid } = pointed(event);
    const [x, y] = press.current ?? pixel;
    const passedThreshold = Math.hypot(pixel[0] - x, pixel[1] - y) > DRAG_UNITS * grid.unit;
    if (held && (dragged || passedThreshold)) setDragged(pixel);
    const clickable = station && (targets?.includes(station) || targetsOf?.(station) || isUnknown(station));
    canvas.current?.classList.toggle('clickable', Boolean(clickable));
  }

  function release(station: Station | null): void {
    const droppedOnTarget = held && dragged && station && targets?.includes(station);
    if (droppedOnTarget && !arranging) droppedPly.current = ply + 1;
    const putsDown = station === held ? picked?.pressedAgain : dragged;
    if (held && putsDown) put(held, station);
    press.current = null;
    setDragged(null);
  }

  const showCursor = (): void => setCursor(held ?? scene.last?.route.at(-1) ?? boardOf(board).territory[bottom][2]);

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const arrow = ARROWS[key];
    const guess = kindOf(key.toUpperCase());
    const pins = cursor && isUnknown(cursor) && (guess || key === 'Delete' || key === 'Backspace');
    if (key === 'Escape') choose(null);
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    const isBoardKey = arrow || pins || key === 'Enter' || key === ' ';
    if (hasModifier || !isBoardKey) return;
    event.preventDefault();
    if (!cursor) showCursor();
    else if (arrow) setCursor(stationBeyond(board, bottom, cursor, arrow));
    else if (pins) onGuess?.(pieces[cursor].id, guess);
    else choose(cursor);
  }

  const label = t(
    'Board. The arrow keys choose a station. Enter picks a piece up and puts it down, and Escape puts it back.',
    '棋盘。用方向键选位置，按回车拿起或放下棋子，按 Esc 放回。',
  );
  return (
    <>
      <canvas
        ref={canvas}
        class={`board junqi ${dragged ? 'dragging' : ''}`}
        role={targetsOf ? 'application' : 'img'}
        tabIndex={targetsOf ? 0 : undefined}
        aria-label={targetsOf ? label : t('Board', '棋盘')}
        onKeyDown={onKeyDown}
        onKeyUp={({ key }) => key === 'Tab' && showCursor()}
        onBlur={(event) => leavesElement(event) && !guessed && setCursor(null)}
        // A click leaves the focus where it is, so that a half-typed chat line can go on.
        onMouseDown={(event) => event.preventDefault()}
        // A touch makes no click, which would land on the guess picker that it has opened.
        onTouchEnd={(event) => event.preventDefault()}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={(event) => release(pointed(event).station)}
        onPointerCancel={() => release(null)}
        onTouchMove={preventFling}
        onContextMenu={(event) => {
          const { station } = pointed(event);
          event.preventDefault();
          setPicked(null);
          setGuessing(station && isUnknown(station) ? pieces[station].id : null);
        }}
      />
      {guessed && (
        <GuessPicker
          key={guessing}
          scene={scene}
          station={guessed}
          onGuess={(guess) => onGuess?.(pieces[guessed].id, guess)}
          onClose={() => setGuessing(null)}
        />
      )}
      <p class="visually-hidden cursor" aria-live="polite">
        {cursor && stationWords(scene, cursor, held, targets ?? [])}
      </p>
    </>
  );
}
