import { serveTasks } from '../../../shared/base/threads';
import { help } from '../../../shared/games/gomoku/engine/helping';
import { ownerPort } from '../../node-workers';
import type { HelperTasks } from './helper-threads';

serveTasks<HelperTasks>(ownerPort, {
  help: (share, _report, isInterrupted) => help(share, (result) => share.replyTo.postMessage(result), isInterrupted),
});
