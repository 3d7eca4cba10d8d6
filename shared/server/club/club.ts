import * as v from 'valibot';
import { DONE, type Result, refuse, type World, whole } from '../../base';
import { Term, termAt } from '../../protocol/club';
import type { Journal } from '../../store/journal';
import type { Store } from '../../store/store';
import { MODE_RULES } from '../../table/header';
import type { Description } from '../tournament/describe';
import { Accounts } from './accounts';
import { Events } from './events';
import type { Member, Members } from './members';
import { Ratings } from './ratings';
import { type GameResult, ResultLog } from './results';
import { SetWork } from './set-work';

const MAX_TERMS = 100;

const Settings = v.object({
  /** The oldest first. */
  terms: v.optional(v.array(Term), () => []),
  allowsChat: v.optional(v.boolean(), true),
  backedUpAt: v.optional(v.nullable(whole(0)), null),
});
type Settings = v.InferOutput<typeof Settings>;
const CLUB_FILE = { name: 'club.json', format: 1, schema: Settings };

const SAME_DAY = refuse('term-clash', 'Another term begins on that day.', '已有另一个学期从这一天开始。');
const TOO_MANY_TERMS = refuse('too-many-terms', `A club has at most ${MAX_TERMS} terms.`, `学期最多 ${MAX_TERMS} 个。`);

/** All that a hall remembers from one evening to the next, but for the moves of its games. */
export class Club {
  /** Counts up with every change. It starts from the date, so that a restored club's differs from the last one's. */
  version: number;
  settings: Settings;
  readonly accounts: Accounts;
  readonly members: Members;
  readonly results: ResultLog;
  readonly events: Events;
  readonly work: SetWork;
  private replayed: { ratings: Ratings; revision: number } | null = null;

  constructor(
    private readonly store: Store,
    private readonly world: World,
    lastId: string | undefined,
    membersChanged: () => void,
  ) {
    this.version = world.date();
    this.settings = store.load(CLUB_FILE) ?? v.parse(Settings, {});
    this.accounts = new Accounts(store, world, lastId, () => {
      this.version++;
      membersChanged();
    });
    this.members = this.accounts.members;
    this.results = new ResultLog(store);
    this.events = new Events(store);
    this.work = new SetWork(store, world, () => this.version++);
  }

  /** They are replayed from the start after a correction, and after a change of who is who. */
  get ratings(): Ratings {
    const { members, results, events } = this;
    if (this.replayed?.revision === members.revision) return this.replayed.ratings;
    const ratings = new Ratings(members, [...results.all, ...events.all.flatMap((event) => event.results)]);
    this.replayed = { ratings, revision: members.revision };
    return ratings;
  }

  change(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    this.store.save(CLUB_FILE, this.settings);
    this.version++;
  }

  /** Starts a term, or puts it in place of the one at that index. With null, that one is dropped. */
  saveTerm(term: Term | null, index?: number): Result<null> {
    const others = this.settings.terms.filter((_, each) => each !== index);
    if (others.some(({ from }) => from === term?.from)) return SAME_DAY;
    if (others.length >= MAX_TERMS) return TOO_MANY_TERMS;
    this.change({ terms: [...others, ...(term ? [term] : [])].sort((a, b) => a.from - b.from) });
    return DONE;
  }

  /** What guests have played under these names in the present term becomes the new members'. */
  addMembers(names: string[]): Result<Member[]> {
    const { terms } = this.settings;
    const term = termAt(terms, this.world.date());
    return this.members.add(names, term === null ? 0 : terms[term].from);
  }

  merge(dropped: Member, kept: Member, isHere: (member: Member) => boolean): Result<null> {
    const merged = this.members.merge(dropped, kept, isHere);
    if (merged.ok) this.work.forget(dropped, kept);
    return merged;
  }

  /** Records the result of a game in a free room, once. `seated` has the players' names at its end, where they are known. */
  noteGame(journal: Journal, seated: (string | undefined)[] = []): void {
    if (MODE_RULES[journal.header.mode].competitive || !journal.table.outcome) return;
    const added = this.results.add(journal, seated, this.world.date(), !this.accounts.rated.includes(journal.id));
    if (added) this.rate([added]);
  }

  noteEvent(description: Description): void {
    this.rate(this.events.update(description));
  }

  /** For a tournament that is no longer the latest. */
  fileEvent(description: Description): void {
    this.noteEvent(description);
    this.events.save(description.tournament.number);
  }

  /** With null, an earlier result has changed. */
  private rate(added: GameResult[] | null): void {
    if (!added) this.replayed = null;
    for (const result of added?.sort((a, b) => a.date - b.date) ?? []) {
      if (this.replayed && result.date >= this.replayed.ratings.date) this.replayed.ratings.add(result);
      else this.replayed = null;
    }
    this.version++;
  }
}
