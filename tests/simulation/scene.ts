import type { Preferences } from '../../shared/app/preferences';
import { seeded } from '../../shared/base/random';
import { type GomokuSettings, USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import type { GameSettings } from '../../shared/games/registry';
import { type Host, Lan } from './lan';
import { Person } from './person';

/** Black wins with the last of these. */
export const FIVE = 'a1 a2 b1 b2 c1 c2 d1 d2 e1';

export const timed = (minutes: number, seconds = 0): GomokuSettings => ({
  ...USUAL_GOMOKU,
  clock: { minutes, seconds },
});

/** A network, and the people on it. */
export class Scene extends Lan {
  constructor(seed = 1) {
    super(seeded(seed));
  }

  person(name: string, preferences: Partial<Preferences> = {}, host: Host = this.host()): Promise<Person> {
    return new Person(host, name, preferences).start();
  }

  /** The guest invites, and the host accepts. */
  async meet(host: Person, guest: Person, address = host.address): Promise<void> {
    await guest.ask('invite', { address });
    await this.time.until(() => host.state.invitations.length > 0);
    await host.ask('answer', { id: host.state.invitations[0].id, accept: true });
    await this.together(host, guest);
  }

  async together(...people: Person[]): Promise<void> {
    await this.time.until(() => people.every((person) => person.isPlaying));
    await this.time.pass(30);
  }
}

/** A direct game that has just begun. Hana hosts, and opens. */
export async function game(settings: GameSettings = USUAL_GOMOKU, seed = 1) {
  const scene = new Scene(seed);
  const host = await scene.person('Hana', { wish: 'first' });
  const guest = await scene.person('Gus', { game: settings });
  await scene.meet(host, guest);
  return { scene, time: scene.time, host, guest };
}

/** Whoever is to move makes each move in turn. */
export async function play(moves: string, ...players: Person[]): Promise<void> {
  for (const move of moves.split(' ')) {
    const mover = players.find(({ table }) => table.turn === table.seat);
    if (!mover) throw new Error(`Nobody may play ${move}`);
    await mover.move(move);
  }
}

export const SIDES = ['host', 'guest'] as const;

/** A direct game on a clock, in which both have moved. */
export async function begun(settings = timed(5)) {
  const table = await game(settings);
  await play('h8 h9', table.host, table.guest);
  return table;
}

export const resume = (person: Person): Promise<void> => person.do('resume', person.state.unfinished[0].id);

/** What must be the same on every screen. */
export function agreed({ table }: Person) {
  const { id, revision, turn, outcome, over, wins, offer, steps } = table;
  const played = steps.map(({ seat, text }) => (/^(deploy|sealed|open|blind)\b/.test(text) ? seat : `${seat} ${text}`));
  return { id, revision, turn, outcome, over, wins, played, offer: offer && [offer.kind, offer.from] };
}

/** The clocks as of now, in whole seconds. */
export const seconds = ({ app }: Person): number[] | undefined =>
  app.state().session?.table?.clocks?.map((ms) => Math.round(ms / 1000));

/** Makes a move if it is this player's turn, so that the game waits for the other. */
export async function handOver(person: Person): Promise<void> {
  if (person.table.turn === person.table.seat) await person.move('o15');
}
