import { pick, type Random } from '../../shared/base/random';
import { COLORS, parsePoint } from '../../shared/games/gomoku/board';
import { type GomokuState, gomoku } from '../../shared/games/gomoku/gomoku';
import { alternativeOf, distinctMoves, zoneOf } from '../../shared/games/gomoku/opening/machine';
import {
  choiceOf,
  countOf,
  isInZone,
  keepOf,
  OPENING_RULES,
  type Opening,
  offerOf,
} from '../../shared/games/gomoku/opening/steps';
import { legalPoints } from '../../shared/games/gomoku/position';
import { type GomokuSettings, USUAL_GOMOKU } from '../../shared/games/gomoku/settings';

/** A legal step, at random, of an opening that is under way. */
export function anyOpeningMove(random: Random, { opening: main, position }: GomokuState): string {
  if (!main) throw new Error('The opening is free');
  const opening = (random() < 0.4 && alternativeOf(main)) || main;
  const [step] = opening.steps;
  const { size } = position;
  const points = legalPoints(position).filter((move) => isInZone(size, zoneOf(opening), parsePoint(size, move) ?? 0));
  if (step.kind === 'stone') return pick(random, points);
  if (step.kind === 'swap') return choiceOf(pick(random, COLORS));
  if (step.kind === 'count') return countOf(1 + Math.floor(random() * step.most));
  if (step.kind === 'keep') return keepOf(pick(random, opening.offers));
  return offerOf(distinctMoves(position, points).slice(0, opening.count ?? 0));
}

/** The state after these moves, which are separated by commas. Seat 0 opens. */
export function stateAfter(opening: Opening, moves: string, settings: Partial<GomokuSettings> = {}): GomokuState {
  const start = gomoku.start({ ...settingsFor(opening), ...settings }, 0);
  return moves.split(', ').filter(Boolean).reduce(stepped, start);
}

export const settingsFor = (opening: Opening): GomokuSettings => ({
  ...USUAL_GOMOKU,
  rule: OPENING_RULES[opening].rules[0],
  opening,
});

export function stepped(state: GomokuState, move: string): GomokuState {
  const next = gomoku.apply(state, { seat: gomoku.turn(state) ?? 0, text: move });
  if (!next.ok) throw new Error(`${move}: ${next.problem.en}`);
  return next.value;
}
