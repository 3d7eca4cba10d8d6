import type { Time } from '../base';
import type { GameSettings } from '../games/registry';
import type { Career, MemberPost, Work, You } from '../protocol/club';
import { type Admission, expandPost, type Post, type PostOf, type RoomPlace } from '../protocol/hall';
import type { ServerMessage } from '../protocol/messages';
import { gameAt } from '../protocol/room-game';
import type { Announcement, BoardPost, Overview, Participation, Standing } from '../protocol/tournament';
import type { Player } from '../table/header';

/** Clocks are as of when it was made. At a table, only `participation` and `announcement` are kept current. */
export interface LobbyView {
  name: string;
  /** The hall's public key, for a code that phones scan. */
  key: string;
  you: You;
  /** We have a password. */
  registered: boolean;
  allowsChat: boolean;
  place: RoomPlace;
  rooms: PostOf<'room'>[];
  users: NonNullable<PostOf<'user'>['user']>[];
  chat: (PostOf<'chat'> & { mine: boolean })[];
  /** Our chat lines that the hall has yet to confirm. */
  waiting: string[];
  members: MemberPost[];
  /** Our own, as last asked for. */
  career: Career | null;
  /** What every free room plays, if the organiser has fixed that. */
  roomSettings: GameSettings | null;
  tournament: (Overview & { boards: BoardPost[]; standings: Standing[] }) | null;
  participation: Participation | null;
  announcement: Announcement | null;
}

/** A user's copy of the hall's lobby: the latest post in each slot. */
export class Lobby {
  you: You;
  registered: boolean;
  /** The sets that we have been given, once the hall has said. */
  work: Work | null = null;
  /** The last page of problems that came. */
  problems: Extract<ServerMessage, { verb: 'Problems' }> | null = null;
  private career: Career | null = null;
  private allowsChat = true;
  participation: Participation | null = null;
  private announcement: Announcement | null = null;
  /** The hall's time less ours. */
  private readonly offset: number;
  private readonly posts = new Map<string, Post>();

  constructor(
    private readonly time: Time,
    private readonly admission: Admission,
    private readonly key: string,
    private readonly me: Player,
  ) {
    this.you = admission.you;
    this.registered = admission.registered;
    this.offset = admission.now - time.now();
  }

  receive(message: ServerMessage): void {
    if (message.verb === 'Registered') this.registered = true;
    if (message.verb === 'Tournament') this.participation = message.participation;
    if (message.verb === 'Announce') this.announcement = message.announcement;
    if (message.verb === 'Chat') this.allowsChat = message.allowed;
    if (message.verb === 'Career') this.career = message.career;
    if (message.verb === 'Work') this.work = message.work;
    if (message.verb === 'Problems') this.problems = message;
    if (message.verb === 'You') this.become(message.you);
    if (message.verb !== 'Posts') return;
    for (const post of message.batch.map(expandPost)) this.posts.set(`${post.kind}:${post.slot}`, post);
  }

  /** No clock runs on from `lostSince`, the time at which we lost touch with the hall. */
  view(place: RoomPlace, waiting: string[], lostSince: number | null): LobbyView {
    const { key, you, registered, allowsChat, career, me, participation, announcement } = this;
    return {
      name: this.admission.name,
      key,
      you,
      registered,
      allowsChat,
      career,
      place,
      waiting,
      rooms: this.all('room').map((room) => this.withClocks(room, lostSince)),
      users: this.all('user')
        .flatMap(({ user }) => user ?? [])
        .sort((a, b) => a.name.localeCompare(b.name)),
      chat: this.all('chat')
        .sort((a, b) => a.order - b.order)
        .map((line) => ({ ...line, mine: line.id === me.id })),
      members: this.all('members').flatMap(({ rows }) => rows),
      roomSettings: this.all('room-settings')[0]?.settings ?? null,
      tournament: this.tournament(lostSince),
      participation,
      announcement,
    };
  }

  private become(you: You): void {
    if (you.member !== this.you.member) [this.work, this.career] = [null, null];
    this.you = you;
  }

  private tournament(lostSince: number | null): LobbyView['tournament'] {
    const overview = this.all('tournament')[0]?.overview;
    if (!overview) return null;
    const boards = this.all('board').flatMap(({ board }) => (board ? this.withClocks(board, lostSince) : []));
    return { ...overview, boards, standings: this.all('standings').flatMap(({ rows }) => rows) };
  }

  private withClocks<Holder extends Pick<BoardPost, 'game'>>(holder: Holder, lostSince: number | null): Holder {
    const game = gameAt(holder.game, (lostSince ?? this.time.now()) + this.offset);
    return { ...holder, game: game && lostSince !== null ? { ...game, running: undefined } : game };
  }

  private all<Kind extends Post['kind']>(kind: Kind): PostOf<Kind>[] {
    return [...this.posts.values()]
      .filter((post): post is PostOf<Kind> => post.kind === kind)
      .sort((a, b) => a.slot - b.slot);
  }
}
