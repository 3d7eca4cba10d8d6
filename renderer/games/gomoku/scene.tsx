import { useMemo } from 'preact/hooks';
import { type Color, PASS, type Point, parsePoint, type Rule } from '../../../shared/games/gomoku/board';
import { gomoku } from '../../../shared/games/gomoku/gomoku';
import { parseMove } from '../../../shared/games/gomoku/opening/steps';
import { emptyLine, type Position, positionOf } from '../../../shared/games/gomoku/position';
import { forbiddenPoints } from '../../../shared/games/gomoku/renju';
import { type GomokuSettings, RULE_WORDS, USUAL_GOMOKU } from '../../../shared/games/gomoku/settings';
import { makeSketch, parseSketch } from '../../../shared/games/gomoku/sketch';
import { plural, say, t } from '../../base/language';
import { type Pen, useCanvas } from '../../ui/canvas';
import type { MiniatureProps } from '../screens';
import { type GomokuScene, paint } from './paint';

export const pointsOf = ({ size }: { size: number }, moves: string[]): Point[] =>
  moves.flatMap((move) => parsePoint(size, move) ?? []);

export const sideName = (color: Color): string => say(gomoku.sides[color]);

export const ruleName = (rule: Rule): string => say(RULE_WORDS[rule].value);

export function moveName(text: string): string {
  const move = parseMove(text);
  switch (move.kind) {
    case 'stone':
      return text === PASS ? t('Pass', '停一手') : text.toUpperCase();
    case 'swap':
      return move.color === 'black' ? t('Take Black', '执黑') : t('Take White', '执白');
    case 'count':
      return t(`Name ${plural(move.count, 'offer')}`, `声明 ${move.count} 个打点`);
    case 'offer':
      return t('Offer ', '打点 ') + move.points.join(' ').toUpperCase();
    case 'keep':
      return t('Keep ', '选留 ') + move.point.toUpperCase();
  }
}

export function sceneOf(position: Position, numbered: boolean): GomokuScene {
  const { size, moves, five, rule, toMove } = position;
  const numbers = moves.flatMap((move, index) =>
    pointsOf(position, [move]).map((point) => [point, index + 1] as const),
  );
  return {
    board: position,
    five,
    last: parsePoint(size, moves.at(-1) ?? ''),
    numbers: numbered ? new Map(numbers) : undefined,
    forbidden: rule === 'renju' && toMove === 'black' && !five ? forbiddenPoints(position) : [],
  };
}

/** From this width on, in CSS pixels, there is room for coordinates. */
const FULL_BOARD_PX = 380;

export function Miniature({ settings: { size }, sketch }: MiniatureProps<GomokuSettings>) {
  function paintSketch(pen: Pen, side: number): void {
    paint(pen, side, { ...parseSketch(size, sketch), miniature: side < FULL_BOARD_PX * devicePixelRatio });
  }
  return <canvas ref={useCanvas(paintSketch, [size, sketch])} class="miniature" />;
}

/** A small board with these moves on it. */
export function SampleBoard({ size, moves }: { size: number; moves: string }) {
  const sketch = useMemo(
    () => makeSketch(positionOf({ ...emptyLine(size, 'freestyle'), moves: moves.split(' ') })),
    [],
  );
  return <Miniature settings={{ ...USUAL_GOMOKU, size }} sketch={sketch} upper="" />;
}

export const Cover = () => <SampleBoard size={11} moves="f6 f7 g7 e5 g6 g5 e6 h6 f5 e8 d6 c6 e4 h7 d3" />;

export const Token = ({ side }: { side: string }) => <span class={`token stone ${side}`} />;
