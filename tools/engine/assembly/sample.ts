// A position to learn from, as `samples.ts` packs it.
import { MAX_SIZE, roleOf } from '../../../shared/games/gomoku/engine/assembly/features';

export const MAX_POINTS = MAX_SIZE * MAX_SIZE;
const HEADER = 7;

export const sample = memory.data(4 * (HEADER + 2 * MAX_POINTS), 16);

function word(index: i32): i32 {
  return load<i32>(sample + 4 * index);
}

export function boardSize(): i32 {
  return word(0);
}

export function recent(ago: i32): i32 {
  return word(2 + ago);
}

/** The first points are the candidate moves, the chosen one first. There may be none. */
export function moveCount(): i32 {
  return word(5);
}

export function pointCount(): i32 {
  return word(6);
}

export function cellOf(point: i32): i32 {
  return word(HEADER + 2 * point) >> 20;
}

/** `whose` is 0 for the side to move and 1 for the other. */
export function outlook(point: i32, whose: i32): i32 {
  return word(HEADER + 2 * point + whose) & 0xfffff;
}

export function roleFor(whose: i32): i32 {
  return roleOf(word(2) ^ whose, word(1) !== 0);
}
