// Prints one game a line, for the tuner: tsx tools/engine/self-play.ts SECONDS NODES SEED
import { pick, seeded } from '../../shared/base/random';
import { nameOf } from '../../shared/games/gomoku/engine/grid';
import { movesByPolicy, pressureOn } from '../../shared/games/gomoku/engine/policy';
import { isDecided } from '../../shared/games/gomoku/engine/score';
import { findBestMove } from '../../shared/games/gomoku/engine/search';
import { SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { Threat } from '../../shared/games/gomoku/engine/shapes';
import { TranspositionTable } from '../../shared/games/gomoku/engine/transposition-table';
import { evenOpening } from './games';

export interface PlayedGame {
  opening: string[];
  /** For each later position: the move made, the move that the search chose, and its score. */
  turns: [played: string, best: string, score: number][];
}

/** The share of moves that are random, so that the training data covers the poor moves that a search visits. */
const EXPLORE_CHANCE = 0.08;
const EXPLORE_CHOICES = 12;
const MAX_TURNS = 80;
const DECIDED_TURNS = 4;

const [seconds, nodes, seed] = process.argv.slice(2).map(Number);
const random = seeded(seed);

function playGame(): PlayedGame {
  const opening = evenOpening(random, 250, 2000);
  const board = new SearchBoard(opening);
  const table = new TranspositionTable(2 ** 20);
  const turns: PlayedGame['turns'] = [];
  let decided = 0;
  while (turns.length < MAX_TURNS && decided < DECIDED_TURNS && !board.count(board.side, Threat.Five)) {
    const { move, score } = findBestMove(
      board,
      table,
      board.count(board.side ^ 1, Threat.Five) ? { depth: 2 } : { nodes },
    );
    const explores = random() < EXPLORE_CHANCE && pressureOn(board) < 3;
    const played = explores ? pick(random, movesByPolicy(board).slice(0, EXPLORE_CHOICES)) : move;
    turns.push([nameOf(board.size, played), nameOf(board.size, move), score]);
    decided = isDecided(score) ? decided + 1 : 0;
    board.play(played);
  }
  return { opening: opening.moves, turns };
}

while (performance.now() < 1000 * seconds) console.log(JSON.stringify(playGame()));
