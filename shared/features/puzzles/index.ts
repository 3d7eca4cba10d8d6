import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { type CallOn, Lazy, Nothing, Typed } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { ok, upTo, whole } from '../../base';
import { PlayedGame, Puzzle } from '../../games/gomoku/puzzles/puzzle';
import type { GivenPuzzles } from './library';
import { PuzzlePlace, SetId } from './requests';
import type { PuzzleSolver, Trainer } from './trainer';

export type { PuzzleSetView } from './library';
export { SetEdit, SetId } from './requests';
export type { GivenPuzzles, PuzzleSolver };

const FinishedGame = v.object({ game: PlayedGame, id: upTo(40), opponent: Typed });
const StepTarget = v.union([v.picklist(['start', 'back', 'forward', 'end', 'retry']), whole(1)]);

/** Solving Gomoku problems: the shipped ones, and the player's own. */
export function puzzlesFeature(
  { store, sessions }: Needs<'store' | 'sessions'>,
  solver: PuzzleSolver,
  given: GivenPuzzles,
) {
  const lazy = new Lazy(async () => {
    const { Trainer } = await import('./trainer');
    return new Trainer(store, solver, () => sessions.inNetworkGame, given);
  });

  /** A call that is refused during a network game, as that game's position could be made into a puzzle and solved. */
  const outsideNetworkGame: CallOn<Trainer> = (schema, run) =>
    lazy.call(schema, (trainer, argument) => (sessions.inNetworkGame ? UNFAIR_HELP : run(trainer, argument)));

  return {
    lazy,
    outsideNetworkGame,
    calls: {
      puzzleSets: lazy.call(Nothing, ({ library }) => ok({ sets: library.view(), moments: library.openMoments() })),
      /** Cancels the solver's job for a puzzle, a worksheet or a teacher's answer. */
      stopSolving: lazy.call(Nothing, (trainer) => ok(trainer.cancelJob())),
      openPuzzle: outsideNetworkGame(PuzzlePlace, (trainer, place) => trainer.open(place)),
      playPuzzle: outsideNetworkGame(Typed, (trainer, move) => trainer.play(move)),
      hintPuzzle: outsideNetworkGame(Nothing, (trainer) => trainer.hint()),
      stepPuzzle: outsideNetworkGame(StepTarget, (trainer, to) => trainer.step(to)),
      /** What would follow a first move, for a lesson to show. */
      followUp: outsideNetworkGame(v.object({ puzzle: Puzzle, move: Typed }), (trainer, tried) =>
        trainer.solve('followUp', tried),
      ),
      learnFromGame: outsideNetworkGame(FinishedGame, (trainer, { game, ...source }) =>
        trainer.learnFrom(game, source),
      ),
      deletePuzzles: lazy.call(SetId, ({ library }, set) => ok(library.remove(set))),
      retryMoment: outsideNetworkGame(Puzzle, (trainer, puzzle) => trainer.retryMoment(puzzle)),
    },
    stop: async () => ok((await lazy.started)?.cancelJob()),
  };
}
