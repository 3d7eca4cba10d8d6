import type { TaskFunctions } from '../../../base/threads';
import { checkAnswer } from './answer-check';
import { followUp, puzzleForAnswer } from './compose';
import { hint, judge } from './judge';
import { momentsOf } from './moments';
import type { PuzzleTasks } from './puzzle';

export const PUZZLE_TASKS: TaskFunctions<PuzzleTasks> = {
  puzzleForAnswer: ({ position, answer }) => puzzleForAnswer(position, answer),
  judge: ({ puzzle, played, move }) => judge(puzzle, played, move),
  hint: ({ puzzle, played }) => hint(puzzle, played),
  followUp: ({ puzzle, move }) => followUp(puzzle, move),
  momentsOf: (game) => momentsOf(game),
  checkAnswer: ({ position, answer }) => checkAnswer(position, answer),
};
