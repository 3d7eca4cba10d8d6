// Turns games from self-play.ts into positions to learn from.
import { readFileSync } from 'node:fs';
import { parsePoint, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { Budget } from '../../shared/games/gomoku/engine/budget';
import { candidates } from '../../shared/games/gomoku/engine/moves';
import { chanceOf, isLoss, type Score } from '../../shared/games/gomoku/engine/score';
import { CELLS, type Cell, cellOf, NOWHERE, SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { staticResult, winByFours } from '../../shared/games/gomoku/engine/threat-search';
import { emptyLine, positionOf } from '../../shared/games/gomoku/position';
import type { TrainingGame } from './training-games';

/** How much of a position's target comes from the target of the next one, as in TD(λ), rather than its own search. */
const LAMBDA = 0.7;

export interface TrainingPosition {
  /** It moves on once the lesson has been read. */
  board: SearchBoard;
  /** For the side to move. */
  chance: number;
  /** The candidates with the search's choice first, or none if every move loses. */
  moves: Cell[];
}

export const readGames = (files: string[]): TrainingGame[] =>
  files.flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      // The last line is empty, or is still being written.
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  );

export function* lessonsOf({ rule, opening, turns }: TrainingGame): Generator<TrainingPosition> {
  const chances = turns.map(([, score]) => chanceOf(score));
  for (let turn = turns.length - 2; turn >= 0; turn--) {
    chances[turn] += LAMBDA * (1 - chances[turn + 1] - chances[turn]);
  }
  const cell = (name: string) => cellOf(USUAL_SIZE, parsePoint(USUAL_SIZE, name) ?? NOWHERE);
  const board = new SearchBoard(positionOf({ ...emptyLine(USUAL_SIZE, rule), moves: opening }));

  function* lesson(best: string, score: Score, chance: number): Generator<TrainingPosition> {
    // The search never consults the weights where the threats alone settle the matter.
    if (staticResult(board, 0) || board.facesFour || winByFours(board, new Budget({}), 0)) return;
    const chosen = cell(best);
    const moves = isLoss(score) ? [] : [chosen, ...candidates(board).filter((each) => each !== chosen)];
    yield { board, chance, moves };
  }

  for (const [turn, [move, score, alternative]] of turns.entries()) {
    yield* lesson(move, score, chances[turn]);
    if (alternative) {
      const [other, reply, replyScore] = alternative;
      board.play(cell(other));
      yield* lesson(reply, replyScore, chanceOf(replyScore));
      board.undo();
    }
    board.play(cell(move));
  }
}

const HEADER = 7;
const isListed = new Uint8Array(CELLS);
/** Samples are cut from large blocks, as a million small arrays would be slow to allocate. */
const BLOCK_WORDS = 2 ** 22;
let block = new Int32Array(0);

/** A lesson as `assembly/sample.ts` reads it: a header, then two words for each empty point, the candidates first. */
export function pack({ board, moves }: Omit<TrainingPosition, 'chance'>): Int32Array {
  const { size, side, rule, empties } = board;
  if (block.length < HEADER + 2 * empties) block = new Int32Array(BLOCK_WORDS);
  const words = block.subarray(0, HEADER + 2 * empties);
  block = block.subarray(words.length);
  words.set([size, Number(rule === 'renju'), side, board.recent(1), board.recent(2), moves.length, empties]);
  let written = HEADER;
  function write(cell: Cell): void {
    isListed[cell] = 1;
    words[written++] = (cell << 20) | board.outlook(side, cell);
    words[written++] = board.outlook(side ^ 1, cell);
  }
  isListed.fill(0);
  for (const cell of moves) write(cell);
  for (let point = 0; point < size * size; point++) {
    const cell = cellOf(size, point);
    if (!isListed[cell] && board.isEmpty(cell)) write(cell);
  }
  return words;
}
