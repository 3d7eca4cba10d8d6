import { useMemo } from 'preact/hooks';
import type { StudyView } from '../../shared/features/study/view';
import { type Line, positionOf } from '../../shared/games/gomoku/position';
import { Board } from '../games/gomoku/Board';
import type { GomokuScene } from '../games/gomoku/paint';
import { pointsOf, sceneOf } from '../games/gomoku/scene';
import { type Overlay, paintOverlay } from './overlay';
import { PLAY, type Tool } from './tools';

export const NO_OVERLAY: Overlay = { labels: {}, marks: {}, next: [], candidates: [] };

/** A label or a mark on a stone takes the place of its number. */
export function studyScene(
  line: Line,
  numbered: boolean,
  overlay: Overlay,
  orientation: StudyView['orientation'],
): GomokuScene {
  const position = positionOf(line);
  const scene = sceneOf(position, numbered);
  const annotated = pointsOf(position, Object.keys({ ...overlay.labels, ...overlay.marks }));
  for (const point of annotated) scene.numbers?.delete(point);
  return {
    ...scene,
    last: annotated.includes(scene.last ?? -1) ? null : scene.last,
    orientation,
    overlay: (context, grid) => paintOverlay(context, grid, position, overlay),
  };
}

interface StudyBoardProps {
  line: Line;
  numbered: boolean;
  overlay?: Overlay;
  orientation?: StudyView['orientation'];
  tool?: Tool;
  onPick(point: string): void;
}

/** The position at the end of a line, with what is marked on it. It knows nothing of the open study. */
export function StudyBoard({
  line,
  numbered,
  overlay = NO_OVERLAY,
  orientation = 0,
  tool = PLAY,
  onPick,
}: StudyBoardProps) {
  const shown = JSON.stringify([line, numbered, overlay, orientation]);
  const scene = useMemo(() => studyScene(line, numbered, overlay, orientation), [shown]);
  const { five, toMove } = useMemo(() => positionOf(line), [shown]);
  const mover = tool.kind === 'play' && !five ? toMove : null;
  const colorToPlay = tool.kind === 'stone' ? tool.color : mover;
  return <Board scene={scene} colorToPlay={colorToPlay} picksAny={tool.kind !== 'play'} onPick={onPick} />;
}
