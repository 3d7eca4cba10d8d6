import { type Text, text } from '../../../base/text';
import { type Color, otherColor, PASS } from '../board';
import { gomoku } from '../gomoku';
import { type Line, positionOf } from '../position';
import { type Assessment, chanceFor, type Remark, type ReviewedGame, winsIn } from './assessment';
import { canStopThreat, reasonFor } from './reasons';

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
/** A game that is lost by degrees slips at a smaller fall than `SWING`, if that is still more than the search's own error. */
const SLIP_FALL = 0.15;
/** A side that stands badly has few points to lose. Its move slips if it costs this many, and leaves only this share. */
const LOW_SLIP = { fall: 0.05, shareLeft: 0.25 };
/** An open four, a block and the five. */
const OPEN_THREE_PLIES = 3;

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

const lineBefore = ({ size, rule, setup, first, moves }: Line, { ply }: Turn): Line => ({
  size,
  rule,
  setup,
  first,
  moves: moves.slice(0, ply - 1),
});

/** The move leaves a four or an open three that could have been stopped. That is a mistake however bad the position. */
function ignoresThreat(game: Line, turn: Turn): boolean {
  const losesAtOnce = allowsWin(turn) && (turn.after.forced?.plies ?? Infinity) <= OPEN_THREE_PLIES;
  return losesAtOnce && canStopThreat(positionOf(lineBefore(game, turn)));
}

function isCostly(turn: Turn): boolean {
  const { mover, before, after } = turn;
  const leavesLittle = chanceFor(mover, after) <= LOW_SLIP.shareLeft * chanceFor(mover, before);
  return fallOf(turn) >= (leavesLittle ? LOW_SLIP.fall : SLIP_FALL);
}

/** The loser's costliest mistake since the game was last open. There is none if it was given up while still open. */
function findSlip(turns: Turn[], mistakes: Turn[], loser: Color): Turn | undefined {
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

function costWords(turn: Turn): Text {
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

function remarkOn(game: Line, turn: Turn, slip: boolean): Remark {
  const { ply, played, mover, before, after } = turn;
  const position = lineBefore(game, turn);
  const common = { ply, reason: reasonFor(positionOf(position), played, before, after), slip, better: before.best };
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
