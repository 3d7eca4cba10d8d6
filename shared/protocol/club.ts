import * as v from 'valibot';
import { Bilingual, type Failure, Id, MAX_NAME, Name, refuse, whole } from '../base';
import { GAME_NAMES, GAMES, isForTwo } from '../games/registry';

/* What a hall tells its users of its members, and of the puzzles that are set to them. */

export const MAX_MEMBERS = 5000;
/** Until a member has played this many rated games, their rating is shown as new. */
export const SETTLING_GAMES = 5;
export const RATED_GAMES = GAME_NAMES.filter((name) => isForTwo(GAMES[name].usual));
export const MAX_SET_WORK = 20;

/** It lasts until the next begins. */
export const Term = v.object({ name: Name, from: whole(0, 8.64e15) });
export type Term = v.InferOutput<typeof Term>;

/** The index of the term that has that date, or null if none had begun. */
export function termAt(terms: Term[], date: number): number | null {
  const index = terms.findLastIndex(({ from }) => from <= date);
  return index < 0 ? null : index;
}

const MAX_BACKUP_MB = 140;
export const MAX_BACKUP_BYTES = MAX_BACKUP_MB * 2 ** 20;

export const backupTooLarge = (file: string): Failure =>
  refuse(
    'too-large',
    `${file} is larger than ${MAX_BACKUP_MB} MB, the limit for a backup.`,
    `${file} 超过了备份的大小上限 ${MAX_BACKUP_MB} MB。`,
  );

/** `You`: who the hall takes a user to be. */
export const You = v.object({
  /** Their name in the hall. That of someone who waits to be confirmed ends in a question mark. */
  name: Name,
  /** Their id as a member. */
  member: v.nullable(Id),
  /** The member whom they say that they are, until the organiser confirms it. */
  claim: v.nullable(Name),
  /** The members who are known by this device. */
  ofDevice: v.array(Name),
});
export type You = v.InferOutput<typeof You>;

/** The name under which someone waits to be confirmed as that member. */
export const claimantName = (name: string): string => `${[...name].slice(0, MAX_NAME - 1).join('')}?`;

/** `games` counts the rated ones. */
const Rating = v.object({ rating: v.number(), games: whole(0) });
export type Rating = v.InferOutput<typeof Rating>;

/** A member as every user sees them. A game that they have not played has no rating. */
export const MemberPost = v.object({ name: Name, ratings: v.record(v.string(), Rating) });
export type MemberPost = v.InferOutput<typeof MemberPost>;

const PlayedGame = v.object({
  /** It opens the game in the hall's archive. null on a wooden board. */
  gameId: v.nullable(v.string()),
  date: whole(0),
  opponent: Name,
  score: v.number(),
  /** How far it moved the rating. null if it was not rated. */
  change: v.nullable(v.number()),
  inTournament: v.boolean(),
});

/** `Career`: a member's rating in one game, its trend, and a page of their games, the newest first. */
export const Career = v.object({
  game: v.picklist(GAME_NAMES),
  ...Rating.entries,
  trend: v.array(v.number()),
  played: v.array(PlayedGame),
  offset: whole(0),
  total: whole(0),
});
export type Career = v.InferOutput<typeof Career>;

/** How a member has done with one problem: not at all, tried, solved with help, or solved at the first try. */
export const PROGRESS = { untried: '.', tried: 't', helped: 'h', solved: 's' } as const;

/** One character of `PROGRESS` for each problem of a set. */
export const SetProgress = v.pipe(v.string(), v.regex(/^[.ths]{1,1000}$/));

export const isDone = (mark: string): boolean => mark === PROGRESS.helped || mark === PROGRESS.solved;

/** The first way in which a problem was solved stands, and one that was tried before is solved with help. */
export function mergeProgress(known: string, reported: string): string {
  const merge = (mark: string, index: number): string => {
    const news = reported[index] ?? PROGRESS.untried;
    if (mark === PROGRESS.untried) return news;
    return mark === PROGRESS.tried && isDone(news) ? PROGRESS.helped : mark;
  };
  return [...known].map(merge).join('');
}

/** `Work`: the sets that a member has been given, with their own progress alone. */
export const Work = v.pipe(
  v.array(v.object({ id: Id, title: Bilingual, progress: SetProgress })),
  v.maxLength(MAX_SET_WORK),
);
export type Work = v.InferOutput<typeof Work>;

/** One game in one term, by its index, or with null in all of them. */
export const TableChoice = v.object({ term: v.nullable(whole(0)), game: v.picklist(GAME_NAMES) });
export type TableChoice = v.InferOutput<typeof TableChoice>;
