import type { EngineClient, MoveJob } from '../../shared/app/engine';
import type { Analyst } from '../../shared/app/gomoku/analysis';
import type { Result } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import { GAME_SUPPORT } from '../games/registry';
import type { ExternalPlayer } from '../games/support';
import type { TaskInput, TaskOutput } from './jobs';
import { WorkerPool } from './worker-pool';

/** Sends a job to the external engine that it names, or else to a worker thread. */
export class WorkerEngineClient implements EngineClient, Analyst {
  private readonly workers = new WorkerPool();
  private external: { path: string; player: ExternalPlayer } | null = null;

  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel {
    const player = this.externalPlayerFor(job);
    const externalMove = player?.move(job);
    if (!player || !externalMove) return this.workers.run({ task: 'move', input: job }, answer);
    let pending = true;
    void externalMove.then((move) => {
      if (pending) answer(move);
      pending = false;
    });
    return () => {
      if (pending) player.close();
      pending = false;
    };
  }

  review(input: TaskInput<'review'>, progress: (review: Result<TaskOutput<'review'>>) => void): Cancel {
    return this.workers.run({ task: 'review', input }, progress);
  }

  close(): void {
    this.workers.endIdle();
    this.external?.player.close();
  }

  private externalPlayerFor({ settings, bot: { engine: path } }: MoveJob): ExternalPlayer | null {
    const { externalPlayer } = GAME_SUPPORT[settings.game];
    if (!path || !externalPlayer) return null;
    if (this.external?.path !== path) {
      this.external?.player.close();
      this.external = { path, player: externalPlayer(path) };
    }
    return this.external.player;
  }
}
