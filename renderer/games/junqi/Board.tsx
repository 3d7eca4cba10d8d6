import { useRef, useState } from 'preact/hooks';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { type Kind, kindOf } from '../../../shared/games/junqi/piece';
import { useApp } from '../../app';
import { locale, sentences, t } from '../../base/language';
import type { BoardFit } from '../../layout/BoardLayout';
import { useMedia, useShape } from '../../ui';
import { ARROWS, leavesElement, type Pixel, pointerOn, preventFling, useCanvas } from '../../ui/canvas';
import { useMoveAnimation } from './animation';
import { GuessPicker } from './GuessPicker';
import { gridFor, gridNameOf, type JunqiGrid, stationBeyond, stationNear, stationsAround } from './grid';
import { Lens, type LensState } from './Lens';
import { paint } from './paint';
import type { JunqiScene } from './scene';
import { stationWords } from './words';

/**
 * A board is wider in a window where that costs it no height. On an upright phone the width is fixed, so the ratio is
 * the one that leaves room for the buttons below. The board for four takes all the room that there is.
 */
export function useBoardFit(scene: JunqiScene): BoardFit {
  const name = gridNameOf(scene);
  const isWide = useMedia('(min-aspect-ratio: 29/20)');
  const isShort = useMedia('not all and (max-aspect-ratio: 11/20)');
  const isTall = useMedia('(max-aspect-ratio: 1/2)');
  const shape = useShape();
  if (name === 'four') return { aspectRatio: shape === 'sideways' ? 1.45 : 1.22, fills: true };
  if (shape === 'upright' && isShort) return { aspectRatio: 0.95 };
  if (name !== 'standard' && isTall) return { aspectRatio: 0.78 };
  if (name !== 'standard' && isWide) return { aspectRatio: name === 'flip' ? 1 : 1.09 };
  return { aspectRatio: isWide ? 0.92 : 0.87 };
}

/** How far, in tenths of a row, a pressed pointer must go for a click to become a drag. */
const DRAG_UNITS = 1.5;
/** On the cross, a touch may mean any station within this many CSS pixels. */
const FINGER_RADIUS = 22;

export interface JunqiBoardProps {
  scene: JunqiScene;
  /** Where the piece on this station may go; null if it is not the player's to pick up. */
  targetsOf?(from: Station): Station[] | null;
  /** Called for every attempted move, legal or not. */
  onMove?(from: Station, to: Station): void;
  /** Given while a face-down piece may be turned up. */
  onFlip?(station: Station): void;
  /** Given while guesses may be pinned on unknown pieces. */
  onGuess?(id: string, guess: Kind | null): void;
}

interface Pointed {
  pixel: Pixel;
  station: Station | null;
  grid: JunqiGrid;
}

/** Shows a scene, and reports what is moved on it by click, drag or keyboard. It knows no rules. */
export function Board({ scene, targetsOf, onMove, onFlip, onGuess }: JunqiBoardProps) {
  const { board, bottom, pieces, ply, arranging } = scene;
  const [picked, setPicked] = useState<{ station: Station; ply: number; pressedAgain?: boolean } | null>(null);
  const [dragged, setDragged] = useState<Pixel | null>(null);
  const [cursor, setCursor] = useState<Station | null>(null);
  const [guessing, setGuessing] = useState<string | null>(null);
  const [lens, setLens] = useState<LensState | null>(null);
  const { touchAims } = useApp().preferences;
  const press = useRef<Pixel | null>(null);
  const droppedPly = useRef(-1);

  const targets = picked?.ply === ply ? targetsOf?.(picked.station) : null;
  const held = picked && targets ? picked.station : null;
  const progress = useMoveAnimation(scene, droppedPly.current === ply);
  const openLens = lens && held && targets?.includes(lens.aimed) ? lens : null;
  const interaction = { held, targets: targets ?? [], dragged, cursor, aimed: openLens?.aimed ?? null };
  const gridOf = (width: number, height: number): JunqiGrid => gridFor(gridNameOf(scene), bottom, width, height);
  const canvas = useCanvas(
    (pen, width, height) => paint(pen, gridOf(width, height), scene, interaction, progress),
    [scene, held, dragged, cursor, openLens, progress.travel, progress.outcome, locale()],
  );

  const isUnknown = (station: Station): boolean => onGuess !== undefined && pieces[station]?.kind === null;
  const mayFlip = (station: Station): boolean => onFlip !== undefined && scene.faceDown.includes(station);
  const guessed = Object.keys(pieces).find((station) => pieces[station].id === guessing && isUnknown(station));

  function put(from: Station, to: Station | null): void {
    setPicked(null);
    setLens(null);
    if (to && to !== from) onMove?.(from, to);
  }

  function choose(station: Station | null): void {
    const swaps = held && arranging;
    const picksUp = station !== null && station !== held && targetsOf?.(station) && !swaps;
    const opensGuessPicker = station && !held && !guessed && isUnknown(station);
    setGuessing(opensGuessPicker ? pieces[station].id : null);
    if (picksUp) setPicked({ station, ply });
    else if (held) put(held, station);
    else if (station && mayFlip(station)) onFlip?.(station);
  }

  function pointed(event: MouseEvent): Pointed {
    const { pixel, width, height } = pointerOn(event.currentTarget as HTMLCanvasElement, event);
    const grid = gridOf(width, height);
    return { pixel, station: stationNear(grid, pixel), grid };
  }

  /**
   * The stations that a pointer may mean, the likeliest first. A finger is wider than the stations of the cross, so it
   * means the nearest piece of the player's, or with a piece in hand, any of its targets nearby.
   */
  function meantBy({ pointerType }: PointerEvent, { pixel, station, grid }: Pointed): Station[] {
    const exact = station ? [station] : [];
    const isRough = pointerType === 'touch' && board === 'cross' && !arranging;
    if (!isRough || (station && targetsOf?.(station))) return exact;
    const wanted = held ? (targets ?? []) : Object.keys(pieces).filter((each) => targetsOf?.(each));
    const near = stationsAround(grid, wanted, pixel, FINGER_RADIUS * devicePixelRatio);
    if (near.length === 0) return exact;
    return held && touchAims ? near : near.slice(0, 1);
  }

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const where = pointed(event);
    const [station = null, rival] = meantBy(event, where);
    setCursor(null);
    setLens(station && rival ? { touched: station, aimed: station } : null);
    if (rival) return;
    canvas.current?.setPointerCapture(event.pointerId);
    press.current = station && targetsOf?.(station) ? where.pixel : null;
    // A second click on the held piece puts it back. That waits for the release, as the press may start a drag.
    if (!held || station !== held) choose(station);
    else setPicked(picked && { ...picked, pressedAgain: true });
  }

  function onPointerMove(event: PointerEvent): void {
    const { pixel, station, grid } = pointed(event);
    const [x, y] = press.current ?? pixel;
    const passedThreshold = Math.hypot(pixel[0] - x, pixel[1] - y) > DRAG_UNITS * grid.unit;
    if (held && (dragged || passedThreshold)) setDragged(pixel);
    const clickable =
      station && (targets?.includes(station) || targetsOf?.(station) || isUnknown(station) || mayFlip(station));
    canvas.current?.classList.toggle('clickable', Boolean(clickable));
  }

  function release(station: Station | null, isSettled = true): void {
    const droppedOnTarget = held && dragged && station && targets?.includes(station);
    if (droppedOnTarget && isSettled && !arranging) droppedPly.current = ply + 1;
    const putsDown = station === held ? picked?.pressedAgain : dragged;
    if (held && putsDown && isSettled) put(held, station);
    press.current = null;
    setDragged(null);
  }

  function onPointerUp(event: PointerEvent): void {
    const where = pointed(event);
    const [station = null, rival] = dragged ? meantBy(event, where) : [where.station];
    if (station && rival) setLens({ touched: station, aimed: station });
    release(station, !rival);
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
    else if (arrow) setCursor(stationBeyond(scene, cursor, arrow));
    else if (pins) onGuess?.(pieces[cursor].id, guess);
    else choose(cursor);
  }

  const label = sentences(
    t(
      'Board. The arrow keys choose a station. Enter picks a piece up and puts it down, and Escape puts it back.',
      '棋盘。用方向键选位置，按回车拿起或放下棋子，按 Esc 放回。',
    ),
    scene.game === 'flip' && t('Enter also turns a face-down piece up.', '按回车也可以翻开棋子。'),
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
        // Suppress the click that follows a touch, as it would land on the guess picker or the lens that it opened.
        onTouchEnd={(event) => event.preventDefault()}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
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
      {openLens && held && (
        <Lens
          {...openLens}
          scene={scene}
          interaction={interaction}
          piece={pieces[held]}
          onAim={(aimed) => setLens({ ...openLens, aimed })}
          onConfirm={() => put(held, openLens.aimed)}
          onClose={() => setLens(null)}
        />
      )}
      <p class="visually-hidden cursor" aria-live="polite">
        {cursor && stationWords(scene, cursor, held, targets ?? [])}
      </p>
    </>
  );
}
