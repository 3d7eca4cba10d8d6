import { type Failure, ok, type Result, refuse } from '../../base';
import { boardOf, HEADQUARTERS_SLOTS, type Station } from './board';
import { destinations, mayMove, routeOf, stationsOf } from './movement';
import type { FightVerdict, Piece, Side } from './piece';
import { enemyOf, FLAG, MARSHAL, possibleVerdicts, SIDES, VERDICTS } from './piece';
import { fallenIn, flagShown, type JunqiEnding, type JunqiMove, type JunqiState } from './state';

/** A move with what only the referee can tell: `a7-a6 both flag:b12 flag:d1 end:immobile:draw`. All may know it. */
export interface MoveReport {
  from: Station;
  to: Station;
  verdict: FightVerdict | null;
  /** The flags that are shown because a marshal fell, south's first. */
  flags: Station[];
  /** As `makeEnding` writes it. */
  ending: string;
}

const REPORT = /^([a-z]\d\d?)-([a-z]\d\d?)(?: (win|lose|both))?(?: flag:(\w{2,3}))?(?: flag:(\w{2,3}))?( end:\S+)?$/;

export const makeMove = (from: Station, to: Station): string => `${from}-${to}`;

/** The last part of a step's text, which is empty while the game goes on. */
export const makeEnding = (ending: JunqiEnding | null): string =>
  ending ? ` end:${ending.reason}:${ending.winner ?? 'draw'}` : '';

const makeReport = ({ from, to, verdict, flags, ending }: MoveReport): string =>
  [makeMove(from, to), ...(verdict ? [verdict] : []), ...flags.map((station) => `flag:${station}`)].join(' ') + ending;

export function parseReport(step: string): MoveReport | null {
  const match = REPORT.exec(step);
  if (!match) return null;
  const [, from, to, verdict, firstFlag, secondFlag, ending = ''] = match;
  return {
    from,
    to,
    verdict: VERDICTS.find((each) => each === verdict) ?? null,
    flags: [firstFlag, secondFlag].filter(Boolean),
    ending,
  };
}

export const QUIET_LIMIT = 70;
export const TIMEOUT_LIMIT = 5;

/** null: it depends on a rank that this state does not know. */
type MaybeKnown = boolean | null;

function flagTaken(state: JunqiState, side: Side): MaybeKnown {
  const last = state.moves.at(-1);
  const fallen = last && fallenIn(last).find((piece) => piece.side === side);
  if (!fallen) return false;
  if (fallen.kind) return fallen.kind === FLAG;
  return boardOf(state.board).headquarters.has(fallen.id) && !flagShown(state, side) ? null : false;
}

/** Whether `able` is false for every piece of this side. An unknown piece that is still where it started may be a mine. */
function noneOf({ pieces }: JunqiState, side: Side, able: (station: Station) => boolean): MaybeKnown {
  const stations = stationsOf(pieces, side);
  const isCertain = (station: Station): boolean => pieces[station].kind !== null || pieces[station].id !== station;
  if (stations.some((station) => isCertain(station) && able(station))) return false;
  return stations.some(able) ? null : true;
}

/** Each way to end and whether it holds, in the order in which the rules check them. */
function conditions(state: JunqiState): [JunqiEnding, MaybeKnown][] {
  const { pieces, toMove } = state;
  const board = boardOf(state.board);
  const loss = (reason: JunqiEnding['reason'], side: Side): JunqiEnding => ({ reason, winner: enemyOf(side) });
  const either = (reason: JunqiEnding['reason'], holds: (side: Side) => MaybeKnown) =>
    SIDES.map((side): [JunqiEnding, MaybeKnown] => [loss(reason, side), holds(side)]);
  const immobile = (side: Side) => noneOf(state, side, (station) => mayMove(board, station, pieces[station]));
  const [south, north] = SIDES.map(immobile);
  const bothImmobile = south === false || north === false ? false : south && north;
  return [
    ...either('timeouts', (side) => state.timeouts[side] >= TIMEOUT_LIMIT),
    ...either('flag', (side) => flagTaken(state, side)),
    [{ reason: 'immobile', winner: null }, bothImmobile],
    ...either('immobile', (side) => !immobile(enemyOf(side)) && immobile(side)),
    [loss('no-move', toMove), noneOf(state, toMove, (station) => destinations(board, pieces, station).length > 0)],
    [{ reason: 'quiet', winner: null }, state.quiet >= QUIET_LIMIT],
  ];
}

/** Every way the game may stand after a turn, null being "it goes on": exactly one when all ranks are known. */
function possibleEndings(state: JunqiState): (JunqiEnding | null)[] {
  const possible: JunqiEnding[] = [];
  for (const [ending, truth] of conditions(state)) {
    if (truth !== false) possible.push(ending);
    if (truth) return possible;
  }
  return [...possible, null];
}

export const TIMEOUT = 'timeout';

const NOT_A_MOVE = refuse('not-a-move', 'A move is two stations, such as a7-a6.', '一步棋由两个位置组成，例如 a7-a6。');

/** Why the side to move may not play this. It looks at no enemy rank. */
function moveRefusal({ board: name, pieces, toMove }: JunqiState, { from, to }: MoveReport): Failure | null {
  const board = boardOf(name);
  const stray = [from, to].find((station) => !board.byRoad[station]);
  if (stray)
    return refuse('no-such-station', `${stray} is not a station on this board.`, `棋盘上没有 ${stray} 这个位置。`);
  if (pieces[from]?.side !== toMove)
    return refuse('not-yours', `You have no piece on ${from}.`, `${from} 上没有你的棋子。`);
  if (destinations(board, pieces, from).includes(to)) return null;
  if (board.headquarters.has(from)) {
    return refuse('in-headquarters', 'A piece in a headquarters cannot move.', '大本营里的棋子不能移动。');
  }
  if (!mayMove(board, from, pieces[from])) return refuse('fixed', 'Mines cannot move.', '地雷不能移动。');
  if (pieces[to]?.side === toMove) return refuse('occupied', `Your own piece is on ${to}.`, `${to} 上是你自己的棋子。`);
  if (pieces[to] && board.camps.has(to)) {
    return refuse('in-camp', 'A piece in a camp cannot be attacked.', '行营里的棋子不能被攻击。');
  }
  return refuse(
    'out-of-reach',
    `${to} is out of reach: go one step by road, or along a clear railway. Only engineers turn corners.`,
    `走不到 ${to}：公路只能走一步，铁路不能越子，只有工兵能拐弯。`,
  );
}

const headquartersOf = ({ board }: JunqiState, side: Side): Station[] =>
  HEADQUARTERS_SLOTS.map((slot) => boardOf(board).territory[side][slot]);

/** Carries out a legal move as it is reported, except for the ending. */
function advance(state: JunqiState, { from, to, verdict, flags }: MoveReport): JunqiState {
  const { [from]: piece, [to]: defender, ...pieces } = state.pieces;
  if (verdict !== 'both') pieces[to] = verdict === 'lose' ? defender : piece;
  for (const station of flags) pieces[station] = { ...pieces[station], kind: FLAG };
  const move: JunqiMove = {
    piece,
    from,
    to,
    route: routeOf(boardOf(state.board), state.pieces, from, to),
    fight: verdict && { defender, verdict },
    exposed: flags.map((station) => pieces[station].side),
  };
  const quiet = verdict ? 0 : state.quiet + 1;
  return {
    ...state,
    pieces,
    moves: [...state.moves, move],
    toMove: enemyOf(state.toMove),
    quiet,
    undoable: state.open,
  };
}

function verdictsOf({ pieces }: JunqiState, { from, to }: MoveReport): MoveReport['verdict'][] {
  return pieces[to] ? possibleVerdicts(pieces[from], pieces[to]) : [null];
}

/** Every list of shown flags that may go with this verdict: exactly one when all ranks are known. */
function flagListsOf(state: JunqiState, { from, to, verdict }: MoveReport): Station[][] {
  const { pieces } = state;
  const fallen = fallenIn({ piece: pieces[from], fight: verdict && { defender: pieces[to], verdict } });
  const [south, north] = SIDES.map((side): Station[][] => {
    const kind = fallen.find((piece) => piece.side === side)?.kind;
    const mayBeFlag = (piece: Piece | undefined): boolean => piece?.side === side && (piece.kind ?? FLAG) === FLAG;
    const shown = headquartersOf(state, side)
      .filter((station) => station !== to && mayBeFlag(pieces[station]))
      .map((station) => [station]);
    if (kind === MARSHAL) return shown;
    return kind === null && !flagShown(state, side) ? [[], ...shown] : [[]];
  });
  return south.flatMap((first) => north.map((second) => [...first, ...second]));
}

function conclude(state: JunqiState, told: string): Result<JunqiState> {
  const ending = possibleEndings(state).find((each) => makeEnding(each) === told);
  if (ending !== undefined) return ok({ ...state, ending });
  return refuse(
    'false-ending',
    'The referee is wrong about whether or how the game ended.',
    '裁判对棋局是否结束或如何结束的判定有误。',
  );
}

/** The referee's report on a move. It is right only if `state` knows every rank. */
export function judgeMove(state: JunqiState, move: string): Result<string> {
  const asked = parseReport(move);
  if (!asked || move !== makeMove(asked.from, asked.to)) return NOT_A_MOVE;
  const refusal = moveRefusal(state, asked);
  if (refusal) return refusal;
  const fought = { ...asked, verdict: verdictsOf(state, asked)[0] };
  const report = { ...fought, flags: flagListsOf(state, fought)[0] ?? [] };
  const ending = possibleEndings(advance(state, report)).at(-1) ?? null;
  return ok(makeReport({ ...report, ending: makeEnding(ending) }));
}

export function applyMove(state: JunqiState, step: string): Result<JunqiState> {
  const report = parseReport(step);
  if (!report) return NOT_A_MOVE;
  const refusal = moveRefusal(state, report);
  if (refusal) return refusal;
  const move = makeMove(report.from, report.to);
  if (!verdictsOf(state, report).includes(report.verdict)) {
    return refuse('false-verdict', `The referee's verdict on ${move} is false.`, `裁判对 ${move} 的交战判定有误。`);
  }
  if (!flagListsOf(state, report).some((flags) => flags.join() === report.flags.join())) {
    return refuse(
      'false-flag',
      `The referee is wrong about showing a flag after ${move}.`,
      `裁判在 ${move} 之后的亮旗判定有误。`,
    );
  }
  return conclude(advance(state, report), report.ending);
}

/**
 * The referee records a bare `timeout`, unjudged. It can still end the game in a way that depends on ranks, by giving
 * the turn to a side that is shut in, so viewers are told it with its ending.
 */
export function applyTimeout(state: JunqiState, step: string): Result<JunqiState> {
  const { toMove, timeouts } = state;
  const after = {
    ...state,
    toMove: enemyOf(toMove),
    timeouts: { ...timeouts, [toMove]: timeouts[toMove] + 1 },
    undoable: false,
  };
  const [ending, ...others] = possibleEndings(after);
  return step === TIMEOUT && others.length === 0
    ? ok({ ...after, ending })
    : conclude(after, step.slice(TIMEOUT.length));
}
