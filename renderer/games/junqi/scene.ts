import { type BoardName, boardOf, type Station } from '../../../shared/games/junqi/board';
import { parseFlip } from '../../../shared/games/junqi/flip';
import { occupantsOf, routeOf } from '../../../shared/games/junqi/movement';
import { type FightVerdict, FLAG, type Piece, type Side } from '../../../shared/games/junqi/piece';
import { parseReport } from '../../../shared/games/junqi/play';
import type { Variant } from '../../../shared/games/junqi/settings';
import { seesArmy } from '../../../shared/games/junqi/setup';
import type { JunqiMove, JunqiState, Pieces } from '../../../shared/games/junqi/state';
import { fallenIn, flagShown, isFlip, turn } from '../../../shared/games/junqi/state';

/** A move on the board. An attack has no verdict until its fight is settled. */
export interface ShownMove {
  kind: 'move';
  piece: Piece;
  route: Station[];
  defender?: Piece;
  verdict?: FightVerdict;
}

/** A flip has no piece until one has been drawn. */
export interface ShownFlip {
  kind: 'flip';
  piece?: Piece;
  route: [Station];
}

/** Everything that a board can show of a game. */
export interface JunqiScene {
  game: Variant;
  board: BoardName;
  bottom: Side;
  pieces: Pieces;
  faceDown: Station[];
  fallen: Piece[];
  /** How many moves led here. The last is animated when this goes up by one. */
  ply: number;
  last?: ShownMove | ShownFlip;
  /** In the game for four: the latest move of each of the other sides. */
  earlier: ShownMove[];
  /** In the game for four: the side to move, whose arm is outlined. */
  outlined?: Side;
  /** The sides whose seats are free. */
  vacant?: Side[];
  /** The sides whose flag the enemy can see. */
  exposed: Side[];
  /** Symbols, by piece id. */
  guesses?: Record<string, string>;
  /** The stations of the moves that an undo would take back. */
  ringed?: Station[];
  /** The stations that a lesson points at. */
  wanted?: Station[];
  /** The move or the flip that the computer suggests. */
  hinted?: ShownMove | ShownFlip;
  /** During set-up: a picked piece is swapped with another instead of moved. */
  arranging?: boolean;
}

export const endOf = ({ route }: ShownMove | ShownFlip): Station => route[route.length - 1];

export const lastMoveOf = ({ moves }: JunqiState, side: Side): JunqiMove | undefined =>
  moves.findLast(({ piece }) => piece.side === side);

const shownMove = ({ piece, route, fight }: JunqiMove): ShownMove => ({ kind: 'move', piece, route, ...fight });

const shownFlip = ({ piece, to }: JunqiMove): ShownFlip => ({ kind: 'flip', piece, route: [to] });

/** `own` is at the bottom. */
export function sceneOf(state: JunqiState, own: Side | null): JunqiScene {
  const { game, board, pieces, faceDown, moves, sides } = state;
  const move = moves.at(-1);
  const isForFour = game === 'junqi4';
  const others = isForFour ? sides.filter((side) => side !== move?.piece.side && !state.out[side]) : [];
  return {
    game,
    board,
    bottom: own ?? 'south',
    pieces,
    faceDown,
    fallen: moves.flatMap(fallenIn),
    ply: moves.length,
    last: move && (isFlip(move) ? shownFlip(move) : shownMove(move)),
    earlier: others.flatMap((side) => lastMoveOf(state, side) ?? []).map(shownMove),
    outlined: isForFour && turn(state) !== null ? state.toMove : undefined,
    exposed: state.sight === 'open' ? [] : sides.filter((side) => flagShown(state, side)),
  };
}

/** Adds a move of the side to move that is made but not yet confirmed. Any other text changes nothing. */
export function withMoveInFlight(scene: JunqiScene, state: JunqiState, move: string): JunqiScene {
  const ply = scene.ply + 1;
  const flipped = parseFlip(move);
  if (flipped && state.faceDown.includes(flipped)) return { ...scene, ply, last: { kind: 'flip', route: [flipped] } };
  const report = parseReport(move);
  if (!report || state.pieces[report.from]?.side !== state.toMove) return scene;
  const { from, to } = report;
  const { [from]: piece, ...others } = scene.pieces;
  const route = routeOf(boardOf(scene.board), occupantsOf(state), from, to);
  const before = scene.game === 'junqi4' && scene.last?.kind === 'move' ? [...scene.earlier, scene.last] : [];
  return {
    ...scene,
    pieces: { [to]: piece, ...others },
    ply,
    last: { kind: 'move', piece, route, defender: others[to] },
    earlier: before.filter((each) => each.piece.side !== piece.side),
  };
}

/** A state that knows more, with only the ranks that one side could see at the time. */
export function asSeenBy(state: JunqiState, viewer: Side): JunqiState {
  if (state.sight === 'open') return state;
  function seen(piece: Piece): Piece {
    const isShownFlag = piece.kind === FLAG && flagShown(state, piece.side);
    return isShownFlag || seesArmy(state, viewer, piece.side) ? piece : { ...piece, kind: null };
  }
  return {
    ...state,
    pieces: Object.fromEntries(Object.entries(state.pieces).map(([station, piece]) => [station, seen(piece)])),
    moves: state.moves.map(({ piece, fight, ...move }) => ({
      ...move,
      piece: seen(piece),
      fight: fight && { ...fight, defender: seen(fight.defender) },
    })),
  };
}
