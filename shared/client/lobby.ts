import type { Admission, Post, PostOf, RoomPlace } from '../protocol/hall';
import type { Player } from '../table/header';

export interface LobbyView {
  name: string;
  /** The nickname under which we are here. */
  me: string;
  registered: boolean;
  place: RoomPlace;
  rooms: PostOf<'room'>[];
  users: NonNullable<PostOf<'user'>['user']>[];
  chat: (PostOf<'chat'> & { mine: boolean })[];
  /** Our chat lines that the hall has yet to confirm. */
  waiting: string[];
  ladder: PostOf<'ladder'>['rungs'];
}

/** A user's copy of the hall's lobby: the latest post in each slot. */
export class Lobby {
  registered: boolean;
  private readonly name: string;
  private readonly posts = new Map<string, Post>();

  constructor(
    admission: Admission,
    private readonly me: Player,
  ) {
    this.name = admission.name;
    this.registered = admission.registered;
  }

  /** How many slots have been posted. */
  get size(): number {
    return this.posts.size;
  }

  add(post: Post): void {
    this.posts.set(`${post.kind}:${post.slot}`, post);
  }

  view(place: RoomPlace, waiting: string[]): LobbyView {
    const { name, registered, me } = this;
    const isMine = (line: PostOf<'chat'>): boolean => (line.id ? line.id === me.id : line.name === me.name);
    return {
      name,
      me: me.name,
      registered,
      place,
      waiting,
      rooms: this.all('room').sort((a, b) => a.slot - b.slot),
      users: this.all('user')
        .flatMap(({ user }) => user ?? [])
        .sort((a, b) => a.name.localeCompare(b.name)),
      chat: this.all('chat')
        .sort((a, b) => a.order - b.order)
        .map((line) => ({ ...line, mine: isMine(line) })),
      ladder: this.all('ladder')[0]?.rungs ?? [],
    };
  }

  private all<Kind extends Post['kind']>(kind: Kind): PostOf<Kind>[] {
    return [...this.posts.values()].filter((post): post is PostOf<Kind> => post.kind === kind);
  }
}
