import { RunningHall } from '../../shared/features/organiser/running-hall';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import type { GameSettings } from '../../shared/games/registry';
import { HALL_PORT } from '../../shared/link/address';
import { type HallConfig, USUAL_HALL, type Wanted } from '../../shared/protocol/hall';
import type { Person } from './person';
import { Process } from './process';
import { play, Scene } from './scene';

export const place = (seat: Wanted['seat'], settings: GameSettings = USUAL_GOMOKU, room = 1): Wanted => ({
  room,
  seat,
  ready: true,
  settings,
});

/** A scene with a hall in it, on a machine of its own. */
export class Club extends Scene {
  readonly server = this.host();
  readonly address = { host: this.server.ip, port: HALL_PORT };
  readonly log: string[] = [];
  machine!: Process;
  running!: RunningHall;
  private config: HallConfig = { name: 'Club', ...USUAL_HALL };

  /** Those who are in the hall now. */
  get users(): string[] {
    return this.running.view().users.flatMap(({ name, address }) => (address ? name : []));
  }

  get members(): string[] {
    return this.running.hall.club.members.active.map(({ name }) => name).sort();
  }

  /** The members' ratings in Gomoku and their counts of rated games, the highest first. */
  get ladder() {
    const rows = this.running.desk.table({ term: null, game: 'gomoku' }).sort((a, b) => b.rating - a.rating);
    return rows.map(({ name, rating, ratedGames }) => ({ name, rating, games: ratedGames }));
  }

  member(name: string) {
    return this.running.hall.club.members.find(name);
  }

  resetPassword(name: string, password: string) {
    return this.running.hall.reception.resetPassword(this.member(name), password);
  }

  /** Opens the hall, or kills it and opens it again. */
  async open(config: Partial<HallConfig> = {}): Promise<this> {
    this.machine?.kill();
    this.machine = new Process(this.server, 'Club', this.machine);
    this.config = { ...this.config, ...config };
    const opened = await RunningHall.open(this.machine, this.config, { only: HALL_PORT }, ({ words }) =>
      this.log.push(words.en),
    );
    if (!opened.ok) throw new Error(opened.problem.en);
    this.running = opened.value;
    return this;
  }

  /** Returns once they are let in or turned away. */
  async enter(who: string | Person, plan: { password?: string; wanted?: Wanted } = {}): Promise<Person> {
    const person = typeof who === 'string' ? await this.person(who, { listed: false }) : who;
    await person.ask('enterHall', { at: { address: this.server.ip }, ...plan });
    await this.time.until(() => person.state.lobby || person.fault);
    await this.time.pass(300);
    return person;
  }

  /** Ann and Bob at a game in room 1. Ann opens. */
  async pair(settings: GameSettings = USUAL_GOMOKU, password?: string): Promise<[Person, Person]> {
    const ann = await this.enter('Ann', { password, wanted: place(0, settings) });
    const bob = await this.enter('Bob', { password, wanted: place(1, settings) });
    await this.together(ann, bob);
    return [ann, bob];
  }
}

/** Ann runs a hall from her window, and has begun a game in it with Bob. */
export async function organising() {
  const scene = new Scene();
  const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
  await ann.do('openHall');
  await ann.do('enterOwnHall', place(0));
  await bob.do('enterHall', { at: { address: ann.host.ip }, wanted: place(1) });
  await scene.together(ann, bob);
  await play('h8 h9', ann, bob);
  return { scene, ann, bob };
}
