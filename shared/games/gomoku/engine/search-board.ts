import { seeded } from '../../../base';
import { coordinates, EMPTY, makePoint, PASS, type Point, parsePoint, RULES, type Rule, STONE } from '../board';
import type { Position } from '../position';
import { instantiate } from './kernel';
import {
  KIND_OF,
  type PointShape,
  patternsIn,
  reachOf,
  SHAPES,
  type ShapeKind,
  THREAT_OF,
  THREATS,
  Threat,
} from './patterns';

/** A point of a 32×32 grid. The board sits inside a margin, so that a step along a line needs no bounds check. */
export type Cell = number;
/** 0 is Black and 1 is White. */
export type ColorIndex = number;

export const BLACK = 0;
const WHITE = 1;
export const WIDTH = 32;
export const CELLS = WIDTH * WIDTH;
export const MARGIN = 5;
/** A corner of the margin, where no stone can be. */
export const NOWHERE = 0;

/** One step in each direction: across, down, and the two diagonals. */
export const STEPS = Int32Array.of(1, WIDTH, WIDTH + 1, 1 - WIDTH);

export const columnOf = (cell: Cell): number => cell & 31;
export const rowOf = (cell: Cell): number => cell >> 5;
export const cellAt = (column: number, row: number): Cell => (row << 5) | column;

export function cellOf(size: number, point: Point): Cell {
  const [x, y] = coordinates(size, point);
  return cellAt(x + MARGIN, y + MARGIN);
}

const pointOf = (size: number, cell: Cell): Point => (rowOf(cell) - MARGIN) * size + columnOf(cell) - MARGIN;

export const centreOf = (size: number): Cell => cellAt(MARGIN + (size >> 1), MARGIN + (size >> 1));

/** A point's name, or `PASS` for `NOWHERE`. */
export const nameOf = (size: number, cell: Cell): string =>
  cell === NOWHERE ? PASS : makePoint(size, pointOf(size, cell));

/** `NOWHERE` for a pass, or for any other name that is no point of the board. */
export function cellNamed(size: number, name: string): Cell {
  const point = parsePoint(size, name);
  return point === null ? NOWHERE : cellOf(size, point);
}

/** Chebyshev distance: the larger of the column and row differences. */
export const distance = (a: Cell, b: Cell): number =>
  Math.max(Math.abs(columnOf(a) - columnOf(b)), Math.abs(rowOf(a) - rowOf(b)));

/** Every line of the grid has a number below this. A row's number is the row. */
export const LINES = 256;

export function lineOf(cell: Cell, direction: number): number {
  if (direction === 0) return rowOf(cell);
  if (direction === 1) return 64 + columnOf(cell);
  return direction === 2 ? 160 + columnOf(cell) - rowOf(cell) : 192 + columnOf(cell) + rowOf(cell);
}

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Zobrist keys, two for each side and cell. They have 30 bits, so that they stay small integers everywhere. */
const nextKey = seeded(5);
const KEYS = Int32Array.from({ length: 4 * CELLS }, () => nextKey() * 2 ** 30);
const TURN_KEY = 0x2545f491;

/** What an empty point offers one side: its shape, and in the next four bits its threat. */
type Outlook = number;

/** The board that the kernel holds. */
let loaded: SearchBoard | null = null;

export const kernel = instantiate((black, white) => patternsIn(loaded?.rule ?? 'freestyle', black, white));
const { buffer } = kernel.memory;
const { put, takeBack } = kernel;
new Uint8Array(buffer, kernel.threats.value).set(THREAT_OF);
const lines = new Int32Array(buffer, kernel.lines.value, 2 * LINES);
const outlooks = new Int32Array(buffer, kernel.outlooks.value, 2 * CELLS);
const counts = new Uint16Array(buffer, kernel.counts.value, 2 * THREATS);
const fours = new Int32Array(buffer, kernel.fours.value, 2 * WIDTH);

/**
 * A position that knows the shape of every empty point for both sides, and keeps that true through play and undo.
 *
 * The shapes are kept in WebAssembly, for one board at a time. A board that is used after another puts its stones back.
 */
export class SearchBoard {
  readonly size: number;
  readonly rule: Rule;
  side: ColorIndex;
  /** Two independent hashes: one finds a place in a table and the other checks it. */
  hash = 0;
  check = 0;

  /** Every stone in the order that it was put, as `2 * cell + side`. */
  private readonly placed: number[] = [];
  /** The two moves that led to the starting position, then those played here. */
  private readonly moves: Cell[];

  constructor({ size, rule, cells, toMove, moves }: Position) {
    this.size = size;
    this.rule = rule;
    this.side = toMove === 'black' ? BLACK : WHITE;
    this.moves = [2, 1].map((ago) => cellNamed(size, moves.at(-ago) ?? ''));
    for (let point = 0; point < cells.length; point++) {
      if (cells[point] === EMPTY) continue;
      this.placed.push(2 * cellOf(size, point) + (cells[point] === STONE.black ? BLACK : WHITE));
    }
    for (const stone of this.placed) this.toggleKeys(stone);
    if (this.side === WHITE) this.hash ^= TURN_KEY;
    // No stone is ever in the margin, so its keys are free to stand for the rule and the size.
    this.toggleKeys(RULES.indexOf(rule) * WIDTH + size);
  }

  get stones(): number {
    return this.placed.length;
  }

  get empties(): number {
    return this.size * this.size - this.stones;
  }

  /** Makes this the board that the kernel holds. */
  load(): void {
    if (loaded !== this) this.reload();
  }

  outlook(side: ColorIndex, cell: Cell): Outlook {
    this.load();
    return outlooks[(cell << 1) | side];
  }

  shape(side: ColorIndex, cell: Cell): PointShape {
    return this.outlook(side, cell) & (SHAPES - 1);
  }

  kind(side: ColorIndex, cell: Cell): ShapeKind {
    return KIND_OF[this.shape(side, cell)];
  }

  threat(side: ColorIndex, cell: Cell): Threat {
    return this.outlook(side, cell) >> 16;
  }

  /** At how many points the side could make this threat. Only possible fouls, two threes and better are counted. */
  count(side: ColorIndex, threat: Threat): number {
    this.load();
    return counts[side * THREATS + threat];
  }

  get facesFour(): boolean {
    return this.count(this.side ^ 1, Threat.Five) > 0;
  }

  get facesOpenThree(): boolean {
    return this.count(this.side ^ 1, Threat.OpenFour) > 0;
  }

  /** A bit for each column of the row where the side could make a four or better. */
  foursIn(side: ColorIndex, row: number): number {
    this.load();
    return fours[2 * row + side];
  }

  /** The first point where the side could make this threat, which must be a four or better. */
  find(side: ColorIndex, threat: Threat): Cell {
    for (let row = MARGIN; row < MARGIN + this.size; row++) {
      for (let bits = this.foursIn(side, row); bits; bits &= bits - 1) {
        const cell = cellAt(lowestBit(bits), row);
        if (this.threat(side, cell) === threat) return cell;
      }
    }
    return NOWHERE;
  }

  stonesIn(row: number): number {
    this.load();
    return lines[2 * row] ^ lines[2 * row + 1];
  }

  emptiesIn(row: number): number {
    this.load();
    return ~(lines[2 * row] | lines[2 * row + 1]);
  }

  isEmpty(cell: Cell): boolean {
    return ((this.emptiesIn(rowOf(cell)) >> columnOf(cell)) & 1) === 1;
  }

  holds(side: ColorIndex, cell: Cell): boolean {
    return (((this.stonesIn(rowOf(cell)) & lines[2 * rowOf(cell) + side]) >> columnOf(cell)) & 1) === 1;
  }

  /** Whether the side must avoid fouls. */
  restricts(side: ColorIndex): boolean {
    return side === BLACK && this.rule === 'renju';
  }

  /** The last move if `ago` is 1, and the one before if it is 2. */
  recent(ago: number): Cell {
    return this.moves[this.moves.length - ago];
  }

  play(cell: Cell): void {
    this.put(this.side, cell);
    this.pass();
  }

  undo(): void {
    this.pass();
    this.takeBack();
  }

  /** Plays a move, asks a question of the position, and takes the move back. */
  after<T>(cell: Cell, ask: () => T): T {
    this.play(cell);
    const answer = ask();
    this.undo();
    return answer;
  }

  /** Adds a stone and leaves the turn where it is. */
  put(side: ColorIndex, cell: Cell): void {
    this.load();
    put(side, cell);
    this.moves.push(cell);
    this.placed.push(2 * cell + side);
    this.toggleKeys(2 * cell + side);
  }

  /** Removes the stone that was put last. */
  takeBack(): void {
    this.load();
    this.moves.pop();
    const stone = this.placed.pop() ?? 0;
    takeBack(stone & 1, stone >> 1);
    this.toggleKeys(stone);
  }

  /** Gives the turn to the other side. A second call takes it back. */
  pass(): void {
    this.side ^= 1;
    this.hash ^= TURN_KEY;
  }

  private toggleKeys(stone: number): void {
    this.hash ^= KEYS[2 * stone];
    this.check ^= KEYS[2 * stone + 1];
  }

  private reload(): void {
    const { size, rule } = this;
    loaded = this;
    kernel.clear(size, RULES.indexOf(rule), reachOf(rule), this.restricts(BLACK));
    for (const stone of this.placed) put(stone & 1, stone >> 1);
  }
}
