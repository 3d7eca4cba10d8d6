import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { Nothing, Typed } from '../../app/feature';
import { Id, Name, ok, parseValue, upTo, whole, words } from '../../base';
import { Exercise } from '../../games/gomoku/puzzles/puzzle';
import { GAME_NAMES } from '../../games/registry';
import { MAX_MEMBERS, TableChoice, Term } from '../../protocol/club';
import type { organiserFeature } from '../organiser';
import { type puzzlesFeature, SetId } from '../puzzles';

export const MAX_CLASS_LIST = 500_000;

const Pasted = upTo(MAX_CLASS_LIST);
const TermIndex = v.nullable(whole(0));
const Game = v.picklist(GAME_NAMES);
const Users = v.pipe(v.array(Typed), v.maxLength(MAX_MEMBERS));

const ofMember = <Entries extends v.ObjectEntries>(entries: Entries) => v.object({ member: Id, ...entries });

/** The organiser's club: its members, terms, past events and set work, and its backups. `ClubDesk` says what each does. */
export function clubFeature(
  { world }: Needs<'world'>,
  { inHall, restore }: ReturnType<typeof organiserFeature>,
  puzzles: Pick<ReturnType<typeof puzzlesFeature>, 'lazy'>,
) {
  return {
    calls: {
      readClassList: inHall(Pasted, ({ desk }, pasted) => ok(desk.readList(pasted))),
      addMembers: inHall(Pasted, ({ desk }, pasted) => desk.addList(pasted)),
      memberNames: inHall(Nothing, ({ hall }) => ok(hall.club.members.active.map(({ name }) => name))),
      confirmMembers: inHall(Users, ({ hall }, users) => hall.reception.confirm(users)),
      declineClaim: inHall(Typed, ({ hall }, user) => hall.reception.decline(user)),
      moveMember: inHall(ofMember({ user: Typed }), ({ hall, desk }, { member, user }) =>
        desk.withMember(member, (found) => hall.reception.move(found, user)),
      ),
      renameMember: inHall(ofMember({ name: Name }), ({ desk }, { member, name }) => desk.rename(member, name)),
      mergeMember: inHall(ofMember({ into: Id }), ({ desk }, { member, into }) => desk.merge(member, into)),
      retireMember: inHall(ofMember({ isRetired: v.boolean() }), (running, { member, isRetired }) =>
        running.retire(member, isRetired),
      ),
      resetPassword: inHall(ofMember({ password: Typed }), ({ hall, desk }, { member, password }) =>
        desk.withMember(member, (found) => hall.reception.resetPassword(found, password)),
      ),
      eraseMember: inHall(Id, (running, member) => running.erase(member)),
      memberCareer: inHall(ofMember({ game: Game, offset: whole(0) }), ({ desk }, { member, game, offset }) =>
        desk.career(member, game, offset),
      ),

      saveTerm: inHall(v.object({ term: v.nullable(Term), index: v.optional(whole(0)) }), ({ hall }, { term, index }) =>
        hall.club.saveTerm(term, index),
      ),
      clubTable: inHall(TableChoice, ({ desk }, choice) => ok(desk.table(choice))),
      exportTable: inHall(TableChoice, ({ desk }, choice) => ok(desk.tableCsv(choice))),
      clubEvents: inHall(TermIndex, ({ desk }, term) => ok(desk.events(term))),
      openEvent: inHall(whole(1), ({ desk }, number) => desk.event(number)),

      setToClass: inHall(SetId, async (running, set) => {
        const copy = (await puzzles.lazy.get()).library.copyOf(set);
        return copy.ok ? (running.refusal ?? running.hall.club.work.add(copy.value.title, copy.value.exercises)) : copy;
      }),
      giveWork: inHall(v.object({ set: Id, isSet: v.boolean() }), ({ hall }, { set, isSet }) =>
        hall.club.work.give(set, isSet),
      ),
      classWork: inHall(Nothing, ({ desk }) => ok(desk.work())),
      workReport: inHall(Id, ({ desk }, set) => {
        const report = desk.workReport(set);
        if (!report.ok) return report;
        const positions = report.value.problems.map((problem) => parseValue(Exercise, problem)?.position ?? null);
        return ok({ rows: report.value.rows, positions });
      }),

      backUp: inHall(Nothing, async (running) => {
        const backup = await running.backUp();
        return backup.ok ? ok({ name: backup.value.name, base64: world.toBase64(backup.value.bytes) }) : backup;
      }),
      noteBackup: inHall(Nothing, (running) => running.noteBackup()),
      restoreClub: inHall(v.object({ name: words(200), base64: v.string() }), (running, { name, base64 }) =>
        restore(running, world.fromBase64(base64), name),
      ),
    },
  };
}
