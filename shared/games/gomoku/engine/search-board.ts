import { seeded } from '../../../base';
import { coordinates, EMPTY, makePoint, PASS, type Point, parsePoint, RULES, type Rule, STONE } from '../board';
import type { Position } from '../position';
import type { PatternTable, PointShape, ShapeKind } from './patterns';
import { KIND_OF, patternTable, SHAPES, THREAT_OF, THREATS, Threat, withPattern } from './patterns';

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

/** Where a cell is on its line. One step in the direction adds one. */
const placeOf = (cell: Cell, direction: number): number => (direction === 1 ? rowOf(cell) : columnOf(cell));

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Zobrist keys, two for each side and cell. They have 30 bits, so that they stay small integers everywhere. */
const nextKey = seeded(5);
const KEYS = Int32Array.from({ length: 4 * CELLS }, () => nextKey() * 2 ** 30);
const TURN_KEY = 0x2545f491;

/** A move changes its own point and at most ten on each of four lines, for both sides. */
const MAX_CHANGES = 82;

/** What an empty point offers one side: its shape, and in the next four bits its threat. */
type Outlook = number;

/** A position that knows the shape of every empty point for both sides, and keeps that true through play and undo. */
export class SearchBoard {
  readonly size: number;
  readonly rule: Rule;
  side: ColorIndex;
  empties = 0;
  /** Two independent hashes: one finds a place in a table and the other checks it. */
  hash = 0;
  check = 0;
  /** The part of `outlooks` that the board's rows take up, which is all that the network reads. */
  readonly rows: Int32Array;

  private readonly patterns: PatternTable;
  /** Where Black's threats begin in `THREAT_OF`. */
  private readonly blackThreats: number;
  /** For each side and line, a bit for every stone. Places off the board are set for both sides. */
  private readonly lines = new Int32Array(2 * LINES).fill(-1);
  /** The `Outlook` of each cell for each side, indexed by slot: `2 * cell + side`. */
  private readonly outlooks = new Int32Array(2 * CELLS);
  private readonly counts = new Int32Array(2 * THREATS);
  /** For each side and row, a bit for every point that makes a four or better. */
  private readonly fours = new Int32Array(2 * WIDTH);

  /** The two moves that led to the starting position, then those played here. */
  private readonly moves = new Int32Array(CELLS);
  private played = 2;
  /** The outlooks that moves replaced, each under its slot, and for each move where its entries begin. */
  private readonly undoLog: Int32Array;
  private written = 0;
  private readonly starts = new Int32Array(CELLS);

  constructor({ size, rule, cells, toMove, moves }: Position) {
    this.size = size;
    this.rule = rule;
    this.side = toMove === 'black' ? BLACK : WHITE;
    this.patterns = patternTable(rule);
    this.blackThreats = rule === 'renju' ? SHAPES : 0;
    this.rows = this.outlooks.subarray(2 * WIDTH * MARGIN, 2 * WIDTH * (MARGIN + size));
    this.undoLog = new Int32Array(MAX_CHANGES * (cells.length + 2));
    this.counts[Threat.None] = this.counts[THREATS + Threat.None] = cells.length;
    for (let point = 0; point < cells.length; point++) {
      if (cells[point] !== STONE.black) this.toggle(BLACK, cellOf(size, point));
      if (cells[point] !== STONE.white) this.toggle(WHITE, cellOf(size, point));
    }
    for (let point = 0; point < cells.length; point++) {
      if (cells[point] === EMPTY) this.initShapes(cellOf(size, point));
    }
    if (this.side === WHITE) this.hash ^= TURN_KEY;
    this.check ^= KEYS[RULES.indexOf(rule) * WIDTH + size];
    for (const ago of [1, 2]) this.moves[2 - ago] = cellNamed(size, moves.at(-ago) ?? '');
  }

  get stones(): number {
    return this.size ** 2 - this.empties;
  }

  outlook(side: ColorIndex, cell: Cell): Outlook {
    return this.outlooks[(cell << 1) | side];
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

  /** At how many points the side could make this threat. */
  count(side: ColorIndex, threat: Threat): number {
    return this.counts[side * THREATS + threat];
  }

  /** A bit for each column of the row where the side could make a four or better. */
  foursIn(side: ColorIndex, row: number): number {
    return this.fours[side * WIDTH + row];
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
    return this.lines[row] ^ this.lines[LINES + row];
  }

  emptiesIn(row: number): number {
    return ~(this.lines[row] | this.lines[LINES + row]);
  }

  isEmpty(cell: Cell): boolean {
    return ((this.emptiesIn(rowOf(cell)) >> columnOf(cell)) & 1) === 1;
  }

  holds(side: ColorIndex, cell: Cell): boolean {
    return (((this.stonesIn(rowOf(cell)) & this.lines[side * LINES + rowOf(cell)]) >> columnOf(cell)) & 1) === 1;
  }

  /** Whether the side must avoid fouls. */
  restricts(side: ColorIndex): boolean {
    return side === BLACK && this.rule === 'renju';
  }

  /** The last move if `ago` is 1, and the one before if it is 2. */
  recent(ago: number): Cell {
    return this.moves[this.played - ago];
  }

  play(cell: Cell): void {
    this.put(this.side, cell);
    this.pass();
  }

  undo(): void {
    this.pass();
    this.takeBack(this.side);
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
    const { lines, patterns, outlooks, blackThreats } = this;
    this.starts[this.played] = this.written;
    this.moves[this.played++] = cell;
    this.empties--;
    this.toggle(side, cell);
    this.setShape(cell << 1, 0, 0);
    this.setShape((cell << 1) | 1, 0, 0);

    const window = (2 << (2 * patterns.reach)) - 1;
    for (let direction = 0; direction < 4; direction++) {
      const black = lines[lineOf(cell, direction)];
      const white = lines[LINES + lineOf(cell, direction)];
      const centre = placeOf(cell, direction);
      const step = STEPS[direction];
      for (let open = ~(black | white) & (window << (centre - patterns.reach)); open; open &= open - 1) {
        const place = lowestBit(open);
        const both = patterns.at(black, white, place);
        const slot = (cell + (place - centre) * step) << 1;
        const blackShape = outlooks[slot] & (SHAPES - 1);
        const whiteShape = outlooks[slot + 1] & (SHAPES - 1);
        const newBlack = withPattern(blackShape, direction, both & 15);
        const newWhite = withPattern(whiteShape, direction, both >> 4);
        if (newBlack !== blackShape) this.setShape(slot, newBlack, blackThreats);
        if (newWhite !== whiteShape) this.setShape(slot + 1, newWhite, 0);
      }
    }
  }

  /** Removes the stone that was put last, which is this side's. */
  takeBack(side: ColorIndex): void {
    const { undoLog } = this;
    const start = this.starts[--this.played];
    for (let index = this.written - 1; index >= start; index--) {
      this.setOutlook(undoLog[index] >> 20, undoLog[index] & 0xfffff);
    }
    this.written = start;
    this.empties++;
    this.toggle(side, this.moves[this.played]);
  }

  /** Gives the turn to the other side. A second call takes it back. */
  pass(): void {
    this.side ^= 1;
    this.hash ^= TURN_KEY;
  }

  private toggle(side: ColorIndex, cell: Cell): void {
    for (let direction = 0; direction < 4; direction++) {
      this.lines[side * LINES + lineOf(cell, direction)] ^= 1 << placeOf(cell, direction);
    }
    this.hash ^= KEYS[4 * cell + side];
    this.check ^= KEYS[4 * cell + side + 2];
  }

  /** Reads the shapes of an empty point afresh. */
  private initShapes(cell: Cell): void {
    for (const side of [BLACK, WHITE]) {
      let shape = 0;
      for (let direction = 0; direction < 4; direction++) {
        const line = lineOf(cell, direction);
        const both = this.patterns.at(this.lines[line], this.lines[LINES + line], placeOf(cell, direction));
        shape = withPattern(shape, direction, (both >> (4 * side)) & 15);
      }
      this.setShape((cell << 1) | side, shape, side === BLACK ? this.blackThreats : 0);
    }
    this.written = 0;
    this.empties++;
  }

  private setShape(slot: number, shape: PointShape, threats: number): void {
    this.undoLog[this.written++] = (slot << 20) | this.outlooks[slot];
    this.setOutlook(slot, (THREAT_OF[threats + shape] << 16) | shape);
  }

  /** Written without branches, because the processor could not predict them. */
  private setOutlook(slot: number, outlook: Outlook): void {
    const side = slot & 1;
    const before = this.outlooks[slot] >> 16;
    const after = outlook >> 16;
    this.outlooks[slot] = outlook;
    this.counts[side * THREATS + before]--;
    this.counts[side * THREATS + after]++;
    const hasFourChanged = ((before - Threat.Four) ^ (after - Threat.Four)) >>> 31;
    this.fours[side * WIDTH + rowOf(slot >> 1)] ^= hasFourChanged << columnOf(slot >> 1);
  }
}
