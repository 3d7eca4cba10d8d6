import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Handset } from './handset';
import type { Person } from './person';
import { Scene } from './scene';

export const WEEK_MS = 7 * 24 * 3_600_000;

export const you = ({ state }: Person) => state.lobby?.you;

/** A teacher who runs a hall from their window, and the devices that come to it. */
class School extends Scene {
  teacher!: Person;

  get view() {
    return this.teacher.state.organiser;
  }

  get files(): Map<string, string> {
    return this.teacher.machine.hallDisk.files;
  }

  /** Opens a hall on a new machine, with these members. */
  async open(names = ''): Promise<this> {
    const { skewMs = 0 } = this.teacher?.machine ?? {};
    this.teacher = await this.person('Teacher', { phones: true });
    this.teacher.machine.skewMs = skewMs;
    await this.teacher.do('showCode', false);
    await this.teacher.do('openHall', { name: 'Club', maxUsers: 60, rooms: 12, registeredOnly: false });
    if (names) await this.does('addMembers', names.replaceAll(' ', '\n'));
    return this;
  }

  /** Kills the teacher's app, which opens its hall again. */
  async restart(): Promise<void> {
    const { skewMs } = this.teacher.machine;
    await this.teacher.start();
    this.teacher.machine.skewMs = skewMs;
    await this.teacher.do('showCode', false);
    await this.time.pass(6000);
  }

  /** A call of the teacher's that must succeed, and time for everyone to hear of it. */
  async does(name, argument?) {
    const answer = await this.teacher.ask(name, argument);
    await this.time.pass(500);
    return answer;
  }

  computer(name: string): Promise<Person> {
    return this.person(name, { listed: false });
  }

  phone(name: string): Promise<Person> {
    return new Handset(this.teacher, name, { listed: false }).scan();
  }

  async enter(person: Person, plan = {}): Promise<Person> {
    const hall = () => person.state.neighbours.find(({ kind }) => kind === 'hall');
    const isPhone = person instanceof Handset;
    if (isPhone) await this.time.until(hall);
    await person.ask('enterHall', { at: isPhone ? { node: hall().node } : { address: this.teacher.host.ip }, ...plan });
    await this.time.until(() => person.state.lobby || person.fault);
    await this.time.pass(300);
    return person;
  }

  confirmAll() {
    return this.does(
      'confirmMembers',
      this.view.club.arrivals.flatMap(({ user, claim }) => (claim ? user : [])),
    );
  }

  /** These members come in on computers, and are confirmed. */
  async seat(names: string): Promise<Person[]> {
    const people = [];
    for (const name of names.split(' ')) people.push(await this.enter(await this.computer(name)));
    await this.confirmAll();
    return people;
  }

  table(term = null, game = 'gomoku') {
    return this.teacher.ask('clubTable', { term, game });
  }

  async row(name: string, term = null) {
    return (await this.table(term)).find((row) => row.name === name);
  }

  async id(name: string): Promise<string> {
    return (await this.row(name)).id;
  }

  async sit(first: Person, second: Person, settings = USUAL_GOMOKU): Promise<void> {
    for (const [seat, person] of [first, second].entries())
      await person.do('go', { room: 1, seat, ready: true, settings });
    await this.together(first, second);
  }

  /** A game in a free room, which the loser resigns. */
  async beat(winner: Person, loser: Person): Promise<void> {
    await this.sit(winner, loser);
    await winner.move('h8');
    await loser.do('act', { kind: 'resign' });
    for (const person of [winner, loser]) await person.do('stand');
    await this.time.pass(500);
  }

  /** Answers with the refusal, if any. */
  async merge(name: string, into: string) {
    return this.teacher.refusal('mergeMember', { member: await this.id(name), into: await this.id(into) });
  }

  /** A whole tournament on wooden boards, each of which the first player wins. */
  async onWood(names: string, rounds = 1): Promise<void> {
    await this.openTournament(rounds);
    for (const name of names.split(' ')) await this.does('addPlayer', name);
    for (let round = 1; round <= rounds; round++) {
      await this.does('pairRound');
      const { number: event, history } = this.view.tournament;
      for (const { room } of history.at(-1).boards)
        await this.does('enterResult', { event, round, room, result: 'first' });
    }
  }

  openTournament(rounds = 3) {
    return this.does('openTournament', { system: 'swiss', rounds, settings: USUAL_GOMOKU });
  }
}

export const school = (names = ''): Promise<School> => new School().open(names);
