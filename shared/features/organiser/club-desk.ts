import { ok, type Result, refuse } from '../../base';
import type { GameName } from '../../games/registry';
import { type Career, isDone, SETTLING_GAMES, type TableChoice } from '../../protocol/club';
import { NO_SUCH_MEMBER, NO_TOURNAMENT } from '../../protocol/refusals';
import { readClassList } from '../../server/club/class-list';
import type { Member } from '../../server/club/members';
import { NO_SUCH_WORK, progressIn } from '../../server/club/set-work';
import { careerOf, eventRows, termTable } from '../../server/club/tables';
import type { Hall } from '../../server/hall/hall';
import type { EventView } from '../../server/tournament/describe';
import { alreadyEntered } from '../../server/tournament/tournament';
import { type ExportedFile, exportTournament, makeCsv } from './tournament-export';

const BOTH_ENTERED = refuse(
  'both-entered',
  'Both are in the tournament. Merge them once it is over.',
  '两人都在比赛中，请等比赛结束后再合并。',
);

export type MemberRow = ReturnType<ClubDesk['table']>[number];
export type WorkRow = ReturnType<ClubDesk['work']>[number];
export type ClassList = ReturnType<ClubDesk['readList']>;

/** What the organiser looks up in a hall's club, and does to it. The window and `wuzi hall` both use it. */
export class ClubDesk {
  constructor(private readonly hall: Hall) {}

  /** The tables are too large for the state, so a screen asks for one again when `version` changes. */
  view() {
    const { club, reception } = this.hall;
    const members = club.members.all.filter(({ status }) => status !== 'erased').length;
    return { ...club.settings, version: club.version, members, arrivals: reception.arrivals() };
  }

  withMember<Answer>(id: string, use: (member: Member) => Answer): Answer | typeof NO_SUCH_MEMBER {
    const member = this.hall.club.members.withId(id);
    return member ? use(member) : NO_SUCH_MEMBER;
  }

  /** What a pasted list would add, and which of its names are members' already. */
  readList(pasted: string) {
    const { members } = this.hall.club;
    const { names, repeated } = readClassList(pasted);
    const known = names.flatMap((name) => members.find(name) ?? []);
    const namesOf = (status: Member['status']) => known.flatMap((each) => (each.status === status ? each.name : []));
    const fresh = names.filter((name) => !members.find(name));
    return { fresh, known: namesOf('active'), retired: namesOf('retired'), repeated };
  }

  addList(pasted: string): Result<string[]> {
    const added = this.hall.club.addMembers(this.readList(pasted).fresh);
    return added.ok ? ok(added.value.map(({ name }) => name)) : added;
  }

  /** A retired member is `isListed` only in a term in which they played. Equal points share a rank. */
  table({ term, game }: TableChoice) {
    const rows = termTable(this.hall.club, term, game);
    const ranks = new Map<number, number>();
    const isListed = ({ isRetired, games, events }: (typeof rows)[number]) => !isRetired || games + events > 0;
    for (const [index, { points }] of rows.filter(isListed).entries())
      ranks.set(points, ranks.get(points) ?? index + 1);
    return rows.map((row) => ({
      ...row,
      rank: row.events > 0 ? (ranks.get(row.points) ?? null) : null,
      isListed: isListed(row),
      isNew: row.ratedGames < SETTLING_GAMES,
    }));
  }

  tableCsv(choice: TableChoice): string {
    const rows = this.table(choice).filter(({ isListed }) => isListed);
    return makeCsv([
      ['rank', 'name', 'points', 'events', 'games', 'rating', 'rating_change', 'puzzles_solved'],
      ...rows.map(({ rank, name, points, events, games, rating, change, isNew, puzzles }) => [
        ...[rank ?? '', name, points, events, games],
        ...(isNew ? ['', ''] : [rating, change]),
        puzzles,
      ]),
    ]);
  }

  career(id: string, game: GameName, offset: number): Result<Career> {
    return this.withMember(id, (member) => ok(careerOf(this.hall.club, member, game, offset)));
  }

  events(term: number | null) {
    return eventRows(this.hall.club, term);
  }

  /** Without a number, the tournament that is open. */
  event(number = this.hall.tournaments.view()?.number): Result<EventView> {
    const view = number === undefined ? null : this.hall.tournaments.eventView(number);
    return view ? ok(view) : NO_TOURNAMENT;
  }

  exportEvent(number?: number): Result<ExportedFile[]> {
    const view = this.event(number);
    return view.ok ? ok(exportTournament(view.value, this.hall.archive)) : view;
  }

  /** Each set that the class has been given, and how many members have finished it. */
  work() {
    const { work, members } = this.hall.club;
    const { active } = members;
    return work.sets.map((set) => {
      const { progress: _, ...about } = set;
      const finished = active.filter((member) => [...progressIn(set, member)].every(isDone)).length;
      return { ...about, finished, members: active.length };
    });
  }

  /** A set's problems, and how each member has done with them. */
  workReport(id: string): Result<{ problems: unknown[]; rows: { name: string; progress: string }[] }> {
    const { work, members } = this.hall.club;
    const set = work.find(id);
    if (!set) return NO_SUCH_WORK;
    const rows = members.active.map((member) => ({ name: member.name, progress: progressIn(set, member) }));
    return ok({ problems: work.problemsOf(set), rows });
  }

  /** A tournament that is being played cannot have two players of one name. */
  rename(id: string, name: string): Result<null> {
    const { club, tournaments } = this.hall;
    const isAnothers = !club.members.find(name) && tournaments.entries.hasName(name);
    return isAnothers ? alreadyEntered(name) : this.withMember(id, (member) => club.members.rename(member, name));
  }

  merge(droppedId: string, keptId: string): Result<null> {
    const { club, tournaments, reception } = this.hall;
    const [dropped, kept] = [droppedId, keptId].map((id) => club.members.withId(id));
    if (!dropped || !kept) return NO_SUCH_MEMBER;
    if (dropped !== kept && [dropped, kept].every((each) => tournaments.entries.hasMember(each))) return BOTH_ENTERED;
    return club.merge(dropped, kept, (member) => reception.isHere(member));
  }
}
