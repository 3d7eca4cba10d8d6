import { type Text, text } from '../../../base/text';
import { type Color, otherColor, PASS } from '../board';
import { gomoku } from '../gomoku';
import { type Line, positionOf } from '../position';
import { type Assessment, chanceFor, type Remark, type ReviewedGame, winsIn } from './assessment';
import { reasonFor } from './reasons';

/** A move of the game, between the assessments of the positions on either side of it. */
export interface Turn {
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
/** A game slips no earlier than the last move at which the loser had this chance. */
const STILL_OPEN = 0.4;

/** `assessments` has one entry for the start and one for the position after each move. */
export const turnAt = ({ first, moves }: Line, assessments: Assessment[], index: number): Turn => ({
  ply: index + 1,
  mover: index % 2 === 0 ? first : otherColor(first),
  played: moves[index],
  before: assessments[index],
  after: assessments[index + 1],
});

const fallOf = ({ mover, before, after }: Turn): number => chanceFor(mover, before) - chanceFor(mover, after);
const hadWin = ({ mover, before }: Turn): boolean => before.forced?.winner === mover;
const wasLost = ({ mover, before }: Turn): boolean => before.forced?.winner === otherColor(mover);
const allowsWin = ({ mover, after }: Turn): boolean => after.forced?.winner === otherColor(mover);
const hadBetter = ({ played, before }: Turn): boolean => before.best[0] !== played;

export function isMistake(turn: Turn): boolean {
  const { mover, before, after } = turn;
  if (hadWin(turn)) {
    const madeFive = after.forced?.plies === 0 && !allowsWin(turn);
    return before.forced?.plies === 1 ? !madeFive : chanceFor(mover, after) < NEARLY_WON;
  }
  return fallOf(turn) >= SWING || (allowsWin(turn) && chanceFor(mover, before) > 1 - NEARLY_WON);
}

/** The loser's costliest move since the game was last open, among those that had an alternative if any did. */
function findSlip(turns: Turn[], loser: Color): Turn | undefined {
  const own = turns.filter(({ mover }) => mover === loser);
  const lastOpen = own.findLastIndex(({ before }) => chanceFor(loser, before) >= STILL_OPEN);
  const sinceOpen = own.slice(Math.max(0, lastOpen));
  const isAvoidable = (turn: Turn): boolean => hadBetter(turn) && !wasLost(turn);
  const suspects = [sinceOpen.filter(isAvoidable), own.filter(isAvoidable), own].find(({ length }) => length > 0);
  return suspects?.reduce((worst, turn) => (fallOf(turn) > fallOf(worst) ? turn : worst));
}

const missedWin = (side: Text, point: string, moves: number): Text =>
  moves === 1
    ? text(`${side.en} could have made five at ${point}.`, `${side.zh}本可在 ${point} 连成五子。`)
    : text(
        `${side.en} missed a forced win in ${moves} moves, starting at ${point}.`,
        `${side.zh}错过了从 ${point} 开始的 ${moves} 步必胜。`,
      );

const moveWords = (move: string): Text => (move === PASS ? text('pass', '停一手') : text(move, move));

function costWords(turn: Turn): Text {
  const { mover, before, after } = turn;
  const side = gomoku.sides[mover];
  const move = moveWords(turn.played);
  const [from, to] = [before, after].map((assessment) => `${Math.round(100 * chanceFor(mover, assessment))}%`);
  if (wasLost(turn)) {
    return text(`${side.en} was already lost before ${move.en}.`, `${move.zh} 之前，${side.zh}已是必败。`);
  }
  if (allowsWin(turn)) {
    return text(`${side.en}'s ${move.en} allows a forced win.`, `${side.zh} ${move.zh} 之后，对方有必胜走法。`);
  }
  if (fallOf(turn) <= 0 || from === to) {
    return text(`After ${move.en}, ${side.en}'s chances were ${to}.`, `${move.zh} 之后，${side.zh}胜率为 ${to}。`);
  }
  return text(
    `After ${move.en}, ${side.en}'s chances fell from ${from} to ${to}.`,
    `${move.zh} 之后，${side.zh}胜率从 ${from} 降到 ${to}。`,
  );
}

function remarkOn({ size, rule, setup, first, moves }: Line, turn: Turn, slip: boolean): Remark {
  const { ply, mover, played, before, after } = turn;
  const position = { size, rule, setup, first, moves: moves.slice(0, ply - 1) };
  const isAvoidable = hadBetter(turn) && !wasLost(turn);
  const reason = isAvoidable ? reasonFor(positionOf(position), played, before, after) : null;
  const common = { ply, reason, slip, better: isAvoidable ? before.best : [] };
  if (before.forced && hadWin(turn) && isMistake(turn)) {
    const missed = { position, moves: winsIn(before.forced) };
    const words = missedWin(gomoku.sides[mover], before.best[0], missed.moves);
    return { ...common, kind: 'missed-win', mark: '??', words, missed };
  }
  const cost = costWords(turn);
  const better = moveWords(before.best[0]);
  const words = isAvoidable ? text(`${cost.en} ${better.en} was better.`, `${cost.zh}下 ${better.zh} 更好。`) : cost;
  return { ...common, kind: 'turning-point', mark: isAvoidable && allowsWin(turn) ? '??' : '?', words, missed: null };
}

/** The mistakes of a game. Unless the record names a winner, it is whoever has a forced win at the end. */
export function remarks(game: ReviewedGame, assessments: Assessment[]): Remark[] {
  const turns = game.moves
    .map((_, index) => turnAt(game, assessments, index))
    .filter(({ before, after }) => after && before.best.length > 0);
  const winner = game.winner ?? assessments.at(-1)?.forced?.winner;
  const slip = winner && findSlip(turns, otherColor(winner));
  return turns
    .filter((turn) => turn === slip || (hadBetter(turn) && isMistake(turn)))
    .map((turn) => remarkOn(game, turn, turn === slip));
}
