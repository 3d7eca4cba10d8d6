import { unseenPieces } from '../flip';
import type { Piece } from '../piece';
import { type JunqiState, sidesOf } from '../state';
import { packMove } from './battle';
import { type Geometry, geometryOf, NONE, Reach } from './geometry';
import { BOMB, BOTH, ENGINEER, FLAG, KIND_COUNT, KIND_ORDER, LOSE, MINE, VERDICT } from './ranks';

/* The flip game as the engine plays it out. A piece is its kind, plus `KIND_COUNT` if it is the second side's. */

export const FACE_DOWN = 2 * KIND_COUNT;

export const kindOfCode = (code: number): number => code % KIND_COUNT;
export const sideOfCode = (code: number): number => Number(code >= KIND_COUNT);

export class FlipBoard {
  readonly geometry: Geometry = geometryOf('flip', sidesOf({ game: 'flip' }));
  readonly at = new Int8Array(this.geometry.size).fill(NONE);
  /** By piece: how many have not fallen, and how many of those are face down. */
  readonly alive = new Int8Array(FACE_DOWN);
  readonly unseen = new Int8Array(FACE_DOWN);
  faceDown: number;
  toMove: number;
  quiet: number;
  private readonly reach = new Reach(this.geometry);

  constructor(state: JunqiState) {
    const { numberOf, sides } = this.geometry;
    const codeOf = ({ side, kind }: Omit<Piece, 'id'>): number =>
      sides.indexOf(side) * KIND_COUNT + KIND_ORDER.indexOf(kind ?? 'F');
    for (const station of state.faceDown) this.at[numberOf.get(station) ?? 0] = FACE_DOWN;
    for (const piece of unseenPieces(state)) this.unseen[codeOf(piece)]++;
    this.alive.set(this.unseen);
    for (const [station, piece] of Object.entries(state.pieces)) {
      this.at[numberOf.get(station) ?? 0] = codeOf(piece);
      this.alive[codeOf(piece)]++;
    }
    this.faceDown = state.faceDown.length;
    this.toMove = sides.indexOf(state.toMove);
    this.quiet = state.quiet;
  }

  hasLost(side: number): boolean {
    return this.alive[side * KIND_COUNT + FLAG] === 0 || this.mobileCount(side) === 0;
  }

  /** Writes the moves of the side to move from `start` on, and gives where they end. Flips are not among them. */
  listMoves(moves: Int32Array, start: number, attacksOnly: boolean): number {
    const { at, reach, toMove } = this;
    let end = start;
    for (let from = 0; from < at.length; from++) {
      const kind = at[from] - toMove * KIND_COUNT;
      if (kind < 0 || kind > BOMB || at[from] === NONE) continue;
      for (let index = reach.find(at, from, kind === ENGINEER) - 1; index >= 0; index--) {
        const to = reach.stations[index];
        const isAllowed =
          at[to] === NONE ? !attacksOnly : !this.geometry.isCamp[to] && this.mayAttack(at[from], at[to]);
        if (isAllowed) moves[end++] = packMove(from, to, false);
      }
    }
    return end;
  }

  /** `piece` and `defender` are what stands on the two stations. */
  move(from: number, to: number, piece: number, defender: number): void {
    const bothFall = defender !== NONE && VERDICT[kindOfCode(piece) * KIND_COUNT + kindOfCode(defender)] === BOTH;
    this.at[from] = NONE;
    this.at[to] = bothFall ? NONE : piece;
    if (defender !== NONE) this.alive[defender]--;
    if (bothFall) this.alive[piece]--;
    this.pass(defender === NONE ? this.quiet + 1 : 0);
  }

  unmove(from: number, to: number, piece: number, defender: number, quiet: number): void {
    if (this.at[to] === NONE) this.alive[piece]++;
    if (defender !== NONE) this.alive[defender]++;
    this.at[from] = piece;
    this.at[to] = defender;
    this.pass(quiet);
  }

  flip(station: number, piece: number): void {
    this.at[station] = piece;
    this.unseen[piece]--;
    this.faceDown--;
    this.pass(0);
  }

  unflip(station: number, quiet: number): void {
    this.unseen[this.at[station]]++;
    this.at[station] = FACE_DOWN;
    this.faceDown++;
    this.pass(quiet);
  }

  pass(quiet: number): void {
    this.toMove ^= 1;
    this.quiet = quiet;
  }

  private mayAttack(piece: number, other: number): boolean {
    if (other === FACE_DOWN || sideOfCode(other) === sideOfCode(piece)) return false;
    const kind = kindOfCode(other);
    if (kind === FLAG) return this.alive[other - FLAG + MINE] === 0;
    return VERDICT[kindOfCode(piece) * KIND_COUNT + kind] !== LOSE;
  }

  mobileCount(side: number): number {
    let count = 0;
    for (let kind = 0; kind <= BOMB; kind++) count += this.alive[side * KIND_COUNT + kind];
    return count;
  }
}
