import { type Text, text } from '../../../base';
import { type Color, otherColor, PASS } from '../board';
import { gomoku } from '../gomoku';
import { lengthOf } from '../opening/steps';
import { type Line, lineAfter, type Position, place, positionOf } from '../position';
import { type Assessment, chanceFor, endsInFoul, type Remark, type ReviewedGame, winsIn } from './assessment';
import { candidates } from './moves';
import { Pattern, patternsOf, Threat } from './patterns';
import { cellNamed, SearchBoard } from './search-board';

/* Which moves of a reviewed game were mistakes, and how to say so. */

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
export interface AssessedMove {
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
export const turnAt = ({ first, moves }: Line, assessments: Assessment[], index: number): AssessedMove => ({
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

export function isMistake(turn: AssessedMove): boolean {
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

function remarkOn(game: Line, turn: AssessedMove): Remark {
  const { ply, mover, before } = turn;
  const common = { ply, reason: reasonFor(positionOf(lineAfter(game, ply - 1)), turn), better: before.best };
  if (before.forced && hadWin(turn) && isMistake(turn)) {
    const words = missedWin(gomoku.sides[mover], before.best[0], winsIn(before.forced));
    return { ...common, mark: '??', words, isMissedWin: true };
  }
  const cost = costWords(turn);
  const better = moveWords(before.best[0]);
  const words = text(`${cost.en} ${better.en} was better.`, `${cost.zh}下 ${better.zh} 更好。`);
  const mark = allowsWin(turn) && !wasLost(turn) ? '??' : '?';
  return { ...common, mark, words, isMissedWin: false };
}

/** The mistakes of a game. Unless the record names a winner, it is whoever has a forced win at the end. */
export function remarks(game: ReviewedGame, assessments: Assessment[]): Remark[] {
  const turns = game.moves
    .map((_, index) => turnAt(game, assessments, index))
    .slice(lengthOf(game.opening ?? 'free'))
    .filter(({ before, after }) => after && before.best.length > 0);
  const winner = game.winner ?? assessments.at(-1)?.forced?.winner;
  const mistakes = turns.filter((turn) => hadBetter(turn) && (isMistake(turn) || ignoresThreat(game, turn)));
  const slip = winner && findSlip(turns, mistakes, otherColor(winner));
  return turns.filter((turn) => turn === slip || mistakes.includes(turn)).map((turn) => remarkOn(game, turn));
}
