import * as v from 'valibot';
import { Bilingual, DONE, ok, type Result, refuse, type Text, text } from '../../base';
import { hash } from '../../base/hash';
import { RULES, type Rule } from '../../games/gomoku/board';
import { COLLECTION } from '../../games/gomoku/puzzles/collection';
import type { ProblemFile } from '../../games/gomoku/puzzles/problem-file';
import { Exercise, exerciseOf, FROM_GAMES, GRADES, gradeOf, MAX_EXERCISES } from '../../games/gomoku/puzzles/puzzle';
import { PROGRESS as MARKS } from '../../protocol/club';
import type { Store } from '../../store/store';
import type { PuzzlePlace, SetEdit } from './requests';

const MAX_SETS = 100;

/** `helped` means solved after a hint or a wrong move. */
const PuzzleOutcome = v.picklist(['solved', 'helped']);
type PuzzleOutcome = v.InferOutput<typeof PuzzleOutcome>;

/** Progress has a file of its own, so that solving a puzzle does not write the sets again. */
const PROGRESS = {
  name: 'puzzles/progress.json',
  format: 1,
  schema: v.object({
    outcomes: v.record(v.string(), PuzzleOutcome),
    /** The puzzles in which the player had a hint or made a wrong move, and has not yet reached the end. */
    helpedSoFar: v.optional(v.array(v.string())),
  }),
};
const OwnSet = v.object({
  id: v.string(),
  title: v.string(),
  exercises: v.array(Exercise),
  /** The parts of the set's file that gave no problem. */
  leftOut: v.optional(v.array(Bilingual)),
});
type OwnSet = v.InferOutput<typeof OwnSet>;
const SETS = { name: 'puzzles/sets.json', format: 1, schema: v.object({ sets: v.array(OwnSet) }) };

const TOO_MANY_SETS = refuse(
  'too-many-sets',
  `You have ${MAX_SETS} sets of puzzles, which is the limit. Delete one first.`,
  `题集已达上限 ${MAX_SETS} 个，请先删除一个。`,
);
const SET_IS_FULL = refuse(
  'too-many-puzzles',
  `This set has ${MAX_EXERCISES} problems, which is the limit. Start another.`,
  `这个题集已达上限 ${MAX_EXERCISES} 题，请另建一个。`,
);
export const NO_SUCH_SET = refuse('no-such-set', 'That set is no longer there.', '这个题集已经不存在了。');
const NO_SUCH_PROBLEM = refuse('no-such-puzzle', 'That problem is no longer in the set.', '题集里已经没有这道题了。');

interface PuzzleSet extends Omit<OwnSet, 'title'> {
  title: Text;
  /** null for a set of the player's own. */
  rule: Rule | null;
}

/** The sets that a hall has given to the player. Their `progress` is kept apart from the player's own, for the hall. */
export type GivenPuzzles = () => (Pick<PuzzleSet, 'id' | 'title' | 'exercises'> & {
  progress: string;
  mark(index: number, mark: keyof typeof MARKS): void;
})[];

/** Where the way that one puzzle goes is recorded. */
export interface PuzzleRecord {
  wasHelped: boolean;
  noteHelp(): void;
  noteOutcome(outcome: PuzzleOutcome): void;
}

const OUTCOMES: Partial<Record<string, PuzzleOutcome>> = { [MARKS.solved]: 'solved', [MARKS.helped]: 'helped' };

export type PuzzleSetView = ReturnType<PuzzleLibrary['view']>[number];
export type OpenMoments = ReturnType<PuzzleLibrary['openMoments']>;

const idOf = (content: unknown): string => hash(JSON.stringify(content)).slice(0, 16);

/** Progress is stored by position, so it survives a change to the shipped puzzles or to a teacher's file. */
const keyOf = ({ position: { size, rule, first, setup } }: Exercise): string =>
  idOf([size, rule, first, [...setup.black].sort(), [...setup.white].sort()]);

const shippedSets = (): PuzzleSet[] =>
  RULES.flatMap((rule) =>
    GRADES.map((title, index) => {
      const puzzles = COLLECTION.filter(({ position, goal }) => position.rule === rule && gradeOf(goal) === index + 1);
      return { id: `${rule}-${index + 1}`, title, rule, exercises: puzzles.map((puzzle) => exerciseOf(puzzle)) };
    }),
  ).filter(({ exercises }) => exercises.length > 0);

/** The shipped sets, the player's own, and what has been solved. */
export class PuzzleLibrary {
  private readonly shipped = shippedSets();
  private own: OwnSet[];
  private readonly outcomes: Partial<Record<string, PuzzleOutcome>>;
  private readonly helpedSoFar: Set<string>;

  constructor(
    private readonly store: Store,
    private readonly given: GivenPuzzles,
  ) {
    this.own = store.load(SETS)?.sets ?? [];
    const progress = store.load(PROGRESS);
    this.outcomes = progress?.outcomes ?? {};
    this.helpedSoFar = new Set(progress?.helpedSoFar);
  }

  exercisesOf(set: string): Exercise[] {
    return this.sets.find(({ id }) => id === set)?.exercises ?? [];
  }

  /** A set as it is given to a class. A shipped one is named with its rule, and a moment loses its opponent's name. */
  copyOf(id: string): Result<Pick<PuzzleSet, 'title' | 'exercises'>> {
    const set = this.sets.find((each) => each.id === id);
    if (!set) return NO_SUCH_SET;
    const { title, rule } = set;
    const named = rule === 'renju' ? text(`${title.en} (Renju)`, `${title.zh}（连珠）`) : title;
    return ok({ title: named, exercises: set.exercises.map(({ origin: _, ...exercise }) => exercise) });
  }

  /** The puzzle at that place, in any set, and its record. */
  puzzleAt({ set, index }: PuzzlePlace): { exercise: Exercise; record: PuzzleRecord } | null {
    const given = this.given().find(({ id }) => id === set);
    const exercise = (given?.exercises ?? this.exercisesOf(set)).at(index);
    if (!exercise) return null;
    const record: PuzzleRecord = given
      ? {
          wasHelped: given.progress[index] === MARKS.tried,
          noteHelp: () => given.mark(index, 'tried'),
          noteOutcome: (outcome) => given.mark(index, outcome),
        }
      : {
          wasHelped: this.helpedSoFar.has(keyOf(exercise)),
          noteHelp: () => this.recordHelp(exercise),
          noteOutcome: (outcome) => this.record(exercise, outcome),
        };
    return { exercise, record };
  }

  titleOf(set: string): Text | undefined {
    return this.sets.find(({ id }) => id === set)?.title;
  }

  view() {
    const own = this.sets.map(({ exercises, leftOut = [], ...set }) => ({
      ...set,
      leftOut,
      /** A set that was made here or opened from a file. */
      isEditable: set.rule === null && set.id !== FROM_GAMES,
      isGiven: false,
      outcomes: exercises.map((exercise) => this.outcomes[keyOf(exercise)] ?? null),
    }));
    const given = this.given().map(({ id, title, progress }): (typeof own)[number] => {
      const outcomes = [...progress].map((mark) => OUTCOMES[mark] ?? null);
      return { id, title, rule: null, leftOut: [], isEditable: false, isGiven: true, outcomes };
    });
    return [...own, ...given];
  }

  /** Help is remembered until the puzzle is solved, so that reopening the puzzle does not erase it. */
  recordHelp(exercise: Exercise): void {
    const key = keyOf(exercise);
    if (this.outcomes[key] === 'solved' || this.helpedSoFar.has(key)) return;
    this.helpedSoFar.add(key);
    this.saveProgress();
  }

  /** `solved` is never replaced by `helped`. */
  private record(exercise: Exercise, outcome: PuzzleOutcome): void {
    const key = keyOf(exercise);
    if (this.outcomes[key] === 'solved') return;
    this.outcomes[key] = outcome;
    this.helpedSoFar.delete(key);
    this.saveProgress();
  }

  /** A file that is opened again leads to its set, unless that has been changed since. */
  addSet(title: string, problems: ProblemFile): Result<PuzzlePlace> {
    const content = idOf(problems.exercises);
    const same = this.own.find(({ exercises }) => idOf(exercises) === content);
    return same ? ok({ set: same.id, index: 0 }) : this.newSet(title, problems);
  }

  newSet(title: string, { exercises, leftOut }: ProblemFile): Result<PuzzlePlace> {
    if (this.own.length >= MAX_SETS) return TOO_MANY_SETS;
    const id = idOf([exercises, this.own.map((set) => set.id)]);
    this.save([{ id, title, exercises, leftOut }, ...this.own]);
    return ok({ set: id, index: 0 });
  }

  addProblem(id: string, exercise: Exercise): Result<PuzzlePlace> {
    const set = this.ownSet(id);
    if (!set) return NO_SUCH_SET;
    if (set.exercises.length >= MAX_EXERCISES) return SET_IS_FULL;
    this.replace({ ...set, exercises: [...set.exercises, exercise] });
    return ok({ set: id, index: set.exercises.length });
  }

  edit(id: string, edit: SetEdit): Result<null> {
    const set = this.ownSet(id);
    if (!set) return NO_SUCH_SET;
    if (edit.kind === 'rename') return this.replace({ ...set, title: edit.title });
    const exercises = [...set.exercises];
    const [exercise] = exercises.splice(edit.index, 1);
    if (!exercise) return NO_SUCH_PROBLEM;
    if (edit.kind === 'move') exercises.splice(edit.to, 0, exercise);
    if (edit.kind === 'task') exercises.splice(edit.index, 0, { ...exercise, instructions: edit.instructions });
    return this.replace({ ...set, exercises });
  }

  /**
   * Adds a moment to those from the player's games. One that is there already comes back, solved or not, if another game
   * has repeated its mistake. A full set drops its oldest solved moment, or else its oldest.
   */
  addMoment(exercise: Exercise): void {
    const { origin } = exercise;
    const all = this.exercisesOf(FROM_GAMES);
    const earlier = all[this.indexOfMoment(exercise)];
    if (earlier && (!origin || earlier.origin?.game === origin.game)) return;
    const kept = all.filter((each) => each !== earlier);
    if (kept.length >= MAX_EXERCISES) {
      const oldestSolved = kept.findIndex((each) => this.isSolved(each));
      kept.splice(Math.max(0, oldestSolved), 1);
    }
    const others = this.own.filter(({ id }) => id !== FROM_GAMES);
    this.save([{ id: FROM_GAMES, title: '', exercises: [...kept, exercise] }, ...others]);
    if (!origin || !this.outcomes[keyOf(exercise)]) return;
    delete this.outcomes[keyOf(exercise)];
    this.saveProgress();
  }

  indexOfMoment(exercise: Exercise): number {
    return this.exercisesOf(FROM_GAMES).map(keyOf).indexOf(keyOf(exercise));
  }

  /** How many moments there are, and of those not yet solved unaided, how many are wins or defences, and the newest. */
  openMoments() {
    const moments = this.exercisesOf(FROM_GAMES);
    const open = moments.filter((each) => !this.isSolved(each));
    const wins = open.filter(({ goal }) => goal?.kind === 'win').length;
    const newest = open.at(-1);
    return {
      all: moments.length,
      wins,
      defences: open.length - wins,
      newest: newest && { position: newest.position, index: moments.indexOf(newest) },
    };
  }

  remove(set: string): void {
    this.save(this.own.filter(({ id }) => id !== set));
  }

  private get sets(): PuzzleSet[] {
    const titleOf = ({ id, title }: OwnSet): Text =>
      id === FROM_GAMES ? text('From your games', '来自你的对局') : text(title, title);
    return [...this.shipped, ...this.own.map((set) => ({ ...set, title: titleOf(set), rule: null }))];
  }

  private isSolved(exercise: Exercise): boolean {
    return this.outcomes[keyOf(exercise)] === 'solved';
  }

  private ownSet(id: string): OwnSet | undefined {
    return this.own.find((set) => set.id === id);
  }

  private replace(set: OwnSet): Result<null> {
    this.save(this.own.map((each) => (each.id === set.id ? set : each)));
    return DONE;
  }

  private saveProgress(): void {
    this.store.save(PROGRESS, { outcomes: this.outcomes, helpedSoFar: [...this.helpedSoFar] });
  }

  private save(sets: OwnSet[]): void {
    this.own = sets;
    this.store.save(SETS, { sets });
  }
}
