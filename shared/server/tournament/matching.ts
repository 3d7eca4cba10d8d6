import blossom from 'edmonds-blossom-fixed';
import { type Random, shuffled } from '../../base/random';

export type Pair = [number, number];

/** A cost of null forbids the pair. */
type Cost = (one: number, other: number) => number | null;

/** The matchings that one search for a schedule may try. */
const SEARCH_STEPS = 600;
/** The schedules among whose rounds the cheapest is taken, when the best pairing is a dead end. */
const SCHEDULES_COMPARED = 12;

/** As many pairs as there can be, at the least cost. */
export function match(players: number[], costOf: Cost): Pair[] {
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
 * Adds random rounds to `fixed` until there are `wanted`, with no pair twice. At a dead end it takes some back, and
 * goes on another way. Gives the longest schedule that it finds.
 */
function findSchedule(field: number[], costOf: Cost, fixed: Pair[][], wanted: number, random: Random): Pair[][] {
  let schedule = fixed;
  let longest = fixed;
  for (let step = 0; step < SEARCH_STEPS && longest.length < wanted; step++) {
    const used = new Set(schedule.flat().map(keyOf));
    const isOpen = (one: number, other: number): boolean =>
      !used.has(keyOf([one, other])) && costOf(one, other) !== null;
    const pairs = match(shuffled(random, field), (one, other) => (isOpen(one, other) ? 0 : null));
    if (2 * pairs.length === field.length) {
      schedule = [...schedule, pairs];
    } else if (schedule.length === fixed.length) {
      break;
    } else {
      // Mostly one round is taken back, and now and then many.
      const takenBack = Math.floor(1 / (1 - random()));
      schedule = schedule.slice(0, Math.max(fixed.length, schedule.length - takenBack));
    }
    if (schedule.length > longest.length) longest = schedule;
  }
  return longest;
}

/**
 * Pairs everyone in a field of even size, as cheaply as leaves `roundsLeft` rounds possible with this one, or else as
 * many as can be. Gives no pairs if not even this round is possible.
 */
export function matchWithRoundsLeft(field: number[], costOf: Cost, roundsLeft: number, random: Random): Pair[] {
  const best = match(field, costOf);
  if (2 * best.length < field.length) return [];
  const choicesOf = (one: number): number =>
    field.filter((other) => other !== one && costOf(one, other) !== null).length;
  const fewestChoices = Math.min(...field.map(choicesOf));
  const wanted = Math.min(roundsLeft, fewestChoices);
  // By Dirac's theorem, a round can be paired while everyone may still meet half of the field.
  const cannotRunDry = fewestChoices - (wanted - 1) >= field.length / 2;
  if (cannotRunDry) return best;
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
