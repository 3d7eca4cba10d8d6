import type { Result } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import type { MoveJob } from '../../shared/games/bot';
import { GAME_SUPPORT } from '../games/registry';
import type { ExternalPlayer } from '../games/support';

/** Holds one external engine at a time: the one that the last job named. */
export class ExternalSlot {
  private external: { path: string; player: ExternalPlayer } | null = null;

  /** null for a job that is left to the built-in player. */
  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel | null {
    const player = this.playerFor(job);
    const externalMove = player?.move(job);
    if (!player || !externalMove) return null;
    let pending = true;
    void externalMove.then((move) => {
      if (!pending) return;
      pending = false;
      answer(move);
    });
    return () => {
      if (pending) player.close();
      pending = false;
    };
  }

  close(): void {
    this.external?.player.close();
  }

  private playerFor({ settings, bot: { engine: path } }: MoveJob): ExternalPlayer | null {
    const { externalPlayer } = GAME_SUPPORT[settings.game];
    if (!path || !externalPlayer) return null;
    if (this.external?.path !== path) {
      this.close();
      this.external = { path, player: externalPlayer(path) };
    }
    return this.external.player;
  }
}
