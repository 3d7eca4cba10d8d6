import os from 'node:os';
import { Alarm, type Cancel, type Result, type Time } from '../../shared/base';
import { Thread, type ThreadOptions, ThreadPool } from '../../shared/base/threads';
import type { AnalysisJob, Analyst, GomokuTasks } from '../../shared/features/analysis';
import { ENGINE_IDLE_MS, type EngineClient, engineFailure, type MoveJob } from '../../shared/games/bot';
import type { Figures } from '../../shared/games/gomoku/engine/assessment';
import { builtText } from '../built';
import { GAME_SUPPORT } from '../games/registry';
import type { ExternalPlayer } from '../games/support';
import { sharedWord, startWorker } from '../node-workers';

export interface EngineTasks extends GomokuTasks {
  move: { input: MoveJob; output: string };
  analyse: { input: AnalysisJob; output: Figures };
}

/** Each thread has its own copy of the network and the patterns, and more than this many add little strength. */
const MAX_THREADS = 8;

const ENGINE_WORKER: ThreadOptions = {
  start(onCrash) {
    // A worker may search on further threads, as long as one core is left for the window.
    const threads = Math.max(1, Math.min(MAX_THREADS, os.availableParallelism() - 1));
    return startWorker(builtText('worker.cjs'), onCrash, { threads, helperSource: builtText('worker-helper.cjs') });
  },
  failure: engineFailure,
};

/** Holds one external engine at a time: the one that the last job named. It ends once it has been idle for long. */
class ExternalSlot {
  private player: ExternalPlayer | undefined;
  private readonly idle: Alarm;

  constructor(private readonly time: Time) {
    this.idle = new Alarm(time, () => this.close());
  }

  /** null for a job that is left to the built-in player. */
  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel | null {
    const { externalPlayer } = GAME_SUPPORT[job.settings.game];
    const path = job.bot.engine;
    if (!path || !externalPlayer) return null;
    const player = this.player?.path === path ? this.player : externalPlayer(path);
    if (player !== this.player) this.close();
    this.player = player;
    const externalMove = player.move(job);
    if (!externalMove) return null;
    this.idle.stop();
    let pending = true;
    void externalMove.then((move) => {
      if (!pending) return;
      pending = false;
      this.idle.set(this.time.now() + ENGINE_IDLE_MS);
      answer(move);
    });
    return () => {
      if (pending) player.close();
      pending = false;
    };
  }

  close(): void {
    this.idle.stop();
    this.player?.close();
  }
}

/** Sends a job to the external engine that it names, or else to a worker thread. */
export class WorkerEngineClient implements EngineClient, Analyst {
  private readonly workers: ThreadPool<EngineTasks>;
  /** Interrupted and not ended between positions, so that it keeps its tables. */
  private readonly analysisThread: Thread<EngineTasks>;
  private readonly opponent: ExternalSlot;
  private readonly adviser: ExternalSlot;

  constructor(time: Time) {
    const options = { ...ENGINE_WORKER, idle: { time, ms: ENGINE_IDLE_MS } };
    this.opponent = new ExternalSlot(time);
    this.adviser = new ExternalSlot(time);
    this.workers = new ThreadPool(options);
    this.analysisThread = new Thread({ ...options, activeId: sharedWord() });
  }

  move: EngineClient['move'] = (job, answer) =>
    this.opponent.move(job, answer) ?? this.workers.run('move', job, answer);

  analyse: Analyst['analyse'] = (job, progress) => this.analysisThread.run('analyse', job, progress);

  advise: Analyst['advise'] = (job, answer) => {
    const cancel = this.adviser.move(job, answer) ?? this.workers.run('move', job, answer);
    return () => {
      cancel();
      this.adviser.close();
    };
  };

  run: Analyst['run'] = (task, input, progress) => this.workers.run(task, input, progress);

  close(): void {
    this.workers.endIdle();
    this.analysisThread.end();
    this.opponent.close();
    this.adviser.close();
  }
}
