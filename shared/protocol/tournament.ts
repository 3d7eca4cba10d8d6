import * as v from 'valibot';
import { Id, Name, whole, words } from '../base';
import { isDraw, type Outcome } from '../games/game';
import { ProposedSettings } from '../games/registry';
import { TWO_SEATS } from '../games/seat';
import { RoomGame } from './room-game';

/* The messages and posts about a hall's tournament. Within a tournament, names are unique. */

export const MAX_PLAYERS = 256;
export const MAX_SWISS_ROUNDS = 30;
export const MAX_ANNOUNCEMENT = 160;

export const SYSTEMS = ['swiss', 'round-robin'] as const;

/** What the organiser chooses in opening a tournament. A round robin lasts until everyone has met. */
export const TournamentPlan = v.variant('system', [
  v.object({ system: v.literal('swiss'), rounds: whole(1, MAX_SWISS_ROUNDS), settings: ProposedSettings }),
  v.object({ system: v.literal('round-robin'), settings: ProposedSettings }),
]);
export type TournamentPlan = v.InferOutput<typeof TournamentPlan>;

/** `first` is a win for the player who opened, whichever colour they ended with. With `none`, both lose. */
export const BoardResult = v.picklist(['first', 'second', 'draw', 'none']);
export type BoardResult = v.InferOutput<typeof BoardResult>;

/** `Verdicts`: by match, the results that the organiser has given a player's games. An annulled game has null. */
export const Verdicts = v.array(v.tuple([Id, v.nullable(BoardResult)]));
export type Verdicts = v.InferOutput<typeof Verdicts>;

export const TournamentProgress = v.object({
  /** The tournament's number in this hall, from 1. */
  number: whole(1),
  system: v.picklist(SYSTEMS),
  /** The last round that was paired, or 0. */
  round: whole(0),
  /** In a round robin, as many as its present players need. */
  rounds: whole(0),
  /** `playing` lasts until every board of the round has a result. */
  stage: v.picklist(['entering', 'playing', 'between', 'finished']),
});
export type TournamentProgress = v.InferOutput<typeof TournamentProgress>;

/** `byes` are those of the present round. */
export const Overview = v.object({ ...TournamentProgress.entries, settings: ProposedSettings, byes: v.array(Name) });
export type Overview = v.InferOutput<typeof Overview>;

export const BoardPost = v.object({
  /** Names the board within its round. A wooden board has a number too, and uses no room. */
  room: whole(1),
  /** By seat. Seat 0 opens. */
  names: v.pipe(v.array(Name), v.length(2)),
  wooden: v.boolean(),
  result: v.nullable(BoardResult),
  /** null on a wooden board. */
  game: v.nullable(RoomGame),
});
export type BoardPost = v.InferOutput<typeof BoardPost>;

export const Standing = v.object({
  /** Players who are equal on points and on every tie-break share a rank. */
  rank: whole(1),
  name: Name,
  points: v.number(),
  buchholz: v.number(),
  sonnebornBerger: v.number(),
  wins: whole(0),
  withdrawn: v.boolean(),
});
export type Standing = v.InferOutput<typeof Standing>;

const STATUSES = [
  /** Not entered. */
  'outside',
  /** Not entered, but a player on a wooden board has their name. The organiser can give them that place. */
  'namesake',
  /** Entered, and waiting for the organiser to pair a round. */
  'ready',
  'playing',
  /** Paired on a wooden board, whose result the organiser has yet to enter. */
  'wooden',
  'bye',
  /** Waiting for the round's other games. */
  'waiting',
  'withdrawn',
  'finished',
] as const;

/** `Tournament`: one user's status in the tournament. Unlike the lobby's posts, it is also sent to users at a table. */
export const Participation = v.object({
  ...TournamentProgress.entries,
  status: v.picklist(STATUSES),
  /** Their name in the tournament, which stays the same on a new device. */
  name: v.nullable(Name),
  /** These three are of the present round. */
  opponent: v.nullable(Name),
  room: v.nullable(whole(1)),
  seat: v.nullable(v.picklist(TWO_SEATS)),
  points: v.number(),
  rank: v.nullable(whole(1)),
  players: whole(0),
});
export type Participation = v.InferOutput<typeof Participation>;

/** `Announce`. The `date` distinguishes two announcements with the same text. */
export const Announcement = v.object({ date: whole(0), text: words(MAX_ANNOUNCEMENT) });
export type Announcement = v.InferOutput<typeof Announcement>;

/** The result of a tournament's game, in which seat 0 opens. */
export function resultOf(outcome: Outcome | null): BoardResult | null {
  if (!outcome) return null;
  if (outcome.winners.length === 0) return isDraw(outcome) ? 'draw' : 'none';
  return outcome.winners.includes(0) ? 'first' : 'second';
}

/** The points that a result gives the player in `seat`. */
export function scoreOf(result: BoardResult, seat: number): 0 | 0.5 | 1 {
  if (result === 'draw') return 0.5;
  return result === (seat === 0 ? 'first' : 'second') ? 1 : 0;
}
