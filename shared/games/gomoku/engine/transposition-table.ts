import type { Cell } from './grid';
import { delayed, type Score } from './score';
import type { SearchBoard } from './search-board';

/** What a stored score says of the true one. */
export enum Bound {
  AtLeast = 1,
  AtMost = 2,
  Exact = 3,
}

/** A score in the top 16 bits, then a bound and a move. No entry is 0. */
export type TranspositionEntry = number;

const DEFAULT_TABLE_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 8;
/** The depth shares a word with the check. */
const DEPTH_MASK = 511;

export const moveIn = (entry: TranspositionEntry): Cell => entry & 1023;
export const scoreIn = (entry: TranspositionEntry, ply: number): Score => delayed(entry >> 16, ply);

/** Whether the entry's score is known to lie outside the window. */
export const causesCutoff = (entry: TranspositionEntry, score: Score, alpha: Score, beta: Score): boolean =>
  (score >= beta && ((entry >> 10) & Bound.AtLeast) !== 0) || (score <= alpha && ((entry >> 10) & Bound.AtMost) !== 0);

/** Remembers what searches found, by position. A newer position takes the place of an older one. */
export class TranspositionTable {
  private readonly words: Int32Array;
  private readonly mask: number;

  constructor(maxBytes: number) {
    const entries = 2 ** Math.floor(Math.log2(maxBytes / ENTRY_BYTES));
    this.words = new Int32Array(2 * entries);
    this.mask = entries - 1;
  }

  /** 0 if the position is not here. */
  probe(board: SearchBoard): TranspositionEntry {
    const index = 2 * (board.hash & this.mask);
    return (this.words[index] & ~DEPTH_MASK) === board.check << 9 ? this.words[index + 1] : 0;
  }

  /** How deep the search was that `probe` has just found. */
  depth(board: SearchBoard): number {
    return this.words[2 * (board.hash & this.mask)] & DEPTH_MASK;
  }

  store(board: SearchBoard, ply: number, depth: number, score: Score, bound: Bound, move: Cell): void {
    const index = 2 * (board.hash & this.mask);
    this.words[index] = (board.check << 9) | Math.min(DEPTH_MASK, depth);
    this.words[index + 1] = (delayed(score, -ply) << 16) | (bound << 10) | move;
  }
}

let persistent: { bytes: number; table: TranspositionTable } | undefined;

/** The table that is kept from one search to the next. Hashes include the rule and the size, so games may share it. */
export function persistentTable(maxBytes = DEFAULT_TABLE_BYTES): TranspositionTable {
  const bytes = Math.min(maxBytes, DEFAULT_TABLE_BYTES);
  if (persistent?.bytes !== bytes) persistent = { bytes, table: new TranspositionTable(bytes) };
  return persistent.table;
}
