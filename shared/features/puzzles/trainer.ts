import { UNFAIR_HELP } from '../../app/sessions';
import { DONE, ok, type Result, refuse } from '../../base';
import type { TaskRunner } from '../../base/threads';
import type { Rule } from '../../games/gomoku/board';
import type { Line } from '../../games/gomoku/position';
import {
  exerciseFrom,
  exercisesIn,
  flawOf,
  makeProblemFile,
  type Written,
} from '../../games/gomoku/puzzles/problem-file';
import type {
  Exercise,
  Moments,
  PlayedGame,
  Puzzle,
  PuzzleTasks,
  TurningPoint,
} from '../../games/gomoku/puzzles/puzzle';
import { exerciseOf, FROM_GAMES } from '../../games/gomoku/puzzles/puzzle';
import type { Reading } from '../../games/gomoku/records/record';
import type { Store } from '../../store/store';
import { Attempt, type AttemptStep, type AttemptView, type Ruling } from './attempt';
import { type GivenPuzzles, NO_SUCH_SET, PuzzleLibrary } from './library';
import type { PuzzlePlace } from './requests';

export type PuzzleSolver = TaskRunner<PuzzleTasks>;

const CANCELLED = refuse('cancelled', 'That was cancelled.', '已取消。');

const TOO_DEEP = refuse(
  'no-puzzle',
  'The solver could not prove this win within its limit, so it cannot be a puzzle.',
  '求解器在限度内未能证明这个必胜，无法做成题目。',
);

const NO_SUCH_PUZZLE = refuse('no-such-puzzle', 'That puzzle cannot be opened.', '无法打开这道题。');
const NOT_ASKING = refuse('not-asking', 'Go back to a position in which it is your move.', '请先退回到轮到你的局面。');
const ILLEGAL = refuse('illegal', 'That point is taken or forbidden.', '这个点已有棋子，或是禁手。');
const NO_HINT = refuse('no-hint', 'No hint was found here. Go back a move.', '这里没有找到提示，请退回一步。');
const NO_ANSWER = refuse(
  'no-answer',
  'The file gives no answer to this problem, and the solver found none, so a move cannot be judged.',
  '文件没有给出这道题的答案，求解器也没有找到，因此无法判断对错。',
);

/** Opens one puzzle at a time, and judges the player's moves in it. */
export class Trainer {
  readonly library: PuzzleLibrary;
  /** Stops the solver's running job, which then fails as `cancelled`. */
  cancelJob = (): void => {};
  private attempt: Attempt | null = null;

  constructor(
    store: Store,
    private readonly solver: PuzzleSolver,
    private readonly inNetworkGame: () => boolean,
    given: GivenPuzzles,
  ) {
    this.library = new PuzzleLibrary(store, given);
  }

  /** Keeps a win that a review found missed, among the moments from the player's games. */
  async keep(title: string, position: Line, key?: string): Promise<Result<PuzzlePlace>> {
    const puzzle = await this.solve('puzzleForAnswer', { position, answer: key ? [key] : [] });
    if (!puzzle.ok) return puzzle;
    if (puzzle.value?.goal.kind !== 'win') return TOO_DEEP;
    const exercise = exerciseOf(puzzle.value, title);
    this.library.addMoment(exercise);
    return ok({ set: FROM_GAMES, index: this.library.indexOfMoment(exercise) });
  }

  /**
   * Keeps a finished game's moments, and gives the move that lost it. No other job cancels this one, so the moments are
   * kept even if the player goes straight on.
   */
  async learnFrom(
    game: PlayedGame,
    { id, opponent }: { id: string; opponent: string },
  ): Promise<Result<TurningPoint | null>> {
    const found = await new Promise<Result<Moments>>((resolve) => this.solver.run('momentsOf', game, resolve));
    if (!found.ok) return found;
    const { turningPoint, missedWins } = found.value;
    for (const { ply, puzzle } of turningPoint ? [...missedWins, turningPoint] : missedWins)
      this.library.addMoment({ ...exerciseOf(puzzle), origin: { game: id, opponent, ply } });
    return this.inNetworkGame() ? UNFAIR_HELP : ok(turningPoint);
  }

  /** Finds a moment whose answer the player has just been shown, so that solving it now counts as helped. */
  retryMoment(puzzle: Puzzle): Result<PuzzlePlace> {
    const exercise = exerciseOf(puzzle);
    const index = this.library.indexOfMoment(exercise);
    if (index < 0) return NO_SUCH_PUZZLE;
    this.library.recordHelp(exercise);
    return ok({ set: FROM_GAMES, index });
  }

  /** Adds a file's problems as a set, and returns its first place. `assumedRule` is for those that name no rule. */
  addSet(fileName: string, reading: Reading, assumedRule: Rule): Result<PuzzlePlace> {
    const problems = exercisesIn(reading, assumedRule);
    if (!problems.ok) return problems;
    return this.library.addSet(problems.value.title ?? fileName.replace(/(.)\.sgf$/i, '$1'), problems.value);
  }

  /** Adds a teacher's problem to a set of theirs, or to a new one. */
  addProblem(into: { set: string } | { title: string }, written: Written): Result<PuzzlePlace> {
    const exercise = exerciseFrom(written);
    const flaw = flawOf(exercise);
    if (flaw) return flaw;
    if ('set' in into) return this.library.addProblem(into.set, exercise);
    return this.library.newSet(into.title, { exercises: [exercise], leftOut: [] });
  }

  exportSet(set: string): Result<string> {
    const title = this.library.titleOf(set);
    return title ? ok(makeProblemFile(title.en, this.library.exercisesOf(set))) : NO_SUCH_SET;
  }

  async open(place: PuzzlePlace): Promise<Result<AttemptView>> {
    this.cancelJob();
    const found = this.library.puzzleAt(place);
    if (!found) return NO_SUCH_PUZZLE;
    const puzzle = await this.puzzleFor(found.exercise);
    if (!puzzle.ok) return puzzle;
    this.attempt = new Attempt(found.exercise, puzzle.value, found.record);
    return ok(this.attempt.view());
  }

  async play(move: string): Promise<Result<AttemptView>> {
    const { attempt } = this;
    if (!attempt?.canPlay) return NOT_ASKING;
    this.cancelJob();
    const ruling = await this.ruleOn(attempt, move);
    if (!ruling.ok) return ruling;
    const played = attempt.play(move, ruling.value);
    if (!played.ok) return played;
    return ok(attempt.view());
  }

  async hint(): Promise<Result<AttemptView>> {
    const { attempt } = this;
    if (!attempt?.canPlay) return NOT_ASKING;
    const { puzzle, played, restOfAnswer } = attempt;
    const needsSolver = puzzle && restOfAnswer.length === 0;
    const move = needsSolver ? await this.solve('hint', { puzzle, played }) : ok(restOfAnswer.at(0));
    if (!move.ok) return move;
    if (!move.value) return NO_HINT;
    attempt.showHint(move.value);
    return ok(attempt.view());
  }

  step(to: AttemptStep): Result<AttemptView> {
    if (!this.attempt) return NO_SUCH_PUZZLE;
    this.cancelJob();
    this.attempt.step(to);
    return ok(this.attempt.view());
  }

  /** The solver supplies the answers that a file lacks. */
  async worksheet(set: string): Promise<Result<Exercise[]>> {
    const sheet: Exercise[] = [];
    for (const exercise of this.library.exercisesOf(set)) {
      const puzzle = exercise.answer.length > 0 ? DONE : await this.puzzleFor(exercise);
      if (!puzzle.ok) return puzzle;
      const { goal, answer } = puzzle.value ?? exercise;
      sheet.push({ ...exercise, goal, answer });
    }
    return sheet.length > 0 ? ok(sheet) : NO_SUCH_PUZZLE;
  }

  /** Runs one job of the solver at a time. Its answer is withheld if a network game has begun meanwhile. */
  solve<Name extends keyof PuzzleTasks>(
    task: Name,
    input: PuzzleTasks[Name]['input'],
  ): Promise<Result<PuzzleTasks[Name]['output']>> {
    this.cancelJob();
    return new Promise((resolve) => {
      const stop = this.solver.run(task, input, (output) => resolve(this.inNetworkGame() ? UNFAIR_HELP : output));
      this.cancelJob = () => {
        stop();
        resolve(CANCELLED);
      };
    });
  }

  private async puzzleFor({ position, goal, answer }: Exercise): Promise<Result<Puzzle | null>> {
    return goal ? ok({ position, goal, answer }) : this.solve('puzzleForAnswer', { position, answer });
  }

  /** The exercise's own answer is always right. The solver judges any other move. */
  private async ruleOn({ exercise, puzzle, played, restOfAnswer }: Attempt, move: string): Promise<Result<Ruling>> {
    const [expected, reply] = restOfAnswer;
    const isAnswer = move === expected;
    if (isAnswer && reply) return ok({ kind: 'right', reply });
    if (!puzzle && exercise.answer.length === 0) return NO_ANSWER;
    if (!puzzle) return ok(isAnswer ? { kind: 'solved' } : { kind: 'wrong', move, reason: 'unlisted', refutation: [] });

    const judged = await this.solve('judge', { puzzle, played, move });
    if (!judged.ok) return judged;
    const verdict = judged.value;
    if (isAnswer && verdict.kind !== 'solved') return ok({ kind: 'solved' });
    if (verdict.kind === 'illegal') return ILLEGAL;
    return ok(verdict.kind === 'wrong' ? { ...verdict, move } : verdict);
  }
}
