// Prints one game a line, for the tuner: tsx tools/engine/self-play.ts SECONDS NODES SEED
import { pick, seeded } from '../../shared/base/random';
import { nameOf } from '../../shared/games/gomoku/engine/grid';
import { byPromise, pressureOn } from '../../shared/games/gomoku/engine/policy';
import { SearchBoard } from '../../shared/games/gomoku/engine/position';
import { isDecided } from '../../shared/games/gomoku/engine/score';
import { think } from '../../shared/games/gomoku/engine/search';
import { Threat } from '../../shared/games/gomoku/engine/shapes';
import { TranspositionTable } from '../../shared/games/gomoku/engine/table';
import { evenOpening } from './games';

export interface PlayedGame {
  opening: string[];
  /** For each later position: the move made, the move that the search chose, and its score. */
  turns: [played: string, best: string, score: number][];
}

/** A search meets many poor moves, so the games must show what follows from them. */
const STRAY_CHANCE = 0.08;
const STRAY_CHOICES = 12;
const MOST_TURNS = 80;
const DECIDED_TURNS = 4;

const [seconds, nodes, seed] = process.argv.slice(2).map(Number);
const random = seeded(seed);

function playGame(): PlayedGame {
  const opening = evenOpening(random, 250, 2000);
  const board = new SearchBoard(opening);
  const table = new TranspositionTable(2 ** 20);
  const turns: PlayedGame['turns'] = [];
  let decided = 0;
  while (turns.length < MOST_TURNS && decided < DECIDED_TURNS && !board.count(board.side, Threat.Five)) {
    const { move, score } = think(board, table, board.count(board.side ^ 1, Threat.Five) ? { depth: 2 } : { nodes });
    const played =
      random() < STRAY_CHANCE && pressureOn(board) < 3 ? pick(random, byPromise(board).slice(0, STRAY_CHOICES)) : move;
    turns.push([nameOf(board.size, played), nameOf(board.size, move), score]);
    decided = isDecided(score) ? decided + 1 : 0;
    board.play(played);
  }
  return { opening: opening.moves, turns };
}

while (performance.now() < 1000 * seconds) console.log(JSON.stringify(playGame()));
