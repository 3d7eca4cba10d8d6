import type { PuzzleSetView } from '../../shared/features/puzzles/library';
import type { Exercise } from '../../shared/games/gomoku/puzzles/exercise';
import { bridge } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { say, t } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import { Paper } from '../layout/Paper';
import { Diagram } from './Diagram';
import { useLatest } from './requests';
import { Waiting } from './Waiting';
import { ruleName, taskOf } from './words';
import './worksheet.css';

function Question({ exercise, number }: { exercise: Exercise; number: number }) {
  const { title, instructions, position } = exercise;
  return (
    <figure>
      <Diagram exercise={exercise} />
      <figcaption>
        <b>{`${number}. ${title}`}</b> {`${taskOf(exercise)} · ${ruleName(position.rule)}`}
        <p class="instructions">{instructions}</p>
      </figcaption>
    </figure>
  );
}

const Answer = ({ exercise, number }: { exercise: Exercise; number: number }) => (
  <figure>
    <Diagram exercise={exercise} moves={exercise.answer} />
    <figcaption>
      <b>{number}.</b> {exercise.answer.map(moveName).join(' ') || t('No answer is known.', '没有答案。')}
    </figcaption>
  </figure>
);

/** A set as it will be printed: the diagrams, and then the answers from a new page on. */
export function WorksheetScreen({ set }: { set: PuzzleSetView }) {
  const { go } = useNavigation();
  const close = (): void => go({ kind: 'puzzles' });
  const { value: exercises } = useLatest(set.id, () => bridge.call('worksheet', set.id), close);
  if (!exercises) return <Waiting onCancel={close} />;
  const title = say(set.title);
  return (
    <Paper title={title} look="worksheet" onClose={close}>
      <section class="questions">
        <header>
          <h2>{title}</h2>
          <span>{t('Name', '姓名')}</span>
        </header>
        {exercises.map((exercise, index) => (
          <Question key={index} exercise={exercise} number={index + 1} />
        ))}
      </section>
      <section class="answers">
        <header>
          <h2>{t(`Answers: ${title}`, `答案：${title}`)}</h2>
        </header>
        {exercises.map((exercise, index) => (
          <Answer key={index} exercise={exercise} number={index + 1} />
        ))}
      </section>
    </Paper>
  );
}
