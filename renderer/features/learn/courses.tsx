import type { FunctionComponent, VNode } from 'preact';
import { GOMOKU_LESSONS } from '../../../shared/games/gomoku/lessons';
import { JUNQI_LESSONS } from '../../../shared/games/junqi/lessons';
import type { Lesson, LessonStep } from '../../../shared/games/lesson';
import type { GameName } from '../../../shared/games/registry';
import { GomokuCover, GomokuExercise } from './gomoku';
import { JunqiCover, JunqiExercise } from './junqi';
import type { StepProps } from './step';

/** A game's lessons, and how they are shown. */
export interface Course {
  game: GameName;
  lessons: Lesson[];
  Cover: FunctionComponent<{ lesson: string }>;
  exercise(lesson: number, step: number, props: StepProps): VNode;
}

function courseOf<Step extends LessonStep>(
  game: GameName,
  lessons: Lesson<Step>[],
  Cover: Course['Cover'],
  Exercise: FunctionComponent<StepProps & { step: Step }>,
): Course {
  return {
    game,
    lessons,
    Cover,
    exercise: (lesson, step, props) => <Exercise step={lessons[lesson].steps[step]} {...props} />,
  };
}

export const COURSES = [
  courseOf('gomoku', GOMOKU_LESSONS, GomokuCover, GomokuExercise),
  courseOf('junqi', JUNQI_LESSONS, JunqiCover, JunqiExercise),
];
