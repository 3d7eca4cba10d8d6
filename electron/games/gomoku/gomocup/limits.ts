const MB = 2 ** 20;
/** What the process needs before any table: the runtime, compiled code and patterns. */
const PROCESS_BYTES = 80 * MB;
/** A further thread has its own heap, code and patterns. It needs most under Renju. */
const HELPER_BYTES = 40 * MB;
const MIN_TABLE_BYTES = MB / 4;
/** The table gets this much before any helper starts, as helpers work only through it. */
const SHARED_TABLE_BYTES = 16 * MB;

const USUAL_TURN_MS = 5000;
/** A move takes at most this share of what is left of the match. */
const MATCH_SHARE = 1 / 14;
/** Kept back for the pipe, the collector and a busy machine. */
const SPARE_MS = 12;
const SPARE_SHARE = 0.04;

/** The time and memory that a manager allows. */
export class ManagerLimits {
  private turnMs = USUAL_TURN_MS;
  private matchMs = Infinity;
  private leftMs = Infinity;
  private memoryBytes = Infinity;

  /** Takes an `INFO` line. For the match and for memory, 0 means no limit. */
  set(key: string, value: number): void {
    if (key === 'timeout_turn') this.turnMs = value;
    if (key === 'timeout_match') this.matchMs = this.leftMs = value || Infinity;
    if (key === 'time_left') this.leftMs = value;
    if (key === 'max_memory') this.memoryBytes = value || Infinity;
  }

  newGame(): void {
    this.leftMs = this.matchMs;
  }

  /** Keeps the match clock for a manager that doesn't send `time_left`. */
  spend(ms: number): void {
    this.leftMs -= ms;
  }

  get moveMs(): number {
    return Math.max(0, Math.min(this.turnMs, this.leftMs * MATCH_SHARE) * (1 - SPARE_SHARE) - SPARE_MS);
  }

  /** How many threads beyond the first fit in the memory. */
  get maxHelpers(): number {
    return Math.max(0, Math.floor((this.memoryBytes - PROCESS_BYTES - SHARED_TABLE_BYTES) / HELPER_BYTES));
  }

  tableBytesBeside(helpers: number): number {
    return Math.max(MIN_TABLE_BYTES, this.memoryBytes - PROCESS_BYTES - helpers * HELPER_BYTES);
  }
}
