import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { type CallOn, Lazy, Nothing } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { ok, whole } from '../../base';
import type { PuzzleSolver, Trainer } from './trainer';

export type { PuzzleSolver };

export const Short = v.pipe(v.string(), v.maxLength(40));
const Place = v.object({ set: Short, index: whole(0) });
const StepTarget = v.union([v.picklist(['start', 'back', 'forward', 'end', 'retry']), whole(1)]);

/** Solving Gomoku problems: the shipped ones, and the player's own. */
export function puzzlesFeature({ store, sessions }: Needs<'store' | 'sessions'>, solver: PuzzleSolver) {
  const lazy = new Lazy(async () => {
    const { Trainer } = await import('./trainer');
    return new Trainer(store, solver, () => sessions.inNetworkGame);
  });

  /** A call that is refused during a network game, as that game's position could be made into a puzzle and solved. */
  const help: CallOn<Trainer> = (schema, run) =>
    lazy.call(schema, (trainer, argument) => (sessions.inNetworkGame ? UNFAIR_HELP : run(trainer, argument)));

  return {
    lazy,
    help,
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
    },
    stop: async () => ok((await lazy.started)?.cancelJob()),
  };
}
