import { PASS, type Point, parsePoint } from '../../../shared/games/gomoku/board';
import { choiceOf } from '../../../shared/games/gomoku/gomoku';
import type { Position } from '../../../shared/games/gomoku/position';
import { forbiddenPoints } from '../../../shared/games/gomoku/renju';
import { t } from '../../base/language';
import type { GomokuScene } from './paint';

export const pointsOf = ({ size }: Position, moves: string[]): Point[] =>
  moves.flatMap((move) => parsePoint(size, move) ?? []);

export function moveName(move: string): string {
  const words = {
    [PASS]: t('Pass', '停一手'),
    [choiceOf('black')]: t('Take Black', '执黑'),
    [choiceOf('white')]: t('Take White', '执白'),
  };
  return words[move] ?? move.toUpperCase();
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
