import { fail, ok, problem, type Result, text } from '../../base';
import type { Game, Outcome } from '../game';
import type { Step } from '../seat';
import { opposite, type Seat } from '../seat';
import { COLORS, type Color, coordinates, EMPTY, makePoint, PASS, parsePoint, pointAt, RULES } from './board';
import { advance, NOT_DUE, type OpeningState, startOpening } from './opening/machine';
import { type Move, OPENINGS, type Opening, parseMove, type Stage } from './opening/steps';
import { emptyLine, type Position, place, pointProblem, positionOf } from './position';
import { describe, type GomokuSettings, handicapStones, helpsBlack } from './settings';

/** `Put|flag|x|y` gives a stone in the classic program's pixels: line i, from 0, is at 50·(i+1). */
const SPACING = 50;
const FLAGS: Record<Color, string> = { white: '1', black: '2' };

export function makePut(size: number, color: Color, move: string): string[] | null {
  const point = parsePoint(size, move);
  if (point === null) return null;
  return [FLAGS[color], ...coordinates(size, point).map((line) => String(SPACING * (line + 1)))];
}

export function parsePut(size: number, [flag, ...pixels]: string[]): { color: Color; move: string } | null {
  const color = COLORS.find((each) => FLAGS[each] === flag);
  const [x, y] = pixels.map((field) =>
    /^\d{1,4}(\.\d+)?$/.test(field) ? Math.round(Number(field) / SPACING) - 1 : -1,
  );
  const point = pointAt(size, x, y);
  return color && point !== null ? { color, move: makePoint(size, point) } : null;
}

export interface GomokuState {
  position: Position;
  /** The stage of the opening's next step, or `play` if none is left. */
  stage: Stage;
  /** Who holds Black. Until a swap, the opener. */
  black: Seat;
  undoable: boolean;
  /** Absent where the opening is free. It stays once it is over, for the record. */
  opening?: OpeningState;
}

/** The opening, while it has steps left. */
export const openingUnderWay = ({ opening }: GomokuState): OpeningState | null =>
  opening?.steps.length ? opening : null;

const stageOf = (opening?: OpeningState): Stage => opening?.steps.at(0)?.stage ?? 'play';

export function startFrom(position: Position, name: Opening, first: Seat): GomokuState {
  const opening = name === 'free' ? undefined : startOpening(name);
  return { position, stage: stageOf(opening), black: first, undoable: false, opening };
}

export const mayPass = ({ stage, position }: GomokuState): boolean =>
  stage === 'play' && position.rule === 'renju' && position.moves.length >= 3;

const NO_PASS = problem(
  'no-pass',
  'Passing is allowed only in Renju, after the opening and the third move.',
  '只有连珠在开局结束且第三手之后可以停一手。',
);

const seatOf = ({ black }: GomokuState, color: Color): Seat => (color === 'black' ? black : opposite(black));

function outcome(state: GomokuState): Outcome | null {
  const { five, toMove, moves, cells } = state.position;
  if (five) return { winners: [opposite(seatOf(state, toMove))], reason: 'five' };
  if (!cells.includes(EMPTY)) return { winners: [], reason: 'full' };
  return moves.at(-1) === PASS && moves.at(-2) === PASS ? { winners: [], reason: 'passes' } : null;
}

function turn(state: GomokuState): Seat | null {
  return outcome(state) ? null : seatOf(state, state.opening?.steps.at(0)?.by ?? state.position.toMove);
}

function applyInOpening(state: GomokuState, before: OpeningState, seat: Seat, move: Move): Result<GomokuState> {
  const advanced = advance(before, state.position, move);
  if (!advanced.ok) return advanced;
  const opening = advanced.value;
  // Only a stone can be taken back: a swap, count, offer or keep cannot.
  const next = {
    ...state,
    opening,
    stage: stageOf(opening),
    undoable: ['place', 'three', 'add'].includes(state.stage),
  };
  if (move.kind === 'swap') return ok({ ...next, black: move.color === 'black' ? seat : opposite(seat) });
  return ok('point' in move ? { ...next, position: place(state.position, move.point) } : next);
}

function apply(state: GomokuState, step: Step): Result<GomokuState> {
  const isPass = step.text === PASS;
  if (isPass && !mayPass(state)) return fail(NO_PASS);
  const move = parseMove(step.text);
  const opening = openingUnderWay(state);
  if (opening) return applyInOpening(state, opening, step.seat, move);
  if (move.kind !== 'stone') return fail(NOT_DUE[move.kind]);
  const reason = isPass ? null : pointProblem(state.position, move.point);
  return reason ? fail(reason) : ok({ ...state, position: place(state.position, move.point), undoable: true });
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
  hasHandicap: ({ handicap, clock }) => helpsBlack(handicap, clock !== null),
  withClockOf: (settings, { clock }) => ({ ...settings, clock }),
  forOneScreen: (settings) => settings,
  fromStart: ({ from: _, ...settings }) => settings,
  isPractice: ({ from }) => from !== undefined,

  start({ size, rule, opening, from, handicap }, first) {
    const setup = { black: handicapStones(size, handicap?.stones ?? 0), white: [] };
    return startFrom(positionOf({ ...emptyLine(size, rule), setup, ...from }), from ? 'free' : opening, first);
  },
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
