import blossom from 'edmonds-blossom-fixed';
import { ok, type Random, type Result, refuse, shuffled } from '../../base';
import type { BySeat } from '../../games/seat';
import { pointsOf } from './standings';
import { opponentsIn, placeIn, playersOf, type Tournament } from './tournament';

type Pair = [number, number];
type Draw = { pairs: BySeat<number>[]; byes: number[] };

/** A cost of null forbids the pair. */
type Cost = (one: number, other: number) => number | null;

/** How many matchings one search for a schedule may try. */
const SEARCH_STEPS = 600;
/** When the best pairing would leave later rounds impossible, the cheapest round of this many schedules is used. */
const SCHEDULES_COMPARED = 12;

/** A maximum matching of the least cost. */
function cheapestMatching(players: number[], costOf: Cost): Pair[] {
  const edges: [number, number, number][] = [];
  for (let one = 0; one < players.length; one++) {
    for (let other = one + 1; other < players.length; other++) {
      const cost = costOf(players[one], players[other]);
      if (cost !== null) edges.push([one, other, -cost]);
    }
  }
  const mates = blossom(edges, true);
  return mates.flatMap((mate, one): Pair[] => (mate > one ? [[players[one], players[mate]]] : []));
}

const keyOf = ([one, other]: Pair): string => (one < other ? `${one} ${other}` : `${other} ${one}`);

/**
 * Adds random rounds to `fixed` until there are `wanted`, with no pair twice, and backtracks when no round can be
 * added. Returns the longest schedule that it finds.
 */
function findSchedule(field: number[], costOf: Cost, fixed: Pair[][], wanted: number, random: Random): Pair[][] {
  let schedule = fixed;
  let longest = fixed;
  for (let step = 0; step < SEARCH_STEPS && longest.length < wanted; step++) {
    const used = new Set(schedule.flat().map(keyOf));
    const isOpen = (one: number, other: number): boolean =>
      !used.has(keyOf([one, other])) && costOf(one, other) !== null;
    const pairs = cheapestMatching(shuffled(random, field), (one, other) => (isOpen(one, other) ? 0 : null));
    if (2 * pairs.length === field.length) {
      schedule = [...schedule, pairs];
    } else if (schedule.length === fixed.length) {
      break;
    } else {
      // Usually undo one round, and occasionally many.
      const takenBack = Math.floor(1 / (1 - random()));
      schedule = schedule.slice(0, Math.max(fixed.length, schedule.length - takenBack));
    }
    if (schedule.length > longest.length) longest = schedule;
  }
  return longest;
}

/**
 * The cheapest pairing of an even field that leaves `roundsLeft` rounds possible, this one included, or else as many
 * rounds as can be. Returns no pairs if not even this round is possible.
 */
function matchWithRoundsLeft(field: number[], costOf: Cost, roundsLeft: number, random: Random): Pair[] {
  const best = cheapestMatching(field, costOf);
  if (2 * best.length < field.length) return [];
  const choicesOf = (one: number): number =>
    field.filter((other) => other !== one && costOf(one, other) !== null).length;
  const fewestChoices = Math.min(...field.map(choicesOf));
  const wanted = Math.min(roundsLeft, fewestChoices);
  // By Dirac's theorem, a round can be paired while everyone may still meet half of the field.
  const isAlwaysPairable = fewestChoices - (wanted - 1) >= field.length / 2;
  if (isAlwaysPairable) return best;
  const lengthAfterBest = findSchedule(field, costOf, [best], wanted, random).length;
  if (lengthAfterBest >= wanted) return best;

  const longest = findSchedule(field, costOf, [], wanted, random);
  if (longest.length <= lengthAfterBest) return best;
  const others = Array.from({ length: SCHEDULES_COMPARED - 1 }, () =>
    findSchedule(field, costOf, [], longest.length, random),
  );
  const rounds = [longest, ...others.filter(({ length }) => length === longest.length)].flat();
  const totalCost = (pairs: Pair[]): number => pairs.reduce((total, pair) => total + (costOf(...pair) ?? 0), 0);
  return rounds.sort((a, b) => totalCost(a) - totalCost(b))[0];
}

const URGENT = 3;

/**
 * By player: how strongly they should open the next game, or if negative, play second. 1 is to alternate and 2 to even
 * their count. From `URGENT` on, the other seat would be their third in a row, or put their count three apart.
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

/** The weaker of two players' claims to the same seat, or 0 if they are due different seats. */
const clashOf = (one: number, other: number): number =>
  one * other > 0 ? Math.min(Math.abs(one), Math.abs(other)) : 0;

/** The player with the stronger claim opens. If the claims are equal, the order is kept. */
const seatedByDue = (dues: number[], [one, other]: BySeat<number>): BySeat<number> =>
  dues[other] > dues[one] ? [other, one] : [one, other];

const TOO_FEW = refuse('too-few', 'A round needs at least two players.', '至少要有两名选手才能配对。');
const NO_PAIRING = refuse(
  'no-pairing',
  'No pairing is left in which nobody meets twice or has a second bye. End the tournament, or add a player.',
  '已无法配对：必然有人重复相遇或再次轮空。请结束比赛，或添加选手。',
);

/* The costs of what a Swiss avoids. Each outweighs many of the next. Whole numbers keep the matching exact. */
const COSTS = { urgentColour: 1e10, byePoint: 1e7, scoreGap: 1e3, colour: 1 };

/** Stands for the bye among the players to be matched. */
const BYE = -1;

function pairSwiss(tournament: Tournament, players: number[], roundsLeft: number, random: Random): BySeat<number>[] {
  const [points, dues, opponents] = [pointsOf(tournament), duesOf(tournament), opponentsIn(tournament)];
  const hadBye = new Set(tournament.rounds.flatMap(({ byes }) => byes));
  const costOf = (one: number, other: number): number | null => {
    if (one === BYE) return costOf(other, one);
    // Between equal points, the bye goes to a player who has played, so that a latecomer need not wait another round.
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
  return cheapestMatching(players, costOf).map((pair) => scheduled(pair) ?? seatedByDue(dues, pair));
}

/** Pairs these players for the next round. Nobody meets twice. Pairs are in seat order, the leaders' pair first. */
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
