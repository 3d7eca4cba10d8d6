import { boardOf, rowOf, type Station } from './board';
import { destinations, mayMove, stationsOf } from './movement';
import { FLAG, facing, isMobile, KINDS, PIECES, type Side } from './piece';
import type { Variant } from './settings';
import type { JunqiEnding, JunqiMove, JunqiState } from './state';
import { fallenIn, flagShown, lossesOf, nextSide, sidesOf, teamOf } from './state';

/*
 * What follows from a turn. The rules ask each side about its own plight, which only its own ranks can tell, and the
 * rest follows from the answers. So a referee, a viewer who checks it and blind players all use the same rules.
 */

export const QUIET_LIMITS: Record<Variant, number> = { junqi: 70, flip: 70, junqi4: 71 };
export const TIMEOUT_LIMIT = 5;

const PLIGHTS = ['flag', 'immobile', 'no-move'] as const;
export type Plight = (typeof PLIGHTS)[number];
type Plights = Partial<Record<Side, Plight | null>>;

/** A turn that has been carried out, but for what follows from it. A skipped turn has no move. */
export interface PlayedTurn {
  state: JunqiState;
  move: JunqiMove | null;
}

/** null: it depends on a rank that this state does not know. */
type MaybeKnown = boolean | null;

const MOBILE_PIECES = KINDS.filter(isMobile).reduce((total, kind) => total + PIECES[kind].count, 0);

function flagTaken({ state, move }: PlayedTurn, side: Side): MaybeKnown {
  const fallen = move && fallenIn(move).find((piece) => piece.side === side);
  if (!fallen) return false;
  if (fallen.kind) return fallen.kind === FLAG;
  return boardOf(state.board).headquarters.has(fallen.id) && !flagShown(state, side) ? null : false;
}

/** Whether `able` is false for every piece of this side. An unknown piece that has not left the back rows may be a mine. */
function noneOf({ board, pieces }: JunqiState, side: Side, able: (station: Station) => boolean): MaybeKnown {
  const stations = stationsOf(pieces, side);
  function mayBeMine(station: Station): boolean {
    const { id, kind } = pieces[station];
    return kind === null && id === station && rowOf(boardOf(board).territory[side].indexOf(id)) >= 5;
  }
  if (stations.some((station) => !mayBeMine(station) && able(station))) return false;
  return stations.some(able) ? null : true;
}

function isImmobile(state: JunqiState, side: Side): MaybeKnown {
  if (state.game !== 'flip')
    return noneOf(state, side, (station) => mayMove(boardOf(state.board), station, state.pieces[station]));
  return lossesOf(state, side).filter(({ kind }) => kind && isMobile(kind)).length === MOBILE_PIECES;
}

export const hasNoMove = (state: JunqiState, side: Side): MaybeKnown =>
  state.faceDown.length === 0 && noneOf(state, side, (station) => destinations(state, station).length > 0);

/** An enemy in a neighbouring camp cannot be attacked, yet counts as a way out. */
function isShutIn(state: JunqiState, side: Side): MaybeKnown {
  const { pieces } = state;
  const board = boardOf(state.board);
  const isWayOut = (station: Station): boolean => !teamOf(state, side).includes(pieces[station]?.side);
  const neighbours = (station: Station): Station[] => [...board.byRoad[station], ...board.byRail[station]];
  return noneOf(state, side, (from) => mayMove(board, from, pieces[from]) && neighbours(from).some(isWayOut));
}

/** The sides that are asked after a turn, in the order in which their answers count. */
export function sidesAsked({ state, move }: PlayedTurn): readonly Side[] {
  if (state.game !== 'junqi4') return sidesOf(state);
  return move ? [...(move.fight ? [move.fight.defender.side] : []), move.piece.side] : [];
}

/** Every answer that the side may give, null being "none": exactly one when its ranks are known. */
export function possiblePlights(played: PlayedTurn, side: Side): (Plight | null)[] {
  const { state } = played;
  const isForFour = state.game === 'junqi4';
  const truths: Record<Plight, MaybeKnown> = {
    flag: flagTaken(played, side),
    immobile: !isForFour && isImmobile(state, side),
    'no-move': isForFour ? isShutIn(state, side) : side === state.toMove && hasNoMove(state, side),
  };
  const certain = PLIGHTS.findIndex((plight) => truths[plight]);
  const open = PLIGHTS.filter((plight) => truths[plight] !== false);
  return certain < 0 ? [...open, null] : open.slice(0, open.indexOf(PLIGHTS[certain]) + 1);
}

/** The last part of a step's text, which is empty while the game goes on. */
export const makeEnding = (ending: JunqiEnding | null): string =>
  ending ? ` end:${ending.reason}:${ending.winner ?? 'draw'}` : '';

/** Takes a side's pieces off the board. Its team loses once the partner is out too. */
export function putOut(state: JunqiState, side: Side, reason: string): JunqiState {
  const pieces = Object.fromEntries(Object.entries(state.pieces).filter(([, piece]) => piece.side !== side));
  const after = { ...state, pieces, out: { ...state.out, [side]: reason }, undoable: false };
  const hasLost = teamOf(state, side).every((each) => after.out[each]);
  return {
    ...after,
    toMove: state.toMove === side ? nextSide(after, side) : state.toMove,
    ending: hasLost ? { reason, winner: nextSide(after, side) } : null,
  };
}

function endForTwo(state: JunqiState, plights: Plights): JunqiEnding | null {
  const sides = sidesOf(state);
  const late = sides.find((side) => state.timeouts[side] >= TIMEOUT_LIMIT);
  if (late) return { reason: 'timeouts', winner: facing(late) };
  for (const reason of PLIGHTS) {
    const losers = sides.filter((side) => plights[side] === reason);
    if (losers.length > 0) return { reason, winner: losers.length === 1 ? facing(losers[0]) : null };
  }
  return null;
}

function concludeForFour(played: PlayedTurn, plights: Plights): JunqiState {
  const { move } = played;
  let { state } = played;
  const late = sidesOf(state).find((side) => !state.out[side] && state.timeouts[side] >= TIMEOUT_LIMIT);
  if (!move) return late ? putOut(state, late, 'timeouts') : state;
  for (const side of sidesAsked(played)) {
    const plight = plights[side];
    if (plight && !state.ending) state = putOut(state, side, plight);
  }
  const gone = sidesAsked(played).filter((side) => state.out[side]);
  return gone.length > 0 ? { ...state, moves: [...state.moves.slice(0, -1), { ...move, putOut: gone }] } : state;
}

/** The state after a turn, and the end of the step's text that says what followed: ` out:north:flag end:flag:east`. */
export interface Conclusion {
  state: JunqiState;
  told: string;
}

export function conclude(played: PlayedTurn, plights: Plights): Conclusion {
  const before = played.state;
  const after =
    before.game === 'junqi4' ? concludeForFour(played, plights) : { ...before, ending: endForTwo(before, plights) };
  const isQuiet = after.quiet >= QUIET_LIMITS[after.game];
  const ending = after.ending ?? (isQuiet ? { reason: 'quiet', winner: null } : null);
  const gone = sidesAsked(played).flatMap((side) => (after.out[side] ? ` out:${side}:${after.out[side]}` : []));
  return { state: { ...after, ending }, told: gone.join('') + makeEnding(ending) };
}

/** Every way that the game may stand after a turn: exactly one when all ranks are known. */
export function possibleConclusions(played: PlayedTurn): Conclusion[] {
  let answers: Plights[] = [{}];
  for (const side of sidesAsked(played)) {
    const possible = played.state.onTrust ? [null, ...PLIGHTS] : possiblePlights(played, side);
    answers = answers.flatMap((plights) => possible.map((plight) => ({ ...plights, [side]: plight })));
  }
  return answers.map((plights) => conclude(played, plights));
}
