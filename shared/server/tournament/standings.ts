import { isPaired, Results, type RoundResults, Tiebreaker, TournamentType, UnplayedRoundsAdjustment } from 'tiebreak';
import { TWO_SEATS } from '../../games/seat';
import { type Standing, scoreOf } from '../../protocol/tournament';
import { isListed, isPlaying, type Round, type Tournament } from './tournament';

export interface RankedPlayer {
  player: number;
  standing: Standing;
}

/** In a round robin everyone meets everyone, so a round without a game is only a rest. */
export const byeScores = ({ plan, scoring }: Tournament): boolean => plan.system === 'swiss' || scoring === 'plain';

function resultsOf({ boards, byes }: Round, tournament: Tournament): RoundResults {
  const pairings = boards.flatMap(({ players: [white, black], result, unplayed = false }) =>
    result ? { white, black, scoreWhite: scoreOf(result, 0), scoreBlack: scoreOf(result, 1), forfeited: unplayed } : [],
  );
  return { pairings, pairingAllocatedByes: byeScores(tournament) ? byes : [] };
}

/** Points and tie-breaks, by the tournament's own scoring. */
class Scorer {
  private readonly results: Results;
  private readonly tiebreaker: Tiebreaker;
  private readonly countsUnplayed: boolean;
  /** FIDE's rules would take a game that is still being played for an unplayed one, so its round is left out. */
  private readonly tieBreakRounds: number;

  constructor(private readonly tournament: Tournament) {
    const { rounds, plan, scoring } = tournament;
    const { FIDE_2023, NONE } = UnplayedRoundsAdjustment;
    const byRound = rounds.map((round) => resultsOf(round, tournament));
    this.countsUnplayed = plan.system === 'swiss' && scoring === 'fide-2023';
    this.results = new Results(TournamentType.SWISS, byRound);
    this.tiebreaker = new Tiebreaker(this.results, this.countsUnplayed ? FIDE_2023 : NONE);
    this.tieBreakRounds = rounds.length - (this.countsUnplayed && isPlaying(tournament) ? 1 : 0);
  }

  points(player: number): number {
    return this.tiebreaker.score(player, this.tournament.rounds.length);
  }

  buchholz(player: number): number {
    return this.tiebreaker.buchholz(player, this.tieBreakRounds);
  }

  /** The library's published build lacks this one. It weighs each of Buchholz's terms by the score in that round. */
  sonnebornBerger(player: number): number {
    const { tiebreaker, tieBreakRounds } = this;
    const unplayedWorth = this.countsUnplayed ? tiebreaker.score(player, tieBreakRounds) : 0;
    const terms = this.results.getAll(player, tieBreakRounds).map((result) => {
      if (!isPaired(result)) return result === 'allocated-bye' ? unplayedWorth : 0;
      const isUnplayed = result.forfeited && this.countsUnplayed;
      return result.score * (isUnplayed ? unplayedWorth : tiebreaker.adjustedScore(result.opponent, tieBreakRounds));
    });
    return terms.reduce((total, term) => total + term, 0);
  }
}

/** By player. */
export function pointsOf(tournament: Tournament): number[] {
  const scorer = new Scorer(tournament);
  return tournament.entrants.map((_, player) => scorer.points(player));
}

/** By player. A bye is no win. */
function winsOf({ entrants, rounds }: Tournament): number[] {
  const wins = entrants.map(() => 0);
  for (const { players, result } of rounds.flatMap(({ boards }) => boards)) {
    for (const seat of TWO_SEATS) if (result && scoreOf(result, seat) === 1) wins[players[seat]]++;
  }
  return wins;
}

const byMerit = (a: Standing, b: Standing): number =>
  b.points - a.points || b.buchholz - a.buchholz || b.sonnebornBerger - a.sonnebornBerger || b.wins - a.wins;

export function standingsOf(tournament: Tournament): RankedPlayer[] {
  const scorer = new Scorer(tournament);
  const wins = winsOf(tournament);
  const ranked = tournament.entrants.flatMap(({ name, withdrawn }, player) => {
    if (!isListed(tournament, player)) return [];
    const standing = {
      rank: 1,
      name,
      points: scorer.points(player),
      buchholz: scorer.buchholz(player),
      sonnebornBerger: scorer.sonnebornBerger(player),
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
