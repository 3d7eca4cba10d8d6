import { serveTasks } from '../../../shared/base/threads';
import { buffersOf } from '../../../shared/games/gomoku/tree/collection';
import { ownerPort } from '../../node-workers';
import type { ReaderTasks } from './read-record';
import { read } from './reader';

serveTasks<ReaderTasks>(
  ownerPort,
  {
    read: ({ source, options }, onProgress) =>
      read('text' in source ? source.text : Buffer.from(source.base64, 'base64'), { ...options, onProgress }),
  },
  (output) => (typeof output !== 'number' && output.ok ? buffersOf(output.value.collection) : []),
);
