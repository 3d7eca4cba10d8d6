import { pick, type Random } from '../../shared/base/random';
import type { Rule } from '../../shared/games/gomoku/board';
import { Threat } from '../../shared/games/gomoku/engine/patterns';
import { movesByPolicy } from '../../shared/games/gomoku/engine/policy';
import { isDecided, type Score } from '../../shared/games/gomoku/engine/score';
import { findBestMove } from '../../shared/games/gomoku/engine/search';
import { nameOf, SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { staticResult } from '../../shared/games/gomoku/engine/threat-search';
import { TranspositionTable } from '../../shared/games/gomoku/engine/transposition-table';
import type { Position } from '../../shared/games/gomoku/position';

/** Another move than the game's, and what a brief search makes of the position after it. */
type Alternative = [move: string, reply: string, score: Score];

export interface TrainingGame {
  rule: Rule;
  opening: string[];
  /** For each later position: the move that the search chose, and its score. */
  turns: [move: string, score: Score, alternative: Alternative | null][];
}

const MAX_TURNS = 80;
const DECIDED_TURNS = 2;
const TABLE_BYTES = 2 ** 19;
const ALTERNATIVES = 10;
const ALTERNATIVE_SHARE = 0.25;

/** The engine against itself. A search mostly visits positions after poor moves, so each turn adds one of those. */
export function playForTraining(opening: Position, nodes: number, random: Random): TrainingGame {
  const board = new SearchBoard(opening);
  const [spareTable, ...tables] = Array.from({ length: 3 }, () => new TranspositionTable(TABLE_BYTES));
  const turns: TrainingGame['turns'] = [];

  function alternativeTo(chosen: number): Alternative | null {
    const others = movesByPolicy(board).filter((cell) => cell !== chosen);
    if (others.length === 0) return null;
    const cell = pick(random, others.slice(0, ALTERNATIVES));
    board.play(cell);
    const isForced = staticResult(board, 0) || board.facesFour;
    const found = isForced ? null : findBestMove(board, spareTable, { nodes: ALTERNATIVE_SHARE * nodes });
    board.undo();
    return found && [nameOf(board.size, cell), nameOf(board.size, found.move), found.score];
  }

  let decided = 0;
  while (turns.length < MAX_TURNS && decided < DECIDED_TURNS && !board.count(board.side, Threat.Five)) {
    const { move, score } = findBestMove(board, tables[board.side], board.facesFour ? { depth: 3 } : { nodes });
    decided = isDecided(score) ? decided + 1 : 0;
    turns.push([nameOf(board.size, move), score, decided ? null : alternativeTo(move)]);
    board.play(move);
  }
  return { rule: opening.rule, opening: opening.moves, turns };
}
