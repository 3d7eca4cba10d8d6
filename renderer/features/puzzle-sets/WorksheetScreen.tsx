import type { PuzzleSetView } from '../../../shared/features/puzzles';
import { type Color, coordinates, makePoint, otherColor, parsePoint } from '../../../shared/games/gomoku/board';
import type { Exercise } from '../../../shared/games/gomoku/puzzles/puzzle';
import { bridge, learn } from '../../app';
import { say, t } from '../../base/language';
import { moveName, ruleName } from '../../games/gomoku/scene';
import { Paper } from '../../layout/Paper';
import { taskOf, useLatest, Waiting } from '../puzzles';

const SHAPE_SIGNS = { cross: '×', circle: '○', square: '□', triangle: '△' };

/** A position in black and white, for paper. One unit is one cell. `moves` are numbered on top of it. */
function PaperDiagram({ exercise, moves = [] }: { exercise: Exercise; moves?: string[] }) {
  const { size, setup, first } = exercise.position;
  const lines = Array.from({ length: size }, (_, line) => line);
  const stones = new Map<string, Color>([
    ...setup.black.map((point) => [point, 'black'] as const),
    ...setup.white.map((point) => [point, 'white'] as const),
    ...moves.map((point, index) => [point, index % 2 === 0 ? first : otherColor(first)] as const),
  ]);
  const signs = new Map<string, string>([
    ...Object.entries(exercise.marks).map(([point, shape]) => [point, SHAPE_SIGNS[shape]] as const),
    ...Object.entries(exercise.labels),
    ...moves.map((point, index) => [point, String(index + 1)] as const),
  ]);
  function spot(name: string) {
    const [x, y] = coordinates(size, parsePoint(size, name) ?? 0);
    return (
      <g key={name} class={stones.get(name) ?? 'bare'} transform={`translate(${x} ${y})`}>
        <circle r={0.46} />
        <text>{signs.get(name)}</text>
      </g>
    );
  }
  return (
    <svg class="diagram" viewBox={`-1.4 -0.6 ${size + 1} ${size + 1}`} aria-hidden="true">
      <path d={lines.map((line) => `M0 ${line}H${size - 1}M${line} 0V${size - 1}`).join('')} />
      <rect width={size - 1} height={size - 1} />
      {lines.map((line) => (
        <g key={line} class="coordinates">
          <text x={line} y={size - 0.1}>
            {makePoint(size, line)[0].toUpperCase()}
          </text>
          <text x={-0.95} y={line}>
            {makePoint(size, line * size).slice(1)}
          </text>
        </g>
      ))}
      {[...new Set([...stones.keys(), ...signs.keys()])].map(spot)}
    </svg>
  );
}

function Question({ exercise, number }: { exercise: Exercise; number: number }) {
  const { title, instructions, position } = exercise;
  return (
    <figure>
      <PaperDiagram exercise={exercise} />
      <figcaption>
        <b>{`${number}. ${title}`}</b> {`${taskOf(exercise)} · ${ruleName(position.rule)}`}
        <p class="instructions">{instructions}</p>
      </figcaption>
    </figure>
  );
}

const Answer = ({ exercise, number }: { exercise: Exercise; number: number }) => (
  <figure>
    <PaperDiagram exercise={exercise} moves={exercise.answer} />
    <figcaption>
      <b>{number}.</b> {exercise.answer.map(moveName).join(' ') || t('No answer is known.', '没有答案。')}
    </figcaption>
  </figure>
);

/** A set as it will be printed: the diagrams, and then the answers from a new page on. */
export function WorksheetScreen({ set }: { set: PuzzleSetView }) {
  const close = (): void => learn(set.isEditable ? { kind: 'set', set: set.id } : undefined);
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
