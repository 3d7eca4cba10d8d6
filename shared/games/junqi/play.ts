import { type Failure, ok, type Result, refuse } from '../../base';
import { boardOf, HEADQUARTERS_SLOTS, type Station } from './board';
import { hasNoMove, type PlayedTurn, possibleConclusions } from './endings';
import { isWithinReach, mayMove, type Obstacle, obstacleOn, occupantsOf, routeOf } from './movement';
import { type FightVerdict, FLAG, MARSHAL, PIECES, type Piece, possibleVerdicts, type Side, VERDICTS } from './piece';
import { fallenIn, flagShown, type JunqiMove, type JunqiState, nextSide, sidesOf } from './state';

/** A move with what only ranks can tell: `a7-a6 both flag:b12 flag:d1 end:immobile:draw`. All may know it. */
export interface MoveReport {
  from: Station;
  to: Station;
  verdict: FightVerdict | null;
  /** The flags that are shown because a marshal fell, in the order of play. */
  flags: Station[];
  /** As a `Conclusion` tells it. */
  sequel: string;
}

const REPORT =
  /^([a-z]\d\d?)-([a-z]\d\d?)(?: (win|lose|both))?(?: flag:(\w{2,3}))?(?: flag:(\w{2,3}))?((?: (?:out|end):\S+){0,3})$/;

export const makeMove = (from: Station, to: Station): string => `${from}-${to}`;

export const makeReport = ({ from, to, verdict, flags, sequel }: MoveReport): string =>
  [makeMove(from, to), ...(verdict ? [verdict] : []), ...flags.map((station) => `flag:${station}`)].join(' ') + sequel;

export function parseReport(step: string): MoveReport | null {
  const match = REPORT.exec(step);
  if (!match) return null;
  const [, from, to, verdict, firstFlag, secondFlag, sequel] = match;
  return {
    from,
    to,
    verdict: VERDICTS.find((each) => each === verdict) ?? null,
    flags: [firstFlag, secondFlag].filter(Boolean),
    sequel,
  };
}

export const TIMEOUT = 'timeout';

const NOT_A_MOVE = refuse('not-a-move', 'A move is two stations, such as a7-a6.', '一步棋由两个位置组成，例如 a7-a6。');

export const noSuchStation = (station: string): Failure =>
  refuse('no-such-station', `${station} is not a station on this board.`, `棋盘上没有 ${station} 这个位置。`);

function tooWeak(attacker: Piece, defender: Piece): Failure {
  const [own, other] = [attacker, defender].map(({ kind }) => PIECES[kind ?? FLAG]);
  if (other.rank === null)
    return refuse('too-weak', 'Only an Engineer or a Bomb can clear a mine.', '只有工兵和炸弹能排雷。');
  return refuse(
    'too-weak',
    `Your ${own.name.en} is lower than their ${other.name.en}, so it cannot attack it.`,
    `你的${own.name.zh}比对方的${other.name.zh}小，不能吃它。`,
  );
}

function obstacleRefusal({ pieces }: JunqiState, { from, to }: MoveReport, obstacle: Obstacle): Failure {
  switch (obstacle) {
    case 'own':
      return refuse('occupied', `Your own piece is on ${to}.`, `${to} 上是你自己的棋子。`);
    case 'partner':
      return refuse('occupied', `Your partner’s piece is on ${to}.`, `${to} 上是你队友的棋子。`);
    case 'in-camp':
      return refuse(obstacle, 'A piece in a camp cannot be attacked.', '行营里的棋子不能被攻击。');
    case 'face-down':
      return refuse(obstacle, 'A face-down piece cannot be attacked.', '还没翻开的棋子不能被攻击。');
    case 'guarded':
      return refuse(obstacle, 'Clear all three of their mines before the flag.', '先排掉对方的三颗地雷，才能扛军旗。');
    case 'too-weak':
      return tooWeak(pieces[from], pieces[to]);
  }
}

/** Why the side to move may not play this. It looks at no hidden rank of the enemy's. */
function moveRefusal(state: JunqiState, report: MoveReport): Failure | null {
  const { pieces, toMove } = state;
  const { from, to } = report;
  const board = boardOf(state.board);
  const stray = [from, to].find((station) => !board.byRoad[station]);
  if (stray) return noSuchStation(stray);
  if (pieces[from]?.side !== toMove)
    return refuse('not-yours', `You have no piece on ${from}.`, `${from} 上没有你的棋子。`);
  if (board.headquarters.has(from))
    return refuse('in-headquarters', 'A piece in a headquarters cannot move.', '大本营里的棋子不能移动。');
  const piece = state.onTrust ? { ...pieces[from], kind: null } : pieces[from];
  if (!mayMove(board, from, piece)) return refuse('fixed', 'Mines and flags cannot move.', '地雷和军旗不能移动。');
  const obstacle = obstacleOn(state, piece, to);
  if (obstacle) return obstacleRefusal(state, report, obstacle);
  if (isWithinReach(state, piece, from, to)) return null;
  return refuse(
    'out-of-reach',
    `${to} is out of reach: go one step by road, or along a clear railway. Only engineers turn corners.`,
    `走不到 ${to}：公路只能走一步，铁路不能越子，只有工兵能拐弯。`,
  );
}

/** A typed move, if the side to move may play it. Nothing is reported of it yet. */
export function checkMove(state: JunqiState, move: string): Result<MoveReport> {
  const asked = parseReport(move);
  if (!asked || move !== makeMove(asked.from, asked.to)) return NOT_A_MOVE;
  return moveRefusal(state, asked) ?? ok(asked);
}

/** Records a move whose pieces are already in their places, and passes the turn. */
export function recordMove(state: JunqiState, move: JunqiMove, isQuiet: boolean): PlayedTurn {
  const toMove = nextSide(state, state.toMove);
  return { move, state: { ...state, moves: [...state.moves, move], toMove, quiet: isQuiet ? state.quiet + 1 : 0 } };
}

/** Carries out a legal move as it is reported, except for its sequel. */
export function advance(state: JunqiState, { from, to, verdict, flags }: MoveReport): PlayedTurn {
  const { [from]: piece, [to]: defender, ...pieces } = state.pieces;
  if (verdict !== 'both') pieces[to] = verdict === 'lose' ? defender : piece;
  for (const station of flags) pieces[station] = { ...pieces[station], kind: FLAG };
  const move: JunqiMove = {
    piece,
    from,
    to,
    route: routeOf(boardOf(state.board), occupantsOf(state), from, to),
    fight: verdict && { defender, verdict },
    exposed: flags.map((station) => pieces[station].side),
    flags,
    putOut: [],
  };
  return recordMove({ ...state, pieces, undoable: state.sight === 'open' }, move, !verdict);
}

export function skipTurn(state: JunqiState): PlayedTurn {
  const { toMove } = state;
  const timeouts = { ...state.timeouts, [toMove]: state.timeouts[toMove] + 1 };
  return { move: null, state: { ...state, toMove: nextSide(state, toMove), timeouts, undoable: false } };
}

function verdictsOf({ pieces, onTrust }: JunqiState, { from, to }: MoveReport): readonly MoveReport['verdict'][] {
  if (!pieces[to]) return [null];
  return onTrust ? VERDICTS : possibleVerdicts(pieces[from], pieces[to]);
}

/** Where the side may have to show its flag after this verdict, null being "nowhere": one answer if its ranks are known. */
export function possibleFlags(state: JunqiState, { from, to, verdict }: MoveReport, side: Side): (Station | null)[] {
  const { pieces, onTrust } = state;
  const fallen = fallenIn({ piece: pieces[from], fight: verdict && { defender: pieces[to], verdict } });
  const lost = fallen.find((piece) => piece.side === side);
  if (!lost || state.game === 'flip') return [null];
  const mayBeFlag = (piece: Piece | undefined): boolean =>
    piece?.side === side && (onTrust || (piece.kind ?? FLAG) === FLAG);
  const headquarters = HEADQUARTERS_SLOTS.map((slot) => boardOf(state.board).territory[side][slot]);
  const shown = headquarters.filter((station) => station !== to && mayBeFlag(pieces[station]));
  const kind = onTrust ? null : lost.kind;
  if (kind === MARSHAL) return shown;
  return kind === null && !flagShown(state, side) ? [null, ...shown] : [null];
}

function flagListsOf(state: JunqiState, report: MoveReport): Station[][] {
  let lists: Station[][] = [[]];
  for (const side of sidesOf(state)) {
    const flags = possibleFlags(state, report, side);
    lists = lists.flatMap((list) => flags.map((flag) => (flag ? [...list, flag] : list)));
  }
  return lists;
}

/** Finishes a turn with the sequel that was told of it, if the rules allow that one. */
export function finishTurn(played: PlayedTurn, sequel: string): Result<JunqiState> {
  const conclusion = possibleConclusions(played).find(({ told }) => told === sequel);
  if (conclusion) return ok(conclusion.state);
  return refuse(
    'false-ending',
    'The referee is wrong about whether or how the game ended.',
    '裁判对棋局是否结束或如何结束的判定有误。',
  );
}

/** It is right only if the state knows every rank. */
export const sequelOf = (played: PlayedTurn): string => possibleConclusions(played)[0].told;

/** In the game for four, a side can be in and have no move. Its turn can then only run out. */
export const maySkip = (state: JunqiState): boolean =>
  state.game === 'junqi4' && (state.onTrust || hasNoMove(state, state.toMove) !== false);

/** The referee's report on a move. It is right only if `state` knows every rank. */
export function judgeMove(state: JunqiState, move: string): Result<string> {
  if (move === TIMEOUT && maySkip(state)) return ok(move);
  const asked = checkMove(state, move);
  if (!asked.ok) return asked;
  const fought = { ...asked.value, verdict: verdictsOf(state, asked.value)[0] };
  const report = { ...fought, flags: flagListsOf(state, fought)[0] ?? [] };
  return ok(makeReport({ ...report, sequel: sequelOf(advance(state, report)) }));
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
  return finishTurn(advance(state, report), report.sequel);
}

/**
 * The referee records a bare `timeout`, unjudged. It can still end the game in a way that depends on ranks, by giving
 * the turn to a side that is shut in, so viewers are told it with its ending.
 */
export function applyTimeout(state: JunqiState, step: string): Result<JunqiState> {
  if (!state.timer && !maySkip(state)) return NOT_A_MOVE;
  const played = skipTurn(state);
  const [only, ...others] = possibleConclusions(played);
  const isCertain = others.every(({ told }) => told === only.told);
  return step === TIMEOUT && isCertain ? ok(only.state) : finishTurn(played, step.slice(TIMEOUT.length));
}

/** Whether a move is the referee's word that the timer has run out. */
export const isTimeout = ({ text, state }: { text: string; state: JunqiState }): boolean =>
  text === TIMEOUT && state.timer;
