import * as v from 'valibot';
import { Nothing } from '../../app/feature';
import { ok, type Result, words } from '../../base';
import type { Reading } from '../../games/gomoku/records/record';
import { GomokuLine } from '../../games/gomoku/settings';
import { type puzzlesFeature, Short } from '../puzzles';
import { MAX_TITLE, type RecordReader, type studyFeature } from '../study';

/** `key` is the winning move that the review found. */
const MissedWin = v.object({ title: words(MAX_TITLE), position: GomokuLine, key: v.optional(Short) });
const ProblemFile = v.object({ name: words(MAX_TITLE), base64: v.string() });

/** Makes sets of puzzles from a teacher's file, a study or the player's missed wins, and sheets to print. */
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
      deletePuzzles: lazy.call(Short, ({ library }, set) => ok(library.remove(set))),
    },
  };
}
