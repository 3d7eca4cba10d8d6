// `build/assembly.mjs` writes `kernel.js` from `assembly/kernel.ts`, and from `scalar-kernel.ts` for want of SIMD.

/** Where an array begins in `memory`, in bytes. */
interface MemoryAddress {
  value: number;
}

/** The one position that the kernel holds. */
interface BoardKernel {
  /**
   * 32-bit integers, Black's and then White's: the stones of each line, the outlook of each cell, and each row's fours.
   */
  lines: MemoryAddress;
  outlooks: MemoryAddress;
  fours: MemoryAddress;
  /** 16-bit integers: for each side and threat, at how many points it can be made. */
  counts: MemoryAddress;
  /** Bytes, to be filled with `THREAT_OF`. */
  threats: MemoryAddress;
  /** Cells, as 32-bit integers. */
  neighbours: MemoryAddress;
  /**
   * Fills `neighbours` with points where either side has a lead or more, with the others, or both. Gives their number.
   */
  findNeighbours(size: number, withLeads: boolean, withoutLeads: boolean): number;
  /** Empties the board. Patterns are remembered under the rule's number. */
  clear(size: number, rule: number, reach: number, restrictsBlack: boolean): void;
  put(side: number, cell: number): void;
  /** Removes the stone that was put last. */
  takeBack(side: number, cell: number): void;
}

interface NetworkKernel {
  /** The weights as 32-bit floats, and as 16-bit integers in units of 1 / `ONE`. */
  weights: MemoryAddress;
  integers: MemoryAddress;
  /** Cells, and for each its score. Both are 32-bit integers. */
  moves: MemoryAddress;
  logits: MemoryAddress;
  /** Forgets the position seen last. It must be called for another size or rule. */
  reset(size: number, isRenju: boolean): void;
  /** The log odds of the side to move, times `logit`. */
  evaluate(mover: number, logit: number): number;
  /** Fills `logits` with log odds times `logit`, for the position evaluated last and the two moves that led to it. */
  scoreMoves(count: number, mover: number, last: number, before: number, logit: number): void;
}

/** `patternsIn` is asked once for each window of a line that the board meets under a rule. */
export function instantiate(
  patternsIn: (black: number, white: number) => number,
): BoardKernel & NetworkKernel & { memory: { buffer: ArrayBuffer } };
