import type { Result } from '../../../shared/base/result';
import type { Reading, ReadOptions } from '../../../shared/games/gomoku/records/record';

/**
 * Reads a file's bytes or pasted text, on the calling thread. In a worker, post the result with
 * `buffersOf(reading.collection)` as the transfer list. The readers and their libraries load at the first call.
 */
export async function readRecord(input: Uint8Array | string, options: ReadOptions = {}): Promise<Result<Reading>> {
  const { read } = await import('./reader');
  return read(input, options);
}
