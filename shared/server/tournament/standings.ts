import { opposite, SEATS } from '../../games/seat';
import { type Standing, scoreOf } from '../../protocol/tournament';
import { isListed, type Tournament } from './tournament';

const BYE_POINTS = 1;

export interface RankedPlayer {
  player: number;
  standing: Standing;
}

interface Scored {
  opponent: number;
  score: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** By player: their games that have a result. */
function gamesOf({ entrants, rounds }: Tournament): Scored[][] {
  const games = entrants.map((): Scored[] => []);
  for (const { players, result } of rounds.flatMap(({ boards }) => boards)) {
    if (!result) continue;
    for (const seat of SEATS)
      games[players[seat]].push({ opponent: players[opposite(seat)], score: scoreOf(result, seat) });
  }
  return games;
}

/** By player. */
export function pointsOf(tournament: Tournament): number[] {
  const points = gamesOf(tournament).map((games) => sum(games.map(({ score }) => score)));
  for (const player of tournament.rounds.flatMap(({ byes }) => byes)) points[player] += BYE_POINTS;
  return points;
}

const byMerit = (a: Standing, b: Standing): number =>
  b.points - a.points || b.buchholz - a.buchholz || b.sonnebornBerger - a.sonnebornBerger || b.wins - a.wins;

/**
 * Buchholz is the sum of the opponents' points. Sonneborn–Berger counts each opponent's in proportion to the score
 * against them. A bye has no opponent, and is no win.
 */
export function standingsOf(tournament: Tournament): RankedPlayer[] {
  const games = gamesOf(tournament);
  const points = pointsOf(tournament);
  const ranked = tournament.entrants.flatMap(({ name, withdrawn }, player) => {
    if (!isListed(tournament, player)) return [];
    const standing = {
      rank: 1,
      name,
      points: points[player],
      buchholz: sum(games[player].map(({ opponent }) => points[opponent])),
      sonnebornBerger: sum(games[player].map(({ opponent, score }) => score * points[opponent])),
      wins: games[player].filter(({ score }) => score === 1).length,
      withdrawn,
    };
    return { player, standing };
  });
  ranked.sort((a, b) => byMerit(a.standing, b.standing));
  for (const [index, { standing }] of ranked.entries()) {
    const above = ranked[index - 1]?.standing;
    standing.rank = above && byMerit(above, standing) === 0 ? above.rank : index + 1;
  }
  return ranked;
}
