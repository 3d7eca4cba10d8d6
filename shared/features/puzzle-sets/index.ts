import * as v from 'valibot';
import { Nothing } from '../../app/feature';
import { ok, type Result, whole, words } from '../../base';
import { Exercise, MAX_INSTRUCTIONS } from '../../games/gomoku/puzzles/puzzle';
import type { Reading } from '../../games/gomoku/records/record';
import { GomokuLine } from '../../games/gomoku/settings';
import { type puzzlesFeature, Short } from '../puzzles';
import { MAX_TITLE, type RecordReader, type studyFeature } from '../study';

/** `key` is the winning move that the review found. */
const MissedWin = v.object({ title: words(MAX_TITLE), position: GomokuLine, key: v.optional(Short) });
const ProblemFile = v.object({ name: words(MAX_TITLE), base64: v.string() });

const Task = v.pipe(v.string(), v.maxLength(MAX_INSTRUCTIONS));
const Answered = v.object({
  line: GomokuLine,
  answer: v.pipe(GomokuLine.entries.moves, v.minLength(1)),
});
/** It goes into the set with that id, or into a new one with that title. */
const NewProblem = v.object({
  ...Answered.entries,
  ...v.pick(Exercise, ['labels', 'marks']).entries,
  instructions: Task,
  into: v.union([v.object({ set: Short }), v.object({ title: words(MAX_TITLE) })]),
});
const SetEdit = v.variant('kind', [
  v.object({ kind: v.literal('rename'), title: words(MAX_TITLE) }),
  v.object({ kind: v.literal('move'), index: whole(0), to: whole(0) }),
  v.object({ kind: v.literal('task'), index: whole(0), instructions: Task }),
  v.object({ kind: v.literal('remove'), index: whole(0) }),
]);

/** A teacher's sets of puzzles: made in Study or read from a file, changed, printed and saved. */
export function puzzleSetsFeature(
  { lazy, help }: ReturnType<typeof puzzlesFeature>,
  readRecord: RecordReader,
  study: Pick<ReturnType<typeof studyFeature>, 'chosen' | 'current'>,
) {
  return {
    calls: {
      keepPuzzle: help(MissedWin, (trainer, { title, position, key }) => trainer.keep(title, position, key)),
      worksheet: help(Short, (trainer, set) => trainer.worksheet(set)),
      importPuzzles: lazy.call(ProblemFile, async (trainer, { name, base64 }) => {
        const reading = await new Promise<Result<Reading>>((resolve) => readRecord({ base64 }, {}, resolve));
        return reading.ok ? trainer.addSet(name, reading.value, study.chosen().rule) : reading;
      }),
      puzzlesOfStudy: lazy.call(Nothing, async (trainer) => {
        const { settings, reading } = await study.current();
        return trainer.addSet(settings.title, reading, settings.rule);
      }),
      checkAnswer: help(Answered, (trainer, { line, answer }) =>
        trainer.solve('checkAnswer', { position: line, answer }),
      ),
      addProblem: lazy.call(NewProblem, (trainer, { into, ...written }) =>
        trainer.addProblem(into, { ...written, title: '' }),
      ),
      problemsOf: help(Short, ({ library }, set) => ok(library.exercisesOf(set))),
      editSet: lazy.call(v.object({ set: Short, edit: SetEdit }), ({ library }, { set, edit }) =>
        library.edit(set, edit),
      ),
      exportSet: help(Short, (trainer, set) => trainer.exportSet(set)),
    },
  };
}
