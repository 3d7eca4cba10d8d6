import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type BoardName, boardOf, type Station } from '../../../shared/games/junqi/board';
import { KINDS, type Kind, kindOf } from '../../../shared/games/junqi/piece';
import { useApp } from '../../app';
import { locale, t } from '../../base/language';
import { Button, useMedia, useRerender, useShape } from '../../ui';
import { ARROWS, leavesElement, type Pixel, pointerOn, preventFling, useCanvas } from '../../ui/canvas';
import { boxOf, gridFor, type JunqiGrid, stationBeyond, stationNear } from './grid';
import { type AnimationProgress, type JunqiScene, paint } from './paint';
import { PieceLabel } from './pictures';
import { stationWords } from './words';

/**
 * The board's width over its height. The cross board is wider in a window where that costs it no height. On an upright
 * phone the width is fixed, so the ratio is the one that leaves room for the buttons below.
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

const FIGHT_MS = 380;

const travelMs = (stations: number): number => Math.min(620, 110 + 45 * stations);
const clamped = (part: number): number => Math.min(1, Math.max(0, part));
const eased = (part: number): number => part * part * (3 - 2 * part);

/**
 * Animates each new move, re-rendering the component on every frame until the end. If the piece was `dropped` on its
 * station by dragging, only the fight is animated.
 */
function useMoveAnimation({ ply, last }: JunqiScene, dropped: boolean): AnimationProgress {
  const rerender = useRerender();
  const shown = useRef({ ply, since: -Infinity });
  const durationMs = travelMs(last?.route.length ?? 0);
  if (shown.current.ply !== ply) {
    const reducesMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const animated = ply === shown.current.ply + 1 && !reducesMotion;
    const skippedMs = dropped ? durationMs : 0;
    shown.current = { ply, since: animated ? performance.now() - skippedMs : -Infinity };
  }
  const elapsed = performance.now() - shown.current.since;
  const progress = {
    travel: eased(clamped(elapsed / durationMs)),
    fight: last?.verdict ? clamped((elapsed - durationMs) / FIGHT_MS) : 1,
  };
  useLayoutEffect(() => {
    if (progress.travel === 1 && progress.fight === 1) return;
    const frame = requestAnimationFrame(rerender);
    return () => cancelAnimationFrame(frame);
  });
  return progress;
}

/** A grid of this size gives positions in thousandths of the board, which convert to CSS percentages. */
const PER_MILLE = 1000;

interface GuessPickerProps {
  scene: JunqiScene;
  station: Station;
  onGuess(guess: Kind | null): void;
  onClose(): void;
}

/** Opens beside an unknown piece, to pin a guess on it. */
function GuessPicker({ scene, station, onGuess, onClose }: GuessPickerProps) {
  const { id, side } = scene.pieces[station];
  const pinned = scene.guesses?.[id];
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    dialog.current?.focus();
    return () => before?.focus();
  }, []);

  function pin(guess: Kind | null): void {
    onGuess(guess);
    onClose();
  }

  function moveFocus(by: number): void {
    const choices = [...(dialog.current?.querySelectorAll<HTMLElement>('.kinds button') ?? [])];
    const at = choices.indexOf(document.activeElement as HTMLElement);
    choices.at(at < 0 ? 0 : (at + by) % choices.length)?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const guess = kindOf(key.toUpperCase());
    if (key === 'Escape') onClose();
    const arrow = ARROWS[key];
    if (arrow) {
      event.preventDefault();
      moveFocus(arrow[0] + arrow[1]);
    }
    if (!guess && key !== 'Delete' && key !== 'Backspace') return;
    // Closing restores the focus, perhaps to the chat box, where the key must not be typed.
    event.preventDefault();
    pin(guess);
  }

  const { x, y, height } = boxOf(gridFor(scene.board, scene.bottom, PER_MILLE, PER_MILLE), station);
  const [edge, offset] = y < PER_MILLE / 2 ? ['--top', y] : ['--bottom', PER_MILLE - y];
  const title = t(`Your guess at ${station.toUpperCase()}`, `猜一猜 ${station.toUpperCase()}`);
  return (
    <dialog
      ref={dialog}
      open
      class="card guesses"
      tabIndex={-1}
      aria-label={title}
      style={{ '--x': `${x / 10}%`, [edge]: `${(offset + height * 0.7) / 10}%` }}
      onKeyDown={onKeyDown}
    >
      <div class="row">
        <span class="label grow">
          {title} · {t('private', '仅自己可见')}
        </span>
        <Button look="link" onClick={pinned ? () => pin(null) : onClose}>
          {pinned ? t('Remove', '清除') : t('Close', '关闭')}
        </Button>
      </div>
      <div class="kinds">
        {KINDS.map((kind) => (
          <button key={kind} type="button" aria-pressed={kind === pinned} onClick={() => pin(kind)}>
            <PieceLabel kind={kind} side={side} />
          </button>
        ))}
      </div>
    </dialog>
  );
}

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
  const interaction = { held, targets: targets ?? [], dragged, cursor };
  const canvas = useCanvas(
    (pen, width, height) => paint(pen, gridFor(board, bottom, width, height), scene, interaction, progress),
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
        // Suppress the click that follows a touch, as it would land on the guess picker that the touch has opened.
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
