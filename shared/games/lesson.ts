import type { Text } from '../base';

/** One sentence and one board. Each game adds the position, and what counts as right in it. */
export interface LessonStep {
  task: Text;
  /** Said once it is done. */
  point: Text;
  /** The answer is on the board from the start. */
  isGuided?: boolean;
}

export interface Lesson<Step extends LessonStep = LessonStep> {
  /** Progress is stored under it. */
  id: string;
  title: Text;
  steps: Step[];
}

export const MAX_STARS = 3;

/** `slips` counts the steps in which the learner went wrong or was shown the answer. */
export const starsFor = (slips: number): number => Math.max(1, MAX_STARS - Math.ceil(slips / 2));
