import { type Result, refuse } from '../base/result';
import type { Cancel } from '../base/world';
import type { Bot } from '../games/bot';
import type { GameHistory } from '../games/replay';
import type { Seat } from '../games/seat';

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

export const UNFAIR_HELP = refuse(
  'in-network-game',
  'There are no hints or reviews while you have a network game in progress.',
  '联机对局进行期间不能使用提示或复盘分析。',
);
