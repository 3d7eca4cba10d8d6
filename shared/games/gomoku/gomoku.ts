import { fail, ok, type Problem, problem, type Result, refuse } from '../../base/result';
import { text } from '../../base/text';
import type { Game, Outcome, Step } from '../game';
import { opposite, type Seat } from '../seat';
import { COLORS, type Color, EMPTY, PASS, parsePoint, RULES } from './board';
import { handicapStones } from './handicap';
import { emptyLine, type Position, place, positionOf } from './position';
import { makePut, parsePut } from './put';
import { type Foul, foulAt } from './renju';
import { describe, type GomokuSettings, OPENINGS } from './settings';

/**
 * Swap2 runs: the opener places `three` stones; the other player may `choose` a colour or place a fourth stone, and
 * then must `add` a fifth; the opener must then `settle` on a colour. A free opening begins at `play`.
 */
export type Stage = 'three' | 'choose' | 'add' | 'settle' | 'play';

export interface GomokuState {
  position: Position;
  stage: Stage;
  /** Who holds Black. Until Swap2 settles the colours, the opener. */
  black: Seat;
  undoable: boolean;
}

export const choiceOf = (color: Color): string => `color ${color}`;

export const mayChoose = ({ stage }: GomokuState): boolean => stage === 'choose' || stage === 'settle';

export const mayPass = ({ stage, position }: GomokuState): boolean =>
  stage === 'play' && position.rule === 'renju' && position.moves.length >= 3;

const FOULS: Record<Foul, Problem> = {
  overline: problem('overline', 'Black may not make an overline: six or more in a row.', '黑方不能下长连禁手。'),
  'double-four': problem('double-four', 'Black may not make two fours at once.', '黑方不能下四四禁手。'),
  'double-three': problem('double-three', 'Black may not make two open threes at once.', '黑方不能下三三禁手。'),
};

const seatOf = ({ black }: GomokuState, color: Color): Seat => (color === 'black' ? black : opposite(black));

function outcome(state: GomokuState): Outcome | null {
  const { five, toMove, moves, cells } = state.position;
  if (five) return { winner: opposite(seatOf(state, toMove)), reason: 'five' };
  if (!cells.includes(EMPTY)) return { winner: null, reason: 'full' };
  return moves.at(-1) === PASS && moves.at(-2) === PASS ? { winner: null, reason: 'passes' } : null;
}

function turn(state: GomokuState): Seat | null {
  if (outcome(state)) return null;
  if (state.stage === 'play') return seatOf(state, state.position.toMove);
  return state.stage === 'three' || state.stage === 'settle' ? state.black : opposite(state.black);
}

function stageAfterStone({ stage, position }: GomokuState): Stage {
  if (stage === 'three') return position.moves.length === 2 ? 'choose' : 'three';
  if (stage === 'choose') return 'add';
  return stage === 'add' ? 'settle' : 'play';
}

function moveProblem(state: GomokuState, move: string): Problem | null {
  const { position } = state;
  if (state.stage === 'settle') return problem('choose-color', 'Choose Black or White first.', '请先选择执黑或执白。');
  if (move === PASS) {
    return mayPass(state)
      ? null
      : problem(
          'no-pass',
          'Passing is allowed only in Renju, after the third move.',
          '只有连珠在第三手之后可以停一手。',
        );
  }
  const point = parsePoint(position.size, move);
  if (point === null) {
    return problem('no-such-point', 'That is not a point on this board, such as h8.', '这不是棋盘上的点，例如 h8。');
  }
  if (position.cells[point] !== EMPTY) return problem('occupied', `${move} is taken.`, `${move} 已有棋子。`);
  const foul = position.rule === 'renju' && position.toMove === 'black' ? foulAt(position, point) : null;
  return foul && FOULS[foul];
}

function apply(state: GomokuState, { seat, text: move }: Step): Result<GomokuState> {
  const chosen = COLORS.find((color) => move === choiceOf(color));
  if (chosen) {
    if (!mayChoose(state)) return refuse('no-choice', 'There is no colour to choose now.', '现在不能选择颜色。');
    return ok({ ...state, stage: 'play', black: chosen === 'black' ? seat : opposite(seat), undoable: false });
  }
  const reason = moveProblem(state, move);
  if (reason) return fail(reason);
  const position = place(state.position, move);
  return ok({ ...state, position, stage: stageAfterStone(state), undoable: state.stage === 'play' });
}

export const gomoku: Game<GomokuSettings, GomokuState> = {
  name: text('Gomoku', '五子棋'),
  sides: { black: text('Black', '黑方'), white: text('White', '白方') },
  endings: {
    five: text('five in a row', '五子连珠'),
    full: text('the board is full', '棋盘已满'),
    passes: text('both players passed', '双方连续停一手'),
  },
  describe,
  timeControl: ({ clock, handicap }) =>
    clock && {
      ms: Math.round(clock.minutes * 60_000),
      incrementMs: clock.seconds * 1000,
      perTurn: false,
      openerFactor: handicap?.time,
    },
  features: [
    'gomoku',
    'handicap',
    ...RULES.map((rule) => `rule:${rule}`),
    ...OPENINGS.map((opening) => `opening:${opening}`),
  ],
  featuresOf: ({ rule, opening, handicap }) => [
    'gomoku',
    `rule:${rule}`,
    `opening:${opening}`,
    ...(handicap ? ['handicap'] : []),
  ],
  hasHandicap: ({ handicap }) => handicap !== undefined,
  forOneScreen: (settings) => settings,
  isPractice: ({ from }) => from !== undefined,

  start: ({ size, rule, opening, from, handicap }, first) => ({
    position: positionOf({
      ...emptyLine(size, rule),
      setup: { black: handicapStones(size, handicap?.stones ?? 0), white: [] },
      ...from,
    }),
    stage: opening === 'swap2' && !from ? 'three' : 'play',
    black: first,
    undoable: false,
  }),
  sideOf: (state, seat) => (seat === state.black ? 'black' : 'white'),
  turn,
  awaits: (state, seat) => turn(state) === seat,
  judge: (_state, _seat, move) => ok(move),
  apply,
  outcome,
  moves: (state) => state.position.moves,
  undoable: (state) => state.undoable,
  put: {
    make: ({ position }, move) => makePut(position.size, position.toMove, move),
    parse: ({ size }, fields) => parsePut(size, fields)?.move ?? null,
  },
};
