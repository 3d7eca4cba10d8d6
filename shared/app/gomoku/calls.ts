import * as v from 'valibot';
import type { GameRecord } from '../../games/gomoku/records/record';
import { GomokuLine } from '../../games/gomoku/settings';

/** Gomoku's own calls on the bridge, each with the schema of its argument. */
export const GOMOKU_CALLS = {
  /** Pasted text, or a file's bytes in base64. */
  readRecords: v.union([v.object({ text: v.string() }), v.object({ base64: v.pipe(v.string(), v.base64()) })]),
  /** null ends the review. */
  review: v.nullable(GomokuLine),
};

export interface GomokuAnswers {
  readRecords: GameRecord[];
}

/** A file that the system or the menu has opened. */
export interface GomokuCommand {
  kind: 'records';
  records: GameRecord[];
}
