import type { BySeat, Seat } from '../seat';
import type { BoardName, Station } from './board';
import type { Layout } from './layout';
import { type FightVerdict, facing, type Piece, SIDES, type Side } from './piece';
import type { Sight, Variant } from './settings';

export type Pieces = Record<Station, Piece>;

export interface Army {
  /** The salted hash that commits its owner to the layout. */
  seal: string;
  /** null when the holder of this state may not know it. */
  secret: { layout: Layout; salt: string } | null;
}

/** A flip is a move that ends where it began. */
export interface JunqiMove {
  piece: Piece;
  from: Station;
  to: Station;
  /** Every station on the way, both ends included. It depends on no rank. */
  route: Station[];
  fight: { defender: Piece; verdict: FightVerdict } | null;
  /** The sides whose marshal fell, and whose flag was therefore shown. */
  exposed: Side[];
  /** Where each of those flags is. */
  flags: Station[];
  /** In the game for four: the sides that it put out. */
  putOut: Side[];
}

export interface JunqiEnding {
  reason: string;
  /** A side of the team that has won. */
  winner: Side | null;
}

/** Plain data, for all three games. It holds only the ranks that its holder may know. */
export interface JunqiState {
  game: Variant;
  board: BoardName;
  sight: Sight;
  timer: boolean;
  sides: BySeat<Side>;
  /** Those that have set up. The flip game has no set-up. */
  armies: Partial<Record<Side, Army>>;
  /** The steps are the players' own word, to be checked after the game. No rank is held against them. */
  onTrust: boolean;
  pieces: Pieces;
  /** In the flip game. Such a piece has no side or rank until it is turned up. */
  faceDown: Station[];
  toMove: Side;
  moves: JunqiMove[];
  timeouts: Record<Side, number>;
  /** Moves since the last fight or flip. */
  quiet: number;
  /** In the game for four: why each side that is out went out. */
  out: Partial<Record<Side, string>>;
  ending: JunqiEnding | null;
  undoable: boolean;
}

/** What decides where a piece may go. */
export type JunqiPosition = Pick<JunqiState, 'game' | 'board' | 'pieces' | 'faceDown' | 'moves'>;

/** In the order of play. */
export const sidesOf = ({ game }: { game: Variant }): readonly Side[] =>
  game === 'junqi4' ? SIDES : ['south', 'north'];

/** The side and its partner, if it has one. */
export const teamOf = ({ game }: { game: Variant }, side: Side): Side[] =>
  game === 'junqi4' ? [side, facing(side)] : [side];

export const sideOf = ({ sides }: JunqiState, seat: Seat): Side => sides[seat];

export const seatOf = ({ sides }: JunqiState, side: Side): Seat => sides.indexOf(side);

/** The other sides in the order of play, beginning with the one after `side`. */
export function sidesAfter(state: JunqiState, side: Side): Side[] {
  const sides = sidesOf(state);
  const index = sides.indexOf(side);
  return [...sides.slice(index + 1), ...sides.slice(0, index)];
}

export const nextSide = (state: JunqiState, side: Side): Side =>
  sidesAfter(state, side).find((each) => !state.out[each]) ?? side;

export const mustSetUp = ({ game, armies }: JunqiState, side: Side): boolean => game !== 'flip' && !armies[side];

export const isSetUp = (state: JunqiState): boolean => !state.sides.some((side) => mustSetUp(state, side));

export const turn = (state: JunqiState): Seat | null =>
  isSetUp(state) && !state.ending ? seatOf(state, state.toMove) : null;

export const isFlip = ({ from, to }: JunqiMove): boolean => from === to;

export function fallenIn({ piece, fight }: Pick<JunqiMove, 'piece' | 'fight'>): Piece[] {
  if (!fight) return [];
  return { win: [fight.defender], lose: [piece], both: [piece, fight.defender] }[fight.verdict];
}

/** In the order in which they fell. */
export const lossesOf = ({ moves }: Pick<JunqiState, 'moves'>, side: Side): Piece[] =>
  moves.flatMap(fallenIn).filter((piece) => piece.side === side);

export const flagShown = ({ moves }: JunqiState, side: Side): boolean =>
  moves.some(({ exposed }) => exposed.includes(side));
