// The part of `SearchBoard` that every move changes: what each empty point offers each side. That is its *outlook*,
// four patterns of four bits each and then the threat. `kernel.d.ts` describes what is exported.
import { MARGIN, MAX_SIZE } from './features';

/** Black's pattern in the low four bits and White's in the next four, at the centre of a window of a line. */
declare function patternsIn(black: i32, white: i32): i32;

// As in `patterns.ts`.
const SHAPES = 1 << 16;
const THREATS = 12;
const FOUR = 7;
/** A bit for each threat that is counted: a possible foul, and all from two threes on. */
const COUNTED = 0b1111_1100_0010;

const WIDTH = 32;
const LINES = 256;
const MAX_STONES = MAX_SIZE * MAX_SIZE;

/** For each line, a bit set of Black's stones and one of White's. Places off the board are in both. */
export const lines = memory.data(8 * LINES, 16);
/** Black's and White's outlooks for each cell. */
export const outlooks = memory.data(8 * WIDTH * WIDTH, 16);
export const threats = memory.data(2 * SHAPES, 16);

// What is known of the whole board is small, so a move saves all of it, and its undo copies it back.
const COUNT_BYTES = 2 * 2 * THREATS;
const SUMMARY_BYTES = COUNT_BYTES + 8 * WIDTH;
export const counts = memory.data(SUMMARY_BYTES, 16);
export const fours = counts + COUNT_BYTES;
const summaries = memory.data(SUMMARY_BYTES * (MAX_STONES + 1), 16);

/** A move changes its own point and at most ten on each of four lines. An entry is two outlooks and their address. */
const ENTRY_BYTES = 12;
const undoLog = memory.data(ENTRY_BYTES * 41 * (MAX_STONES + 1), 16);
/** Where each stone's entries begin. */
const starts = memory.data(4 * (MAX_STONES + 2), 16);
let stones = 0;

/** For each rule and window, one more than its patterns. It fills as it is asked, so it costs nothing to start. */
const WINDOWS = 1 << 20;
const windows = memory.data(3 * WINDOWS, 16);

let rule = 0;
/** How far a window looks to each side. */
let reach = 0;
let blackThreats: usize = 0;

function lineAt(cell: i32, direction: i32): usize {
  const column = cell & 31;
  const row = cell >> 5;
  if (direction === 0) return lines + 8 * row;
  if (direction === 1) return lines + 8 * (64 + column);
  return lines + 8 * (direction === 2 ? 160 + column - row : 192 + column + row);
}

/** Where a cell is on its line. One step in the direction adds one. */
function placeOf(cell: i32, direction: i32): i32 {
  return direction === 1 ? cell >> 5 : cell & 31;
}

function toggleOn(side: i32, cell: i32, direction: i32): void {
  const line = lineAt(cell, direction) + 4 * side;
  store<i32>(line, load<i32>(line) ^ (1 << placeOf(cell, direction)));
}

function toggle(side: i32, cell: i32): void {
  toggleOn(side, cell, 0);
  toggleOn(side, cell, 1);
  toggleOn(side, cell, 2);
  toggleOn(side, cell, 3);
}

/** The patterns at an empty place of a line, which has Black's stones in its low half and White's in its high. */
function patternsAt(line: u64, place: i32, far: i32, table: usize): i32 {
  const window = line >> u64(place - far);
  const left = u64((1 << far) - 1) * ((u64(1) << 32) + 1);
  // In the key, the places to the right close the gap that the empty one leaves.
  const packed = (window & left) | ((window >> 1) & (left << u64(far)));
  const entry = table + (i32(packed) | i32(packed >> 22));
  if (load<u8>(entry) === 0) {
    const whole = (2 << (2 * far)) - 1;
    store<u8>(entry, 1 + patternsIn(i32(window) & whole, i32(window >> 32) & whole));
  }
  return i32(load<u8>(entry)) - 1;
}

function addToCount(side: i32, threat: i32, change: i32): void {
  const count = counts + 2 * (side * THREATS + threat);
  store<u16>(count, i32(load<u16>(count)) + change * ((COUNTED >> threat) & 1));
}

function setShape(cell: i32, side: i32, shape: i32, table: usize): void {
  const slot = outlooks + 8 * cell + 4 * side;
  const before = load<i32>(slot) >> 16;
  const after = i32(load<u8>(table + shape));
  store<i32>(slot, (after << 16) | shape);
  // Few points have a threat that is counted, so the processor can predict this.
  if ((((COUNTED >> before) | (COUNTED >> after)) & 1) === 0) return;
  addToCount(side, before, -1);
  addToCount(side, after, 1);
  const row = fours + 8 * (cell >> 5) + 4 * side;
  store<i32>(row, load<i32>(row) ^ ((((before - FOUR) ^ (after - FOUR)) >>> 31) << (cell & 31)));
}

function setPattern(cell: i32, side: i32, direction: i32, pattern: i32, table: usize): void {
  const others = load<i32>(outlooks + 8 * cell + 4 * side) & (SHAPES - 1) & ~(15 << (4 * direction));
  setShape(cell, side, others | (pattern << (4 * direction)), table);
}

/** Saves a cell's outlooks at `entry`, and gives the next entry. */
function log(entry: usize, cell: i32): usize {
  store<i64>(entry, load<i64>(outlooks + 8 * cell));
  store<usize>(entry, outlooks + 8 * cell, 8);
  return entry + ENTRY_BYTES;
}

function updateLine(first: usize, cell: i32, direction: i32, step: i32): usize {
  const line = load<u64>(lineAt(cell, direction));
  const centre = placeOf(cell, direction);
  const far = reach;
  const table = windows + rule * WINDOWS;
  const forBlack = blackThreats;
  let entry = first;
  for (
    let open = ~i32(line | (line >> 32)) & (((2 << (2 * far)) - 1) << (centre - far));
    open !== 0;
    open &= open - 1
  ) {
    const other = cell + (ctz(open) - centre) * step;
    const both = patternsAt(line, ctz(open), far, table);
    entry = log(entry, other);
    setPattern(other, 0, direction, both & 15, forBlack);
    setPattern(other, 1, direction, both >> 4, threats);
  }
  return entry;
}

function copySummary(target: usize, source: usize): void {
  for (let offset: usize = 0; offset < usize(SUMMARY_BYTES); offset += 16) {
    store<i64>(target + offset, load<i64>(source + offset));
    store<i64>(target + offset, load<i64>(source + offset, 8), 8);
  }
}

export function put(side: i32, cell: i32): void {
  copySummary(summaries + SUMMARY_BYTES * stones, counts);
  toggle(side, cell);
  let entry = log(load<usize>(starts + 4 * stones), cell);
  setShape(cell, 0, 0, threats);
  setShape(cell, 1, 0, threats);
  entry = updateLine(entry, cell, 0, 1);
  entry = updateLine(entry, cell, 1, WIDTH);
  entry = updateLine(entry, cell, 2, WIDTH + 1);
  entry = updateLine(entry, cell, 3, 1 - WIDTH);
  store<usize>(starts + 4 * ++stones, entry);
}

export function takeBack(side: i32, cell: i32): void {
  const end = load<usize>(starts + 4 * stones--);
  for (let entry = load<usize>(starts + 4 * stones); entry < end; entry += ENTRY_BYTES) {
    store<i64>(load<usize>(entry, 8), load<i64>(entry));
  }
  toggle(side, cell);
  copySummary(counts, summaries + SUMMARY_BYTES * stones);
}

export const neighbours = memory.data(4 * (MAX_STONES + 1), 16);

function stonesIn(row: i32): i32 {
  return load<i32>(lines + 8 * row) ^ load<i32>(lines + 8 * row, 4);
}

export function findNeighbours(size: i32, withLeads: bool, withoutLeads: bool): i32 {
  let count = 0;
  for (let row = MARGIN; row < MARGIN + size; row++) {
    const level = stonesIn(row);
    const close = level | stonesIn(row - 1) | stonesIn(row + 1) | stonesIn(row - 2) | stonesIn(row + 2);
    const far = stonesIn(row - 3) | stonesIn(row + 3);
    const square = close | (close << 1) | (close >> 1) | (close << 2) | (close >> 2);
    const star = far | ((far | level) << 3) | ((far | level) >> 3);
    const empty = ~(load<i32>(lines + 8 * row) | load<i32>(lines + 8 * row, 4));
    for (let bits = (square | star) & empty; bits !== 0; bits &= bits - 1) {
      const cell = row * WIDTH + ctz(bits);
      const hasLead = (load<i32>(outlooks + 8 * cell) | load<i32>(outlooks + 8 * cell, 4)) >= SHAPES;
      store<i32>(neighbours + 4 * count, cell);
      count += i32(select<bool>(withLeads, withoutLeads, hasLead));
    }
  }
  return count;
}

function cellOf(size: i32, point: i32): i32 {
  return (MARGIN + point / size) * WIDTH + MARGIN + (point % size);
}

export function clear(size: i32, ruleNumber: i32, windowReach: i32, restrictsBlack: bool): void {
  rule = ruleNumber;
  reach = windowReach;
  blackThreats = threats + (restrictsBlack ? SHAPES : 0);
  stones = 0;
  store<usize>(starts, undoLog);
  memory.fill(lines, 255, 8 * LINES);
  memory.fill(outlooks, 0, 8 * WIDTH * WIDTH);
  memory.fill(counts, 0, SUMMARY_BYTES);
  for (let side = 0; side < 2; side++) {
    for (let point = 0; point < size * size; point++) toggle(side, cellOf(size, point));
  }
  for (let point = 0; point < size * size; point++) {
    const cell = cellOf(size, point);
    for (let direction = 0; direction < 4; direction++) {
      const line = load<u64>(lineAt(cell, direction));
      const both = patternsAt(line, placeOf(cell, direction), reach, windows + rule * WINDOWS);
      setPattern(cell, 0, direction, both & 15, blackThreats);
      setPattern(cell, 1, direction, both >> 4, threats);
    }
  }
}
