import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { type CallOn, Lazy, Nothing } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { ok, type Result, whole, words } from '../../base';
import type { Reading } from '../../games/gomoku/records/record';
import { GomokuLine } from '../../games/gomoku/settings';
import type { Analyst } from '../analysis';
import { MAX_TITLE, type RecordReader, type studyFeature } from '../study';
import type { Trainer } from './trainer';

const Short = v.pipe(v.string(), v.maxLength(40));
const Place = v.object({ set: Short, index: whole(0) });
/** `key` is the winning move that the review found. */
const MissedWin = v.object({ title: words(MAX_TITLE), position: GomokuLine, key: v.optional(Short) });
const ProblemFile = v.object({ name: words(MAX_TITLE), base64: v.string() });
const StepTarget = v.union([v.picklist(['start', 'back', 'forward', 'end', 'retry']), whole(1)]);

/** Gomoku problems: the shipped ones, a teacher's, and the player's own missed wins. */
export function puzzlesFeature(
  { store, sessions }: Needs<'store' | 'sessions'>,
  { engine, readRecord }: { engine: Analyst; readRecord: RecordReader },
  study: Pick<ReturnType<typeof studyFeature>, 'chosen' | 'current'>,
) {
  const lazy = new Lazy(async () => {
    const { Trainer } = await import('./trainer');
    return new Trainer(store, engine, () => sessions.inNetworkGame);
  });

  /** A call that is refused during a network game, as that game's position could be made into a puzzle and solved. */
  const help: CallOn<Trainer> = (schema, run) =>
    lazy.call(schema, (trainer, argument) => (sessions.inNetworkGame ? UNFAIR_HELP : run(trainer, argument)));

  return {
    calls: {
      /** Also cancels the solver's job for a puzzle or a worksheet. */
      puzzleSets: lazy.call(Nothing, (trainer) => {
        trainer.cancelJob();
        return ok(trainer.library.view());
      }),
      openPuzzle: help(Place, (trainer, place) => trainer.open(place)),
      playPuzzle: help(Short, (trainer, move) => trainer.play(move)),
      hintPuzzle: help(Nothing, (trainer) => trainer.hint()),
      stepPuzzle: help(StepTarget, (trainer, to) => trainer.step(to)),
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
    stop: async () => ok((await lazy.started)?.cancelJob()),
  };
}
