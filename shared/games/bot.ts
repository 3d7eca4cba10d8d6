import * as v from 'valibot';
import { type Cancel, type Failure, type Result, refuse, upTo, whole } from '../base';
import type { GameHistory } from './game';
import type { GameSettings } from './registry';
import type { Seat } from './seat';

export const LEVELS = 6;

/** A level of our own engine, and the path of an external engine that plays in its place. */
export const Bot = v.object({ level: whole(1, LEVELS), engine: v.optional(upTo(4096)) });
export type Bot = v.InferOutput<typeof Bot>;

export interface MoveJob extends GameHistory<GameSettings> {
  seat: Seat;
  bot: Bot;
  /** The most time to take. */
  ms: number;
}

/** Thinks somewhere else than on this thread. Once cancelled, a job is never answered. */
export interface EngineClient {
  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
}

export const engineFailure = (cause: string): Failure =>
  refuse('engine-failed', `The computer player failed (${cause}).`, `电脑棋手出错了（${cause}）。`);

export const MAX_THINK_MS = 600_000;

/** An idle worker holds the engine's tables in memory, so it is ended after this long. */
export const ENGINE_IDLE_MS = 120_000;
