import { type Text, text } from '../../../base/text';
import { type Color, EMPTY, otherColor, PASS } from '../board';
import { gomoku } from '../gomoku';
import { type Line, positionOf } from '../position';
import type { Assessment, Remark } from './assessment';
import type { SearchLimits } from './budget';
import { type Cell, NOWHERE, nameOf } from './grid';
import { chanceOf, isDecided, isWin, WIN } from './score';
import { findBestMove } from './search';
import { SearchBoard } from './search-board';
import { Threat } from './shapes';
import { assessByFours } from './solver/assess';
import { persistentTable } from './transposition-table';

/** Of the time for a position, the rest goes to following the best line. */
const SEARCH_SHARE = 0.85;
const FOLLOWING_NODES = 1500;
const QUIET_LINE_PLIES = 6;
const LONGEST_LINE_PLIES = 60;

/** The least fall in the mover's chance that gets a remark. A move into a forced loss gets one unless already losing. */
const SWING = 0.25;
/** Above this chance a forced win probably remains, even if the search no longer finds it. */
const NEARLY_WON = 0.95;

export function assess(line: Line, { ms, now }: { ms: number; now: () => number }): Assessment {
  const began = now();
  const position = positionOf(line);
  const { toMove, moves } = position;
  if (position.five) {
    return { chance: Number(toMove === 'white'), forced: { winner: otherColor(toMove), plies: 0 }, best: [] };
  }
  const bothPassed = moves.at(-1) === PASS && moves.at(-2) === PASS;
  if (bothPassed || !position.cells.includes(EMPTY)) {
    return { chance: 0.5, forced: null, best: [] };
  }

  const solved = assessByFours(position, { until: began + ms / 4, now });
  const board = new SearchBoard(position);
  const { move, score } = findBestMove(board, persistentTable(), { time: { until: began + SEARCH_SHARE * ms, now } });
  if (solved && !isWin(score)) return solved;
  const forced = isDecided(score)
    ? { winner: score > 0 ? toMove : otherColor(toMove), plies: WIN - Math.abs(score) }
    : null;
  // A win is shown to its end, even if that takes a moment longer.
  const best = forced
    ? principalVariation(board, move, LONGEST_LINE_PLIES, { nodes: FOLLOWING_NODES })
    : principalVariation(board, move, QUIET_LINE_PLIES, { nodes: FOLLOWING_NODES, time: { until: began + ms, now } });
  return { chance: chanceOf(toMove === 'black' ? score : -score), forced, best };
}

/** The table still holds the main search, so short searches find its line again. */
function principalVariation(board: SearchBoard, first: Cell, plies: number, limits: SearchLimits): string[] {
  const names: string[] = [];
  for (let move = first; move !== NOWHERE; move = findBestMove(board, persistentTable(), limits).move) {
    names.push(nameOf(board.size, move));
    if (names.length === plies || board.threat(board.side, move) === Threat.Five) break;
    board.play(move);
  }
  return names;
}

/** `assessments` has one entry for the start and one for the position after each move. */
export function remarks(line: Line, assessments: Assessment[]): Remark[] {
  return line.moves.flatMap((played, index) => {
    const [before, after] = [assessments[index], assessments[index + 1]];
    if (!after || before.best.length === 0 || before.best[0] === played) return [];
    const mover = index % 2 === 0 ? line.first : otherColor(line.first);
    const finding = findMistake(mover, played, before, after);
    return finding ? [{ ply: index + 1, ...finding, better: before.best }] : [];
  });
}

function findMistake(
  mover: Color,
  played: string,
  before: Assessment,
  after: Assessment,
): Pick<Remark, 'kind' | 'words'> | null {
  const [was, is] = [before, after].map(({ chance }) => (mover === 'black' ? chance : 1 - chance));
  const side = gomoku.sides[mover];
  const [better] = before.best;

  if (before.forced?.winner === mover) {
    const { plies } = before.forced;
    const missed = plies === 1 ? after.forced?.plies !== 0 : is < NEARLY_WON;
    return missed ? { kind: 'missed-win', words: missedWin(side, better, (plies + 1) / 2) } : null;
  }
  const losing = after.forced?.winner === otherColor(mover) && was > 1 - NEARLY_WON;
  if (was - is < SWING && !losing) return null;
  const move = played === PASS ? text('pass', '停一手') : text(played, played);
  const [from, to] = [was, is].map((chance) => `${Math.round(100 * chance)}%`);
  const words = after.forced
    ? text(
        `${side.en}'s ${move.en} allows a forced win. ${better} was better.`,
        `${side.zh} ${move.zh} 之后，对方有必胜走法。下 ${better} 更好。`,
      )
    : text(
        `After ${move.en}, ${side.en}'s chances fell from ${from} to ${to}. ${better} was better.`,
        `${move.zh} 之后，${side.zh}胜率从 ${from} 降到 ${to}。下 ${better} 更好。`,
      );
  return { kind: 'turning-point', words };
}

const missedWin = (side: Text, point: string, moves: number): Text =>
  moves === 1
    ? text(`${side.en} could have made five at ${point}.`, `${side.zh}本可在 ${point} 连成五子。`)
    : text(
        `${side.en} missed a forced win in ${moves} moves, starting at ${point}.`,
        `${side.zh}错过了从 ${point} 开始的 ${moves} 步必胜。`,
      );
