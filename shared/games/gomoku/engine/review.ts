import { type Text, text } from '../../../base';
import { type Color, otherColor, PASS } from '../board';
import { gomoku } from '../gomoku';
import { type Line, lineAfter, type Position, place, positionOf } from '../position';
import type { Assessment, Remark, Review, ReviewedGame } from './assessment';
import { chanceFor, endsInFoul, finalAssessment, isQuickerWin, lineKey, winsIn } from './assessment';
import { Budget } from './budget';
import { deepen } from './deepening';
import { type Helpers, NO_HELPERS } from './helpers';
import { assessMove } from './lines';
import { candidates } from './moves';
import { Pattern, patternsOf, Threat } from './patterns';
import { type Cell, cellNamed, SearchBoard } from './search-board';
import { TranspositionTable } from './transposition-table';
import { solvedWin } from './win-search';

/** Threats that a beginner can be shown on the board. */
const THREAT_NAMES: Partial<Record<Threat, Text>> = {
  [Threat.Five]: text('a five', '连五'),
  [Threat.OpenFour]: text('two fours at once', '双四'),
  [Threat.FourThree]: text('a four and an open three at once', '四三'),
  [Threat.TwoThrees]: text('two open threes at once', '双活三'),
};

/** The threat that the side to move makes by playing `move`, if it has a name, and whether it is a straight four. */
function threatMadeBy(position: Position, move: string): { name: Text | undefined; isStraightFour: boolean } {
  const board = new SearchBoard(position);
  const cell = cellNamed(position.size, move);
  const [strongest] = patternsOf(board.shape(board.side, cell));
  return { name: THREAT_NAMES[board.threat(board.side, cell)], isStraightFour: strongest === Pattern.OpenFour };
}

/** Whether the side to move faces a four or an open three, and has a move that leaves neither. */
function canStopThreat(position: Position): boolean {
  const board = new SearchBoard(position);
  const attacker = board.side ^ 1;
  const isThreatened = (): boolean => board.count(attacker, Threat.Five) + board.count(attacker, Threat.OpenFour) > 0;
  return isThreatened() && candidates(board).some((cell) => !board.after(cell, isThreatened));
}

function unusedChance(position: Position, better: string): Text | null {
  const side = gomoku.sides[position.toMove];
  const { name, isStraightFour } = threatMadeBy(position, better);
  if (!name) return null;
  return isStraightFour
    ? text(`${side.en} did not make an open four of the open three.`, `${side.zh}没有把活三下成活四。`)
    : text(`${side.en} missed ${name.en} at ${better}.`, `${side.zh}错过了 ${better} 的${name.zh}。`);
}

/** `next` is the position after the mistake, and `reply` the move that punishes it. */
function unstoppedThreat(next: Position, reply: string): Text | null {
  const [side, other] = [otherColor(next.toMove), next.toMove].map((color) => gomoku.sides[color]);
  const { name, isStraightFour } = threatMadeBy(next, reply);
  if (!name) return null;
  if (place(next, reply).five) return text(`${side.en} did not block the four.`, `${side.zh}没有挡住冲四。`);
  if (isStraightFour) return text(`${side.en} did not stop the open three.`, `${side.zh}没有挡住活三。`);
  return text(
    `${side.en} let ${other.en} make ${name.en} at ${reply}.`,
    `${side.zh}让${other.zh}可以在 ${reply} 下出${name.zh}。`,
  );
}

/** A move of the game, between the assessments of the positions on either side of it. */
interface AssessedMove {
  ply: number;
  mover: Color;
  played: string;
  before: Assessment;
  after: Assessment;
}

/** The least fall in the mover's chance that gets a remark. A move into a forced loss gets one unless already losing. */
const SWING = 0.25;
/** Above this chance a forced win probably remains, even if the search no longer finds it. */
const NEARLY_WON = 0.95;
/** The slip, the mistake that lost the game, is looked for only after the loser last had this chance. */
const STILL_OPEN = 0.4;
/** The least fall in chance for a slip. It is below `SWING` for games lost by degrees, but above the search's error. */
const SLIP_FALL = 0.15;
/** Where the chance is already low, a smaller `fall` is a slip too, if it leaves at most `shareLeft` of that chance. */
const LOW_SLIP = { fall: 0.05, shareLeft: 0.25 };
/** The plies in which an open three wins: an open four, a block and the five. */
const OPEN_THREE_PLIES = 3;

/** `assessments` has one entry for the start and one for the position after each move. */
const turnAt = ({ first, moves }: Line, assessments: Assessment[], index: number): AssessedMove => ({
  ply: index + 1,
  mover: index % 2 === 0 ? first : otherColor(first),
  played: moves[index],
  before: assessments[index],
  after: assessments[index + 1],
});

const fallOf = ({ mover, before, after }: AssessedMove): number => chanceFor(mover, before) - chanceFor(mover, after);
const hadWin = ({ mover, before }: AssessedMove): boolean => before.forced?.winner === mover;
const wasLost = ({ mover, before }: AssessedMove): boolean => before.forced?.winner === otherColor(mover);
const allowsWin = ({ mover, after }: AssessedMove): boolean => after.forced?.winner === otherColor(mover);
const hadBetter = ({ played, before }: AssessedMove): boolean => before.best[0] !== played;

function isMistake(turn: AssessedMove): boolean {
  const { mover, before, after } = turn;
  if (hadWin(turn)) {
    const madeFive = after.forced?.plies === 0 && !allowsWin(turn);
    return before.forced?.plies === 1 ? !madeFive : chanceFor(mover, after) < NEARLY_WON;
  }
  return fallOf(turn) >= SWING || (allowsWin(turn) && chanceFor(mover, before) > 1 - NEARLY_WON);
}

/** Why a move was a mistake, where a shape on the board explains it. */
function reasonFor(position: Position, turn: AssessedMove): Text | null {
  const { played, before, after } = turn;
  const next = place(position, played);
  if (endsInFoul(next)) return text('Black played on a forbidden point.', '黑方下了禁手。');
  const unused = hadWin(turn) ? unusedChance(position, before.best[0]) : null;
  return unused ?? (allowsWin(turn) && after.best.length > 0 ? unstoppedThreat(next, after.best[0]) : null);
}

/** The move leaves a four or an open three that could have been stopped. That is a mistake however bad the position. */
function ignoresThreat(game: Line, turn: AssessedMove): boolean {
  const losesAtOnce = allowsWin(turn) && (turn.after.forced?.plies ?? Infinity) <= OPEN_THREE_PLIES;
  return losesAtOnce && canStopThreat(positionOf(lineAfter(game, turn.ply - 1)));
}

function isCostly(turn: AssessedMove): boolean {
  const { mover, before, after } = turn;
  const leavesLittle = chanceFor(mover, after) <= LOW_SLIP.shareLeft * chanceFor(mover, before);
  return fallOf(turn) >= (leavesLittle ? LOW_SLIP.fall : SLIP_FALL);
}

/** The loser's costliest mistake since the game was last open. There is none if it was given up while still open. */
function findSlip(turns: AssessedMove[], mistakes: AssessedMove[], loser: Color): AssessedMove | undefined {
  const isOpen = (assessment: Assessment): boolean => chanceFor(loser, assessment) >= STILL_OPEN;
  const lastOpen = turns.findLastIndex(({ after }) => isOpen(after));
  const own = turns.slice(lastOpen + 1).filter(({ mover }) => mover === loser);
  const suspects = own.filter((turn) => mistakes.includes(turn) || (hadBetter(turn) && isCostly(turn)));
  return suspects.sort((a, b) => fallOf(b) - fallOf(a))[0];
}

const missedWin = (side: Text, point: string, moves: number): Text =>
  moves === 1
    ? text(`${side.en} could have made five at ${point}.`, `${side.zh}本可在 ${point} 连成五子。`)
    : text(
        `${side.en} missed a forced win in ${moves} moves, starting at ${point}.`,
        `${side.zh}错过了从 ${point} 开始的 ${moves} 步必胜。`,
      );

const moveWords = (move: string): Text => (move === PASS ? text('pass', '停一手') : text(move, move));

function costWords(turn: AssessedMove): Text {
  const { mover, before, after } = turn;
  const side = gomoku.sides[mover];
  const move = moveWords(turn.played);
  const [from, to] = [before, after].map((assessment) => `${Math.round(100 * chanceFor(mover, assessment))}%`);
  if (wasLost(turn)) {
    return text(
      `${side.en} was already lost, but ${move.en} loses at once.`,
      `${side.zh}此前已是必败，但 ${move.zh} 之后立刻就输。`,
    );
  }
  if (allowsWin(turn)) {
    return text(`${side.en}'s ${move.en} allows a forced win.`, `${side.zh} ${move.zh} 之后，对方有必胜走法。`);
  }
  return text(
    `After ${move.en}, ${side.en}'s chances fell from ${from} to ${to}.`,
    `${move.zh} 之后，${side.zh}胜率从 ${from} 降到 ${to}。`,
  );
}

function remarkOn(game: Line, turn: AssessedMove, slip: boolean): Remark {
  const { ply, mover, before } = turn;
  const position = lineAfter(game, ply - 1);
  const common = { ply, reason: reasonFor(positionOf(position), turn), slip, better: before.best };
  if (before.forced && hadWin(turn) && isMistake(turn)) {
    const missed = { position, moves: winsIn(before.forced) };
    const words = missedWin(gomoku.sides[mover], before.best[0], missed.moves);
    return { ...common, kind: 'missed-win', mark: '??', words, missed };
  }
  const cost = costWords(turn);
  const better = moveWords(before.best[0]);
  const words = text(`${cost.en} ${better.en} was better.`, `${cost.zh}下 ${better.zh} 更好。`);
  const mark = allowsWin(turn) && !wasLost(turn) ? '??' : '?';
  return { ...common, kind: 'turning-point', mark, words, missed: null };
}

/** The mistakes of a game. Unless the record names a winner, it is whoever has a forced win at the end. */
export function remarks(game: ReviewedGame, assessments: Assessment[]): Remark[] {
  const turns = game.moves
    .map((_, index) => turnAt(game, assessments, index))
    .filter(({ before, after }) => after && before.best.length > 0);
  const winner = game.winner ?? assessments.at(-1)?.forced?.winner;
  const mistakes = turns.filter((turn) => hadBetter(turn) && (isMistake(turn) || ignoresThreat(game, turn)));
  const slip = winner && findSlip(turns, mistakes, otherColor(winner));
  return turns
    .filter((turn) => turn === slip || mistakes.includes(turn))
    .map((turn) => remarkOn(game, turn, turn === slip));
}

/** A search bounded by work and not by time, so that it ends alike on any machine. */
interface Effort {
  table: TranspositionTable;
  /** The nodes to search in each position. */
  nodes: number;
}

const REVIEW_NODES = 100_000;
/** The solver's nodes, as a share of the search's. */
const SOLVER_SHARE = 0.3;
/** A proved result that seems to have gone is looked for again with this many times the nodes. */
const SECOND_LOOK = 4;
const TABLE_BYTES = 2 ** 21;

/** null if there is no move but those in `without`, or the budget allows not even one ply. */
function searchBest(position: Position, { table, nodes }: Effort, without: Cell[] = []): Assessment | null {
  const iterations = deepen(new SearchBoard(position), { table, budget: new Budget({ nodes }), count: 1, without });
  const last = [...iterations].at(-1);
  return last ? assessMove(position, last.moves[0], { table }) : null;
}

export function assess(line: Line, effort: Effort): Assessment {
  const position = positionOf(line);
  const final = finalAssessment(position);
  if (final) return final;
  const searched = searchBest(position, effort);
  if (!searched) return assess(line, { ...effort, nodes: 2 * effort.nodes });
  const win = solvedWin(position, { by: 'threats', table: effort.table, nodes: SOLVER_SHARE * effort.nodes });
  return win && isQuickerWin(win, searched) ? win : searched;
}

/** The assessment before a move, corrected by what the position after it has shown. */
function withHindsight(position: Position, turn: AssessedMove, effort: Effort): Assessment {
  const { mover, played, before, after } = turn;
  if (before.best.length === 0) return before;
  const forced = after.forced && { ...after.forced, plies: after.forced.plies + 1 };
  const asPlayed = { chance: after.chance, forced, best: [played, ...after.best] };
  if (forced?.winner === mover) return before.forced?.winner === mover ? before : asPlayed;
  if (before.best[0] !== played || before.forced || !isMistake(turn)) return before;

  // The search chose the move that was played, and did not see what followed.
  const other = played === PASS ? null : searchBest(position, effort, [cellNamed(position.size, played)]);
  if (!other) return asPlayed;
  const everyMoveLoses = forced !== null && other.forced?.winner === forced.winner;
  if (everyMoveLoses) return isQuickerWin(asPlayed, other) ? other : asPlayed;
  return chanceFor(mover, other) > chanceFor(mover, after) ? other : { ...asPlayed, forced: null };
}

/** Each position has a table of its own, so its assessment is the same whichever thread makes it, and whenever. */
export const assessAfter = (game: ReviewedGame, plies: number, nodes: number): Assessment =>
  assess(lineAfter(game, plies), { table: new TranspositionTable(TABLE_BYTES), nodes });

interface ReviewOptions {
  report?: (partial: Review) => void;
  nodes?: number;
  helpers?: Helpers;
}

/** Assesses each position in turn, reporting as it goes, and then corrects them from the last to the first. */
export function review(game: ReviewedGame, options: ReviewOptions = {}): Review {
  const { report, nodes = REVIEW_NODES, helpers = NO_HELPERS } = options;
  const key = lineKey(game);
  const assessments: Assessment[] = [];
  helpers.during({ kind: 'assess', game, nodes }, (collect) => {
    const ready = new Map<number, Assessment>();
    for (let plies = 0; plies <= game.moves.length; plies++) {
      for (const result of collect()) ready.set(result.plies, result.assessment);
      const first = ready.get(plies) ?? assessAfter(game, plies, nodes);
      const isProofGone = !first.forced && assessments.at(-1)?.forced;
      assessments.push(isProofGone ? assessAfter(game, plies, SECOND_LOOK * nodes) : first);
      if (plies < game.moves.length) report?.({ game: key, assessments: [...assessments], remarks: null });
    }
  });
  const effort = { table: new TranspositionTable(TABLE_BYTES), nodes };
  for (let index = game.moves.length - 1; index >= 0; index--) {
    assessments[index] = withHindsight(positionOf(lineAfter(game, index)), turnAt(game, assessments, index), effort);
  }
  return { game: key, assessments, remarks: remarks(game, assessments) };
}
