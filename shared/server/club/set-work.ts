import * as v from 'valibot';
import { Bilingual, DONE, Id, ok, type Result, refuse, type Text, type World, whole } from '../../base';
import { MAX_SET_WORK, mergeProgress, PROGRESS, SetProgress, type Work } from '../../protocol/club';
import { backgroundSaver } from '../../store/saver';
import type { Store } from '../../store/store';
import type { Syncer } from '../../store/syncer';
import type { Member } from './members';

const WORK_FOLDER = 'work';
/** The most JSON in one message. Escaping can make it three times as long. */
const PAGE_CHARACTERS = 10_000;

const WorkSet = v.object({
  id: Id,
  title: Bilingual,
  date: whole(0),
  count: whole(1),
  /** Members are still given it. */
  isSet: v.boolean(),
  /** By member's id. */
  progress: v.record(Id, SetProgress),
});
type WorkSet = v.InferOutput<typeof WorkSet>;

/* A set's problems have a file of their own, so that solving one does not write them again. */
const setFile = (id: string) => ({ name: `${WORK_FOLDER}/${id}.json`, format: 1, schema: WorkSet });
const problemsFile = (id: string) => ({
  name: `${WORK_FOLDER}/${id}.problems.json`,
  format: 1,
  schema: v.object({ problems: v.array(v.unknown()) }),
});

export const NO_SUCH_WORK = refuse('no-such-set', 'That set is no longer there.', '这个题集已经不存在了。');
const EMPTY = refuse('empty-set', 'That set has no problems yet.', '这个题集还没有题目。');
const ALREADY_SET = refuse('already-set', 'The class has that set already.', '这个题集已经布置过了。');
const TOO_MANY = refuse(
  'too-many-sets',
  `The class has ${MAX_SET_WORK} sets, which is the limit. Take one back first.`,
  `已布置 ${MAX_SET_WORK} 个题集，达到上限。请先收回一个。`,
);

export const progressIn = (set: WorkSet, { id }: Member): string =>
  set.progress[id] ?? PROGRESS.untried.repeat(set.count);

/** The puzzles that the organiser has set to the class, and how each member has done. */
export class SetWork {
  /** The newest first. */
  readonly sets: WorkSet[];
  private readonly problems = new Map<string, unknown[]>();
  private readonly savers = new Map<WorkSet, Syncer>();

  constructor(
    private readonly store: Store,
    private readonly world: World,
    private readonly changed: () => void,
  ) {
    const ids = store.list(WORK_FOLDER).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
    this.sets = ids.flatMap((id) => store.load(setFile(id)) ?? []).sort((a, b) => b.date - a.date);
  }

  find(id: string): WorkSet | undefined {
    return this.sets.find((set) => set.id === id);
  }

  /** What that member is sent. */
  workOf(member: Member): Work {
    return this.current.map((set) => ({ id: set.id, title: set.title, progress: progressIn(set, member) }));
  }

  problemsOf({ id }: WorkSet): unknown[] {
    const problems = this.problems.get(id) ?? this.store.load(problemsFile(id))?.problems ?? [];
    this.problems.set(id, problems);
    return problems;
  }

  /** As many problems from that index on as fit in one message. */
  pageOf(set: WorkSet, from: number): unknown[] {
    const rest = this.problemsOf(set).slice(from);
    let characters = 0;
    const end = rest.findIndex((problem) => {
      characters += JSON.stringify(problem).length;
      return characters > PAGE_CHARACTERS;
    });
    return end < 0 ? rest : rest.slice(0, Math.max(1, end));
  }

  /** The problems are copied, so that a later change to the teacher's own set does not reach the class. */
  add(title: Text, problems: unknown[]): Result<string> {
    const tooLong = problems.findIndex((problem) => JSON.stringify(problem).length > PAGE_CHARACTERS) + 1;
    const content = JSON.stringify(problems);
    if (problems.length === 0) return EMPTY;
    if (tooLong)
      return refuse('too-long', `Problem ${tooLong} is too long to send.`, `第 ${tooLong} 题太长，无法发送。`);
    if (this.current.some((set) => JSON.stringify(this.problemsOf(set)) === content)) return ALREADY_SET;
    if (this.current.length >= MAX_SET_WORK) return TOO_MANY;
    const id = this.world.token(8);
    const set = { id, title, date: this.world.date(), count: problems.length, isSet: true, progress: {} };
    this.problems.set(id, problems);
    this.store.save(problemsFile(id), { problems });
    this.sets.unshift(set);
    this.save(set);
    return ok(id);
  }

  /** Takes a set back, or sets it again. Its progress is kept. */
  give(id: string, isSet: boolean): Result<null> {
    const set = this.find(id);
    if (!set) return NO_SUCH_WORK;
    if (isSet && !set.isSet && this.current.length >= MAX_SET_WORK) return TOO_MANY;
    set.isSet = isSet;
    this.save(set);
    return DONE;
  }

  /** A set that has been taken back still takes reports, as a computer may have been away since. */
  report(id: string, member: Member, progress: string): void {
    const set = this.find(id);
    const merged = set && mergeProgress(progressIn(set, member), progress);
    if (!set || !merged || merged === progressIn(set, member)) return;
    set.progress[member.id] = merged;
    this.save(set);
  }

  /** Drops a member's progress, once it is added to that of `heir`, if there is one. */
  forget({ id }: Member, heir?: Member): void {
    for (const set of this.sets.filter(({ progress }) => id in progress)) {
      if (heir) this.report(set.id, heir, set.progress[id]);
      delete set.progress[id];
      this.save(set);
    }
  }

  private get current(): WorkSet[] {
    return this.sets.filter(({ isSet }) => isSet);
  }

  private save(set: WorkSet): void {
    const saver = this.savers.get(set) ?? backgroundSaver(this.store, [setFile(set.id)], () => set);
    this.savers.set(set, saver);
    saver.request();
    this.changed();
  }
}
