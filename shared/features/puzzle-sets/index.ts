import * as v from 'valibot';
import { Nothing } from '../../app/feature';
import { ok, type Result, upTo, words } from '../../base';
import { Exercise, MAX_INSTRUCTIONS, MAX_SET_TITLE } from '../../games/gomoku/puzzles/puzzle';
import type { Reading } from '../../games/gomoku/records/record';
import { GomokuLine } from '../../games/gomoku/settings';
import { type puzzlesFeature, SetEdit, SetId } from '../puzzles';
import { MAX_TITLE, type RecordReader, type studyFeature } from '../study';

/** `key` is the winning move that the review found. */
const PuzzleToKeep = v.object({ title: words(MAX_SET_TITLE), position: GomokuLine, key: v.optional(upTo(4)) });
const ProblemFile = v.object({ name: words(MAX_TITLE), base64: v.string() });

const Task = upTo(MAX_INSTRUCTIONS);
const Answered = v.object({
  line: GomokuLine,
  answer: v.pipe(GomokuLine.entries.moves, v.minLength(1)),
});
/** It goes into the set with that id, or into a new one with that title. */
const NewProblem = v.object({
  ...Answered.entries,
  ...v.pick(Exercise, ['labels', 'marks']).entries,
  instructions: Task,
  into: v.union([v.object({ set: SetId }), v.object({ title: words(MAX_SET_TITLE) })]),
});

/** A teacher's sets of puzzles: made in Study or read from a file, changed, printed and saved. */
export function puzzleSetsFeature(
  { lazy, outsideNetworkGame }: ReturnType<typeof puzzlesFeature>,
  readRecord: RecordReader,
  study: Pick<ReturnType<typeof studyFeature>, 'chosen' | 'current'>,
) {
  return {
    calls: {
      keepPuzzle: outsideNetworkGame(PuzzleToKeep, (trainer, { title, position, key }) =>
        trainer.keep(title, position, key),
      ),
      worksheet: outsideNetworkGame(SetId, (trainer, set) => trainer.worksheet(set)),
      importPuzzles: lazy.call(ProblemFile, async (trainer, { name, base64 }) => {
        const reading = await new Promise<Result<Reading>>((resolve) => readRecord({ base64 }, {}, resolve));
        return reading.ok ? trainer.addSet(name, reading.value, study.chosen().rule) : reading;
      }),
      puzzlesOfStudy: lazy.call(Nothing, async (trainer) => {
        const { settings, reading } = await study.current();
        return trainer.addSet(settings.title, reading, settings.rule);
      }),
      checkAnswer: outsideNetworkGame(Answered, (trainer, { line, answer }) =>
        trainer.solve('checkAnswer', { position: line, answer }),
      ),
      addProblem: lazy.call(NewProblem, (trainer, { into, ...written }) =>
        trainer.addProblem(into, { ...written, title: '' }),
      ),
      problemsOf: outsideNetworkGame(SetId, ({ library }, set) => ok(library.exercisesOf(set))),
      editSet: lazy.call(v.object({ set: SetId, edit: SetEdit }), ({ library }, { set, edit }) =>
        library.edit(set, edit),
      ),
      exportSet: outsideNetworkGame(SetId, (trainer, set) => trainer.exportSet(set)),
    },
  };
}
