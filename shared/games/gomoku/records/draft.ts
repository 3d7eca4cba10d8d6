import { type Failure, refuse } from '../../../base/result';
import { type Text, text } from '../../../base/text';
import {
  type Board,
  type Color,
  EMPTY,
  fitsBoard,
  MAX_SIZE,
  MIN_SIZE,
  makePoint,
  otherColor,
  type Point,
  type Rule,
  STONE,
} from '../board';
import { type Collection, createRoot, emptyInfo, type GameInfo } from '../tree/collection';
import { LINE_TOO_LONG, MAX_MOVES, MAX_NODES, TOO_MANY_NODES } from '../tree/limits';
import {
  colorOfCode,
  createNode,
  moveCode,
  NO_MOVE,
  NO_NODE,
  type NodeId,
  type Nodes,
  PASS_POINT,
  pointOfCode,
} from '../tree/nodes';
import { winnerOnBoard } from './outcome';
import { quote } from './wording';

/** In one line: its moves, and as many nodes that only set up or comment. */
const MAX_LINE_NODES = 2 * MAX_MOVES;
const MAX_NOTES = 20;

export function checkSize(width: number, height: number): Failure | null {
  if (width === height && width >= MIN_SIZE && width <= MAX_SIZE) return null;
  return refuse(
    'board-size',
    `The board is ${width}×${height}; Wuzi has square boards from ${MIN_SIZE} to ${MAX_SIZE}.`,
    `棋盘为 ${width}×${height}，五子只支持 ${MIN_SIZE} 至 ${MAX_SIZE} 路的正方形棋盘。`,
  );
}

/**
 * A game being read: a cursor that walks its tree depth first, with the board at that node. It checks only that points
 * are on the board and empty, as real files hold early passes, fouls and filler stones.
 */
export class GameDraft implements Board {
  readonly info: GameInfo;
  readonly notes: Text[] = [];
  /** The note on the lines that end early. */
  cutNote: Text | null = null;
  readonly root: NodeId;
  cells: Uint8Array;
  node: NodeId;
  /** On the line to `node`. */
  moves = 0;
  depth = 0;
  /** Until the cursor first goes back. */
  onMainLine = true;
  private readonly nodes: Nodes;
  /** A child of `node` from which its last is soon reached. */
  private lateChild = NO_NODE;
  private readonly overwritten: { node: NodeId; point: Point; cell: number }[] = [];
  private mainLineEnd: (Board & { last: Point }) | null = null;

  constructor({ nodes }: Collection, size: number) {
    this.nodes = nodes;
    this.info = emptyInfo(size);
    this.cells = new Uint8Array(size * size);
    this.root = createRoot(nodes, 'black');
    this.node = this.root;
  }

  get size(): number {
    return this.info.size;
  }

  get toMove(): Color {
    return otherColor(colorOfCode(this.nodes.move[this.node]));
  }

  /** Only before any point has been read. */
  resize(size: number): void {
    this.info.size = size;
    this.cells = new Uint8Array(size * size);
  }

  addNote(note: Text): void {
    if (this.notes.length < MAX_NOTES && !this.notes.some(({ en }) => en === note.en)) this.notes.push(note);
  }

  setRule(rule: Rule): void {
    const fits = fitsBoard(rule, this.size);
    this.info.rule = fits ? rule : 'freestyle';
    this.info.ruleNamed = true;
    if (fits) return;
    this.addNote(text('Renju needs 15×15, so this is read as freestyle.', '连珠须用 15×15 棋盘，故按无禁手读取。'));
  }

  /** `point` may be `PASS_POINT` or `NO_MOVE`, and is null when what was written lies off the board. */
  canAdd(point: Point | null): point is Point {
    if (point === null || this.depth >= MAX_LINE_NODES || this.nodes.count > MAX_NODES) return false;
    return point === NO_MOVE || (this.moves < MAX_MOVES && (point === PASS_POINT || this.cells[point] === EMPTY));
  }

  /** Why `canAdd` said no. */
  refusal(point: Point | null, written: string): Failure {
    const { size } = this;
    const number = this.moves + 1;
    if (this.nodes.count > MAX_NODES) return TOO_MANY_NODES;
    if (number > MAX_MOVES || this.depth >= MAX_LINE_NODES) return LINE_TOO_LONG;
    if (point === null) {
      return refuse(
        'off-board',
        `Move ${number}, ${quote(written)}, is not a point of the ${size}×${size} board.`,
        `第 ${number} 手${quote(written)}不是 ${size}×${size} 棋盘上的点。`,
      );
    }
    const move = makePoint(size, point);
    return refuse('occupied', `Move ${number} is on ${move}, which is taken.`, `第 ${number} 手的 ${move} 已有棋子。`);
  }

  addMove(point: Point | null, written: string): Failure | null {
    if (!this.canAdd(point)) return this.refusal(point, written);
    this.add(point);
    return null;
  }

  /** Adds a last child and goes to it. */
  add(point: Point): void {
    const { nodes } = this;
    const color = point === NO_MOVE ? otherColor(this.toMove) : this.toMove;
    const child = createNode(nodes, this.node, moveCode(point, color));
    let last = this.lateChild;
    while (nodes.sibling[last] !== NO_NODE) last = nodes.sibling[last];
    if (last === NO_NODE) nodes.child[this.node] = child;
    else nodes.sibling[last] = child;
    this.enter(child);
  }

  enter(child: NodeId): void {
    const point = pointOfCode(this.nodes.move[child]);
    if (point < PASS_POINT) this.cells[point] = STONE[this.toMove];
    if (point !== NO_MOVE) this.moves++;
    this.depth++;
    this.node = child;
    this.lateChild = this.nodes.child[child];
  }

  /** For a node without a move. */
  setToMove(color: Color): void {
    this.nodes.move[this.node] = moveCode(NO_MOVE, otherColor(color));
  }

  /** For a node without a move. */
  setCell(point: Point, cell: number): void {
    this.overwritten.push({ node: this.node, point, cell: this.cells[point] });
    this.cells[point] = cell;
  }

  /** `ancestor` is on the line to the cursor. */
  backTo(ancestor: NodeId): void {
    if (this.onMainLine) this.mainLineEnd = { size: this.size, cells: this.cells.slice(), last: this.lastPoint() };
    this.onMainLine = false;
    while (this.node !== ancestor) {
      const point = pointOfCode(this.nodes.move[this.node]);
      if (point < PASS_POINT) this.cells[point] = EMPTY;
      if (point === NO_MOVE) this.undoSetup();
      else this.moves--;
      this.depth--;
      this.lateChild = this.node;
      this.node = this.nodes.parent[this.node];
    }
  }

  /** Settles the result by the main line's last move. `otherwise` counts if neither the file nor the board tells. */
  finish(otherwise: GameInfo['winner'] = null): this {
    const { info } = this;
    const end = this.mainLineEnd ?? { size: this.size, cells: this.cells, last: this.lastPoint() };
    const winner = winnerOnBoard(end, info.rule, end.last, info.winner) ?? otherwise;
    if (info.winner && info.winner !== winner) {
      this.addNote(
        text('The stated result contradicts the board, which was followed.', '所记结果与盘面不符，以盘面为准。'),
      );
      delete info.properties.RE;
    }
    info.winner = winner;
    return this;
  }

  private lastPoint(): Point {
    const { move, parent } = this.nodes;
    let node = this.node;
    while (node !== this.root && pointOfCode(move[node]) === NO_MOVE) node = parent[node];
    return pointOfCode(move[node]);
  }

  private undoSetup(): void {
    for (let last = this.overwritten.at(-1); last?.node === this.node; last = this.overwritten.at(-1)) {
      this.cells[last.point] = last.cell;
      this.overwritten.pop();
    }
  }
}
