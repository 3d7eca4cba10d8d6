import { pick, type Random, shuffled } from '../../../../base/random';
import { coordinates, parsePoint } from '../../board';
import { legalPoints } from '../../legality';
import { choiceOf, countOf, keepOf, offerOf } from '../../move';
import { alternativeOf, type OpeningState, zoneOf } from '../../opening/machine';
import { distinctMoves } from '../../opening/offers';
import type { OpeningStep } from '../../opening/steps';
import { isInZone } from '../../opening/zone';
import { type Position, place } from '../../position';
import { bestMoves, bestOffers, type Judge, leadOf, nearStones, outlookOf, type RatedMove } from './outlook';

/* The computer's part in any opening. It goes by the steps that are left, and never by the opening's name. */

interface Turn {
  opening: OpeningState;
  position: Position;
  judge: Judge;
  random: Random;
}

/** How many stones are tried for an even position. */
const MANY_CHOICES = 20;
const FEW_CHOICES = 5;
const EVEN_REACH = 3;
/** With a smaller lead than this, in winning chance, neither colour is worth taking over adding stones. */
const UNCLEAR_LEAD = 0.05;
/** It plays any of its best few stones that is within this much winning chance of the best. */
const GOOD_CHOICES = 3;
const GOOD_MARGIN = 0.02;
/** It names no more offers than this, as a longer list is a chore for a person to make. */
const MOST_NAMED = 8;

function allowedPoints({ opening, position }: Turn): string[] {
  const { size } = position;
  const zone = zoneOf(opening);
  return legalPoints(position).filter((move) => isInZone(size, zone, parsePoint(size, move) ?? 0));
}

const leastBy = <T>(items: T[], cost: (item: T) => number): T =>
  items.map((item) => ({ item, cost: cost(item) })).sort((a, b) => a.cost - b.cost)[0].item;

/** Black's lead is small enough to cancel only near an edge. */
function isNearEdge(size: number, move: string): boolean {
  const insets = coordinates(size, parsePoint(size, move) ?? 0).map((line) => Math.min(line, size - 1 - line));
  return [1, 2].includes(Math.min(...insets)) && Math.max(...insets) >= 2;
}

/** For a stone after which the same player has another step in which to make things even. */
function anyStone(turn: Turn): string {
  const { position, random } = turn;
  const allowed = allowedPoints(turn);
  if (position.moves.length > 0) return pick(random, nearStones(position, allowed));
  const nearEdge = allowed.filter((move) => isNearEdge(position.size, move));
  return pick(random, nearEdge.length > 0 ? nearEdge : allowed);
}

/** For a stone after which the opponent takes whichever colour stands better. */
function evenStone(turn: Turn, choices: number): string {
  const { opening, position, judge, random } = turn;
  const moves = shuffled(random, nearStones(position, allowedPoints(turn), EVEN_REACH)).slice(0, choices);
  return leastBy(moves, (move) => leadOf(outlookOf(place(position, move), opening.count, judge, 1 / moves.length)));
}

/** For a stone after which the colours stay as they are. */
function strongStone(turn: Turn): string {
  const { position, judge, random } = turn;
  const near = nearStones(position, allowedPoints(turn));
  const rated = bestMoves(position, distinctMoves(position, shuffled(random, near)), GOOD_CHOICES, judge, 1);
  const good = rated.filter(({ chance }) => Math.abs(chance - rated[0].chance) <= GOOD_MARGIN);
  return pick(random, good).move;
}

function stone(turn: Turn): string {
  const [, next, ...later] = turn.opening.steps;
  const isSwap = (step?: OpeningStep): boolean => step?.kind === 'swap';
  if (turn.position.moves.length === 0) return anyStone(turn);
  if (![next, ...later].some(isSwap)) return strongStone(turn);
  if (next.kind === 'stone') return anyStone(turn);
  // Few choices give more variety. They are enough where a later step can cut Black's lead, and all that there is time
  // for where each needs its offers worked out.
  const isEvenedLater = turn.position.toMove === 'black' && later.some(isSwap);
  return evenStone(turn, isEvenedLater || turn.opening.count !== null ? FEW_CHOICES : MANY_CHOICES);
}

/** Their order by merit would tell White which to keep. */
function shuffledOffer({ random }: Turn, offers: RatedMove[]): string {
  return offerOf(shuffled(random, offers).map(({ move }) => move));
}

function swap(turn: Turn): string {
  const { opening, position, judge } = turn;
  const other = alternativeOf(opening);
  const chance = outlookOf(position, opening.count, judge, other?.count ? 0.25 : 1);
  if (other?.count && chance > 0.5) {
    const offers = bestOffers(position, other.count, judge, 0.75);
    if (offers[other.count - 1].chance > 0.5) return shuffledOffer(turn, offers);
  }
  const addsStones = other?.steps[0].kind === 'stone' && leadOf(chance) < UNCLEAR_LEAD;
  if (addsStones) return anyStone({ ...turn, opening: other });
  return choiceOf(chance >= 0.5 ? 'black' : 'white');
}

/** The number whose last offer leaves the game most even. */
function count({ position, judge }: Turn, most: number): string {
  const offers = bestOffers(position, Math.min(most, MOST_NAMED), judge, 1);
  return countOf(1 + offers.indexOf(leastBy(offers, ({ chance }) => leadOf(chance))));
}

function offer(turn: Turn): string {
  return shuffledOffer(turn, bestOffers(turn.position, turn.opening.count ?? 1, turn.judge, 1));
}

function keep({ opening: { offers }, position, judge }: Turn): string {
  return keepOf(leastBy(offers, (move) => judge(place(position, move), 1 / offers.length).chance));
}

export function openingMove(opening: OpeningState, position: Position, judge: Judge, random: Random): string {
  const turn = { opening, position, judge, random };
  const [step] = opening.steps;
  return step.kind === 'count' ? count(turn, step.most) : { stone, swap, offer, keep }[step.kind](turn);
}
