import { type Cancel, ok, type Result, refuse, type Time } from '../../shared/base';
import { type TaskRunner, ThreadPool } from '../../shared/base/threads';
import { ENGINE_IDLE_MS, type EngineClient, engineFailure, type MoveJob } from '../../shared/games/bot';
import type { PuzzleTasks } from '../../shared/games/gomoku/puzzles/puzzle';
import { ENGINE_PATH, PLAIN_LENGTH_HEADER } from '../../shared/link/page-paths';

export interface PhoneTasks extends PuzzleTasks {
  move: { input: MoveJob; output: string };
}

/** A download that has brought nothing for this long is given up. */
const STALLED_MS = 8000;

const NOT_FETCHED = refuse(
  'engine-not-fetched',
  'The computer player could not be fetched. The first time, it needs the laptop.',
  '未能下载电脑棋手。第一次使用时需要连上那台电脑。',
);

/** Runs the engine in a worker of this page. Its script is fetched once and kept, so it then needs no computer. */
export class PageEngine implements EngineClient, TaskRunner<PhoneTasks> {
  /** Hears the share of the script that has come, and null once the download is over. */
  onProgress = (_share: number | null): void => {};
  private workers: Promise<Result<ThreadPool<PhoneTasks>>> | null = null;

  constructor(private readonly time: Time) {}

  move: EngineClient['move'] = (job, answer) => this.run('move', job, answer);

  run: TaskRunner<PhoneTasks>['run'] = (task, input, progress) => {
    let cancel: Cancel | undefined;
    let isCancelled = false;
    void this.load().then((workers) => {
      if (isCancelled) return;
      if (workers.ok) cancel = workers.value.run(task, input, progress);
      else progress(workers);
    });
    return () => {
      isCancelled = true;
      cancel?.();
    };
  };

  /** After a failure, the next call tries again. */
  load(): Promise<Result<ThreadPool<PhoneTasks>>> {
    this.workers ??= this.download()
      .then((script) => ok(this.poolOf(URL.createObjectURL(script))))
      .catch(() => {
        this.workers = null;
        return NOT_FETCHED;
      })
      .finally(() => this.onProgress(null));
    return this.workers;
  }

  private async download(): Promise<Blob> {
    const fetching = new AbortController();
    const watch = (): Cancel => this.time.after(STALLED_MS, () => fetching.abort());
    let stopWatching = watch();
    this.onProgress(0);
    const { ok: isFound, body, headers } = await fetch(ENGINE_PATH, { signal: fetching.signal });
    if (!isFound || !body) throw new Error('The engine is not served');
    const reader = body.getReader();
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    let length = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      stopWatching();
      stopWatching = watch();
      pieces.push(piece.value);
      length += piece.value.length;
      this.onProgress(length / Number(headers.get(PLAIN_LENGTH_HEADER)));
    }
    stopWatching();
    return new Blob(pieces, { type: 'text/javascript' });
  }

  private poolOf(url: string): ThreadPool<PhoneTasks> {
    return new ThreadPool({
      start(onCrash) {
        const worker = new Worker(url);
        worker.onerror = ({ message }) => onCrash(new Error(message));
        return {
          post: (message) => worker.postMessage(message),
          listen: (receive) => worker.addEventListener('message', ({ data }) => receive(data)),
          end: () => worker.terminate(),
        };
      },
      failure: engineFailure,
      idle: { time: this.time, ms: ENGINE_IDLE_MS },
    });
  }
}
