import type { MoveJob } from '../../../shared/app/engine';
import type { Review } from '../../../shared/app/gomoku/analysis';
import type { Assessment } from '../../../shared/games/gomoku/engine/assessment';
import { chooseMove } from '../../../shared/games/gomoku/engine/player';
import { assess, remarks } from '../../../shared/games/gomoku/engine/review';
import type { GomokuState } from '../../../shared/games/gomoku/gomoku';
import type { Line } from '../../../shared/games/gomoku/position';

/** For each position of a review. */
const REVIEW_MS = 300;

const now = (): number => performance.now();

export const gomokuMove = (state: GomokuState, { bot, ms }: MoveJob): string =>
  chooseMove(state, { level: bot.level, ms, now, random: Math.random });

export function review(line: Line, reportProgress: (review: Review) => void): Review {
  const assessments: Assessment[] = [];
  for (let played = 0; played <= line.moves.length; played++) {
    assessments.push(assess({ ...line, moves: line.moves.slice(0, played) }, { ms: REVIEW_MS, now }));
    if (played < line.moves.length) reportProgress({ assessments, remarks: null });
  }
  return { assessments, remarks: remarks(line, assessments) };
}
