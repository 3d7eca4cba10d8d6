import { type Result, refuse } from '../../../shared/base';
import { Thread } from '../../../shared/base/threads';
import type { RecordInput, RecordReader } from '../../../shared/features/study/studies';
import type { Reading, ReadOptions } from '../../../shared/games/gomoku/records/record';
import { builtText } from '../../built';
import { readInput } from '../../io/input';
import { startWorker } from '../../node-workers';

export interface ReaderTasks {
  /** A partial output is the fraction that has been read. */
  read: { input: { source: RecordInput; options: ReadOptions }; output: number | Result<Reading> };
}

/** Reads on the calling thread. The readers' libraries load at the first call. */
export const readRecord = async (bytes: Uint8Array): Promise<Result<Reading>> => (await import('./reader')).read(bytes);

/** `file` is `-` for standard input. */
export async function readRecordFile(file: string): Promise<Result<Reading>> {
  const bytes = await readInput(file);
  return bytes.ok ? readRecord(bytes.value) : bytes;
}

/** Each record gets a worker of its own, so that the memory used in reading it is freed at once. */
export const readInWorker: RecordReader = (source, { onProgress, ...options }, answer) => {
  const thread = new Thread<ReaderTasks>({
    start: (onCrash) => startWorker(builtText('worker-reader.cjs'), onCrash),
    failure: (cause) => refuse('unreadable', `The record could not be read (${cause}).`, `无法读取棋谱（${cause}）。`),
  });
  return thread.run('read', { source, options }, (result) => {
    const output = result.ok ? result.value : result;
    if (typeof output === 'number') return onProgress?.(output);
    thread.end();
    answer(output);
  });
};
