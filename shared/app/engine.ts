import type { Problem, Result } from '../base/result';
import type { Cancel, World } from '../base/world';
import type { Bot } from '../games/bot';
import type { GameHistory } from '../games/registry';
import type { Seat } from '../games/seat';
import type { Neighbours } from '../link/discovery';
import type { Endpoint } from '../link/endpoint';
import type { Archive } from '../store/archive';
import type { Player } from '../table/header';

export interface MoveJob extends GameHistory {
  seat: Seat;
  bot: Bot;
  /** The most time to take. */
  ms: number;
}

/** Thinks somewhere else than on this thread. Once cancelled, a job is never answered. */
export interface EngineClient {
  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
}

/** What a session needs from the app around it. */
export interface Context {
  world: World;
  endpoint: Endpoint;
  archive: Archive;
  neighbours: Neighbours;
  engine: EngineClient;
  /** Marks the games begun in this run; see `LocalState.origin`. */
  origin: string | undefined;
  me(): Player;
  /** Whether the player lets others watch. */
  watchable(): boolean;
  changed(): void;
  report(problem: Problem): void;
  /** Takes down a report that no longer holds. */
  retract(problem: Problem): void;
}
