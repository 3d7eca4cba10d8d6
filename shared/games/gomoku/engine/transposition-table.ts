import { delayed, isDecided, type Score } from './score';
import type { Cell, SearchBoard } from './search-board';

/** What a stored score says of the true one. */
export enum Bound {
  AtLeast = 1,
  AtMost = 2,
  Exact = 3,
}

/** A score in the top 16 bits, then a bound and a move. No entry is 0. */
type TranspositionEntry = number;

const DEFAULT_TABLE_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 8;
/** The depth shares a word with the check. */
const DEPTH_MASK = 511;
/** The share of the memory that holds estimates. They are wanted again soon or never, so few need be kept. */
const ESTIMATES_SHARE = 1 / 16;

/** What is known of a position without branching: the network's score, and in the lowest bit `NO_FOURS_WIN`. */
type Estimate = number;

/** The side to move has tried its likely fours, and they do not win. */
export const NO_FOURS_WIN = 1;
export const NO_ESTIMATE = -(2 ** 14);
const ESTIMATE_BITS = 15;
/** How many places there are for positions that are being searched. */
const CLAIMS = 512;

export const moveIn = (entry: TranspositionEntry): Cell => entry & 1023;
export const scoreIn = (entry: TranspositionEntry, ply: number): Score => delayed(entry >> 16, ply);

/** Whether the entry's score is known to lie outside the window. */
export const causesCutoff = (entry: TranspositionEntry, score: Score, alpha: Score, beta: Score): boolean =>
  (score >= beta && ((entry >> 10) & Bound.AtLeast) !== 0) || (score <= alpha && ((entry >> 10) & Bound.AtMost) !== 0);

const mixed = (entry: TranspositionEntry): number => Math.imul(entry, 0x2c1b3c6d);

/**
 * Remembers what searches found, by position. A newer position takes the place of an older one.
 *
 * Threads share a table without locks. The word with the check is mixed with the entry, so halves written by different
 * threads fail the check.
 */
export class TranspositionTable {
  /** How deep the search was that `probe` has just found. */
  depth = 0;
  readonly buffer: ArrayBufferLike;
  private readonly words: Int32Array;
  private readonly estimates: Int32Array;
  private readonly claims: Int32Array;

  /** Takes the bytes that a new table may have, or the buffer of one that is shared. */
  constructor(memory: number | ArrayBufferLike) {
    this.buffer = typeof memory === 'number' ? new ArrayBuffer(memory) : memory;
    const entries = Math.floor(((1 - ESTIMATES_SHARE) * this.buffer.byteLength) / ENTRY_BYTES);
    const estimates = Math.floor((ESTIMATES_SHARE * this.buffer.byteLength) / Int32Array.BYTES_PER_ELEMENT);
    this.words = new Int32Array(this.buffer, 0, 2 * entries);
    const rest = new Int32Array(this.buffer, this.words.byteLength, estimates);
    this.claims = rest.subarray(0, CLAIMS);
    this.estimates = rest.subarray(CLAIMS);
  }

  /** `NO_ESTIMATE` if the position is not here. One in 130,000 is another's, which no proof depends on. */
  estimate({ hash, check }: SearchBoard): Estimate {
    const word = this.estimates[hash % this.estimates.length] ^ (check << ESTIMATE_BITS);
    return word >>> ESTIMATE_BITS === 0 ? word + NO_ESTIMATE : NO_ESTIMATE;
  }

  storeEstimate({ hash, check }: SearchBoard, estimate: Estimate): void {
    this.estimates[hash % this.estimates.length] = (check << ESTIMATE_BITS) | (estimate - NO_ESTIMATE);
  }

  /** 0 if the position is not here. */
  probe(board: SearchBoard): TranspositionEntry {
    const index = (board.hash % this.words.length) & ~1;
    const entry = this.words[index + 1];
    const key = this.words[index] ^ mixed(entry);
    this.depth = key & DEPTH_MASK;
    return (key & ~DEPTH_MASK) === board.check << 9 ? entry : 0;
  }

  /** Whether the entry that `probe` has just found, whose score this is, makes a search of this depth needless. */
  settles(entry: TranspositionEntry, score: Score, depth: number, alpha: Score, beta: Score): boolean {
    return (this.depth >= depth || isDecided(score)) && causesCutoff(entry, score, alpha, beta);
  }

  /** Marks the position as being searched, and says whether no other thread was at it (simplified ABDADA). */
  claim({ hash, check }: SearchBoard): boolean {
    const wasFree = this.claims[hash % CLAIMS] !== check;
    this.claims[hash % CLAIMS] = check;
    return wasFree;
  }

  release({ hash }: SearchBoard): void {
    this.claims[hash % CLAIMS] = 0;
  }

  store(board: SearchBoard, ply: number, depth: number, score: Score, bound: Bound, move: Cell): void {
    const index = (board.hash % this.words.length) & ~1;
    const entry = (delayed(score, -ply) << 16) | (bound << 10) | move;
    this.words[index] = ((board.check << 9) | Math.min(DEPTH_MASK, depth)) ^ mixed(entry);
    this.words[index + 1] = entry;
  }
}

let persistent: TranspositionTable | undefined;

/** The table that is kept from one search to the next. Hashes include the rule and the size, so games may share it. */
export function persistentTable(maxBytes = DEFAULT_TABLE_BYTES): TranspositionTable {
  const bytes = Math.min(maxBytes, DEFAULT_TABLE_BYTES);
  // A page on plain HTTP has no shared memory, and no helpers to share it with.
  const Memory = globalThis.SharedArrayBuffer ?? ArrayBuffer;
  if (persistent?.buffer.byteLength !== bytes) persistent = new TranspositionTable(new Memory(bytes));
  return persistent;
}
