import type { Seat } from '../seat';
import { boardOf, type Station } from './board';
import { movesOf } from './movement';
import type { Piece, Side } from './piece';
import { makeMove } from './report';
import { fallenIn, type JunqiState, turn } from './state';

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
