import { pick, type Random, shuffled } from '../../../base';
import { coordinates, pointNamed } from '../board';
import { alternativeOf, distinctMoves, type OpeningState, zoneOf } from '../opening/machine';
import { choiceOf, countOf, isInZone, keepOf, MOVES_BEFORE_OFFERS, type OpeningStep, offerOf } from '../opening/steps';
import { legalPoints, type Position, place } from '../position';
import { chanceFor } from './assessment';

/* The computer's moves in any opening, chosen from the steps that are left. A `chance` is Black's chance of winning. */

/** Searches a position with this share of the effort that is allowed for the move. */
export type Judge = (position: Position, share: number) => { chance: number; best: string };

interface RatedMove {
  move: string;
  chance: number;
}

/** Moves are ranked in two passes. This share of the effort goes into the first, which searches every move. */
const FIRST_PASS_SHARE = 0.4;
/** The second pass searches this many more moves than are wanted. */
const RUNNERS_UP = 4;
const NEAR = 2;

const leadOf = (chance: number): number => Math.abs(chance - 0.5);

/** The Chebyshev distance from `move` to the nearest stone. */
function distanceOf({ size, moves }: Position, move: string): number {
  const [[x, y], ...stones] = [move, ...moves].map((name) => coordinates(size, pointNamed(size, name)));
  return Math.min(...stones.map(([column, row]) => Math.max(Math.abs(column - x), Math.abs(row - y))));
}

/** Those of `moves` that are within `reach` of a stone, or else the nearest, as many as make up `least`. */
function nearStones(position: Position, moves: string[], reach = NEAR, least = 1): string[] {
  const distances = moves.map((move) => distanceOf(position, move));
  const needed = [...distances].sort((a, b) => a - b)[least - 1];
  return moves.filter((_, index) => distances[index] <= Math.max(reach, needed));
}

/** The `count` best of `moves` for the side to move, best first. */
function bestMoves(position: Position, moves: string[], count: number, judge: Judge, share: number): RatedMove[] {
  const rank = (some: string[], part: number): RatedMove[] =>
    some
      .map((move) => ({ move, chance: judge(place(position, move), part / some.length).chance }))
      .sort((a, b) => chanceFor(position.toMove, b) - chanceFor(position.toMove, a));
  const shortlist = rank(moves, FIRST_PASS_SHARE * share).slice(0, count + RUNNERS_UP);
  const finalists = shortlist.map(({ move }) => move);
  return rank(finalists, (1 - FIRST_PASS_SHARE) * share).slice(0, count);
}

/** Black's best fifth moves, each of another shape, best first. If White's fourth is still to come, the best is assumed. */
function bestOffers(position: Position, count: number, judge: Judge, share: number): RatedMove[] {
  if (position.moves.length < MOVES_BEFORE_OFFERS) {
    return bestOffers(place(position, judge(position, share / 4).best), count, judge, (3 * share) / 4);
  }
  const moves = nearStones(position, distinctMoves(position, legalPoints(position)), NEAR, count);
  return bestMoves(position, moves, count, judge, share);
}

/** Where Black must offer `count` fifth moves, White keeps the worst, so that one is what the position is worth. */
function expectedChance(position: Position, count: number | null, judge: Judge, share: number): number {
  return count === null ? judge(position, share).chance : bestOffers(position, count, judge, share)[count - 1].chance;
}

interface OpeningTurn {
  opening: OpeningState;
  position: Position;
  judge: Judge;
  random: Random;
}

/** How many stones are tried for an even position. */
const MANY_CHOICES = 20;
const FEW_CHOICES = 5;
const EVEN_REACH = 3;
/** In Swap2, the computer adds stones instead of picking a colour if the lead, in winning chance, is less than this. */
const UNCLEAR_LEAD = 0.05;
/** The computer plays any of its best few stones that is within this much winning chance of the best. */
const GOOD_CHOICES = 3;
const GOOD_MARGIN = 0.02;
/** The computer asks for at most this many offers, as more would be tedious for a human opponent to choose. */
const MOST_NAMED = 8;

function allowedPoints({ opening, position }: OpeningTurn): string[] {
  const { size } = position;
  const zone = zoneOf(opening);
  return legalPoints(position).filter((move) => isInZone(size, zone, pointNamed(size, move)));
}

const leastBy = <T>(items: T[], cost: (item: T) => number): T =>
  items.map((item) => ({ item, cost: cost(item) })).sort((a, b) => a.cost - b.cost)[0].item;

/** Only a first stone near an edge gives Black so small a lead that later stones can even the position. */
function isNearEdge(size: number, move: string): boolean {
  const insets = coordinates(size, pointNamed(size, move)).map((line) => Math.min(line, size - 1 - line));
  return [1, 2].includes(Math.min(...insets)) && Math.max(...insets) >= 2;
}

/** A random stone, for when the same player has a later step in which to even the position. */
function anyStone(turn: OpeningTurn): string {
  const { position, random } = turn;
  const allowed = allowedPoints(turn);
  if (position.moves.length > 0) return pick(random, nearStones(position, allowed));
  const nearEdge = allowed.filter((move) => isNearEdge(position.size, move));
  return pick(random, nearEdge.length > 0 ? nearEdge : allowed);
}

/** The stone that leaves the most even position, for when the opponent then picks a colour. */
function evenStone(turn: OpeningTurn, choices: number): string {
  const { opening, position, judge, random } = turn;
  const moves = shuffled(random, nearStones(position, allowedPoints(turn), EVEN_REACH)).slice(0, choices);
  return leastBy(moves, (move) =>
    leadOf(expectedChance(place(position, move), opening.count, judge, 1 / moves.length)),
  );
}

/** One of the strongest stones, for when no swap follows. */
function strongStone(turn: OpeningTurn): string {
  const { position, judge, random } = turn;
  const near = nearStones(position, allowedPoints(turn));
  const rated = bestMoves(position, distinctMoves(position, shuffled(random, near)), GOOD_CHOICES, judge, 1);
  const good = rated.filter(({ chance }) => Math.abs(chance - rated[0].chance) <= GOOD_MARGIN);
  return pick(random, good).move;
}

function stone(turn: OpeningTurn): string {
  const [, next, ...later] = turn.opening.steps;
  const isSwap = (step?: OpeningStep): boolean => step?.kind === 'swap';
  if (turn.position.moves.length === 0) return anyStone(turn);
  if (![next, ...later].some(isSwap)) return strongStone(turn);
  if (next.kind === 'stone') return anyStone(turn);
  // Trying few stones gives more variety. It is enough if a later step can still cut Black's lead, and necessary if
  // each stone needs its offers searched too.
  const isEvenedLater = turn.position.toMove === 'black' && later.some(isSwap);
  return evenStone(turn, isEvenedLater || turn.opening.count !== null ? FEW_CHOICES : MANY_CHOICES);
}

/** Offers are shuffled, because listing them best first would tell White which to keep. */
function shuffledOffer({ random }: OpeningTurn, offers: RatedMove[]): string {
  return offerOf(shuffled(random, offers).map(({ move }) => move));
}

function swap(turn: OpeningTurn): string {
  const { opening, position, judge } = turn;
  const other = alternativeOf(opening);
  const chance = expectedChance(position, opening.count, judge, other?.count ? 0.25 : 1);
  if (other?.count && chance > 0.5) {
    const offers = bestOffers(position, other.count, judge, 0.75);
    if (offers[other.count - 1].chance > 0.5) return shuffledOffer(turn, offers);
  }
  const addsStones = other?.steps[0].kind === 'stone' && leadOf(chance) < UNCLEAR_LEAD;
  if (addsStones) return anyStone({ ...turn, opening: other });
  return choiceOf(chance >= 0.5 ? 'black' : 'white');
}

/** The number whose last offer leaves the game most even. */
function evenCount({ position, judge }: OpeningTurn, most: number): string {
  const offers = bestOffers(position, Math.min(most, MOST_NAMED), judge, 1);
  return countOf(1 + offers.indexOf(leastBy(offers, ({ chance }) => leadOf(chance))));
}

export function openingMove(opening: OpeningState, position: Position, judge: Judge, random: Random): string {
  const turn = { opening, position, judge, random };
  const { steps, count, offers } = opening;
  switch (steps[0].kind) {
    case 'stone':
      return stone(turn);
    case 'swap':
      return swap(turn);
    case 'count':
      return evenCount(turn, steps[0].most);
    case 'offer':
      return shuffledOffer(turn, bestOffers(position, count ?? 1, judge, 1));
    case 'keep':
      return keepOf(leastBy(offers, (move) => judge(place(position, move), 1 / offers.length).chance));
  }
}
