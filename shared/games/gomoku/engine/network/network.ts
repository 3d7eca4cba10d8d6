import { MAX_SIZE } from '../../board';
import type { MoveList } from '../moves';
import { LOGIT, MAX_ESTIMATE, POLICY_LOGIT, type Score } from '../score';
import { kernel, type SearchBoard } from '../search-board';
import { ONE, WEIGHTS } from './layout';
import trained from './weights.json';

const { buffer } = kernel.memory;
const { reset, evaluate: estimate, scoreMoves } = kernel;
const moves = new Int32Array(buffer, kernel.moves.value, MAX_SIZE * MAX_SIZE);
const logits = new Int32Array(buffer, kernel.logits.value, MAX_SIZE * MAX_SIZE);

new Int16Array(buffer, kernel.integers.value, WEIGHTS).set(trained);
new Float32Array(buffer, kernel.weights.value, WEIGHTS).set(trained.map((weight) => weight / ONE));

/** The position that the kernel saw last, and its score. */
const seen = { size: 0, isRenju: false, hash: 0, check: 0, score: 0 };

/** An estimate for a position in which neither side can make five. It is quick if the last one was much like it. */
export function evaluate(board: SearchBoard): Score {
  if (board.hash === seen.hash && board.check === seen.check) return seen.score;
  const isRenju = board.rule === 'renju';
  if (board.size !== seen.size || isRenju !== seen.isRenju) reset(board.size, isRenju);
  board.load();
  seen.size = board.size;
  seen.isRenju = isRenju;
  seen.hash = board.hash;
  seen.check = board.check;
  seen.score = Math.max(-MAX_ESTIMATE, Math.min(MAX_ESTIMATE, estimate(board.side, LOGIT)));
  return seen.score;
}

/** Gives each move its policy score, until the next call. */
export function policyScores(board: SearchBoard, { cells, length }: MoveList): Int32Array {
  board.load();
  evaluate(board);
  for (let index = 0; index < length; index++) moves[index] = cells[index];
  scoreMoves(length, board.side, board.recent(1), board.recent(2), POLICY_LOGIT);
  return logits;
}
