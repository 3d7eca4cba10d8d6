import * as v from 'valibot';
import { Bot } from '../../games/bot';
import { COLORS } from '../../games/gomoku/board';
import type { WinSearch } from '../../games/gomoku/engine/assessment';
import { GomokuLine } from '../../games/gomoku/settings';

/** Gomoku's own calls on the bridge, each with the schema of its argument. */
export const GOMOKU_CALLS = {
  /** Analyses the end of `line` in place of any position before it, for `Bridge.onAnalysis`. null turns it off. */
  analyse: v.nullable(v.object({ line: GomokuLine, engine: Bot.entries.engine })),
  /** The review grows in `AppState.review`, and stays there until another is asked for. null ends it. */
  review: v.nullable(v.object({ ...GomokuLine.entries, winner: v.nullish(v.picklist(COLORS)) })),
  /** Looks for a forced win for the side to move at the end of the line. null cancels the search. */
  findWin: v.nullable(GomokuLine),
};

export interface GomokuAnswers {
  /** null if the search was cancelled, or replaced by another. */
  findWin: WinSearch | null;
}
