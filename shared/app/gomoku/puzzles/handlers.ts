import { ok, type Result, refuse } from '../../../base/result';
import type { Rule } from '../../../games/gomoku/board';
import { exerciseOf } from '../../../games/gomoku/puzzles/exercise';
import { exercisesIn } from '../../../games/gomoku/puzzles/problem-file';
import type { Reading } from '../../../games/gomoku/records/reading';
import type { Store } from '../../../store/store';
import { UNFAIR_HELP } from '../../engine';
import type { Analyst } from '../analyst';
import type { RecordReader } from '../study/studies';
import type { Study } from '../study/study';
import type { PuzzleHandlers } from './calls';
import { PuzzleLibrary } from './library';
import { SolverJobs } from './solver-jobs';
import { Trainer } from './trainer';
import type { PuzzlePlace } from './view';

const TOO_DEEP = refuse(
  'no-puzzle',
  'The solver could not prove this win within its limit, so it cannot be a puzzle.',
  '求解器在限度内未能证明这个必胜，无法做成题目。',
);

export interface PuzzleParts {
  store: Store;
  analyst: Analyst;
  reader: RecordReader;
  openStudy(): Promise<Study>;
  inNetworkGame(): boolean;
  /** For problems that name none. */
  chosenRule(): Rule;
}

export interface StartedPuzzles {
  handlers: PuzzleHandlers;
  stop(): void;
}

export function startPuzzles(parts: PuzzleParts): StartedPuzzles {
  const { store, analyst, reader, openStudy, inNetworkGame, chosenRule } = parts;
  const library = new PuzzleLibrary(store);
  const jobs = new SolverJobs(analyst, inNetworkGame);
  const trainer = new Trainer(library, jobs);

  /** Any position can be made a puzzle, so whatever judges or answers one is help. */
  const ifFair =
    <Argument, Answer>(handler: (argument: Argument) => Answer) =>
    (argument: Argument) =>
      inNetworkGame() ? UNFAIR_HELP : handler(argument);

  const keepPuzzle: PuzzleHandlers['keepPuzzle'] = async ({ title, position, key }) => {
    const puzzle = await jobs.run('puzzleOf', { position, key });
    if (!puzzle.ok) return puzzle;
    return puzzle.value?.goal.kind === 'win' ? library.addMissedWin(exerciseOf(puzzle.value, title)) : TOO_DEEP;
  };

  function addSet(fileName: string, reading: Reading, assumedRule: Rule): Result<PuzzlePlace> {
    const problems = exercisesIn(reading, assumedRule);
    return problems.ok ? library.addSet(fileName.replace(/(.)\.sgf$/i, '$1'), problems.value) : problems;
  }

  const importPuzzles: PuzzleHandlers['importPuzzles'] = async ({ name, base64 }) => {
    const reading = await new Promise<Result<Reading>>((resolve) => reader({ base64 }, {}, resolve));
    return reading.ok ? addSet(name, reading.value, chosenRule()) : reading;
  };

  const handlers: PuzzleHandlers = {
    puzzleSets() {
      jobs.cancel();
      return ok(library.view());
    },
    openPuzzle: ifFair((place) => trainer.open(place)),
    playPuzzle: ifFair((move) => trainer.play(move)),
    hintPuzzle: ifFair(() => trainer.hint()),
    stepPuzzle: ifFair((to) => trainer.step(to)),
    keepPuzzle: ifFair(keepPuzzle),
    worksheet: ifFair((set) => trainer.worksheet(set)),
    importPuzzles,
    async puzzlesOfStudy() {
      const { settings, reading } = await openStudy();
      return addSet(settings.title, reading, settings.rule);
    },
    deletePuzzles(set) {
      library.remove(set);
      return ok(null);
    },
  };
  return { handlers, stop: () => jobs.cancel() };
}
