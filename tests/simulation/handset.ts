import type { RunOptions } from '../../shared/app/app';
import type { Preferences } from '../../shared/app/preferences';
import { type Intent, SwitchedNet } from '../../shared/features/handset';
import { createPhoneApp } from '../../shared/features/phone';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import type { ScannedLink } from '../../shared/link/scanned-link';
import type { Disk } from '../../shared/store/store';
import { Person } from './person';
import type { Process } from './process';
import { play, Scene } from './scene';
import { openSimulatedSocket } from './web-sockets';

/** Somebody with a phone, whose page came from `owner`'s computer. */
export class Handset extends Person {
  /** How many characters its browser stores. */
  quota = Infinity;
  private intent: Intent | null = null;
  private scanned: ScannedLink | undefined;

  constructor(
    private readonly owner: Person,
    name: string,
    preferences: Partial<Preferences> = {},
    host = owner.host.lan.host(),
  ) {
    super(host, name, preferences);
  }

  /** Opens the owner's link in a new tab. */
  scan(): Promise<this> {
    this.intent = null;
    this.scanned = Object.fromEntries(new URLSearchParams(this.owner.state.phones.links[0].url.split('#')[1]));
    return this.reload();
  }

  async reload(): Promise<this> {
    await this.start(this.scanned);
    await this.host.lan.time.pass(100);
    return this;
  }

  get stored(): number {
    return [...this.machine.disk.files.values()].reduce((sum, { length }) => sum + length, 0);
  }

  /** Like a browser's storage, it refuses the whole of a write that would take it over its quota. */
  private storageOn(disk: Disk): Disk {
    const write: Disk['write'] = (name, content) => {
      const growth = content.length - (disk.read(name)?.length ?? 0);
      if (growth > 0 && this.stored + growth > this.quota)
        throw Object.assign(new Error(), { code: 'QuotaExceededError' });
      disk.write(name, content);
    };
    const others = ['list', 'read', 'rename', 'remove', 'sync', 'locate'].map((name) => [name, disk[name].bind(disk)]);
    return { ...Object.fromEntries(others), write, append: (name, content) => write(name, disk.read(name) + content) };
  }

  protected override async launch(process: Process, options: RunOptions): Promise<void> {
    const { host, state } = this.owner;
    const computer = { host: host.ip, port: state.network.port };
    const net = new SwitchedNet(computer, (pass, listener) => openSimulatedSocket(process, host, pass, listener));
    const tab = { recall: () => this.intent, remember: (intent) => process.alive && Object.assign(this, { intent }) };
    this.app = createPhoneApp({ ...process, net, tab, disk: this.storageOn(process.disk) }, options);
    await this.app.start();
  }
}

/** Olga's computer with phones on, and these people on their phones' Home. She is not showing the code. */
export async function household(names: string[], preferences: Partial<Preferences> = {}) {
  const scene = new Scene();
  const owner = await scene.person('Olga', { phones: true });
  await owner.do('showCode', false);
  const phones: Handset[] = [];
  for (const name of names) phones.push(await new Handset(owner, name, preferences).scan());
  return { scene, time: scene.time, owner, phones };
}

export const namesSeenBy = ({ state }: Person): string[] => state.neighbours.map(({ name }) => name);

export const nodeSeenBy = ({ state }: Person, name: string): { node: string } => ({
  node: state.neighbours.find((neighbour) => neighbour.name === name)?.node ?? '',
});

/** `guest` taps Invite beside `host`, who accepts and so referees. */
export async function meetFromHome(scene: Scene, host: Person, guest: Person): Promise<void> {
  await guest.ask('invite', nodeSeenBy(guest, host.name));
  await scene.time.until(() => host.state.invitations.length > 0);
  await host.ask('answer', { id: host.state.invitations[0].id, accept: true });
  await scene.together(host, guest);
}

/** Ann's phone referees, and she opens. */
export async function twoPlaying(game = USUAL_GOMOKU, others = []) {
  const home = await household(['Ann', 'Bo', ...others], { game });
  const [ann, bo] = home.phones;
  await ann.do('prefer', { wish: 'first' });
  await meetFromHome(home.scene, ann, bo);
  await play('h8 h9', ann, bo);
  return { ...home, ann, bo };
}
