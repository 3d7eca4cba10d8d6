import type { Random } from '../../shared/base/random';
import { EMPTY, makePoint, RULES, type Rule, USUAL_SIZE } from '../../shared/games/gomoku/board';
import type { chooseMove } from '../../shared/games/gomoku/engine/player';
import { findBestMove } from '../../shared/games/gomoku/engine/search';
import { SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { TranspositionTable } from '../../shared/games/gomoku/engine/transposition-table';
import { startFrom } from '../../shared/games/gomoku/gomoku';
import { emptyLine, type Position, place, positionOf } from '../../shared/games/gomoku/position';
import { cpuMs, summaryOf } from '../matches';

type MoveChooser = (position: Position) => string;

export const playerOf =
  (choose: typeof chooseMove, level: number, ms: number, random: Random): MoveChooser =>
  (position) =>
    choose(startFrom(position, 'free', 0), { level, ms, now: cpuMs, random });

/** A game that lasts this long is all but always a draw, and is counted as one. */
const MAX_MOVES = 140;

/** Three to six stones scattered around some point, which a short search scores within `margin` of even. */
export function evenOpening(random: Random, rule: Rule, margin: number, nodes: number): Position {
  const between = (least: number, most: number) => least + Math.floor(random() * (most - least + 1));
  for (;;) {
    const [x, y, stones] = [between(3, 11), between(3, 11), between(3, 6)];
    let position = positionOf(emptyLine(USUAL_SIZE, rule));
    while (position.moves.length < stones) {
      const point = between(y - 3, y + 3) * USUAL_SIZE + between(x - 3, x + 3);
      if (position.cells[point] === EMPTY) position = place(position, makePoint(USUAL_SIZE, point));
    }
    const seemsEven = (effort: number) =>
      Math.abs(findBestMove(new SearchBoard(position), new TranspositionTable(2 ** 17), { nodes: effort }).score) <=
      margin;
    if (seemsEven(nodes / 10) && seemsEven(nodes)) return position;
  }
}

/** Under each rule in turn. */
export const evenOpenings = (count: number, random: Random): Position[] =>
  Array.from({ length: count }, (_, index) => evenOpening(random, RULES[index % RULES.length], 80, 5000));

/** Black's points: 1, ½ or 0. */
function playOut(opening: Position, black: MoveChooser, white: MoveChooser): number {
  let position = opening;
  while (!position.five && position.moves.length < MAX_MOVES) {
    position = place(position, (position.toMove === 'black' ? black : white)(position));
  }
  return position.five ? Number(position.toMove === 'white') : 0.5;
}

/** Plays each opening with both colours, and sums up for the first player. */
export function match(openings: Position[], first: MoveChooser, second: MoveChooser): string {
  const points = openings.flatMap((opening) => [playOut(opening, first, second), 1 - playOut(opening, second, first)]);
  return summaryOf(points);
}
