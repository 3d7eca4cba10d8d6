import * as v from 'valibot';
import { ok, type Result, refuse, type Text, text } from '../../base';
import { hash } from '../../base/hash';
import { RULES, type Rule } from '../../games/gomoku/board';
import { COLLECTION } from '../../games/gomoku/puzzles/collection';
import type { ProblemFile } from '../../games/gomoku/puzzles/problem-file';
import { Exercise, exerciseOf, GRADES, MAX_EXERCISES } from '../../games/gomoku/puzzles/puzzle';
import { Bilingual } from '../../store/archive';
import type { Store } from '../../store/store';

const MAX_SETS = 100;
const MISSED_WINS = 'missed';

/** `helped` means solved after a hint or a wrong move. */
const PuzzleOutcome = v.picklist(['solved', 'helped']);
type PuzzleOutcome = v.InferOutput<typeof PuzzleOutcome>;

export interface PuzzlePlace {
  set: string;
  index: number;
}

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
const TOO_MANY_MISSED = refuse(
  'too-many-puzzles',
  `You have ${MAX_EXERCISES} missed wins, which is the limit. Delete that set first.`,
  `错过的必胜已达上限 ${MAX_EXERCISES} 题，请先删除这个题集。`,
);

interface PuzzleSet extends Omit<OwnSet, 'title'> {
  title: Text;
  /** null for a set of the player's own. */
  rule: Rule | null;
}

export type PuzzleSetView = ReturnType<PuzzleLibrary['view']>[number];

const idOf = (content: unknown): string => hash(JSON.stringify(content)).slice(0, 16);

/** Progress is stored by position, so it survives a change to the shipped puzzles or to a teacher's file. */
const keyOf = ({ position: { size, rule, first, setup } }: Exercise): string =>
  idOf([size, rule, first, [...setup.black].sort(), [...setup.white].sort()]);

const shippedSets = (): PuzzleSet[] =>
  RULES.flatMap((rule) =>
    GRADES.map((title, index) => {
      const puzzles = COLLECTION.filter(({ position, grade }) => position.rule === rule && grade === index + 1);
      return { id: `${rule}-${index + 1}`, title, rule, exercises: puzzles.map((puzzle) => exerciseOf(puzzle)) };
    }),
  ).filter(({ exercises }) => exercises.length > 0);

/** The shipped sets, the player's own, and what has been solved. */
export class PuzzleLibrary {
  private readonly shipped = shippedSets();
  private own: OwnSet[];
  private readonly outcomes: Partial<Record<string, PuzzleOutcome>>;
  private readonly helpedSoFar: Set<string>;

  constructor(private readonly store: Store) {
    this.own = store.load(SETS)?.sets ?? [];
    const progress = store.load(PROGRESS);
    this.outcomes = progress?.outcomes ?? {};
    this.helpedSoFar = new Set(progress?.helpedSoFar);
  }

  exercisesOf(set: string): Exercise[] {
    return this.sets.find(({ id }) => id === set)?.exercises ?? [];
  }

  view() {
    return this.sets.map(({ exercises, leftOut = [], ...set }) => ({
      ...set,
      leftOut,
      outcomes: exercises.map((exercise) => this.outcomes[keyOf(exercise)] ?? null),
    }));
  }

  wasHelpedWith(exercise: Exercise): boolean {
    return this.helpedSoFar.has(keyOf(exercise));
  }

  /** Help is remembered until the puzzle is solved, so that reopening the puzzle does not erase it. */
  recordHelp(exercise: Exercise): void {
    const key = keyOf(exercise);
    if (this.outcomes[key] === 'solved' || this.helpedSoFar.has(key)) return;
    this.helpedSoFar.add(key);
    this.saveProgress();
  }

  /** `solved` is never replaced by `helped`. */
  record(exercise: Exercise, outcome: PuzzleOutcome): void {
    const key = keyOf(exercise);
    if (this.outcomes[key] === 'solved') return;
    this.outcomes[key] = outcome;
    this.helpedSoFar.delete(key);
    this.saveProgress();
  }

  /** The id is a hash of the problems, so importing them again replaces their set. */
  addSet(title: string, { exercises, leftOut }: ProblemFile): Result<PuzzlePlace> {
    const id = idOf(exercises);
    const others = this.own.filter((set) => set.id !== id);
    if (others.length >= MAX_SETS) return TOO_MANY_SETS;
    this.save([{ id, title, exercises, leftOut }, ...others]);
    return ok({ set: id, index: 0 });
  }

  addMissedWin(exercise: Exercise): Result<PuzzlePlace> {
    const kept = this.exercisesOf(MISSED_WINS);
    const index = kept.map(keyOf).indexOf(keyOf(exercise));
    if (index >= 0) return ok({ set: MISSED_WINS, index });
    if (kept.length >= MAX_EXERCISES) return TOO_MANY_MISSED;
    const others = this.own.filter(({ id }) => id !== MISSED_WINS);
    this.save([{ id: MISSED_WINS, title: '', exercises: [...kept, exercise] }, ...others]);
    return ok({ set: MISSED_WINS, index: kept.length });
  }

  remove(set: string): void {
    this.save(this.own.filter(({ id }) => id !== set));
  }

  private get sets(): PuzzleSet[] {
    const titleOf = ({ id, title }: OwnSet): Text =>
      id === MISSED_WINS ? text('Missed wins', '错过的必胜') : text(title, title);
    return [...this.shipped, ...this.own.map((set) => ({ ...set, title: titleOf(set), rule: null }))];
  }

  private saveProgress(): void {
    this.store.save(PROGRESS, { outcomes: this.outcomes, helpedSoFar: [...this.helpedSoFar] });
  }

  private save(sets: OwnSet[]): void {
    this.own = sets;
    this.store.save(SETS, { sets });
  }
}
