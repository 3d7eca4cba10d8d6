import { parentPort, workerData } from 'node:worker_threads';
import type { Result } from '../../../shared/base/result';
import type { RecordInput } from '../../../shared/features/study/studies';
import type { Reading, ReadOptions } from '../../../shared/games/gomoku/records/record';
import { buffersOf } from '../../../shared/games/gomoku/tree/collection';
import { readRecord } from './read-record';

/* A thread that reads one record, hands over its buffers without copying them, and ends. */

export interface ReaderJob {
  input: RecordInput;
  options: Omit<ReadOptions, 'onProgress'>;
}

export type ReaderReply = { fraction: number } | Result<Reading>;

const reply = (message: ReaderReply, buffers?: ArrayBuffer[]): void => parentPort?.postMessage(message, buffers);

const { input, options }: ReaderJob = workerData;
const content = 'text' in input ? input.text : Buffer.from(input.base64, 'base64');

void readRecord(content, { ...options, onProgress: (fraction) => reply({ fraction }) }).then((reading) =>
  reply(reading, reading.ok ? buffersOf(reading.value.collection) : []),
);
