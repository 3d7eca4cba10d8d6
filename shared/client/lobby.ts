import type { Post, PostOf, RoomPlace } from '../protocol/hall';

export interface LobbyView {
  name: string;
  registered: boolean;
  place: RoomPlace;
  rooms: PostOf<'room'>[];
  users: NonNullable<PostOf<'user'>['user']>[];
  chat: PostOf<'chat'>[];
  ladder: PostOf<'ladder'>['rungs'];
}

/** A user's copy of the hall's bulletin. */
export class Lobby {
  place: RoomPlace = null;
  private readonly posts = new Map<string, Post>();

  constructor(
    private readonly name: string,
    public registered: boolean,
  ) {}

  add(post: Post): void {
    this.posts.set(`${post.kind}:${post.slot}`, post);
  }

  view(): LobbyView {
    const { name, registered, place } = this;
    return {
      name,
      registered,
      place,
      rooms: this.all('room').sort((a, b) => a.slot - b.slot),
      users: this.all('user')
        .flatMap(({ user }) => user ?? [])
        .sort((a, b) => a.name.localeCompare(b.name)),
      chat: this.all('chat').sort((a, b) => a.order - b.order),
      ladder: this.all('ladder')[0]?.rungs ?? [],
    };
  }

  private all<Kind extends Post['kind']>(kind: Kind): PostOf<Kind>[] {
    return [...this.posts.values()].filter((post): post is PostOf<Kind> => post.kind === kind);
  }
}
