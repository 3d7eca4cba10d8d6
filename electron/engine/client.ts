import fs from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { EngineClient, MoveJob } from '../../shared/app/engine';
import type { Analyst, Review } from '../../shared/app/machine';
import { causeOf } from '../../shared/base/errors';
import { ok, type Result, refuse } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import { gomoku } from '../../shared/games/gomoku/gomoku';
import type { Line } from '../../shared/games/gomoku/position';
import { stateOf } from '../../shared/games/registry';
import { builtFile } from '../built';
import { ExternalEngine } from '../gomocup/external';
import type { Job, Reply } from './jobs';

/** An idle worker holds the engine's tables, so it is let go once the player seems to have finished. */
const IDLE_MS = 120_000;

/** Thinks in worker threads. A job is cancelled by ending its thread, so its answer cannot come late. */
export class WorkerEngineClient implements EngineClient, Analyst {
  private idle: { worker: Worker; timer: NodeJS.Timeout } | null = null;
  private external: { path: string; engine: ExternalEngine } | null = null;

  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel {
    const { settings, bot } = job;
    const state = settings.game === 'gomoku' && bot.engine ? stateOf(gomoku, { ...job, settings }) : null;
    // Few Gomocup engines know Swap2, so our own plays the opening for them.
    if (!bot.engine || state?.stage !== 'play') {
      return this.run({ kind: 'move', ...job }, (reply) => {
        if (!reply.ok) answer(reply);
        else if ('move' in reply.value) answer(ok(reply.value.move));
      });
    }
    const engine = this.engineAt(bot.engine);
    let wanted = true;
    void engine.move(state, job.ms).then((move) => {
      if (wanted) answer(move);
      wanted = false;
    });
    return () => {
      if (wanted) engine.close();
      wanted = false;
    };
  }

  review(line: Line, progress: (review: Result<Review>) => void): Cancel {
    return this.run({ kind: 'review', line }, (reply) => {
      if (!reply.ok) progress(reply);
      else if ('review' in reply.value) progress(ok(reply.value.review));
    });
  }

  close(): void {
    void this.takeIdle()?.terminate();
    this.external?.engine.close();
  }

  private engineAt(path: string): ExternalEngine {
    if (this.external?.path !== path) {
      this.external?.engine.close();
      this.external = { path, engine: new ExternalEngine(path) };
    }
    return this.external.engine;
  }

  private run(job: Job, hear: (reply: Result<Reply>) => void): Cancel {
    // The source is passed as text because a worker cannot load a file from inside the packaged app's archive.
    const worker = this.takeIdle() ?? new Worker(fs.readFileSync(builtFile('worker.cjs'), 'utf8'), { eval: true });
    let running = true;
    const finish = (): void => {
      running = false;
      // An error that nobody listens for would end the app.
      worker
        .removeAllListeners('message')
        .removeAllListeners('error')
        .on('error', () => {});
    };
    worker.on('message', (reply: Reply) => {
      if ('move' in reply || reply.review.remarks) {
        finish();
        this.keepIdle(worker);
      }
      hear(ok(reply));
    });
    worker.on('error', (error) => {
      finish();
      hear(
        refuse(
          'engine-failed',
          `The computer player failed (${causeOf(error)}).`,
          `电脑棋手出错了（${causeOf(error)}）。`,
        ),
      );
    });
    worker.postMessage(job);
    return () => {
      if (!running) return;
      finish();
      void worker.terminate();
    };
  }

  private takeIdle(): Worker | undefined {
    const { idle } = this;
    this.idle = null;
    clearTimeout(idle?.timer);
    return idle?.worker;
  }

  private keepIdle(worker: Worker): void {
    void this.takeIdle()?.terminate();
    this.idle = { worker, timer: setTimeout(() => this.takeIdle()?.terminate(), IDLE_MS) };
  }
}
