import { oldestIfFull } from '../../base/limits';
import { ok, type Problem, problem, type Result, refuse } from '../../base/result';
import { type Text, text } from '../../base/text';
import type { Time } from '../../base/world';
import { makeAddress } from '../../link/address';
import type { Link } from '../../link/link';
import type { EnterRequest, Post } from '../../protocol/hall';
import { REMOVED } from '../../protocol/refusals';
import { Peer } from '../peer';
import type { LobbyFeed } from './lobby-feed';
import { Member } from './member';
import { Bans } from './roster';

/** Of the organiser's own, and again of all others. */
export const MAX_SCREENS = 16;
const NO_SLOT = -1;
const SHOWN_POSTS: Post['kind'][] = ['room', 'user', 'room-settings', 'tournament', 'board', 'standings'];

const TOO_MANY = problem(
  'full',
  'This hall has too many projectors. Ask its organiser to remove one, or for their own link.',
  '本大厅的投影数量已达上限。请让管理员移除一个，或使用管理员自己的链接。',
);
const NO_SUCH_SCREEN = refuse('no-such-projector', 'No projector is at that address.', '该地址没有投影。');

export interface HallScreen {
  address: string;
  /** It was opened by the organiser's link. */
  isOwn: boolean;
}

export interface ScreensOptions {
  time: Time;
  lobby: LobbyFeed;
  /** What the organiser's own link carries. */
  pass: string;
  welcome(screen: Member): void;
  log(line: Text): void;
}

const addressOf = ({ peer }: Member): string => makeAddress(peer.channel.address);

/** Projectors. Each reads what it shows of the lobby, and has no name, no place among the users, and no say. */
export class Screens {
  private readonly own = new Set<Member>();
  private readonly others = new Set<Member>();
  /** By machine, as a projector has a new key at every reload. */
  private readonly bans: Bans;

  constructor(private readonly options: ScreensOptions) {
    this.bans = new Bans(options.time);
  }

  get pass(): string {
    return this.options.pass;
  }

  get all(): Member[] {
    return [...this.own, ...this.others];
  }

  get list(): HallScreen[] {
    return this.all.map((screen) => ({ address: addressOf(screen), isOwn: this.own.has(screen) }));
  }

  answer(link: Link, { player, pass }: EnterRequest): void {
    const { time, lobby, welcome, log } = this.options;
    const isOwn = pass === this.pass;
    const objection = isOwn ? null : this.objectionTo(link);
    if (objection) {
      link.deny(objection);
      return;
    }
    const oldest = isOwn && oldestIfFull(this.own, MAX_SCREENS);
    if (oldest) this.putOut(oldest, TOO_MANY);
    const screen = new Member(time, new Peer(link), player, '', false, NO_SLOT);
    (isOwn ? this.own : this.others).add(screen);
    screen.peer.listener = { change: () => lobby.wake(screen), closed: () => this.forget(screen) };
    welcome(screen);
    lobby.subscribe(screen, SHOWN_POSTS);
    log(text(`A projector came from ${addressOf(screen)}`, `投影从 ${addressOf(screen)} 接入`));
  }

  /** Puts out the projector at that address. Unless it is the organiser's, the others of its machine go with it. */
  remove(address: string): Result<null> {
    const screen = this.all.find((each) => addressOf(each) === address);
    if (!screen) return NO_SUCH_SCREEN;
    if (this.others.has(screen)) this.bans.add(screen.peer.channel.address.host);
    const banned = [...this.others].filter(({ peer }) => this.bans.has(peer.channel.address.host));
    for (const each of new Set([screen, ...banned])) this.putOut(each, REMOVED);
    return ok(null);
  }

  private objectionTo({ address }: Link): Problem | null {
    if (this.bans.has(address.host)) return REMOVED;
    return this.others.size < MAX_SCREENS ? null : TOO_MANY;
  }

  private putOut(screen: Member, reason: Problem): void {
    this.forget(screen);
    screen.peer.deny(reason);
  }

  private forget(screen: Member): void {
    this.own.delete(screen);
    this.others.delete(screen);
    this.options.lobby.unsubscribe(screen);
    this.options.log(text(`The projector at ${addressOf(screen)} went`, `${addressOf(screen)} 的投影已断开`));
  }
}
