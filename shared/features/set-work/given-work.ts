import * as v from 'valibot';
import { Bilingual, Id, Name, parseValue, whole } from '../../base';
import { Exercise } from '../../games/gomoku/puzzles/puzzle';
import { mergeProgress, PROGRESS, SetProgress, type Work } from '../../protocol/club';
import { foldName } from '../../protocol/hall';
import type { Store } from '../../store/store';

/** The most members whose work one device keeps. */
const MAX_PUPILS = 100;

const GivenSet = v.object({ id: Id, title: Bilingual, progress: SetProgress });
export type GivenSet = v.InferOutput<typeof GivenSet>;

/** One member of one hall, who has used this device. */
const Pupil = v.object({ hall: Id, member: Id, name: Name, visited: whole(0), sets: v.array(GivenSet) });
export type Pupil = v.InferOutput<typeof Pupil>;

const PUPILS = { name: 'set-work/progress.json', format: 1, schema: v.object({ pupils: v.array(Pupil) }) };
const problemsFile = (id: string) => ({
  name: `set-work/${id}.json`,
  format: 1,
  schema: v.object({ exercises: v.array(Exercise) }),
});

/** The sets that halls have given to those who use this device, and each one's own progress. */
export class GivenWork {
  /** The latest to visit first. */
  private pupils: Pupil[];
  /** By set: the problems that have come so far. */
  private readonly exercises = new Map<string, Exercise[]>();

  constructor(
    private readonly store: Store,
    /** A phone stores none, as they would crowd out its games. */
    private readonly keepsProblems: boolean,
  ) {
    this.pupils = store.load(PUPILS)?.pupils ?? [];
  }

  pupilsCalled(nickname: string): Pupil[] {
    return this.pupils.filter(({ name }) => foldName(name) === foldName(nickname));
  }

  find(hall: string, member: string): Pupil | undefined {
    return this.pupils.find((pupil) => pupil.hall === hall && pupil.member === member);
  }

  exercisesOf({ id }: GivenSet): Exercise[] {
    const exercises = this.exercises.get(id) ?? this.store.load(problemsFile(id))?.exercises ?? [];
    this.exercises.set(id, exercises);
    return exercises;
  }

  isWhole(set: GivenSet): boolean {
    return this.exercisesOf(set).length === set.progress.length;
  }

  /** Takes the hall's list of sets, and adds to it what was done here. */
  adopt(visit: Omit<Pupil, 'sets'>, work: Work): void {
    const earlier = this.find(visit.hall, visit.member);
    if (!earlier && work.length === 0) return;
    const sets = work.map((set) => {
      const own = earlier?.sets.find(({ id }) => id === set.id);
      return { ...set, progress: mergeProgress(set.progress, own?.progress ?? '') };
    });
    const before = this.setIds;
    this.pupils = [{ ...visit, sets }, ...this.pupils.filter((pupil) => pupil !== earlier)].slice(0, MAX_PUPILS);
    this.save();
    const kept = this.setIds;
    for (const id of before.filter((each) => !kept.includes(each))) {
      this.exercises.delete(id);
      this.store.remove(problemsFile(id).name);
    }
  }

  /** Returns false if they are not the next ones, or cannot be read. */
  addProblems(set: GivenSet, from: number, problems: unknown[]): boolean {
    const exercises = this.exercisesOf(set);
    const added = parseValue(v.array(Exercise), problems);
    if (!added?.length || from !== exercises.length || from + added.length > set.progress.length) return false;
    exercises.push(...added);
    if (this.keepsProblems && this.isWhole(set)) this.store.save(problemsFile(set.id), { exercises });
    return true;
  }

  /** The pupil is looked up afresh, as a visit may have replaced the record while a puzzle was open. */
  mark({ hall, member }: Pupil, id: string, index: number, mark: string): void {
    const set = this.find(hall, member)?.sets.find((each) => each.id === id);
    const progress = set && mergeProgress(set.progress, PROGRESS.untried.repeat(index) + mark);
    if (!set || !progress || progress === set.progress) return;
    set.progress = progress;
    this.save();
  }

  private get setIds(): string[] {
    return this.pupils.flatMap(({ sets }) => sets.map(({ id }) => id));
  }

  private save(): void {
    this.store.save(PUPILS, { pupils: this.pupils });
  }
}
