import { type Failure, ok, type Random, type Result, refuse, type Text, text } from '../../base';
import type { Game } from '../game';
import type { Seat, Step, Viewer } from '../seat';
import { BOARD_NAMES, boardOf, type Station } from './board';
import { hasNoMove, makeEnding, putOut, QUIET_LIMITS } from './endings';
import { blindFights } from './fair/blind';
import { fairFlips } from './fair/flips';
import { applyFlip, judgeFlip, makeFlip, parseFlip } from './flip';
import { movesOf } from './movement';
import { letterOf, type Side } from './piece';
import { applyMove, applyTimeout, judgeMove, makeMove, TIMEOUT } from './play';
import type { AnyJunqiSettings, FlipSettings, FourSettings, JunqiSettings, Variant } from './settings';
import { boardNameOf, describe, sightOf, TURN_SECONDS } from './settings';
import { applySetup, concealSetup, isDeploy, isSetup } from './setup';
import { isFlip, type JunqiState, mustSetUp, seatOf, sideOf, sidesOf, teamOf, turn } from './state';

/* The three games: for two, the flip game, and for four. They share one state and one set of rules. */

/** Begins the step of a side that gives up in the game for four: `out resign`. */
export const OUT = 'out';

export const SIDE_NAMES: Record<Side, Text> = {
  south: text('South', '南方'),
  east: text('East', '东方'),
  north: text('North', '北方'),
  west: text('West', '西方'),
};

export function startJunqi(settings: AnyJunqiSettings, first: Seat): JunqiState {
  const { game, timer } = settings;
  const board = boardNameOf(settings);
  const { stations, camps } = boardOf(board);
  const sides = sidesOf(settings);
  return {
    game,
    board,
    sight: sightOf(settings),
    timer,
    sides: sides.map((_, seat) => sides[(seat - first + sides.length) % sides.length]),
    armies: {},
    onTrust: false,
    pieces: {},
    faceDown: game === 'flip' ? stations.filter((station) => !camps.has(station)) : [],
    toMove: 'south',
    moves: [],
    timeouts: { south: 0, east: 0, north: 0, west: 0 },
    quiet: 0,
    out: {},
    ending: null,
    undoable: false,
  };
}

function outOfTurn(state: JunqiState, seat: Seat): Failure | null {
  if (turn(state) === seat) return null;
  if (state.ending) return refuse('over', 'The game is over.', '棋局已经结束。');
  return turn(state) === null
    ? refuse('not-set-up', 'Everyone must set up their army first.', '大家都布好阵后才能走棋。')
    : refuse('not-your-turn', 'It is not your turn.', '还没轮到你。');
}

function judge(state: JunqiState, seat: Seat, move: string, random: Random): Result<string> {
  if (isDeploy(move)) {
    const after = applySetup(state, sideOf(state, seat), move);
    return after.ok ? ok(move) : after;
  }
  const flipped = parseFlip(move);
  return outOfTurn(state, seat) ?? (flipped ? judgeFlip(state, flipped, random) : judgeMove(state, move));
}

function apply(state: JunqiState, { seat, text: step }: Step): Result<JunqiState> {
  const side = sideOf(state, seat);
  if (isSetup(step)) return applySetup(state, side, step);
  const [verb, reason] = step.split(' ');
  const mayDropOut = state.game === 'junqi4' && turn(state) !== null && !state.out[side];
  if (verb === OUT && reason && mayDropOut) return ok(putOut(state, side, reason));
  const refusal = outOfTurn(state, seat);
  if (refusal) return refusal;
  if (parseFlip(step)) return applyFlip(state, step);
  return verb === TIMEOUT ? applyTimeout(state, step) : applyMove(state, step);
}

function conceal(after: JunqiState, { seat, text: step }: Step, viewer: Viewer): string {
  if (!isSetup(step)) return step === TIMEOUT ? TIMEOUT + makeEnding(after.ending) : step;
  return concealSetup(after, sideOf(after, seat), step, viewer === null ? null : sideOf(after, viewer));
}

const endingsOf = (game: Variant): Record<string, Text> => ({
  flag: text('the flag was taken', '军旗被夺'),
  immobile: text('no piece that can move is left', '已无可动的棋子'),
  'no-move': text('no legal move is left', '无棋可走'),
  quiet: text(`${QUIET_LIMITS[game]} moves without a fight`, `连续 ${QUIET_LIMITS[game]} 步没有交战`),
  timeouts: text('time ran out five times', '超时五次'),
});

const rulesOf = <Settings extends AnyJunqiSettings>(game: Variant, name: Text): Game<Settings, JunqiState> => ({
  name,
  sides: Object.fromEntries(sidesOf({ game }).map((side) => [side, SIDE_NAMES[side]])),
  endings: endingsOf(game),
  describe,
  timeControl: ({ timer }) => (timer ? { ms: TURN_SECONDS * 1000, incrementMs: 0, perTurn: true } : null),
  features: [game],
  featuresOf: () => [game],
  withClockOf: (settings, { timer }) => ({ ...settings, timer }),
  forOneScreen: (settings) => settings,
  forComputer: (settings) => ({ ...settings, timer: false }),

  start: startJunqi,
  sideOf,
  turn,
  awaits: (state, seat) => mustSetUp(state, sideOf(state, seat)) || turn(state) === seat,
  judge,
  apply,
  outcome(state) {
    const { ending } = state;
    const winners = ending?.winner ? teamOf(state, ending.winner).map((side) => seatOf(state, side)) : [];
    return ending && { reason: ending.reason, winners: winners.sort() };
  },
  moves: (state) => state.moves.map((move) => (isFlip(move) ? makeFlip(move.to) : makeMove(move.from, move.to))),
  undoable: (state) => state.undoable,
  timeout: TIMEOUT,
});

const WITH_ARMIES: Pick<Game<AnyJunqiSettings, JunqiState>, 'conceal' | 'fairPlay' | 'withholds'> = {
  conceal,
  fairPlay: (settings) => (sightOf(settings) === 'open' ? null : blindFights),
  withholds: (state, host, move) => isDeploy(move) && mustSetUp(state, sideOf(state, host)),
};

export const junqi: Game<JunqiSettings, JunqiState> = {
  ...rulesOf('junqi', text('Junqi', '军棋')),
  ...WITH_ARMIES,
  features: ['junqi', ...BOARD_NAMES.map((board) => `board:${board}`)],
  featuresOf: ({ board }) => ['junqi', `board:${board}`],
  forOneScreen: (settings) => ({ ...settings, open: true }),
};

export const flipJunqi: Game<FlipSettings, JunqiState> = {
  ...rulesOf('flip', text('Flip Junqi', '翻棋')),
  sides: { south: text('Red', '红方'), north: text('Blue', '蓝方') },
  fairPlay: () => fairFlips,
};

export const fourJunqi: Game<FourSettings, JunqiState> = {
  ...rulesOf('junqi4', text('Junqi for four', '四国军棋')),
  ...WITH_ARMIES,
  forOneScreen: (settings) => ({ ...settings, armies: 'open' }),
  teams: () => [
    [0, 2],
    [1, 3],
  ],
  dropOut: { step: OUT, isOut: (state, seat) => sideOf(state, seat) in state.out },
  forcedMove: (state, seat) =>
    !state.timer && turn(state) === seat && hasNoMove(state, state.toMove) ? TIMEOUT : null,
};

/** None unless it is this seat's turn. The state must know this seat's ranks. */
export function legalMoves(state: JunqiState, seat: Seat): string[] {
  if (turn(state) !== seat) return [];
  return [...movesOf(state, state.toMove).map(([from, to]) => makeMove(from, to)), ...state.faceDown.map(makeFlip)];
}

/** Each piece as its side's letter and its symbol: `SF`, `N?` when this state does not know it, or `??` face down. */
export const symbolsOf = ({ pieces, faceDown }: JunqiState): Record<Station, string> =>
  Object.fromEntries([
    ...Object.entries(pieces).map(([station, { side, kind }]) => [station, letterOf(side) + (kind ?? '?')]),
    ...faceDown.map((station) => [station, '??']),
  ]);
