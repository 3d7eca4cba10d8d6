import { ok, type Result } from '../../../shared/base/result';
import { treeOfRecord } from '../../../shared/games/gomoku/records/projection';
import { readRecords } from '../../../shared/games/gomoku/records/read';
import type { Reading, ReadOptions } from '../../../shared/games/gomoku/records/reading';
import { emptyCollection } from '../../../shared/games/gomoku/tree/collection';
import { decode } from '../../io/decode';

/**
 * Reads a file's bytes or pasted text, on the calling thread. In a worker, post the result with
 * `buffersOf(reading.collection)` as the transfer list.
 */
export async function readRecord(input: Uint8Array | string, options: ReadOptions = {}): Promise<Result<Reading>> {
  const records = readRecords(input, decode);
  if (!records.ok) return records;
  const collection = emptyCollection();
  for (const record of records.value) treeOfRecord(record, collection);
  const notes = records.value.flatMap((record, game) => record.notes.map((text) => ({ text, games: [game] })));
  options.onProgress?.(1);
  return ok({ collection, notes, assumedEncoding: null });
}
