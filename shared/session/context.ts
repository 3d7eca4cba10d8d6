import type { Problem, Result } from '../base/result';
import type { Cancel, World } from '../base/world';
import type { Course } from '../games';
import type { Neighbours } from '../link/discovery';
import type { Endpoint } from '../link/endpoint';
import type { Archive } from '../store/archive';
import type { Bot } from '../store/own';
import type { Player } from '../table/header';
import type { Seat } from '../table/seat';

export interface MoveJob extends Course {
  seat: Seat;
  bot: Bot;
  /** The most time to take. */
  ms: number;
}

/** Thinks somewhere else than on this thread. Once cancelled, a job is never answered. */
export interface Brain {
  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
}

/** What a session needs from the app around it. */
export interface Context {
  world: World;
  endpoint: Endpoint;
  archive: Archive;
  neighbours: Neighbours;
  brain: Brain;
  /** Marks the games begun in this run; see `Own.origin`. */
  origin: string | undefined;
  me(): Player;
  /** Whether the player lets others watch. */
  watchable(): boolean;
  changed(): void;
  report(problem: Problem): void;
  /** Takes down a report that no longer holds. */
  retract(problem: Problem): void;
}
