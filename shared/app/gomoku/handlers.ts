import type * as v from 'valibot';
import { ok, type Result } from '../../base/result';
import { recordsOf } from '../../games/gomoku/records/projection';
import type { Reading } from '../../games/gomoku/records/reading';
import type { Analysis } from './analysis';
import type { GOMOKU_CALLS, GomokuAnswers } from './calls';

type Answer<Name> = Result<Name extends keyof GomokuAnswers ? GomokuAnswers[Name] : null>;

type GomokuHandlers = {
  [Name in keyof typeof GOMOKU_CALLS]: (
    argument: v.InferOutput<(typeof GOMOKU_CALLS)[Name]>,
  ) => Answer<Name> | Promise<Answer<Name>>;
};

/** What reading a record needs of the machine. */
export interface RecordReading {
  readRecord(input: Uint8Array | string): Promise<Result<Reading>>;
  fromBase64(base64: string): Uint8Array;
}

export const gomokuHandlers = (machine: RecordReading, analysis: Analysis): GomokuHandlers => ({
  async readRecords(input) {
    const reading = await machine.readRecord('text' in input ? input.text : machine.fromBase64(input.base64));
    return reading.ok ? ok(recordsOf(reading.value)) : reading;
  },
  analyse: (request) => analysis.analyse(request),
  review: (line) => analysis.review(line),
  findWin: (line) => analysis.findWin(line),
});
