import { DONE, evictIfFull, type Problem, problem, type Result, refuse, text } from '../../base';
import { hash } from '../../base/hash';
import { makeAddress } from '../../link/address';
import type { Link } from '../../link/link';
import type { EnterRequest, Post } from '../../protocol/hall';
import { REMOVED } from '../../protocol/refusals';
import type { Player } from '../../table/header';
import { Peer } from '../peer';
import type { HallContext } from './context';
import { Bans } from './roster';
import { User } from './user';

/** The limit applies separately to the organiser's own projectors and to all others. */
export const MAX_PROJECTORS = 16;
const NO_SLOT = -1;
const SHOWN_POSTS: Post['kind'][] = ['room', 'user', 'room-settings', 'tournament', 'board', 'standings'];

const TOO_MANY = problem(
  'full',
  'This hall has too many projectors. Ask its organiser to remove one, or for their own link.',
  '本大厅的投影数量已达上限。请让管理员移除一个，或使用管理员自己的链接。',
);
const NO_SUCH_PROJECTOR = refuse('no-such-projector', 'No projector is at that address.', '该地址没有投影。');

const addressOf = ({ peer }: User): string => makeAddress(peer.channel.address);

/** The hall's projectors. Each is sent the lobby posts that it shows. It is not a user, and cannot send commands. */
export class Projectors {
  /** The token in the organiser's own link to the projector's page. */
  readonly pass: string;
  private readonly own = new Set<User>();
  private readonly others = new Set<User>();
  /** By IP address, as a projector has a new key at every reload. */
  private readonly bans: Bans;

  constructor(
    private readonly hall: HallContext,
    private readonly welcome: (projector: User) => void,
  ) {
    this.pass = hash(`projector ${hall.club.accounts.secret}`).slice(0, 16);
    this.bans = new Bans(hall.world);
  }

  get all(): User[] {
    return [...this.own, ...this.others];
  }

  /** `isOwn` means that it was opened by the organiser's link. */
  get list(): { address: string; isOwn: boolean }[] {
    return this.all.map((projector) => ({ address: addressOf(projector), isOwn: this.own.has(projector) }));
  }

  answer(link: Link, { player, pass }: EnterRequest): void {
    const isOwn = pass === this.pass;
    if (!isOwn && this.bans.has(link.address.host)) link.deny(REMOVED);
    else if (!isOwn && this.others.size >= MAX_PROJECTORS) link.deny(TOO_MANY);
    else this.admit(link, player, isOwn);
  }

  private admit(link: Link, player: Player, isOwn: boolean): void {
    const { world, lobby, log } = this.hall;
    const oldest = isOwn && evictIfFull(this.own, MAX_PROJECTORS);
    if (oldest) this.disconnect(oldest, TOO_MANY);
    const projector = new User(world, new Peer(link), player, '', NO_SLOT);
    (isOwn ? this.own : this.others).add(projector);
    projector.peer.listener = { change: () => lobby.wake(projector), closed: () => this.forget(projector) };
    this.welcome(projector);
    lobby.subscribe(projector, SHOWN_POSTS);
    log(text(`A projector came from ${addressOf(projector)}`, `投影从 ${addressOf(projector)} 接入`));
  }

  /** Disconnects the projector at that address. Unless it is the organiser's, its IP address is banned too. */
  remove(address: string): Result<null> {
    const projector = this.all.find((each) => addressOf(each) === address);
    if (!projector) return NO_SUCH_PROJECTOR;
    if (this.others.has(projector)) this.bans.add(projector.peer.channel.address.host);
    const banned = [...this.others].filter(({ peer }) => this.bans.has(peer.channel.address.host));
    for (const each of new Set([projector, ...banned])) this.disconnect(each, REMOVED);
    return DONE;
  }

  private disconnect(projector: User, reason: Problem): void {
    this.forget(projector);
    projector.peer.deny(reason);
  }

  private forget(projector: User): void {
    this.own.delete(projector);
    this.others.delete(projector);
    this.hall.lobby.unsubscribe(projector);
    this.hall.log(text(`The projector at ${addressOf(projector)} went`, `${addressOf(projector)} 的投影已断开`));
  }
}
