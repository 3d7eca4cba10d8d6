import type { GameName } from '../../games/registry';
import { opposite } from '../../games/seat';
import { type Career, isDone, type MemberPost, RATED_GAMES } from '../../protocol/club';
import { scoreOf } from '../../protocol/tournament';
import type { Club } from './club';
import type { EventSummary } from './events';
import type { DatedName, Member } from './members';
import type { RatingChange } from './ratings';
import { progressIn } from './set-work';

/* What is shown of a club: its table for a term, its events, and one member's career. */

const CAREER_PAGE = 50;
const TREND_POINTS = { table: 24, career: 100 };

/** The dates of the term at that index, or with null, of all time. */
function spanOf({ settings: { terms } }: Club, term: number | null) {
  const [from, to] = term === null ? [0, Infinity] : [terms[term]?.from ?? 0, terms[term + 1]?.from ?? Infinity];
  return { from, to, holds: ({ date }: { date: number }): boolean => date >= from && date < to };
}

const nameNow = ({ members }: Club, player: DatedName): string => members.holderOf(player)?.name ?? player.name;

/** The rating before these games and after each rated one, thinned evenly to at most `most` figures. */
function trendOf(steps: RatingChange[], most: number): number[] {
  const rated = steps.filter(({ before, after }) => before !== after);
  if (rated.length === 0) return [];
  const ratings = [rated[0].before, ...rated.map(({ after }) => after)].map(({ rating }) => Math.round(rating));
  const length = Math.min(most, ratings.length);
  return Array.from({ length }, (_, index) => ratings[Math.round((index * (ratings.length - 1)) / (length - 1))]);
}

/** By member: their points in these events, and how many they were in. */
function pointsIn({ members }: Club, events: EventSummary[]): Map<Member, { points: number; events: number }> {
  const totals = new Map<Member, { points: number; events: number }>();
  for (const { players, results, date } of events) {
    const endedAt = Math.max(date, ...results.map((result) => result.date));
    // Two who have been merged may both have played. The better placed comes first, and counts.
    const counted = new Set<Member>();
    for (const player of players) {
      const member = members.holderOf(player);
      if (!member || member.since > endedAt || counted.has(member)) continue;
      counted.add(member);
      const { points = 0, events: count = 0 } = totals.get(member) ?? {};
      totals.set(member, { points: points + player.points, events: count + 1 });
    }
  }
  return totals;
}

/** A row for each member, with their rating at the end of the term. The most tournament points come first. */
export function termTable(club: Club, term: number | null, game: GameName) {
  const { members, ratings, events, work } = club;
  const span = spanOf(club, term);
  const totals = pointsIn(
    club,
    events.all.filter((event) => span.holds(event) && event.settings.game === game),
  );
  const sets = work.sets.filter(span.holds);
  const rows = members.all
    .filter(({ status }) => status !== 'erased')
    .map((member) => {
      const steps = ratings.stepsOf(member, game).filter(({ result }) => span.holds(result));
      const { rating, games: ratedGames } = ratings.strengthOf(member, game, span.to);
      const trend = trendOf(steps, TREND_POINTS.table);
      const solved = sets.filter(({ progress }) => member.id in progress).map((set) => progressIn(set, member));
      return {
        id: member.id,
        name: member.name,
        isRetired: member.status === 'retired',
        hasDevice: member.device !== undefined,
        hasPassword: member.verifier !== undefined,
        rating: Math.round(rating),
        ratedGames,
        trend,
        change: (trend.at(-1) ?? 0) - (trend.at(0) ?? 0),
        games: steps.length,
        ...(totals.get(member) ?? { points: 0, events: 0 }),
        puzzles: [...solved.join('')].filter(isDone).length,
      };
    });
  return rows.sort((a, b) => b.points - a.points || Math.sign(b.events) - Math.sign(a.events) || b.rating - a.rating);
}

/** The term's tournaments, the newest first. */
export function eventRows(club: Club, term: number | null) {
  const events = club.events.all.filter(spanOf(club, term).holds).reverse();
  return events.map(({ players, results: _, ...event }) => ({
    ...event,
    players: players.length,
    /** Those whose points are in no table. */
    guests: players.flatMap((player) => (club.members.holderOf(player) ? [] : player.name)),
    leaders: players.filter(({ rank }) => rank === 1).map((player) => nameNow(club, player)),
  }));
}

export function careerOf(club: Club, member: Member, game: GameName, offset: number): Career {
  const steps = club.ratings.stepsOf(member, game);
  const { rating, games } = club.ratings.strengthOf(member, game);
  const page = [...steps].reverse().slice(offset, offset + CAREER_PAGE);
  const played = page.map(({ result: { id, date, players, result, board }, seat, before, after }) => ({
    gameId: board === 'wooden' ? null : id,
    date,
    opponent: nameNow(club, players[opposite(seat)]),
    score: scoreOf(result, seat),
    change: before === after ? null : Math.round(after.rating) - Math.round(before.rating),
    inTournament: board !== undefined,
  }));
  const trend = trendOf(steps, TREND_POINTS.career);
  return { game, rating: Math.round(rating), games, trend, played, offset, total: steps.length };
}

export function memberPost({ ratings }: Club, member: Member): MemberPost {
  const rated = RATED_GAMES.flatMap((game) => {
    const { rating, games } = ratings.strengthOf(member, game);
    return games > 0 ? [[game, { rating: Math.round(rating), games }] as const] : [];
  });
  return { name: member.name, ratings: Object.fromEntries(rated) };
}
