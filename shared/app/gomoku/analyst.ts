import type { Result } from '../../base/result';
import type { Cancel } from '../../base/world';
import type { Figures, Review, ReviewedGame, WinSearch } from '../../games/gomoku/engine/assessment';
import type { Line } from '../../games/gomoku/position';
import type { Puzzle, Verdict } from '../../games/gomoku/puzzles/puzzle';
import type { MoveJob } from '../engine';

/** The jobs that run once, each on a thread of its own. A new one is a line here and a function in `GOMOKU_TASKS`. */
export interface GomokuTasks {
  review: { input: ReviewedGame; output: Review };
  findWin: { input: Line; output: WinSearch };
  puzzleOf: { input: { position: Line; key?: string }; output: Puzzle | null };
  judge: { input: { puzzle: Puzzle; played: string[]; move: string }; output: Verdict };
  hint: { input: { puzzle: Puzzle; played: string[] }; output: string | null };
}

/** Studies positions somewhere else than on this thread. Once cancelled, a job is never answered. */
export interface Analyst {
  /** Reports ever deeper figures. One position is analysed at a time, and what was learnt is kept for the next. */
  analyse(line: Line, progress: (figures: Result<Figures>) => void): Cancel;
  /** Asks an added engine for its move, in another process than the one that plays a game. */
  advise(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
  /** `progress` gets any partial outputs, and then the final one. */
  run<Name extends keyof GomokuTasks>(
    task: Name,
    input: GomokuTasks[Name]['input'],
    progress: (output: Result<GomokuTasks[Name]['output']>) => void,
  ): Cancel;
}
