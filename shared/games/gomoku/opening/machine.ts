import { fail, ok, type Problem, problem, type Result } from '../../../base';
import { coordinates, ORIENTATIONS, orient, PASS, pointNamed } from '../board';
import { type Position, pointProblem } from '../position';
import { isInZone, type Move, OPENING_RULES, type Opening, type OpeningStep, type Zone, zoneWords } from './steps';

/* Runs any opening's steps. It knows colours, and leaves seats and the board to its caller. */

/** A key that is equal for two moves if the stones after them differ only by a rotation, a reflection or a shift. */
export function shapeAfter({ size, moves }: Position, move: string): string {
  const stones = [...moves, move].flatMap((name, ply) => (name === PASS ? [] : { ply, point: pointNamed(size, name) }));
  const shapes = ORIENTATIONS.map((orientation) => {
    const places = stones.map(({ point }) => coordinates(size, orient(size, point, orientation)));
    const left = Math.min(...places.map(([x]) => x));
    const top = Math.min(...places.map(([, y]) => y));
    const shifted = places.map(([x, y], index) => `${stones[index].ply % 2}:${x - left},${y - top}`);
    return shifted.sort().join(' ');
  });
  return shapes.sort()[0];
}

/** Why `move` cannot be offered after the `earlier` ones, if it cannot. */
export function offerProblem(position: Position, earlier: string[], move: string): Problem | null {
  const reason = pointProblem(position, move);
  if (reason) return reason;
  if (earlier.includes(move)) return problem('offered-twice', `${move} is offered twice.`, `${move} 重复打点了。`);
  const shape = shapeAfter(position, move);
  const twin = earlier.find((other) => shapeAfter(position, other) === shape);
  if (!twin) return null;
  return problem(
    'same-shape',
    `${move} makes the same shape as ${twin}, only turned, mirrored or shifted. Offers must differ in shape.`,
    `${move} 与 ${twin} 的棋形相同，只是旋转、翻转或平移了。各个打点的棋形必须不同。`,
  );
}

/** The first of `moves` of each shape. */
export function distinctMoves(position: Position, moves: string[]): string[] {
  const shapes = moves.map((move) => shapeAfter(position, move));
  return moves.filter((_, index) => shapes.indexOf(shapes[index]) === index);
}

export interface OpeningState {
  name: Opening;
  /** What is still to be done, the next first. */
  steps: OpeningStep[];
  /** How many fifth moves are offered, once that is known. */
  count: number | null;
  offers: string[];
}

function withSteps(opening: OpeningState, steps: OpeningStep[]): OpeningState {
  const fixedCount = steps.find((step) => step.kind === 'offer')?.count;
  return { ...opening, steps, count: fixedCount ?? opening.count };
}

export const startOpening = (name: Opening): OpeningState =>
  withSteps({ name, steps: [], count: null, offers: [] }, OPENING_RULES[name].steps);

/** The opening as it goes on if the player, instead of swapping, does the other thing that the step allows. */
export function alternativeOf(opening: OpeningState): OpeningState | null {
  const step = opening.steps.at(0);
  return step?.kind === 'swap' && step.or ? withSteps(opening, step.or) : null;
}

/** The opening with a step of this kind next, if such a move may be made now. */
export const branchFor = (opening: OpeningState, kind: Move['kind']): OpeningState | null =>
  [opening, alternativeOf(opening)].find((branch) => branch?.steps.at(0)?.kind === kind) ?? null;

/** Where the next stone must go, if it is limited. */
export function zoneOf(opening: OpeningState): Zone | undefined {
  const step = branchFor(opening, 'stone')?.steps[0];
  return step?.kind === 'stone' ? step.zone : undefined;
}

const DUE_FIRST: Record<Exclude<Move['kind'], 'stone'>, Problem> = {
  swap: problem('choose-color', 'Choose Black or White first.', '请先选择执黑或执白。'),
  count: problem('name-count', 'Name how many fifth moves are to be offered first.', '请先声明第五手的打点数。'),
  offer: problem(
    'make-offers',
    'The fifth moves must be offered first, all at once.',
    '请先一次给出第五手的全部打点。',
  ),
  keep: problem('keep-offer', 'Keep one of the offered fifth moves first.', '请先从打点中选留一个。'),
};

export const NOT_DUE: Record<Exclude<Move['kind'], 'stone'>, Problem> = {
  swap: problem('no-choice', 'There is no colour to choose now.', '现在不能选择颜色。'),
  count: problem('no-count', 'There is no number to name now.', '现在不能声明打点数。'),
  offer: problem('no-offers', 'There are no fifth moves to offer now.', '现在不能打点。'),
  keep: problem('no-keep', 'There is no offer to keep now.', '现在没有可以选留的打点。'),
};

function zoneProblem({ size, moves }: Position, zone: Zone | undefined, move: string): Problem | null {
  if (isInZone(size, zone, pointNamed(size, move))) return null;
  const { en, zh } = zoneWords(size, zone);
  return problem('outside-zone', `Move ${moves.length + 1} must be ${en}.`, `第 ${moves.length + 1} 手必须下在${zh}。`);
}

function countProblem(count: number, most: number): Problem | null {
  if (count >= 1 && count <= most) return null;
  return problem('bad-count', `Name a number from 1 to ${most}.`, `打点数须在 1 到 ${most} 之间。`);
}

function offersProblem(position: Position, points: string[], count: number | null): Problem | null {
  const given = points.length;
  if (given !== count)
    return problem(
      'offer-count',
      `Offer exactly ${count}, not ${given}.`,
      `需要 ${count} 个打点，而不是 ${given} 个。`,
    );
  for (const [index, point] of points.entries()) {
    const reason = offerProblem(position, points.slice(0, index), point);
    if (reason) return reason;
  }
  return null;
}

function keepProblem(offers: string[], point: string): Problem | null {
  if (offers.includes(point)) return null;
  return problem(
    'not-offered',
    `Keep one of the offers: ${offers.join(', ')}.`,
    `只能选留打点：${offers.join('、')}。`,
  );
}

/** Why the move is refused, given that it is of the kind that the next step takes. */
function stepProblem(opening: OpeningState, position: Position, move: Move): Problem | null {
  const [step] = opening.steps;
  switch (move.kind) {
    case 'stone':
      return pointProblem(position, move.point) ?? zoneProblem(position, zoneOf(opening), move.point);
    case 'swap':
      return null;
    case 'count':
      return countProblem(move.count, step.kind === 'count' ? step.most : 0);
    case 'offer':
      return offersProblem(position, move.points, opening.count);
    case 'keep':
      return keepProblem(opening.offers, move.point);
  }
}

/** Takes the next step of an opening that has one left. */
export function advance(opening: OpeningState, position: Position, move: Move): Result<OpeningState> {
  const branch = branchFor(opening, move.kind);
  const due = opening.steps[0].kind;
  if (!branch) return fail(move.kind === 'stone' ? DUE_FIRST[due as keyof typeof DUE_FIRST] : NOT_DUE[move.kind]);
  const reason = stepProblem(branch, position, move);
  if (reason) return fail(reason);
  return ok({
    name: branch.name,
    steps: branch.steps.slice(1),
    count: move.kind === 'count' ? move.count : branch.count,
    offers: move.kind === 'offer' ? move.points : branch.offers,
  });
}
