import type { Position } from '../../position';
import { Budget, type SearchLimits } from '../budget';
import { candidates, isLegal, legalMoves } from '../moves';
import { Threat } from '../patterns';
import { byPolicy } from '../policy';
import { BLACK, type Cell, type ColorIndex, NOWHERE, nameOf, SearchBoard } from '../search-board';
import { blockOf, FoursSearch, fivePoints, fourPoints, MAX_WIN_MOVES, type Win } from './fours';

/** The win by fours that the other side would have if the side to move passed. */
export function threatAgainst(board: SearchBoard, fours: FoursSearch, maxMoves: number): Win | null {
  board.pass();
  const threat = fours.findShortest(maxMoves);
  board.pass();
  return threat;
}

/** Every legal move that might stop the threat. After any other, the threat's line wins as it stands. */
export function defencesTo(board: SearchBoard, threat: Win): Cell[] {
  if (threat.moves === 1) return [blockOf(board)].filter((block) => block !== NOWHERE);
  const zone = relevanceZone(board, threat.line);
  const cells = zone ? [...zone].filter((cell) => isLegal(board, cell)) : legalMoves(board);
  return byPolicy(board, cells);
}

/**
 * The points where a defender's stone can affect a line of fours: those of the line, those where its last four becomes
 * five, and those that make the defender a four, at once or with the blocks that the line forces. It is null if the
 * line depends on whether a point is a foul, which a distant stone can change.
 */
function relevanceZone(board: SearchBoard, line: Cell[]): Set<Cell> | null {
  const defender = board.side;
  const attacker = defender ^ 1;
  const zone = new Set(line);
  let dependsOnFoul = false;

  board.pass();
  for (const cell of line) {
    if (board.side === attacker) {
      for (const four of fourPoints(board, defender)) zone.add(four);
      dependsOnFoul ||= attacker === BLACK && board.threat(BLACK, cell) === Threat.PossibleFoul;
    }
    board.play(cell);
  }
  const fives = fivePoints(board, attacker);
  dependsOnFoul ||= fives.length === 1;
  for (const _ of line) board.undo();
  board.pass();

  for (const five of fives) zone.add(five);
  return dependsOnFoul ? null : zone;
}

/**
 * A position. Both numbers are for the side to move, and estimate how many more positions must be settled: `proof` to
 * show that it succeeds, and `disproof` to show that it does not. The attacker succeeds by winning, and the defender
 * by running the attacker out of threats or moves.
 */
interface Node {
  proof: number;
  disproof: number;
  /** Most promising first. */
  moves: Cell[];
  /** Where the first of `moves` lead. The rest have not been tried. */
  children: Node[];
  /** With the defender to move: how soon the attacker wins after any move that is not among `moves`. */
  threatMoves: number;
  /** The attacker's win from here, once it is proved. */
  win: Win | null;
}

/** The search gives up at this many positions, to bound its memory. */
const MAX_NODES = 400_000;
/** The longest win by fours that counts as a threat. */
const MAX_THREAT_MOVES = 5;
/** A child is searched until it is this many times as hard as the next best, so that the search seldom switches. */
const SWITCH_FACTOR = 1.5;

function unsettled(moves: Cell[], threatMoves = 0): Node {
  return { proof: 1, disproof: moves.length, moves, children: [], threatMoves, win: null };
}

function settled(moverSucceeds: boolean, win: Win | null = null): Node {
  const [proof, disproof] = moverSucceeds ? [0, Infinity] : [Infinity, 0];
  return { proof, disproof, moves: [], children: [], threatMoves: 0, win };
}

/**
 * Depth-first proof-number search (df-pn) for a win by continuous threats. A threat is a move after which the attacker
 * could win by fours: a four, a three, or a move that prepares a four-three. The defender may try anything that could
 * stop it, so a win is proved; but a position with no such win may still be won by quieter moves.
 */
class ProofSearch {
  private readonly nodes = new Map<number, Node>();
  private readonly attacker: ColorIndex;
  /** How many stones the board holds after the last move that the attacker is allowed. */
  private readonly lastStone: number;

  constructor(
    private readonly board: SearchBoard,
    private readonly budget: Budget,
    private readonly fours: FoursSearch,
    maxMoves: number,
  ) {
    this.attacker = board.side;
    this.lastStone = board.stones + 2 * maxMoves - 1;
  }

  find(): Win | null {
    const root = this.nodeHere();
    this.search(root, Infinity, Infinity);
    return root.win;
  }

  /** Works on the easiest child, again and again, until one of the node's numbers reaches its limit. */
  private search(node: Node, proofLimit: number, disproofLimit: number): void {
    const { board, budget } = this;
    while (node.moves.length > 0) {
      const { easiest, nextEasiest } = this.update(node);
      if (node.proof >= proofLimit || node.disproof >= disproofLimit || budget.spent) return;

      budget.visit();
      board.play(node.moves[easiest]);
      if (easiest === node.children.length) {
        node.children.push(this.nodeHere());
      } else {
        const child = node.children[easiest];
        const siblings = node.disproof - child.proof;
        this.search(child, disproofLimit - siblings, Math.min(proofLimit, SWITCH_FACTOR * nextEasiest + 1));
      }
      board.undo();
    }
  }

  /** The mover needs one child to fail, and fails only if all of them succeed. */
  private update(node: Node): { easiest: number; nextEasiest: number } {
    const { moves, children } = node;
    const untried = moves.length - children.length;
    let easiest = children.length;
    let nextEasiest = Infinity;
    // The later a move is in the order, the harder it is taken to be.
    node.proof = untried > 0 ? 1 + children.length : Infinity;
    node.disproof = untried;
    for (const [index, child] of children.entries()) {
      node.disproof += child.proof;
      nextEasiest = Math.min(nextEasiest, Math.max(node.proof, child.disproof));
      if (child.disproof >= node.proof) continue;
      node.proof = child.disproof;
      easiest = index;
    }
    const isAttacking = this.board.side === this.attacker;
    if (isAttacking && node.proof === 0) node.win = winByMove(node, easiest);
    if (!isAttacking && node.disproof === 0) node.win = winAgainstAll(node);
    return { easiest, nextEasiest };
  }

  /** The node of the board's position. Different orders of moves that reach one position share it. */
  private nodeHere(): Node {
    const { board, nodes } = this;
    const key = board.hash * 2 ** 23 + (board.check >> 7);
    const movesLeft = (this.lastStone - board.stones + 1) >> 1;
    const node = nodes.get(key) ?? (board.side === this.attacker ? this.attack(movesLeft) : this.defend(movesLeft));
    nodes.set(key, node);
    if (nodes.size >= MAX_NODES) this.budget.spent = true;
    return node;
  }

  private attack(movesLeft: number): Node {
    const { board } = this;
    const { side } = board;
    const win = this.fours.findShortest(movesLeft);
    if (win) return settled(true, win);
    if (movesLeft < 3) return settled(false);

    // A block that the defender forces may leave an earlier threat standing, so it need not build anything.
    const mustBlock = board.facesFour || board.facesOpenThree;
    const moves = candidates(board).filter((cell) => mustBlock || board.threat(side, cell) !== Threat.None);
    return moves.length > 0 ? unsettled(byPolicy(board, moves)) : settled(false);
  }

  private defend(movesLeft: number): Node {
    const { board } = this;
    if (board.count(board.side, Threat.Five)) return settled(true);
    const threat = threatAgainst(board, this.fours, Math.min(movesLeft, MAX_THREAT_MOVES));
    if (!threat) return settled(true);

    const defences = defencesTo(board, threat);
    if (defences.length > 0) return unsettled(defences, threat.moves);
    // Every defence is a foul. The line still needs a move for Black.
    const others = legalMoves(board).slice(0, 1);
    return others.length > 0 ? unsettled(others, threat.moves) : settled(true);
  }
}

/** The attacker's win by a move whose child is proved. */
function winByMove({ moves, children }: Node, index: number): Win | null {
  const rest = children[index].win;
  return rest && { line: [moves[index], ...rest.line], moves: rest.moves + 1 };
}

/** The attacker's win once every defence has failed. Its line follows the defence that lasted longest. */
function winAgainstAll({ moves, children, threatMoves }: Node): Win | null {
  const lengths = children.map(({ win }) => win?.moves ?? 0);
  const longest = lengths.indexOf(Math.max(...lengths));
  const rest = children[longest].win;
  return rest && { line: [moves[longest], ...rest.line], moves: Math.max(rest.moves, threatMoves) };
}

/** What the attacker may play: only fours, or threes and other threats as well. */
export type Means = 'fours' | 'threats';

export interface SolveOptions extends Pick<SearchLimits, 'nodes' | 'time'> {
  by: Means;
}

export interface Solution {
  /**
   * A forced win for the side to move. `line` has both sides' moves, up to a five or a four that cannot be answered.
   * `moves` counts the winner's, the five included.
   */
  win: { line: string[]; moves: number } | null;
  /** Proved: there is no win by continuous fours. */
  noWinByFours: boolean;
}

/** Looking for a shorter win may cost this many positions, however many more are allowed. */
const SHORTENING_NODES = { fours: 2000, threats: 200_000 };

/** Both searches on one board and one budget. The board may be played on between questions. */
export class Solver {
  readonly fours: FoursSearch;

  constructor(
    readonly board: SearchBoard,
    readonly budget: Budget,
  ) {
    this.fours = new FoursSearch(board, budget);
  }

  /** Any win in at most `maxMoves`. Unless the budget is spent, null means that these means give none. */
  find(by: Means, maxMoves = MAX_WIN_MOVES): Win | null {
    const { board, budget, fours } = this;
    const byFours = fours.find(maxMoves);
    return byFours || by === 'fours' ? byFours : new ProofSearch(board, budget, fours, maxMoves).find();
  }

  /** Asks for a shorter win until there is none. Unless the budget is spent, the last is the shortest by these means. */
  shorten(by: Means, win: Win): Win {
    const shorter = this.find(by, win.moves - 1);
    return shorter ? this.shorten(by, shorter) : win;
  }
}

/** The shortest win that a little more work finds, with its points named. */
export function shortened(board: SearchBoard, win: Win, { by, nodes = Infinity, time }: SolveOptions): Solution['win'] {
  const spare = new Budget({ nodes: Math.min(nodes, SHORTENING_NODES[by]), time });
  const { line, moves } = new Solver(board, spare).shorten(by, win);
  return { line: line.map((cell) => nameOf(board.size, cell)), moves };
}

/** Looks for a forced win for the side to move. A position in which the game is over has none. */
export function solve(position: Position, { by, nodes = Infinity, time }: SolveOptions): Solution {
  if (position.five) return { win: null, noWinByFours: true };
  const board = new SearchBoard(position);
  const budget = new Budget({ nodes, time });
  const solver = new Solver(board, budget);
  const byFours = solver.find('fours');
  const noWinByFours = !byFours && !budget.spent;
  const found = byFours ?? solver.find(by);
  return { win: found && shortened(board, found, { by, nodes: nodes - budget.nodes, time }), noWinByFours };
}
