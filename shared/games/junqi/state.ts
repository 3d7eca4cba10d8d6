import { opposite, type Seat } from '../seat';
import type { BoardName, Station } from './board';
import type { Layout } from './layout';
import type { FightVerdict, Piece, Side } from './piece';

export type Pieces = Record<Station, Piece>;

export interface Army {
  /** The salted hash that commits its owner to the layout. */
  seal: string;
  /** null when the holder of this state may not know it. */
  secret: { layout: Layout; salt: string } | null;
}

export interface JunqiMove {
  piece: Piece;
  from: Station;
  to: Station;
  /** Every station on the way, both ends included. It depends on no rank. */
  route: Station[];
  fight: { defender: Piece; verdict: FightVerdict } | null;
  /** The sides whose marshal fell, and whose flag was therefore shown. */
  exposed: Side[];
}

export interface JunqiEnding {
  reason: 'flag' | 'immobile' | 'no-move' | 'quiet' | 'timeouts';
  winner: Side | null;
}

/** Plain data. The referee's state knows both armies; any other holds only the ranks that its viewer may know. */
export interface JunqiState {
  board: BoardName;
  open: boolean;
  south: Seat;
  /** null until that side has set up. */
  armies: Record<Side, Army | null>;
  pieces: Pieces;
  toMove: Side;
  moves: JunqiMove[];
  timeouts: Record<Side, number>;
  /** Moves since the last fight. */
  quiet: number;
  ending: JunqiEnding | null;
  undoable: boolean;
}

export const sideOf = ({ south }: JunqiState, seat: Seat): Side => (seat === south ? 'south' : 'north');

export const seatOf = ({ south }: JunqiState, side: Side): Seat => (side === 'south' ? south : opposite(south));

export function turn(state: JunqiState): Seat | null {
  const { armies, ending, toMove } = state;
  return armies.south && armies.north && !ending ? seatOf(state, toMove) : null;
}

export function fallenIn({ piece, fight }: Pick<JunqiMove, 'piece' | 'fight'>): Piece[] {
  if (!fight) return [];
  return { win: [fight.defender], lose: [piece], both: [piece, fight.defender] }[fight.verdict];
}

export const flagShown = ({ moves }: JunqiState, side: Side): boolean =>
  moves.some(({ exposed }) => exposed.includes(side));
