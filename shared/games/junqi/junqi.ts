import { type Failure, ok, type Result, refuse, text } from '../../base';
import type { Game, Step } from '../game';
import type { Seat, Viewer } from '../seat';
import { BOARD_NAMES, boardOf, type Station } from './board';
import { movesOf } from './movement';
import { enemyOf, type Piece, type Side } from './piece';
import { applyMove, applyTimeout, judgeMove, makeEnding, makeMove, QUIET_LIMIT, TIMEOUT } from './play';
import { describe, type JunqiSettings, TURN_SECONDS } from './settings';
import { applySetup, concealSetup, isDeploy, isSetup } from './setup';
import { fallenIn, type JunqiState, seatOf, sideOf, turn } from './state';

function outOfTurn(state: JunqiState, seat: Seat): Failure | null {
  if (turn(state) === seat) return null;
  if (state.ending) return refuse('over', 'The game is over.', '棋局已经结束。');
  return turn(state) === null
    ? refuse('not-set-up', 'Both sides must set up their armies first.', '双方都布好阵后才能走棋。')
    : refuse('not-your-turn', 'It is not your turn.', '还没轮到你。');
}

function judge(state: JunqiState, seat: Seat, move: string): Result<string> {
  if (!isDeploy(move)) return outOfTurn(state, seat) ?? judgeMove(state, move);
  const after = applySetup(state, sideOf(state, seat), move);
  return after.ok ? ok(move) : after;
}

function apply(state: JunqiState, { seat, text: step }: Step): Result<JunqiState> {
  if (isSetup(step)) return applySetup(state, sideOf(state, seat), step);
  const refusal = outOfTurn(state, seat);
  if (refusal) return refusal;
  return step.startsWith(TIMEOUT) ? applyTimeout(state, step) : applyMove(state, step);
}

function conceal(after: JunqiState, { seat, text: step }: Step, viewer: Viewer): string {
  if (!isSetup(step)) return step === TIMEOUT ? TIMEOUT + makeEnding(after.ending) : step;
  return concealSetup(after, sideOf(after, seat), step, viewer === null ? null : sideOf(after, viewer));
}

export const junqi: Game<JunqiSettings, JunqiState> = {
  name: text('Junqi', '军棋'),
  sides: { south: text('South', '南方'), north: text('North', '北方') },
  endings: {
    flag: text('the flag was taken', '军旗被夺'),
    immobile: text('no piece that can move is left', '已无可动的棋子'),
    'no-move': text('no legal move is left', '无棋可走'),
    quiet: text(`${QUIET_LIMIT} moves without a fight`, `连续 ${QUIET_LIMIT} 步没有交战`),
    timeouts: text('time ran out five times', '超时五次'),
  },
  describe,
  timeControl: ({ timer }) => (timer ? { ms: TURN_SECONDS * 1000, incrementMs: 0, perTurn: true } : null),
  features: ['junqi', ...BOARD_NAMES.map((board) => `board:${board}`)],
  featuresOf: ({ board }) => ['junqi', `board:${board}`],
  withClockOf: (settings, { timer }) => ({ ...settings, timer }),
  forOneScreen: (settings) => ({ ...settings, open: true }),
  forComputer: (settings) => ({ ...settings, timer: false }),

  start: ({ board, open }, first) => ({
    board,
    open,
    south: first,
    armies: { south: null, north: null },
    pieces: {},
    toMove: 'south',
    moves: [],
    timeouts: { south: 0, north: 0 },
    quiet: 0,
    ending: null,
    undoable: false,
  }),
  sideOf,
  turn,
  awaits: (state, seat) => !state.armies[sideOf(state, seat)] || turn(state) === seat,
  judge,
  apply,
  outcome(state) {
    const { ending } = state;
    return ending && { reason: ending.reason, winners: ending.winner ? [seatOf(state, ending.winner)] : [] };
  },
  moves: (state) => state.moves.map(({ from, to }) => makeMove(from, to)),
  undoable: (state) => state.undoable,
  conceal,
  withholds: (state, seat, move) => isDeploy(move) && !state.armies[enemyOf(sideOf(state, seat))],
  timeout: TIMEOUT,
};

/** None unless it is this seat's turn. The state must know this seat's ranks. */
export const legalMoves = (state: JunqiState, seat: Seat): string[] =>
  turn(state) === seat
    ? movesOf(boardOf(state.board), state.pieces, state.toMove).map(([from, to]) => makeMove(from, to))
    : [];

/** Each piece as its side's letter and its symbol: `SF`, or `N?` when this state does not know it. */
export const symbolsOf = ({ pieces }: JunqiState): Record<Station, string> =>
  Object.fromEntries(
    Object.entries(pieces).map(([station, { side, kind }]) => [station, side[0].toUpperCase() + (kind ?? '?')]),
  );

/** In the order in which they fell. */
export const lossesOf = ({ moves }: JunqiState, side: Side): Piece[] =>
  moves.flatMap(fallenIn).filter((piece) => piece.side === side);
