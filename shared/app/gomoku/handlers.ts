import type { HandlersFor } from '../call-schemas';
import type { Analysis } from './analysis';
import type { GOMOKU_CALLS, GomokuAnswers } from './calls';

export const gomokuHandlers = (analysis: Analysis): HandlersFor<typeof GOMOKU_CALLS, GomokuAnswers> => ({
  analyse: (request) => analysis.analyse(request),
  review: (line) => analysis.review(line),
  findWin: (line) => analysis.findWin(line),
});
