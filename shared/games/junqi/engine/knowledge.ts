import { boardOf, type Station } from '../board';
import type { Layout } from '../layout';
import { routeTurns } from '../movement';
import { type Kind, type Side, VERDICTS } from '../piece';
import { fallenIn, type JunqiMove, type JunqiState, sidesOf } from '../state';
import { Battle, packMove, sideOfPiece } from './battle';
import { ARMY, type Geometry, geometryOf, NONE, POST_SLOTS } from './geometry';
import { bit, FLAG, KIND_ORDER, MARSHAL, MINE } from './ranks';

export const kindsOf = (layouts: Layout[]): Uint8Array =>
  Uint8Array.from(layouts.flatMap((layout) => POST_SLOTS.map((slot) => KIND_ORDER.indexOf(layout[slot] as Kind))));

/** A move as everyone saw it, in the engine's numbers. */
interface SeenMove {
  move: number;
  attacker: number;
  defender: number;
  verdict: number;
  /** Each piece that fell, with the flag that its fall showed, if it did. */
  fallen: [piece: number, flag: number][];
  /** Each side that went out, and whether that was for its flag. Otherwise it was shut in. */
  putOut: [side: number, byFlag: boolean][];
}

/** All that one side has seen of a game with armies. Nothing else of the state is kept, whatever else that knows. */
export class Knowledge {
  readonly geometry: Geometry;
  readonly side: number;
  /** The game as it stands. Its ranks mean something only for the armies that this side sees. */
  readonly battle: Battle;
  readonly fights: SeenMove[];
  /** Groups of pieces of which at least one can move, as their side is still in. */
  readonly notAllMines: number[][] = [];
  private readonly moves: SeenMove[];
  private readonly out: number[];
  private readonly quiet: number;

  constructor(state: JunqiState, side: Side) {
    const sides = sidesOf(state);
    this.geometry = geometryOf(state.board, sides);
    this.side = sides.indexOf(side);
    this.battle = new Battle(this.geometry, state.sight);
    this.moves = state.moves.map((move) => this.numbered(state, move));
    this.fights = this.moves.filter(({ defender }) => defender !== NONE);
    this.out = sides.flatMap((each, number) => (state.out[each] ? number : []));
    this.quiet = state.quiet;
    const seen = sides.map(
      (each, number) => (this.battle.beliefs.sees(this.side, number) && state.armies[each]?.secret?.layout) || '',
    );
    this.replay(
      this.battle,
      kindsOf(seen).map((kind) => (kind < KIND_ORDER.length ? kind : 1)),
      this.notAllMines,
    );
  }

  /** Sets a battle to the present position, with these ranks, and with what each side would then have learnt. */
  replay(battle: Battle, kinds: Uint8Array, notAllMines?: number[][]): void {
    const { beliefs } = battle;
    battle.setUp(kinds);
    for (const { move, attacker, defender, verdict, fallen, putOut } of this.moves) {
      // A side that gave up is known to have gone by the time that another moves into its place.
      const stray = defender === NONE ? battle.at[(move >> 8) & 255] : NONE;
      if (stray !== NONE) battle.putOut(sideOfPiece(stray));
      battle.carryOut(move, verdict);
      for (const [piece, flag] of fallen) {
        const isFlag = putOut.some(([side, byFlag]) => byFlag && side === sideOfPiece(piece));
        if (flag !== NONE) battle.showFlag(piece, flag);
        else beliefs.tell(piece, isFlag ? bit(FLAG) : ~(bit(MARSHAL) | bit(FLAG)));
      }
      for (const [side, byFlag] of putOut) {
        if (!byFlag) for (const piece of this.freePieces(battle, side)) beliefs.tell(piece, bit(MINE));
        battle.putOut(side);
      }
      for (const piece of notAllMines ? [attacker, defender] : []) {
        const free = piece === NONE ? [] : this.freePieces(battle, sideOfPiece(piece));
        if (free.length > 0 && free.length <= 3) notAllMines?.push(free);
      }
    }
    for (const side of this.out) battle.putOut(side);
    battle.toMove = this.side;
    battle.quiet = this.quiet;
  }

  /** A side's pieces that would keep it in the game if they were not mines. */
  private freePieces({ where, at, sides }: Battle, side: number): number[] {
    const { neighbours, isHeadquarters } = this.geometry;
    const isWayOut = (station: number): boolean =>
      at[station] === NONE || ((sideOfPiece(at[station]) ^ side) & 1) === 1;
    const isFree = (station: number): boolean =>
      station !== NONE && !isHeadquarters[station] && (sides === 2 || neighbours[station].some(isWayOut));
    return POST_SLOTS.map((_, post) => side * ARMY + post).filter((piece) => isFree(where[piece]));
  }

  private numbered(state: JunqiState, move: JunqiMove): SeenMove {
    const { numberOf, start, sides } = this.geometry;
    const number = (station: Station): number => numberOf.get(station) ?? NONE;
    const pieceFrom = (id: Station | undefined): number => (id ? start.indexOf(number(id)) : NONE);
    return {
      move: packMove(number(move.from), number(move.to), routeTurns(boardOf(state.board), move.route)),
      attacker: pieceFrom(move.piece.id),
      defender: pieceFrom(move.fight?.defender.id),
      verdict: VERDICTS.indexOf(move.fight?.verdict ?? 'win'),
      fallen: fallenIn(move).map(({ id, side }) => [pieceFrom(id), pieceFrom(move.flags[move.exposed.indexOf(side)])]),
      putOut: move.putOut.map((side) => [sides.indexOf(side), state.out[side] === 'flag']),
    };
  }
}
