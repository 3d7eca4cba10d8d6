// Adds the puzzles that the shipped ones lack, from self-play: tsx tools/puzzles/generate.ts GAMES SEED
// None is taken away, as players have solved them.

import { writeFileSync } from 'node:fs';
import { pick, type Random, seeded } from '../../shared/base/random';
import { PASS, type Rule, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { chooseMove } from '../../shared/games/gomoku/engine/player';
import { startFrom } from '../../shared/games/gomoku/gomoku';
import { emptyLine, type Position, place, positionOf } from '../../shared/games/gomoku/position';
import { COLLECTION } from '../../shared/games/gomoku/puzzles/collection';
import { gradeOf, type Puzzle } from '../../shared/games/gomoku/puzzles/puzzle';
import { patternKey } from './pattern-key';
import { clearPuzzle, goalOf } from './selection';
import { makePuzzle, type Series, seriesOf, suits } from './series';

const OUTPUT = new URL('../../shared/games/gomoku/puzzles/collection.json', import.meta.url);
/** Weak players leave short wins on a nearly empty board, and stronger ones leave long wins. */
const levelsFor = (grade: number): number[] => (grade <= 5 ? [1, 2, 2, 3] : [2, 3, 4, 4]);
const MIN_STONES = 8;

/** The positions of a game that suits the series. The clock stands still, so only the levels' own limits bound the work. */
function playGame(rule: Rule, { grade, maxStones }: Series, random: Random): Position[] {
  const levels = { black: pick(random, levelsFor(grade)), white: pick(random, levelsFor(grade)) };
  const positions: Position[] = [];
  let position = positionOf(emptyLine(USUAL_SIZE, rule));
  while (!position.five && position.moves.length <= maxStones && !position.moves.includes(PASS)) {
    positions.push(position);
    const options = { level: levels[position.toMove], ms: 1000, now: () => 0, random };
    position = place(position, chooseMove(startFrom(position, 'free', 0), options));
  }
  return positions.slice(MIN_STONES);
}

const seen = new Set(COLLECTION.map(({ position }) => patternKey(position)));

/** Adds at most one puzzle of a game, so that none is the continuation of another. */
function harvest(game: Position[], wanted: Series[]): void {
  for (const position of game) {
    const roomy = wanted.filter(({ maxStones }) => position.moves.length <= maxStones);
    const goal = roomy.length > 0 && !seen.has(patternKey(position)) ? goalOf(position) : null;
    if (!goal) continue;
    const series = roomy.find((each) => suits(each, goal));
    const puzzle = series && clearPuzzle(position, goal);
    if (!puzzle) continue;
    series.puzzles.push(puzzle);
    seen.add(patternKey(position));
    return;
  }
}

const length = ({ goal }: Puzzle): number => (goal.kind === 'win' ? goal.moves : 0);
const easiestFirst = (a: Puzzle, b: Puzzle): number =>
  gradeOf(a.goal) - gradeOf(b.goal) || length(a) - length(b) || a.position.moves.length - b.position.moves.length;

const progress = ({ grade, by, puzzles, count }: Series): string =>
  `${grade} ${by ?? 'any'} ${puzzles.length}/${count}`;

function generate(rule: Rule, games: number, random: Random): Puzzle[] {
  const all = seriesOf(COLLECTION.filter(({ position }) => position.rule === rule));
  for (let game = 1; game <= games; game++) {
    const wanted = all.filter(({ puzzles, count }) => puzzles.length < count);
    if (wanted.length === 0) break;
    harvest(playGame(rule, pick(random, wanted), random), wanted);
    if (game % 100 === 0) console.error(`${rule}, ${game} games. Not full: ${wanted.map(progress).join(', ')}`);
  }
  return all.flatMap(({ puzzles }) => puzzles).sort(easiestFirst);
}

const [games, seed] = process.argv.slice(2).map(Number);
const random = seeded(seed);
const puzzles = [...generate('freestyle', games, random), ...generate('renju', games, random)].map(makePuzzle);
writeFileSync(OUTPUT, `${JSON.stringify({ version: 1, puzzles }, null, 2)}\n`);
