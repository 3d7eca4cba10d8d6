import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import type { GameSettings } from '../../shared/games/registry';
import type { HallConfig } from '../../shared/protocol/hall';
import { Club } from './club';
import type { Person } from './person';

/** A club with a tournament, and the people who came for it. */
export class Evening extends Club {
  readonly people: Person[] = [];

  get director() {
    return this.running.hall.tournaments;
  }

  get view() {
    return this.director.view();
  }

  get points(): Record<string, number> {
    return Object.fromEntries(this.view.players.map(({ name, points }) => [name, points]));
  }

  /** The people at each board of the present round, the opener first. */
  get pairs(): Person[][] {
    return this.view.history.at(-1).boards.map(({ names }) => names.map((name) => this.named(name)));
  }

  named(name: string): Person {
    return this.people.find((person) => person.name === name);
  }

  async arrive(name: string, plan = {}): Promise<Person> {
    const person = await this.enter(name, plan);
    this.people.push(person);
    return person;
  }

  /** An organiser's command that must succeed, and a moment for everyone to hear of it. */
  async does(done): Promise<void> {
    if (!done.ok) throw new Error(done.problem.en);
    await this.time.pass(500);
  }

  async round(): Promise<Person[][]> {
    await this.does(this.director.pairRound());
    return this.pairs;
  }

  /** Each opener who is still playing wins. */
  async finishRound(): Promise<void> {
    for (const [, other] of this.pairs) if (!other.table.over) await other.do('act', { kind: 'resign' });
  }
}

export async function evening(names: string, settings: GameSettings = USUAL_GOMOKU, config: Partial<HallConfig> = {}) {
  const club = await new Evening().open({ rooms: 3, ...config });
  for (const name of names.split(' ')) await club.arrive(name);
  await club.does(club.director.open({ system: 'swiss', rounds: 3, settings }));
  return club;
}

export const part = (person: Person) => person.state.lobby?.participation;
