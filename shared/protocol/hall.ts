import * as v from 'valibot';
import { hex, Id, Name, whole, words } from '../base';
import { hash } from '../base/hash';
import { ProposedSettings } from '../games/registry';
import { type BySeat, bySeat, Seat } from '../games/seat';
import { MAX_CHAT } from '../table/event';
import { GameRef, Player } from '../table/header';
import { MAX_MEMBERS, MemberPost, You } from './club';
import { fitsSeats, RoomGame } from './room-game';
import { SeatPost } from './seating';
import { BoardPost, MAX_PLAYERS, Overview, Standing } from './tournament';

/* What a hall and its users say besides the table's own verbs. Each of these is the JSON in `Verb|JSON`. */

export const MAX_ROOMS = 200;
export const MAX_USERS = 1000;
export const KEPT_HALL_CHAT = 100;

export const HallConfig = v.object({
  name: Name,
  maxUsers: whole(2, MAX_USERS),
  rooms: whole(1, MAX_ROOMS),
  registeredOnly: v.boolean(),
  /** What every free room plays. Without it, the first to sit in a room chooses. */
  roomSettings: v.optional(ProposedSettings),
});
export type HallConfig = v.InferOutput<typeof HallConfig>;

export const USUAL_HALL = { maxUsers: 60, rooms: 12, registeredOnly: false };

/** `Go`: where a user wants to be. The first to sit in a room chooses its settings. */
export const Wanted = v.object({
  room: whole(1),
  seat: v.union([Seat, v.picklist(['any', 'watch'])]),
  /** If that seat is taken, any other will do. */
  orOther: v.optional(v.boolean()),
  ready: v.boolean(),
  settings: ProposedSettings,
});
export type Wanted = v.InferOutput<typeof Wanted>;

/** Claims a seat that a hall stored before it knew its player's key. It is different for each hall. */
export const HallSecret = v.optional(hex(32));
export const hallSecret = (profileSecret: string, hallId: string): string => hash(`${profileSecret} ${hallId}`);

/** `Enter`. */
export const EnterRequest = v.object({
  player: Player,
  secret: HallSecret,
  nonce: hex(16),
  /** The game that the user was at before their link was lost. */
  game: v.optional(GameRef),
  wanted: v.nullish(Wanted),
  /** A phone whose player has yet to pick a name. `player` has a stand-in. */
  unnamed: v.optional(v.literal(true)),
  /** A projector only reads the lobby, and does not count as a user. */
  screen: v.optional(v.literal(true)),
  /** The token from the organiser's own link to the projector's page. */
  pass: v.optional(Id),
});
export type EnterRequest = v.InferOutput<typeof EnterRequest>;

/** `Entered`. */
export const Admission = v.object({
  name: Name,
  you: You,
  registered: v.boolean(),
  signature: v.optional(v.string()),
  /** The hall's monotonic time. The clocks in its posts refer to it. */
  now: v.number(),
});
export type Admission = v.InferOutput<typeof Admission>;

/** `Place`: where the user is. A spectator's seat is null. `match` is given with a seat in a tournament. */
export const RoomPlace = v.nullable(v.object({ room: whole(1), seat: v.nullable(Seat), match: v.optional(Id) }));
export type RoomPlace = v.InferOutput<typeof RoomPlace>;

/** The seats that an empty room shows, until the first user to sit down chooses a game. */
export const FREE_SEATS: BySeat<SeatPost> = [null, null];

/** A member's rating in the game that the rooms play, or `new` until it has settled. A guest has none. */
const UserRating = v.nullable(v.union([v.number(), v.literal('new')]));

/** One item of the lobby. It replaces the previous post of the same kind and slot. */
const Post = v.variant('kind', [
  v.object({
    kind: v.literal('room'),
    slot: whole(1, MAX_ROOMS),
    settings: v.fallback(v.nullable(ProposedSettings), null),
    seats: bySeat(SeatPost),
    spectators: whole(0),
    /** null while no game is on. */
    game: v.nullable(RoomGame),
    tournament: v.optional(v.literal(true)),
  }),
  v.object({
    kind: v.literal('user'),
    slot: whole(0, 2 * MAX_USERS),
    user: v.nullable(v.object({ name: Name, rating: UserRating })),
  }),
  v.object({
    kind: v.literal('chat'),
    slot: whole(0, KEPT_HALL_CHAT),
    order: whole(0),
    /** The author's player id. An announcement has none. */
    id: v.nullable(Id),
    name: Name,
    text: words(MAX_CHAT),
  }),
  /** The members come in pages, by slot. */
  v.object({ kind: v.literal('members'), slot: whole(0, MAX_MEMBERS), rows: v.array(MemberPost) }),
  v.object({ kind: v.literal('room-settings'), slot: v.literal(0), settings: v.nullable(ProposedSettings) }),
  v.object({ kind: v.literal('tournament'), slot: v.literal(0), overview: v.nullable(Overview) }),
  v.object({ kind: v.literal('board'), slot: whole(0, MAX_PLAYERS), board: v.nullable(BoardPost) }),
  /** The standings come in pages, by slot, as they may not fit in one message. */
  v.object({ kind: v.literal('standings'), slot: whole(0, MAX_PLAYERS), rows: v.array(Standing) }),
]);
export type Post = v.InferOutput<typeof Post>;
export type PostOf<Kind extends Post['kind']> = Extract<Post, { kind: Kind }>;

function hasValidSeats(post: Post): boolean {
  if (post.kind === 'room') return fitsSeats(post.game, post.seats.length);
  return post.kind !== 'board' || !post.board || fitsSeats(post.board.game, post.board.names.length);
}

/** `Posts`. The two commonest kinds have short forms. */
export const PostBatch = v.array(
  v.union([
    /** A free room, by its slot. */
    whole(1, MAX_ROOMS),
    /** A user's slot, name and rating. */
    v.tuple([whole(0, 2 * MAX_USERS), Name, UserRating]),
    v.pipe(Post, v.check(hasValidSeats)),
  ]),
);
export type BatchedPost = v.InferOutput<typeof PostBatch>[number];

export function shortenPost(post: Post): BatchedPost {
  if (post.kind === 'user' && post.user) return [post.slot, post.user.name, post.user.rating];
  const isFreeRoom = post.kind === 'room' && !post.settings && post.spectators === 0;
  return isFreeRoom ? post.slot : post;
}

export function expandPost(short: BatchedPost): Post {
  if (typeof short === 'number') {
    return { kind: 'room', slot: short, settings: null, seats: FREE_SEATS, spectators: 0, game: null };
  }
  if (!Array.isArray(short)) return short;
  const [slot, name, rating] = short;
  return { kind: 'user', slot, user: { name, rating } };
}

/** Normalises a name for comparison, so that names that look alike count as the same. */
export const foldName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, '');
