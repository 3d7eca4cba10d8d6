import { isPaired, Results, type RoundResults, Tiebreaker, TournamentType, UnplayedRoundsAdjustment } from 'tiebreak';
import { TWO_SEATS } from '../../games/seat';
import { type Standing, scoreOf } from '../../protocol/tournament';
import { isListed, isPlaying, type Tournament } from './tournament';

/** Whether a bye scores a point. In a round robin everyone plays everyone, so it does not, except under `plain`. */
export const byeScores = ({ plan, scoring }: Tournament): boolean => plan.system === 'swiss' || scoring === 'plain';

function resultsOf(tournament: Tournament): Results {
  const byRound = tournament.rounds.map(({ boards, byes }): RoundResults => {
    const pairings = boards.flatMap(({ players: [white, black], result, unplayed: forfeited = false }) =>
      result ? { white, black, scoreWhite: scoreOf(result, 0), scoreBlack: scoreOf(result, 1), forfeited } : [],
    );
    return { pairings, pairingAllocatedByes: byeScores(tournament) ? byes : [] };
  });
  return new Results(TournamentType.SWISS, byRound);
}

/** By player. */
export function pointsOf(tournament: Tournament): number[] {
  const tiebreaker = new Tiebreaker(resultsOf(tournament), UnplayedRoundsAdjustment.NONE);
  return tournament.entrants.map((_, player) => tiebreaker.score(player, tournament.rounds.length));
}

/** By player. A bye does not count as a win. */
function winsOf({ entrants, rounds }: Tournament): number[] {
  const wins = entrants.map(() => 0);
  for (const { players, result } of rounds.flatMap(({ boards }) => boards)) {
    for (const seat of TWO_SEATS) if (result && scoreOf(result, seat) === 1) wins[players[seat]]++;
  }
  return wins;
}

const byMerit = (a: Standing, b: Standing): number =>
  b.points - a.points || b.buchholz - a.buchholz || b.sonnebornBerger - a.sonnebornBerger || b.wins - a.wins;

export function standingsOf(tournament: Tournament): { player: number; standing: Standing }[] {
  const { rounds, plan, scoring } = tournament;
  const { FIDE_2023, NONE } = UnplayedRoundsAdjustment;
  const countsUnplayed = plan.system === 'swiss' && scoring === 'fide-2023';
  const results = resultsOf(tournament);
  const tiebreaker = new Tiebreaker(results, countsUnplayed ? FIDE_2023 : NONE);
  // FIDE's rules would count a game in progress as unplayed, so its round is left out of the tie-breaks.
  const tieBreakRounds = rounds.length - (countsUnplayed && isPlaying(tournament) ? 1 : 0);
  const wins = winsOf(tournament);

  /** The `tiebreak` package's published build lacks this one. It weighs each Buchholz term by that round's score. */
  function sonnebornBerger(player: number): number {
    const unplayedWorth = countsUnplayed ? tiebreaker.score(player, tieBreakRounds) : 0;
    const terms = results.getAll(player, tieBreakRounds).map((result) => {
      if (!isPaired(result)) return result === 'allocated-bye' ? unplayedWorth : 0;
      const isUnplayed = result.forfeited && countsUnplayed;
      return result.score * (isUnplayed ? unplayedWorth : tiebreaker.adjustedScore(result.opponent, tieBreakRounds));
    });
    return terms.reduce((total, term) => total + term, 0);
  }

  const ranked = tournament.entrants.flatMap(({ name, withdrawn }, player) => {
    if (!isListed(tournament, player)) return [];
    const standing = {
      rank: 1,
      name,
      points: tiebreaker.score(player, rounds.length),
      buchholz: tiebreaker.buchholz(player, tieBreakRounds),
      sonnebornBerger: sonnebornBerger(player),
      wins: wins[player],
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
