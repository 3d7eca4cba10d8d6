import { type Failure, ok, type Result, refuse, type Text, text } from '../../../base';
import type { Board, Color, Point, Rule } from '../board';
import { colorAt, EMPTY, fitsBoard, makePoint, otherColor, STONE, winningRow } from '../board';
import { foulAt } from '../renju';
import { type Collection, createRoot, emptyInfo, type GameInfo } from '../tree/collection';
import { LINE_TOO_LONG, MAX_MOVES, MAX_NODES, TOO_MANY_NODES } from '../tree/limits';
import type { NodeId, Nodes } from '../tree/nodes';
import { colorOfCode, createNode, moveCode, NO_MOVE, NO_NODE, PASS_POINT, pointOfCode } from '../tree/nodes';
import { quote } from './wording';

/** The most nodes in one line of play: its moves, and as many nodes that only set up stones or hold a comment. */
const MAX_LINE_NODES = 2 * MAX_MOVES;
const MAX_NOTES = 20;

/**
 * A game being read: a cursor that walks its tree depth first, with the board at that node. It checks only that points
 * are on the board and empty, as real files hold early passes, fouls and filler stones.
 */
export class GameDraft implements Board {
  readonly info: GameInfo;
  readonly notes: Text[] = [];
  /** The note on the lines that end early. */
  cutNote: Text | null = null;
  /** The current line has ended at a move that cannot be played, so the reader skips the rest of its branch. */
  isCut = false;
  readonly root: NodeId;
  cells: Uint8Array;
  node: NodeId;
  /** How many moves, and how many nodes, lead from the root to `node`. */
  moves = 0;
  depth = 0;
  /** True until the cursor first goes back. */
  onMainLine = true;
  private readonly nodes: Nodes;
  /** The child of `node` from which `add` looks for the last child, so that it need not walk along all of them. */
  private lateChild = NO_NODE;
  private readonly overwritten: { node: NodeId; point: Point; cell: number }[] = [];
  private mainLineEnd: (Board & { last: Point }) | null = null;
  /** The node at which each open branch starts, or `NO_NODE` for a branch inside a line that was cut. */
  private readonly forks: NodeId[] = [];
  private cuts = 0;
  private firstCut: Failure | null = null;
  private nodeCountAtMainLineCut = 0;

  constructor({ nodes }: Collection, size: number) {
    this.nodes = nodes;
    this.info = emptyInfo(size);
    this.cells = new Uint8Array(size * size);
    this.root = createRoot(nodes);
    this.node = this.root;
  }

  get size(): number {
    return this.info.size;
  }

  get toMove(): Color {
    return otherColor(colorOfCode(this.nodes.move[this.node]));
  }

  /** Clears the board, so it may be called only before any point has been read. */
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

  /** Sets the side to move at the current node, which must hold no move. */
  setToMove(color: Color): void {
    this.nodes.move[this.node] = moveCode(NO_MOVE, otherColor(color));
  }

  /** Sets up or clears a point at the current node, which must hold no move. `backTo` restores the point. */
  setCell(point: Point, cell: number): void {
    this.overwritten.push({ node: this.node, point, cell: this.cells[point] });
    this.cells[point] = cell;
  }

  /** Ends the current line early. Only the first cut is explained, as a damaged library may have millions. */
  cut(explain: () => Failure): void {
    this.isCut = true;
    if (this.cuts++ > 0) return;
    this.firstCut = explain();
    if (this.onMainLine) this.nodeCountAtMainLineCut = this.nodes.count;
  }

  openBranch(): void {
    this.forks.push(this.isCut ? NO_NODE : this.node);
  }

  /** Moves the cursor back to where the innermost open branch starts, and gives that node. */
  closeBranch(): NodeId {
    const fork = this.forks.pop() ?? NO_NODE;
    this.isCut = fork === NO_NODE;
    if (!this.isCut) this.backTo(fork);
    return fork;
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

  /** Sets the winner from the main line's last move. `otherwise` is used if neither the file nor the board gives one. */
  finish(otherwise: GameInfo['winner'] = null): Result<GameDraft> {
    const { info, firstCut, cuts } = this;
    if (firstCut) {
      // A game is refused if its main line was cut and no variation followed. Any other is kept, with a note.
      if (this.nodeCountAtMainLineCut === this.nodes.count) return firstCut;
      const { en, zh } = firstCut.problem;
      const lines = cuts === 1 ? 'The rest of that line was' : `The rest of that line and of ${cuts - 1} more was`;
      this.cutNote = text(`${en} ${lines} left out.`, `${zh}共 ${cuts} 个变化的后续着法已略去。`);
    }
    const end = this.mainLineEnd ?? { size: this.size, cells: this.cells, last: this.lastPoint() };
    const winner = winnerOnBoard(end, info.rule, end.last, info.winner) ?? otherwise;
    if (info.winner && info.winner !== winner) {
      this.addNote(
        text('The stated result contradicts the board, which was followed.', '所记结果与盘面不符，以盘面为准。'),
      );
      delete info.properties.RE;
    }
    info.winner = winner;
    return ok(this);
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

/** Five in a row overrules the result that a file states. A result that depends on the rule counts only if none is stated. */
function winnerOnBoard(board: Board, rule: Rule, last: Point, stated: GameInfo['winner']): GameInfo['winner'] {
  const color = last < board.cells.length ? colorAt(board, last) : null;
  if (color === null) return stated;
  if (winningRow(board, 'standard', last, color)) return color;
  if (stated) return stated;
  if (winningRow(board, rule, last, color)) return color;
  if (rule === 'renju' && color === 'black' && foulAt(board, last)) return 'white';
  return board.cells.includes(EMPTY) ? null : 'draw';
}
