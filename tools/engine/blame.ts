// Checks the moves that lost games are blamed on: tsx tools/engine/blame.ts GAMES SEED NODES

import { pick, type Random, seeded } from '../../shared/base/random';
import { COLORS, type Color, EMPTY, RULES, type Rule, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { type Assessment, chanceFor } from '../../shared/games/gomoku/engine/assessment';
import { chooseMove } from '../../shared/games/gomoku/engine/player';
import { assessAfter } from '../../shared/games/gomoku/engine/review';
import { emptyLine, lineAfter, type Position, place, positionOf } from '../../shared/games/gomoku/position';
import { momentsOf } from '../../shared/games/gomoku/puzzles/moments';
import type { TurningPoint } from '../../shared/games/gomoku/puzzles/puzzle';
import { cpuMs } from '../matches';
import { playerOf } from './games';

const LEAST_FALL = 0.25;

/** A game that level 1 or 2 loses, to a level up to 3. */
function lostGame(rule: Rule, color: Color, random: Random): Position {
  for (;;) {
    const [own, other] = [pick(random, [1, 2]), pick(random, [1, 2, 3])].map((level) =>
      playerOf(chooseMove, level, 1000, random),
    );
    let position = positionOf(emptyLine(USUAL_SIZE, rule));
    while (!position.five && position.cells.includes(EMPTY))
      position = place(position, (position.toMove === color ? own : other)(position));
    if (position.five && position.toMove === color) return position;
  }
}

/** By a review's search of this size: the move is a proved loss or a large fall, and the answer avoids that. */
function isFair(game: Position, color: Color, { ply, answers }: TurningPoint, nodes: number): boolean {
  const before = lineAfter(game, ply - 1);
  const [played, answer] = [game.moves[ply - 1], answers[0]].map((move) =>
    assessAfter({ ...before, moves: [...before.moves, move] }, ply, nodes),
  );
  const isLost = ({ forced }: Assessment): boolean => forced !== null && forced.winner !== color;
  return !isLost(answer) && (isLost(played) || chanceFor(color, answer) - chanceFor(color, played) >= LEAST_FALL);
}

const [games, seed, nodes] = process.argv.slice(2).map(Number);
const random = seeded(seed);
const times: number[] = [];
let [blamed, unfair] = [0, 0];
for (let index = 0; index < games; index++) {
  const color = COLORS[index % COLORS.length];
  const game = lostGame(RULES[index % RULES.length], color, random);
  const began = cpuMs();
  const { turningPoint } = momentsOf({ line: lineAfter(game), color, given: 0, isLost: true });
  times.push(cpuMs() - began);
  if (!turningPoint) continue;
  blamed++;
  if (isFair(game, color, turningPoint, nodes)) continue;
  unfair++;
  console.log(`Unfair: ${game.rule}, move ${turningPoint.ply} (${turningPoint.answers}) of ${game.moves.join(' ')}`);
}
times.sort((a, b) => a - b);
const [median, most] = [times[games >> 1], times[games - 1]].map(Math.round);
console.log(
  `${games} games, ${blamed} blamed on a move, ${unfair} unfairly. ${median} ms at the median, ${most} at most.`,
);
