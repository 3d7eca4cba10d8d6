import { MAX_SIZE } from '../board';
import { Pattern, patternOf, patternsOf, Threat } from './patterns';
import {
  BLACK,
  type Cell,
  cellAt,
  cellOf,
  centreOf,
  kernel,
  lowestBit,
  MARGIN,
  NOWHERE,
  type SearchBoard,
  STEPS,
} from './search-board';

/** Whether the side to move may play this empty point. */
export const isLegal = (board: SearchBoard, cell: Cell): boolean => board.side !== BLACK || !isFoul(board, cell);

function isFoul(board: SearchBoard, cell: Cell): boolean {
  if (board.threat(BLACK, cell) !== Threat.PossibleFoul) return false;
  const shape = board.shape(BLACK, cell);
  const [strongest, second] = patternsOf(shape);
  if (strongest === Pattern.Foul || second >= Pattern.Four) return true;

  let threes = 0;
  board.put(BLACK, cell);
  for (let direction = 0; direction < 4; direction++) {
    const pattern = patternOf(shape, direction);
    if (pattern !== Pattern.OpenThree && pattern !== Pattern.WideOpenThree) continue;
    if (growsStraight(board, cell, direction, 1) || growsStraight(board, cell, direction, -1)) threes++;
  }
  board.takeBack();
  return threes > 1;
}

/** A three counts only if Black may make a straight four of it, at one end of the row through `cell`. */
function growsStraight(board: SearchBoard, cell: Cell, direction: number, sign: number): boolean {
  let end = cell;
  while (board.holds(BLACK, end)) end += sign * STEPS[direction];
  return (
    patternOf(board.shape(BLACK, end), direction) === Pattern.OpenFour &&
    board.threat(BLACK, end) !== Threat.Five &&
    !isFoul(board, end)
  );
}

const { findNeighbours } = kernel;
const neighbours = new Int32Array(kernel.memory.buffer, kernel.neighbours.value, MAX_SIZE * MAX_SIZE);

/** The candidate moves of one position, fouls included. It is reused, so that the search allocates nothing. */
export class MoveList {
  readonly cells = new Int32Array(MAX_SIZE * MAX_SIZE);
  /** Set by the caller, for `pick`. */
  readonly ranks = new Int32Array(MAX_SIZE * MAX_SIZE);
  length = 0;
  private first = NOWHERE;

  holdOnly(cell: Cell): Cell {
    this.cells[0] = cell;
    this.length = 1;
    return cell;
  }

  /**
   * A `first` move is listed first, whether or not it is a candidate. With `mayOmit`, points where neither side has even
   * a lead may be left out, and it says whether they were.
   */
  fill(board: SearchBoard, first = NOWHERE, mayOmit = false): boolean {
    const { side } = board;
    this.cells[0] = first;
    this.length = first === NOWHERE ? 0 : 1;
    this.first = first;
    if (board.count(side, Threat.Five)) this.add(board.find(side, Threat.Five));
    else if (board.facesFour) this.add(board.find(side ^ 1, Threat.Five));
    else if (board.facesOpenThree) this.addDefences(board);
    else if (board.stones === 0) this.add(centreOf(board.size));
    else {
      this.addNeighbours(board, true, !mayOmit);
      return mayOmit;
    }
    return false;
  }

  /** Adds what `fill` has left out. */
  addOmitted(board: SearchBoard): void {
    this.addNeighbours(board, false, true);
  }

  /** Brings the best of the remaining moves to `index`. Most nodes need only a few, so sorting all would be wasteful. */
  pick(index: number): Cell {
    const { cells, ranks, length } = this;
    let best = index;
    let rank = ranks[index];
    for (let next = index + 1; next < length; next++) {
      if (ranks[next] > rank) {
        best = next;
        rank = ranks[next];
      }
    }
    const cell = cells[best];
    cells[best] = cells[index];
    ranks[best] = ranks[index];
    cells[index] = cell;
    ranks[index] = rank;
    return cell;
  }

  private add(cell: Cell): void {
    if (cell !== this.first) this.cells[this.length++] = cell;
  }

  private addRow(row: number, columns: number): void {
    for (let bits = columns; bits; bits &= bits - 1) this.add(cellAt(lowestBit(bits), row));
  }

  /** Against a coming open four: make a four, take its point, or take a point where it would become five. */
  private addDefences(board: SearchBoard): void {
    const { side } = board;
    for (let row = MARGIN; row < MARGIN + board.size; row++) this.addRow(row, board.foursIn(side, row));
    const danger = board.find(side ^ 1, Threat.OpenFour);
    if (board.threat(side, danger) < Threat.Four) this.add(danger);
    for (let direction = 0; direction < 4; direction++) {
      if (patternOf(board.shape(side ^ 1, danger), direction) < Pattern.Four) continue;
      for (let steps = -4; steps <= 4; steps++) {
        const cell = danger + steps * STEPS[direction];
        const blocks = steps !== 0 && patternOf(board.shape(side ^ 1, cell), direction) >= Pattern.Four;
        if (blocks && board.threat(side, cell) < Threat.Four) this.add(cell);
      }
    }
  }

  /** The points within two of a stone, or three along a line. */
  private addNeighbours(board: SearchBoard, withLeads: boolean, withoutLeads: boolean): void {
    board.load();
    const count = findNeighbours(board.size, withLeads, withoutLeads);
    for (let index = 0; index < count; index++) this.add(neighbours[index]);
  }
}

/** The candidate moves that are legal. */
export function candidates(board: SearchBoard): Cell[] {
  const list = new MoveList();
  list.fill(board);
  return [...list.cells.subarray(0, list.length)].filter((cell) => isLegal(board, cell));
}

export function legalMoves(board: SearchBoard): Cell[] {
  const cells = Array.from({ length: board.size ** 2 }, (_, point) => cellOf(board.size, point));
  return cells.filter((cell) => board.isEmpty(cell) && isLegal(board, cell));
}
