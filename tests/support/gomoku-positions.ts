import fc from 'fast-check';
import { seeded } from '../../shared/base/random';
import { COLORS, listed, MAX_SIZE, MIN_SIZE, makePoint, type Rule, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { emptyLine, type Position, positionOf } from '../../shared/games/gomoku/position';

const PATCH = 9;

/** Set-up stones crowded into one patch of a board of any size, where threats and fouls are common. */
export const crowded = (rule: Rule): fc.Arbitrary<Position> =>
  fc
    .record({ seed: fc.nat(), size: fc.integer({ min: MIN_SIZE, max: MAX_SIZE }), first: fc.constantFrom(...COLORS) })
    .map(({ seed, size, first }) => {
      const random = seeded(seed);
      const line = { ...emptyLine(size, rule), first };
      const corner = Math.floor(random() * (size - PATCH + 1)) * (size + 1);
      const [black, white] = [0.45 * random(), 0.3 * random()];
      for (let index = 0; index < PATCH * PATCH; index++) {
        const name = makePoint(size, corner + Math.floor(index / PATCH) * size + (index % PATCH));
        const draw = random();
        if (draw < black + white) line.setup[draw < black ? 'black' : 'white'].push(name);
      }
      return positionOf(line);
    });

export const played = (moves: string, rule: Rule = 'freestyle'): Position =>
  positionOf({ ...emptyLine(USUAL_SIZE, rule), moves: listed(moves) });

/** Black is to move. */
export const arranged = (black: string, white: string, rule: Rule = 'freestyle'): Position =>
  positionOf({ ...emptyLine(USUAL_SIZE, rule), setup: { black: listed(black), white: listed(white) } });

/** A clock that gains a millisecond at each reading, so that a search for some time is repeatable. */
export function ticking(): () => number {
  let time = 0;
  return () => time++;
}
