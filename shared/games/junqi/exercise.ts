import { ok, type Problem, problem, type Result, refuse } from '../../base';
import type { LessonStep } from '../lesson';
import { boardOf, HEADQUARTERS_SLOTS, type Station } from './board';
import { applyFlip, judgeFlip } from './flip';
import { startJunqi } from './junqi';
import { checkLayout, type Layout, mayStart } from './layout';
import { movesOf, stationsOf } from './movement';
import { FLAG, kindOf, letterOf, MARSHAL, SIDES } from './piece';
import { applyMove, judgeMove, makeMove } from './play';
import { USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI, type Variant } from './settings';
import { piecesOf } from './setup';
import { fallenIn, type JunqiState, type Pieces, sidesOf } from './state';

/* Judges the steps of Junqi's lessons by the rules. The learner is South. */

export interface JunqiStep extends LessonStep {
  /**
   * `take` a piece and survive, `remove` the piece on a station at any cost, `reach` a station, leave nothing to be
   * taken (`safe`), `flip` a piece, or `arrange` an army that is legal and whose Marshal can move.
   */
  aim: 'take' | { remove: Station } | { reach: Station } | 'safe' | 'flip' | 'arrange';
  game?: Variant;
  /** As `piecesFrom` reads them. The flags are added, but in the flip game. */
  pieces?: string;
  /** For `arrange`: South's army, with spaces between its rows. */
  layout?: string;
  /** The other side's ranks are not shown. */
  isHidden?: boolean;
}

/** Pieces written as `S9a7 N?a6`: the side's letter, the rank or `?`, and the station. */
export function piecesFrom(written: string): Pieces {
  const entries = written.split(' ').flatMap((word) => {
    const id = word.slice(2);
    const side = SIDES.find((each) => letterOf(each) === word[0]);
    return side ? [[id, { id, side, kind: kindOf(word[1]) }]] : [];
  });
  return Object.fromEntries(entries);
}

function flagsOf(state: JunqiState): Pieces {
  const { territory } = boardOf(state.board);
  const [left, right] = HEADQUARTERS_SLOTS;
  const flags = sidesOf(state).map(
    (side) => `${letterOf(side)}${FLAG}${territory[side][side === 'south' ? left : right]}`,
  );
  return piecesFrom(flags.join(' '));
}

export function stateOfStep({ game = 'junqi', pieces, layout, isHidden }: JunqiStep): JunqiState {
  const settings = { junqi: USUAL_JUNQI, flip: USUAL_FLIP, junqi4: USUAL_FOUR }[game];
  const start: JunqiState = { ...startJunqi(settings, 0), sight: isHidden ? 'hidden' : 'open' };
  if (layout) return { ...start, pieces: piecesOf(start, 'south', layout.replaceAll(' ', '')) };
  if (!pieces) return start;
  const standing = { ...(game !== 'flip' && flagsOf(start)), ...piecesFrom(pieces) };
  return { ...start, pieces: standing, faceDown: start.faceDown.filter((station) => !standing[station]) };
}

/** A move, a swap of two pieces, or a flip, which ends where it began. */
export type Try = [from: Station, to: Station];

/** How a try went: the position after it, and after the enemy's reply if it is wrong and they can take something. */
export interface Tried {
  isRight: boolean;
  states: JunqiState[];
  /** What is wrong with an army, and the pieces that stand where they should not. */
  flaw?: Problem;
  misplaced?: Station[];
}

function played(state: JunqiState, [from, to]: Try): Result<JunqiState> {
  const judged = from === to ? judgeFlip(state, to, () => 0.2) : judgeMove(state, makeMove(from, to));
  if (!judged.ok) return judged;
  return (from === to ? applyFlip : applyMove)(state, judged.value);
}

/** The position after a move by which the side to move takes one of South's pieces and survives, if it has one. */
const afterCapture = (state: JunqiState): JunqiState | undefined =>
  movesOf(state, state.toMove)
    .filter(([, to]) => state.pieces[to]?.side === 'south')
    .flatMap((move) => {
      const after = played(state, move);
      return after.ok && after.value.moves.at(-1)?.fight?.verdict === 'win' ? [after.value] : [];
    })[0];

function meets(aim: JunqiStep['aim'], after: JunqiState): boolean {
  const [move] = after.moves;
  if (aim === 'take') return move.fight?.verdict === 'win';
  if (aim === 'safe') return !move.fight && !afterCapture(after);
  if (typeof aim === 'string') return move.from === move.to;
  return 'reach' in aim ? move.to === aim.reach : fallenIn(move).some(({ id }) => id === aim.remove);
}

const MARSHAL_STUCK = problem(
  'marshal-stuck',
  'Your Marshal is in a headquarters, where it can never move.',
  '司令还在大本营里，整盘都不能动。',
);
const NOT_A_SWAP = refuse('not-a-swap', 'Pick two of your own pieces to swap them.', '请点两枚自己的棋子来交换。');

function swapped(state: JunqiState, [from, to]: Try): Result<Tried> {
  const { [from]: one, [to]: other } = state.pieces;
  if (!one || !other) return NOT_A_SWAP;
  const pieces = { ...state.pieces, [from]: other, [to]: one };
  const { south } = boardOf(state.board).territory;
  const layout: Layout = south.map((station) => pieces[station]?.kind ?? '.').join('');
  const checked = checkLayout(layout);
  const misplaced = south.filter((station, slot) => {
    const kind = pieces[station]?.kind;
    return kind === MARSHAL ? HEADQUARTERS_SLOTS.includes(slot) : kind && !mayStart(kind, slot);
  });
  const states = [{ ...state, pieces }];
  if (misplaced.length === 0) return ok({ isRight: true, states });
  return ok({ isRight: false, states, misplaced, flaw: checked.ok ? MARSHAL_STUCK : checked.problem });
}

/** Fails if the rules do not allow it at all. */
export function tryIn(step: JunqiStep, move: Try): Result<Tried> {
  const state = stateOfStep(step);
  if (step.aim === 'arrange') return swapped(state, move);
  const after = played(state, move);
  if (!after.ok) return after;
  const isRight = meets(step.aim, after.value);
  const reply = isRight ? undefined : afterCapture(after.value);
  return ok({ isRight, states: reply ? [after.value, reply] : [after.value] });
}

/** Every move, flip or swap that the learner could make. */
export function triesIn(step: JunqiStep): Try[] {
  const state = stateOfStep(step);
  const own = stationsOf(state.pieces, 'south');
  if (step.aim === 'arrange') return own.flatMap((from, index) => own.slice(index + 1).map((to): Try => [from, to]));
  return [...movesOf(state, 'south'), ...state.faceDown.map((station): Try => [station, station])];
}

export const isRightIn = (step: JunqiStep, move: Try): boolean => {
  const tried = tryIn(step, move);
  return tried.ok && tried.value.isRight;
};
