// `build/assembly.mjs` writes `kernel.js` from `assembly/kernel.ts`, and from `scalar-kernel.ts` for where there is no SIMD.

/** Where an array begins in `memory`, in bytes. */
interface MemoryAddress {
  value: number;
}

export const kernel: {
  memory: { buffer: ArrayBuffer };
  /** The weights as 32-bit floats, and as 16-bit integers in units of 1 / `ONE`. */
  weights: MemoryAddress;
  integers: MemoryAddress;
  /** The position: `SearchBoard.rows`. */
  outlooks: MemoryAddress;
  /** Cells, and for each its score. Both are 32-bit integers. */
  moves: MemoryAddress;
  logits: MemoryAddress;
  /** Forgets the position seen last. It must be called for another size or rule. */
  reset(size: number, isRenju: boolean): void;
  /** The log odds of the side to move, times `logit`. */
  evaluate(mover: number, logit: number): number;
  /** Fills `logits` with log odds times `logit`, for the position evaluated last and the two moves that led to it. */
  scoreMoves(count: number, mover: number, last: number, before: number, logit: number): void;
};
