// The sums over points and lines, forwards and backwards. `whose` is 0 for the side to move and 1 for the other.
import {
  isActive,
  lineOf,
  MAX_LINES,
  patternRow,
  threatRow,
} from '../../../shared/games/gomoku/engine/assembly/features';
import { at, fill, inputs, weights } from '../../../shared/games/gomoku/engine/assembly/head';
import {
  ALONG_TERMS,
  INPUTS,
  LINK,
  LINK_TERMS,
  POINT,
  WEIGHTS,
} from '../../../shared/games/gomoku/engine/network/layout';
import { boardSize, cellOf, MAX_POINTS, outlook, pointCount, roleFor } from './sample';

/** The derivatives of the loss, summed over samples, and those of this sample by its sums and its lines. */
export const slopes = memory.data(4 * WEIGHTS, 16);
export const inputSlopes = memory.data(4 * INPUTS, 16);
export const lineSlopes = memory.data(4 * MAX_LINES * 2 * LINK, 16);
export const lines = memory.data(4 * MAX_LINES * 2 * LINK, 16);

/** The features of each point and side before they are clamped: those for the board, then those for each line. */
const FEATURES = POINT + 4 * LINK;
const features = memory.data(4 * MAX_POINTS * 2 * FEATURES, 16);

export function get(vector: usize, index: i32): v128 {
  return v128.load(at(vector, index));
}

export function add(vector: usize, index: i32, term: v128): void {
  v128.store(at(vector, index), f32x4.add(get(vector, index), term));
}

/** The rows of one point for one side. */
export let across = 0;
export let down = 0;
export let falling = 0;
export let rising = 0;
export let threats = 0;

export function selectRows(point: i32, whose: i32): void {
  const role = roleFor(whose);
  const own = outlook(point, whose);
  const theirs = outlook(point, whose ^ 1);
  across = role + patternRow(own, theirs, 0);
  down = role + patternRow(own, theirs, 1);
  falling = role + patternRow(own, theirs, 2);
  rising = role + patternRow(own, theirs, 3);
  threats = role + threatRow(own, theirs);
}

export function sumOfRows(index: i32): v128 {
  const straight = f32x4.add(get(weights, across + index), get(weights, down + index));
  const diagonal = f32x4.add(get(weights, falling + index), get(weights, rising + index));
  return f32x4.add(f32x4.add(straight, diagonal), get(weights, threats + index));
}

export function addToRows(index: i32, slope: v128): void {
  add(slopes, across + index, slope);
  add(slopes, down + index, slope);
  add(slopes, falling + index, slope);
  add(slopes, rising + index, slope);
  add(slopes, threats + index, slope);
}

/** Where the features of a line through a point begin. */
export function lineAt(point: i32, direction: i32, whose: i32): i32 {
  return (2 * lineOf(cellOf(point), direction, boardSize()) + whose) * LINK;
}

function clamp(feature: v128): v128 {
  return f32x4.pmin(f32x4.pmax(feature, f32x4.splat(0)), f32x4.splat(1));
}

function unlessClamped(slope: v128, feature: v128): v128 {
  return v128.and(slope, f32x4.eq(feature, clamp(feature)));
}

function addLink(point: i32, whose: i32, direction: i32, row: i32, index: i32, shared: v128): void {
  const link = f32x4.add(shared, get(weights, row + ALONG_TERMS + index));
  v128.store(at(features, (2 * point + whose) * FEATURES + POINT + direction * LINK + index), link);
  add(lines, lineAt(point, direction, whose) + index, clamp(link));
}

function addPoint(point: i32, whose: i32): void {
  selectRows(point, whose);
  for (let index = 0; index < POINT; index += 4) {
    const feature = sumOfRows(index);
    v128.store(at(features, (2 * point + whose) * FEATURES + index), feature);
    add(inputs, whose * (POINT + LINK) + index, clamp(feature));
  }
  for (let index = 0; index < LINK; index += 4) {
    const shared = sumOfRows(LINK_TERMS + index);
    addLink(point, whose, 0, across, index, shared);
    addLink(point, whose, 1, down, index, shared);
    addLink(point, whose, 2, falling, index, shared);
    addLink(point, whose, 3, rising, index, shared);
  }
}

export function sumsForward(): void {
  const views = 2 * 6 * boardSize();
  fill(inputs, 0, INPUTS);
  fill(lines, 0, views * LINK);
  fill(lineSlopes, 0, views * LINK);
  for (let point = 0; point < pointCount(); point++) {
    if (!isActive(outlook(point, 0), outlook(point, 1))) continue;
    for (let whose = 0; whose < 2; whose++) addPoint(point, whose);
  }
  for (let view = 0; view < views; view++) {
    for (let index = 0; index < LINK; index += 4) {
      const excess = f32x4.pmax(f32x4.sub(get(lines, view * LINK + index), f32x4.splat(1)), f32x4.splat(0));
      v128.store(at(lines, view * LINK + index), excess);
      add(inputs, (view & 1) * (POINT + LINK) + POINT + index, excess);
    }
  }
}

function linkBackward(point: i32, whose: i32, direction: i32, row: i32, index: i32): v128 {
  const link = get(features, (2 * point + whose) * FEATURES + POINT + direction * LINK + index);
  const slope = unlessClamped(get(lineSlopes, lineAt(point, direction, whose) + index), link);
  add(slopes, row + ALONG_TERMS + index, slope);
  return slope;
}

function pointBackward(point: i32, whose: i32): void {
  selectRows(point, whose);
  for (let index = 0; index < POINT; index += 4) {
    const feature = get(features, (2 * point + whose) * FEATURES + index);
    addToRows(index, unlessClamped(get(inputSlopes, whose * (POINT + LINK) + index), feature));
  }
  for (let index = 0; index < LINK; index += 4) {
    let slope = linkBackward(point, whose, 0, across, index);
    slope = f32x4.add(slope, linkBackward(point, whose, 1, down, index));
    slope = f32x4.add(slope, linkBackward(point, whose, 2, falling, index));
    slope = f32x4.add(slope, linkBackward(point, whose, 3, rising, index));
    addToRows(LINK_TERMS + index, slope);
  }
}

export function sumsBackward(): void {
  for (let view = 0; view < 2 * 6 * boardSize(); view++) {
    for (let index = 0; index < LINK; index += 4) {
      const bySum = get(inputSlopes, (view & 1) * (POINT + LINK) + POINT + index);
      const slope = f32x4.add(get(lineSlopes, view * LINK + index), bySum);
      const isInExcess = f32x4.gt(get(lines, view * LINK + index), f32x4.splat(0));
      v128.store(at(lineSlopes, view * LINK + index), v128.and(slope, isInExcess));
    }
  }
  for (let point = 0; point < pointCount(); point++) {
    if (!isActive(outlook(point, 0), outlook(point, 1))) continue;
    for (let whose = 0; whose < 2; whose++) pointBackward(point, whose);
  }
}
