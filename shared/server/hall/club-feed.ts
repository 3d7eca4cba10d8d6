import { DEFAULT_SETTINGS, type GameSettings } from '../../games/registry';
import { SETTLING_GAMES } from '../../protocol/club';
import { type ClientMessage, makeServerMessage } from '../../protocol/messages';
import type { Member } from '../club/members';
import { careerOf, memberPost } from '../club/tables';
import type { HallContext } from './context';
import type { User } from './user';

const MEMBERS_IN_A_POST = 16;

/** Tells users of the club. Everyone gets names and ratings. A member alone gets their own games and set work. */
export class ClubFeed {
  private pages = 0;
  /** The club's version, as last published. */
  private version = -1;
  private readonly toldWork = new WeakMap<User, string>();

  constructor(
    private readonly hall: HallContext,
    /** What the free rooms play, which is the game whose rating stands beside each user's name. */
    private readonly roomSettings: () => GameSettings | undefined,
  ) {}

  refresh(): void {
    if (this.version !== this.hall.club.version) this.publish();
  }

  publish(): void {
    const { club, lobby, roster, changed } = this.hall;
    this.version = club.version;
    const rows = club.members.active.map((member) => memberPost(club, member));
    this.pages = Math.max(this.pages, Math.ceil(rows.length / MEMBERS_IN_A_POST));
    for (let slot = 0; slot < this.pages; slot++) {
      lobby.post({ kind: 'members', slot, rows: rows.slice(slot * MEMBERS_IN_A_POST, (slot + 1) * MEMBERS_IN_A_POST) });
    }
    for (const user of roster.users) if (user.member) this.tell(user);
    changed();
  }

  /** Posts the user, and sends them their set work if that has changed. */
  tell(user: User): void {
    const { club, lobby } = this.hall;
    const { slot, player, member, peer } = user;
    const rating = member && this.ratingOf(member);
    lobby.post({ kind: 'user', slot, user: { name: player.name, rating } });
    if (!member) return;
    const work = makeServerMessage({ verb: 'Work', work: club.work.workOf(member) });
    const told = `${member.id} ${work[1]}`;
    if (told === this.toldWork.get(user)) return;
    this.toldWork.set(user, told);
    peer.sendEncoded(work);
  }

  receive({ member, peer }: User, message: ClientMessage): void {
    const { club } = this.hall;
    if (!member) return;
    if (message.verb === 'Progress') club.work.report(message.set, member, message.progress);
    if (message.verb === 'Career') {
      peer.send({ verb: 'Career', career: careerOf(club, member, message.game, message.offset) });
    }
    // A request for problems that finds the link full is dropped, and its sender asks again.
    if (message.verb !== 'Problems' || !peer.hasRoom) return;
    const set = club.work.find(message.set);
    if (set?.isSet) peer.send({ ...message, problems: club.work.pageOf(set, message.from) });
  }

  private ratingOf(member: Member): number | 'new' {
    const { game } = this.roomSettings() ?? DEFAULT_SETTINGS;
    const { rating, games } = this.hall.club.ratings.strengthOf(member, game);
    return games < SETTLING_GAMES ? 'new' : Math.round(rating);
  }
}
