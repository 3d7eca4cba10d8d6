import { QUIET_LIMITS } from '../endings';
import type { Sight } from '../settings';
import { Beliefs } from './beliefs';
import { ARMY, type Geometry, HEADQUARTERS_POSTS, NONE } from './geometry';
import { bit, ENGINEER, FLAG, KIND_COUNT, LOSE, MARSHAL, MINE, MOBILE_KINDS, VERDICT, WIN } from './ranks';

/** A move is a number: its two stations, and whether it turns a corner, which shows everyone an engineer. */
export const packMove = (from: number, to: number, turns: boolean): number => from | (to << 8) | (Number(turns) << 16);
export const fromOf = (move: number): number => move & 255;
export const toOf = (move: number): number => (move >> 8) & 255;
const turnsCorner = (move: number): boolean => move >> 16 === 1;

export const sideOfPiece = (piece: number): number => (piece / ARMY) | 0;

/** In place of a winning team. */
export const DRAWN = 2;

/**
 * A game with armies, as the engine plays it out: fast, changed in place, with every rank filled in and with what each side
 * believes. It is a little simpler than the rules, as a side that has no move on its turn is out.
 */
export class Battle {
  /** By station: the piece there. */
  readonly at: Int8Array;
  /** By piece: its station, its kind, and how many fights it has survived. */
  readonly where: Int16Array;
  readonly kinds: Uint8Array;
  readonly survived: Uint8Array;
  /** By side: its last move. */
  readonly lastMoves: Int32Array;
  readonly beliefs: Beliefs;
  readonly sides: number;
  readonly quietLimit: number;
  toMove = 0;
  quiet = 0;
  /** One bit for each side. */
  out = 0;
  shownFlags = 0;
  winner = NONE;

  constructor(
    readonly geometry: Geometry,
    readonly sight: Sight,
  ) {
    this.sides = geometry.sides.length;
    this.quietLimit = QUIET_LIMITS[this.sides === 2 ? 'junqi' : 'junqi4'];
    this.at = new Int8Array(geometry.size);
    this.where = new Int16Array(this.sides * ARMY);
    this.kinds = new Uint8Array(this.sides * ARMY);
    this.survived = new Uint8Array(this.sides * ARMY);
    this.lastMoves = new Int32Array(this.sides);
    this.beliefs = new Beliefs(this.sides, sight);
  }

  setUp(kinds: Uint8Array): void {
    this.kinds.set(kinds);
    this.where.set(this.geometry.start);
    this.at.fill(NONE);
    for (let piece = 0; piece < kinds.length; piece++) this.at[this.where[piece]] = piece;
    this.survived.fill(0);
    this.lastMoves.fill(0);
    this.beliefs.reset(kinds);
    this.toMove = 0;
    this.quiet = 0;
    this.out = 0;
    this.shownFlags = 0;
    this.winner = NONE;
  }

  copyFrom(other: Battle): void {
    this.at.set(other.at);
    this.where.set(other.where);
    this.kinds.set(other.kinds);
    this.survived.set(other.survived);
    this.lastMoves.set(other.lastMoves);
    this.beliefs.copyFrom(other.beliefs);
    this.toMove = other.toMove;
    this.quiet = other.quiet;
    this.out = other.out;
    this.shownFlags = other.shownFlags;
    this.winner = other.winner;
  }

  isOut(side: number): boolean {
    return (this.out & bit(side)) !== 0;
  }

  flagOf(side: number): number {
    const [left, right] = HEADQUARTERS_POSTS;
    return side * ARMY + (this.kinds[side * ARMY + left] === FLAG ? left : right);
  }

  isMobile(piece: number): boolean {
    const station = this.where[piece];
    return station !== NONE && this.kinds[piece] < MINE && !this.geometry.isHeadquarters[station];
  }

  /** Moves a piece as everyone sees it, with this verdict if it attacks. No rank is read. */
  carryOut(move: number, verdict: number): void {
    const { at, where, beliefs } = this;
    const [from, to] = [fromOf(move), toOf(move)];
    const [piece, defender] = [at[from], at[to]];
    this.lastMoves[sideOfPiece(piece)] = move;
    beliefs.tell(piece, turnsCorner(move) ? bit(ENGINEER) : MOBILE_KINDS);
    at[from] = NONE;
    where[piece] = NONE;
    this.quiet = defender === NONE ? this.quiet + 1 : 0;
    if (defender !== NONE) {
      beliefs.observeFight(piece, defender, verdict);
      this.survived[verdict === WIN ? piece : defender]++;
      if (verdict === LOSE) return;
      at[to] = NONE;
      where[defender] = NONE;
      if (verdict !== WIN) return;
    }
    at[to] = piece;
    where[piece] = to;
  }

  /** Everyone learns that a fallen piece was the marshal, and where the flag is. */
  showFlag(marshal: number, flag: number): void {
    this.beliefs.tellOnly(marshal, MARSHAL);
    this.beliefs.tell(flag, bit(FLAG));
    this.shownFlags |= bit(sideOfPiece(flag));
  }

  /** The first team to be all out loses. */
  putOut(side: number): void {
    const { at, where } = this;
    for (let piece = side * ARMY; piece < (side + 1) * ARMY; piece++) {
      if (where[piece] !== NONE) at[where[piece]] = NONE;
      where[piece] = NONE;
    }
    this.out |= bit(side);
    const hasLost = this.sides === 2 || this.isOut(side ^ 2);
    if (hasLost && this.winner === NONE) this.winner = 1 - (side & 1);
  }

  /** Plays a move by the true ranks, and passes the turn. `NONE` is for a side that has no move. */
  play(move: number): void {
    const side = this.toMove;
    if (move === NONE) this.putOut(side);
    else this.fight(move);
    if (this.winner === NONE && this.quiet >= this.quietLimit) this.winner = DRAWN;
    if (this.winner !== NONE) return;
    do this.toMove = (this.toMove + 1) % this.sides;
    while (this.isOut(this.toMove));
  }

  private fight(move: number): void {
    const { kinds } = this;
    const [piece, defender] = [this.at[fromOf(move)], this.at[toOf(move)]];
    this.carryOut(move, defender === NONE ? WIN : VERDICT[kinds[piece] * KIND_COUNT + kinds[defender]]);
    if (defender === NONE && this.isMobile(piece)) return;
    const isStuck = !this.hasMobilePiece(this.toMove);
    if (defender !== NONE) {
      this.noteFall(piece);
      this.noteFall(defender);
      const enemy = sideOfPiece(defender);
      const isTaken = kinds[defender] === FLAG;
      if (!isTaken && isStuck && this.sides === 2 && !this.hasMobilePiece(enemy)) this.winner = DRAWN;
      if (isTaken || !this.hasMobilePiece(enemy)) this.putOut(enemy);
    }
    if (isStuck) this.putOut(this.toMove);
  }

  private noteFall(piece: number): void {
    if (this.where[piece] !== NONE) return;
    if (this.kinds[piece] === MARSHAL) this.showFlag(piece, this.flagOf(sideOfPiece(piece)));
    else this.beliefs.tell(piece, this.kinds[piece] === FLAG ? bit(FLAG) : ~(bit(MARSHAL) | bit(FLAG)));
  }

  private hasMobilePiece(side: number): boolean {
    for (let piece = side * ARMY; piece < (side + 1) * ARMY; piece++) if (this.isMobile(piece)) return true;
    return false;
  }
}
