import type * as v from 'valibot';
import type { Result } from '../../base/result';
import { type Decoder, readRecords } from '../../games/gomoku/records/read';
import type { Analysis } from './analysis';
import type { GOMOKU_CALLS, GomokuAnswers } from './calls';

type GomokuHandlers = {
  [Name in keyof typeof GOMOKU_CALLS]: (
    argument: v.InferOutput<(typeof GOMOKU_CALLS)[Name]>,
  ) => Result<Name extends keyof GomokuAnswers ? GomokuAnswers[Name] : null>;
};

/** What reading a record needs of the machine. */
export interface RecordReading {
  decodeRecord: Decoder;
  fromBase64(base64: string): Uint8Array;
}

export const gomokuHandlers = (machine: RecordReading, analysis: Analysis): GomokuHandlers => ({
  readRecords: (input) =>
    readRecords('text' in input ? input.text : machine.fromBase64(input.base64), machine.decodeRecord),
  review: (line) => analysis.review(line),
});
