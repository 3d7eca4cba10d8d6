import { type BoardName, boardOf, type Station } from '../../../shared/games/junqi/board';
import { routeOf } from '../../../shared/games/junqi/movement';
import { type Piece, SIDES, type Side, type Verdict } from '../../../shared/games/junqi/piece';
import type { MoveReport } from '../../../shared/games/junqi/play';
import { flagShown, type JunqiState, type Pieces, sideOf } from '../../../shared/games/junqi/state';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';

/** A move on the board. An attack has no verdict until the referee has given one. */
export interface ShownMove {
  piece: Piece;
  route: Station[];
  defender?: Piece;
  verdict?: Verdict;
}

/** Everything that a board can show of a game. */
export interface JunqiScene {
  board: BoardName;
  bottom: Side;
  pieces: Pieces;
  /** How many moves led here. The last is animated when this goes up by one. */
  ply: number;
  last?: ShownMove;
  /** The sides whose flag the enemy can see. */
  exposed: Side[];
  /** Symbols, by piece id. */
  guesses?: Record<string, string>;
  /** The stations of the moves that an undo would take back. */
  ringed?: Station[];
  /** During set-up: a picked piece is swapped with another instead of moved. */
  arranging?: boolean;
}

/** The player's side; none for a spectator, or where both play at one screen. */
export const ownSide = ({ seat, header }: TableView, state: JunqiState): Side | null =>
  seat === null || MODE_RULES[header.mode].oneScreen ? null : sideOf(state, seat);

export function sceneOf(state: JunqiState, own: Side | null): JunqiScene {
  const { board, pieces, moves } = state;
  const move = moves.at(-1);
  return {
    board,
    bottom: own ?? 'south',
    pieces,
    ply: moves.length,
    last: move && { piece: move.piece, route: move.route, ...move.fight },
    exposed: state.open ? [] : SIDES.filter((side) => flagShown(state, side)),
  };
}

export function withPending(scene: JunqiScene, { from, to }: MoveReport): JunqiScene {
  const { [from]: piece, ...others } = scene.pieces;
  if (!piece) return scene;
  const route = routeOf(boardOf(scene.board), scene.pieces, from, to);
  return {
    ...scene,
    pieces: { [to]: piece, ...others },
    ply: scene.ply + 1,
    last: { piece, route, defender: others[to] },
  };
}
