import { seeded } from '../../../base';
import { mayStart, shuffleLayout } from '../layout';
import type { Kind } from '../piece';
import type { Sight } from '../settings';
import { ARMY, HEADQUARTERS_POSTS, POST_SLOTS } from './geometry';
import { BOMB, bit, DEFENDERS, ENGINEER, FLAG, IN_AN_ARMY, KIND_COUNT, KIND_ORDER, MINE, maskOf, WORTH } from './ranks';

/*
 * What each side can tell of every piece: the kinds that it may still be, and how likely each is. The odds start from where
 * players usually put a kind, and are scaled until each kind adds up to its number in an army, the fallen included.
 */

/** A row of odds has one for each kind, then for each rank the odds of a lower one, then what each attacker would gain. */
export const BELOW = KIND_COUNT;
export const GAIN = BELOW + BOMB + 1;
const ROW = GAIN + BOMB + 1;

/** Rounds of scaling: from nothing, and after one more thing is learnt. */
const FIRST_ROUNDS = 12;
const LATER_ROUNDS = 2;

const SAMPLED_LAYOUTS = 600;
/** Other people set up in other ways, so no legal place is taken to be very rare. */
const LEAST_SHARE = 0.25;

const START_MASKS = POST_SLOTS.map((slot) => maskOf((kind) => mayStart(KIND_ORDER[kind], slot)));

let usualPlaces: Float32Array | undefined;

/** By post, then kind: how often a kind starts there. */
export function priorOdds(): Float32Array {
  if (usualPlaces) return usualPlaces;
  const random = seeded(1);
  usualPlaces = Float32Array.from(
    { length: ARMY * KIND_COUNT },
    (_, index) => (LEAST_SHARE * IN_AN_ARMY[index % KIND_COUNT]) / ARMY,
  );
  for (let count = 0; count < SAMPLED_LAYOUTS; count++) {
    const layout = shuffleLayout(random);
    for (const [post, slot] of POST_SLOTS.entries()) {
      const kind = KIND_ORDER.indexOf(layout[slot] as Kind);
      const mirrored = POST_SLOTS.indexOf(slot + 4 - 2 * (slot % 5));
      for (const each of [post, mirrored]) usualPlaces[each * KIND_COUNT + kind] += 0.5 / SAMPLED_LAYOUTS;
    }
  }
  return usualPlaces;
}

export class Beliefs {
  /** By observer, then piece. */
  readonly masks: Uint16Array;
  /** By observer, then piece: see `rowOf`. It is up to date only after `refresh`. */
  readonly odds: Float32Array;
  /** By observer and side, then kind. */
  private readonly scales: Float32Array;
  /** By observer and side: the rounds of scaling that are due. */
  private readonly due: Uint8Array;
  private readonly pieces: number;
  private readonly prior = priorOdds();
  private readonly totals = new Float32Array(KIND_COUNT);

  constructor(
    private readonly sides: number,
    private readonly sight: Sight,
  ) {
    this.pieces = sides * ARMY;
    this.masks = new Uint16Array(sides * this.pieces);
    this.odds = new Float32Array(sides * this.pieces * ROW);
    this.scales = new Float32Array(sides * sides * KIND_COUNT);
    this.due = new Uint8Array(sides * sides);
  }

  sees(observer: number, side: number): boolean {
    return observer === side || this.sight === 'open' || (this.sight === 'partner' && (observer ^ side) === 2);
  }

  /** Before the first move. */
  reset(kinds: Uint8Array): void {
    const { sides, pieces, masks } = this;
    for (let observer = 0; observer < sides; observer++) {
      for (let piece = 0; piece < pieces; piece++) {
        const isSeen = this.sees(observer, Math.floor(piece / ARMY));
        masks[observer * pieces + piece] = isSeen ? bit(kinds[piece]) : START_MASKS[piece % ARMY];
      }
    }
    this.scales.fill(1);
    this.due.fill(FIRST_ROUNDS);
  }

  copyFrom(other: Beliefs): void {
    this.masks.set(other.masks);
    this.odds.set(other.odds);
    this.scales.set(other.scales);
    this.due.set(other.due);
  }

  maskOf(observer: number, piece: number): number {
    return this.masks[observer * this.pieces + piece];
  }

  rowOf(observer: number, piece: number): number {
    return (observer * this.pieces + piece) * ROW;
  }

  /** Everyone learns that the piece is one of these kinds. */
  tell(piece: number, kinds: number): void {
    for (let observer = 0; observer < this.sides; observer++) this.narrow(observer, piece, kinds);
  }

  /** Everyone learns which of a side's pieces is its only one of that kind. */
  tellOnly(piece: number, kind: number): void {
    const first = piece - (piece % ARMY);
    for (let other = first; other < first + ARMY; other++) this.tell(other, other === piece ? bit(kind) : ~bit(kind));
  }

  /** Each observer learns of either piece what follows from the verdict and from what it knew of the other. */
  observeFight(attacker: number, defender: number, verdict: number): void {
    for (let observer = 0; observer < this.sides; observer++) {
      const [attackers, defenders] = [this.maskOf(observer, attacker), this.maskOf(observer, defender)];
      let [fitting, met] = [0, 0];
      for (let kind = 0; kind <= BOMB; kind++) {
        const matches = attackers & bit(kind) ? DEFENDERS[verdict * KIND_COUNT + kind] & defenders : 0;
        if (matches) fitting |= bit(kind);
        met |= matches;
      }
      this.narrow(observer, attacker, fitting);
      this.narrow(observer, defender, met);
    }
  }

  /** Brings the observer's odds of that side's pieces up to date. */
  refresh(observer: number, side: number): void {
    const pair = observer * this.sides + side;
    if (this.due[pair] === 0) return;
    for (let round = this.due[pair]; round >= 0; round--) this.scale(observer, side);
    this.due[pair] = 0;
    for (let post = 0; post < ARMY; post++) this.summarize(this.rowOf(observer, side * ARMY + post));
  }

  /** Nothing is learnt from what contradicts all that is known, as a lie would. */
  private narrow(observer: number, piece: number, kinds: number): void {
    const index = observer * this.pieces + piece;
    const before = this.masks[index];
    const after = before & kinds;
    if (after === before || after === 0) return;
    this.masks[index] = after;
    const post = piece % ARMY;
    const pair = observer * this.sides + (piece - post) / ARMY;
    this.due[pair] = Math.max(this.due[pair], LATER_ROUNDS);
    const [left, right] = HEADQUARTERS_POSTS;
    if (before & ~after & bit(FLAG)) this.narrow(observer, piece - post + left + right - post, bit(FLAG));
  }

  private scale(observer: number, side: number): void {
    const { odds, scales, prior, totals } = this;
    const base = (observer * this.sides + side) * KIND_COUNT;
    totals.fill(0);
    for (let post = 0; post < ARMY; post++) {
      const mask = this.maskOf(observer, side * ARMY + post);
      const row = this.rowOf(observer, side * ARMY + post);
      let sum = 0;
      for (let kind = 0; kind < KIND_COUNT; kind++) {
        const weight = ((mask >> kind) & 1) * prior[post * KIND_COUNT + kind] * scales[base + kind];
        odds[row + kind] = weight;
        sum += weight;
      }
      for (let kind = 0, share = 1 / sum; kind < KIND_COUNT; kind++) {
        odds[row + kind] *= share;
        totals[kind] += odds[row + kind];
      }
    }
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const scaled = (scales[base + kind] * IN_AN_ARMY[kind]) / (totals[kind] + 1e-6);
      scales[base + kind] = Math.min(1e4, Math.max(1e-4, scaled));
    }
  }

  private summarize(row: number): void {
    const { odds } = this;
    const [bomb, mine, flag] = [odds[row + BOMB], odds[row + MINE], odds[row + FLAG]];
    let lower = 0;
    let lowerWorth = flag * WORTH[FLAG];
    for (let rank = 0; rank < BOMB; rank++) {
      const cleared = rank === ENGINEER ? mine : 0;
      const loses = 1 - lower - odds[row + rank] - bomb - flag - cleared;
      odds[row + BELOW + rank] = lower;
      odds[row + GAIN + rank] = lowerWorth + cleared * WORTH[MINE] + bomb * WORTH[BOMB] - (loses + bomb) * WORTH[rank];
      lower += odds[row + rank];
      lowerWorth += odds[row + rank] * WORTH[rank];
    }
    odds[row + BELOW + BOMB] = lower;
    odds[row + GAIN + BOMB] = lowerWorth + mine * WORTH[MINE] + (bomb - 1) * WORTH[BOMB];
  }
}
