import type * as v from 'valibot';
import type { Result } from '../../base/result';
import type { Analysis } from './analysis';
import type { GOMOKU_CALLS, GomokuAnswers } from './calls';

type Answer<Name> = Result<Name extends keyof GomokuAnswers ? GomokuAnswers[Name] : null>;

type GomokuHandlers = {
  [Name in keyof typeof GOMOKU_CALLS]: (
    argument: v.InferOutput<(typeof GOMOKU_CALLS)[Name]>,
  ) => Answer<Name> | Promise<Answer<Name>>;
};

export const gomokuHandlers = (analysis: Analysis): GomokuHandlers => ({
  analyse: (request) => analysis.analyse(request),
  review: (line) => analysis.review(line),
  findWin: (line) => analysis.findWin(line),
});
