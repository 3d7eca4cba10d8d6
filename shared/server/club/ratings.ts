import rate from 'glicko2-lite';
import type { GameName } from '../../games/registry';
import { opposite, type Seat, TWO_SEATS } from '../../games/seat';
import { scoreOf } from '../../protocol/tournament';
import type { Member, Members } from './members';
import type { GameResult } from './results';

/* Glicko-2, with each game as a rating period of its own, and Glickman's usual first deviation and volatility. */
const FIRST_DEVIATION = 350;
const FIRST_VOLATILITY = 0.06;
/** An inherited rating was one figure for all games, so it is never taken to be surer than this. */
const LEAST_FIRST_DEVIATION = 150;

/** A member's standing in one game. `games` counts the rated ones. */
interface Strength {
  rating: number;
  rd: number;
  vol: number;
  games: number;
}

/** One of a member's games, and where it left them. */
export interface RatingChange {
  result: GameResult;
  seat: Seat;
  before: Strength;
  after: Strength;
}

function firstStrength({ rating, games }: Member): Strength {
  const rd = Math.max(LEAST_FIRST_DEVIATION, FIRST_DEVIATION / Math.sqrt(1 + games));
  return { rating, rd, vol: FIRST_VOLATILITY, games };
}

/** Every member's games and ratings, for each game apart. They are never stored, but replayed from the results. */
export class Ratings {
  /** The date of the latest result. */
  date = -Infinity;
  private readonly steps = new Map<Member, Partial<Record<GameName, RatingChange[]>>>();

  constructor(
    private readonly members: Members,
    results: GameResult[],
  ) {
    for (const result of [...results].sort((a, b) => a.date - b.date)) this.add(result);
  }

  /** The oldest first. */
  stepsOf(member: Member, game: GameName): RatingChange[] {
    return this.steps.get(member)?.[game] ?? [];
  }

  /** As it was just before that date. */
  strengthOf(member: Member, game: GameName, date = Infinity): Strength {
    return this.stepsOf(member, game).findLast(({ result }) => result.date < date)?.after ?? firstStrength(member);
  }

  /** The result must be no older than `date`. */
  add(result: GameResult): void {
    const { game, players, date } = result;
    this.date = date;
    const members = players.map((player) => {
      const member = this.members.holderOf(player);
      return member && member.since <= date ? member : undefined;
    });
    // Two members who have been merged may have played each other.
    if (members[0] === members[1]) return;
    const strengths = members.map((member) => member && this.strengthOf(member, game));
    for (const seat of TWO_SEATS) {
      const [member, before, opponent] = [members[seat], strengths[seat], strengths[opposite(seat)]];
      if (!member || !before) continue;
      const isRated = opponent && result.counts && result.result !== 'none';
      const after = isRated ? strengthAfter(before, opponent, scoreOf(result.result, seat)) : before;
      const byGame = this.steps.get(member) ?? {};
      this.steps.set(member, byGame);
      byGame[game] ??= [];
      byGame[game].push({ result, seat, before, after });
    }
  }
}

function strengthAfter({ rating, rd, vol, games }: Strength, opponent: Strength, score: number): Strength {
  const next = rate(rating, rd, vol, [[opponent.rating, opponent.rd, score]]);
  return { rating: next.rating, rd: next.rd, vol: next.vol, games: games + 1 };
}
