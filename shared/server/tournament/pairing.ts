import { type Random, shuffled } from '../../base/random';
import { ok, type Result, refuse } from '../../base/result';
import type { BySeat } from '../../games/seat';
import { match, matchWithRoundsLeft } from './matching';
import { pointsOf } from './standings';
import { opponentsIn, placeIn, playersOf, type Tournament } from './tournament';

const URGENT = 3;

/**
 * By player: how much they are due to open, or below 0 to play second. 1 only alternates, 2 evens the count, and from
 * `URGENT` on the other side would be their third in a row, or their third too many.
 */
function duesOf({ entrants, rounds }: Tournament): number[] {
  return entrants.map((_, player) => {
    const seats = rounds.flatMap((round) => placeIn(round, player)?.seat ?? []);
    const steps = seats.map((seat): number => (seat === 0 ? -1 : 1));
    const balance = steps.reduce((total, step) => total + step, 0);
    const [last = 0, before] = [...steps].reverse();
    if (Math.abs(balance) > 1) return Math.sign(balance) * (URGENT + Math.abs(balance));
    return last === before ? last * URGENT : 2 * balance || last;
  });
}

/** How strongly the player who must give way is due the same side as the other. 0 if both can have theirs. */
const clashOf = (one: number, other: number): number =>
  one * other > 0 ? Math.min(Math.abs(one), Math.abs(other)) : 0;

/** Whoever is the more due to opens. Between equals, the order stands. */
const seatedByDue = (dues: number[], [one, other]: BySeat<number>): BySeat<number> =>
  dues[other] > dues[one] ? [other, one] : [one, other];

/** The pairs are by seat, and the best-placed comes first. */
interface Draw {
  pairs: BySeat<number>[];
  byes: number[];
}

const TOO_FEW = refuse('too-few', 'A round needs at least two players.', '至少要有两名选手才能编排。');
const NO_PAIRING = refuse(
  'no-pairing',
  'No pairing is left in which nobody meets twice or has a second bye. End the tournament, or add a player.',
  '已无法编排：必然有人重复相遇或再次轮空。请结束比赛，或添加选手。',
);

/* What a Swiss avoids, each at a cost that outweighs many of the next. Whole numbers keep the matching exact. */
const COSTS = { urgentColour: 1e10, byePoint: 1e7, scoreGap: 1e3, colour: 1 };

/** Stands for the bye among the players to be matched. */
const BYE = -1;

function pairSwiss(tournament: Tournament, players: number[], roundsLeft: number, random: Random): BySeat<number>[] {
  const [points, dues, opponents] = [pointsOf(tournament), duesOf(tournament), opponentsIn(tournament)];
  const hadBye = new Set(tournament.rounds.flatMap(({ byes }) => byes));
  const costOf = (one: number, other: number): number | null => {
    if (one === BYE) return costOf(other, one);
    // Of two with the same points, a latecomer plays, as a bye would keep them waiting for another round.
    if (other === BYE)
      return hadBye.has(one) ? null : COSTS.byePoint * (4 * points[one] + (opponents[one].size ? 0 : 1));
    if (opponents[one].has(other)) return null;
    const clash = clashOf(dues[one], dues[other]);
    const colours = clash >= URGENT ? COSTS.urgentColour * (clash - URGENT + 1) : COSTS.colour * clash;
    return colours + COSTS.scoreGap * (2 * (points[one] - points[other])) ** 2;
  };
  const field = [...shuffled(random, players), ...(players.length % 2 ? [BYE] : [])];
  const pairs = matchWithRoundsLeft(field, costOf, roundsLeft, random);
  return pairs.filter((pair) => !pair.includes(BYE)).map((pair) => seatedByDue(dues, pair));
}

/**
 * Follows Berger's tables for the first round's players, in which a latecomer takes the place of the bye. Once the
 * players change, those who have played the least are the last to sit out.
 */
function pairRoundRobin(tournament: Tournament, players: number[]): BySeat<number>[] {
  const { rounds, entrants } = tournament;
  const [dues, opponents] = [duesOf(tournament), opponentsIn(tournament)];
  const starters = (rounds.length > 0 ? playersOf(rounds[0]) : [...players]).sort((a, b) => a - b);
  const order = [...new Set([...starters, ...entrants.keys()])];
  const last = 2 * Math.ceil(starters.length / 2) - 1;
  const scheduled = (pair: BySeat<number>): BySeat<number> | null => {
    const [low, high] = pair.map((player) => order.indexOf(player)).sort((a, b) => a - b);
    if (high > last || (low + (high === last ? low : high)) % last !== rounds.length) return null;
    const lowOpens = high === last ? 2 * low < last : (low + high) % 2 === 1;
    return lowOpens ? [order[low], order[high]] : [order[high], order[low]];
  };
  const costOf = (one: number, other: number): number | null => {
    if (opponents[one].has(other)) return null;
    const played = opponents[one].size + opponents[other].size;
    return played * entrants.length + (scheduled([one, other]) ? 0 : 1);
  };
  return match(players, costOf).map((pair) => scheduled(pair) ?? seatedByDue(dues, pair));
}

/** Pairs these players for the tournament's next round. Nobody meets twice. */
export function drawRound(tournament: Tournament, players: number[], random: Random): Result<Draw> {
  if (players.length < 2) return TOO_FEW;
  const { plan, rounds } = tournament;
  const pairs =
    plan.system === 'swiss'
      ? pairSwiss(tournament, players, plan.rounds - rounds.length, random)
      : pairRoundRobin(tournament, players);
  if (pairs.length === 0) return NO_PAIRING;
  const points = pointsOf(tournament);
  const merit = ([one, other]: BySeat<number>): number => points[one] + points[other];
  const paired = new Set(pairs.flat());
  return ok({
    pairs: pairs.sort((a, b) => merit(b) - merit(a)),
    byes: players.filter((player) => !paired.has(player)),
  });
}
