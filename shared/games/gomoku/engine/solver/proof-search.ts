import type { Budget } from '../budget';
import type { Cell, ColorIndex } from '../grid';
import { candidates, legalMoves } from '../moves';
import type { SearchBoard } from '../search-board';
import { Threat } from '../shapes';
import { byPolicy, defencesTo, threatAgainst } from './defences';
import type { FoursSearch, Win } from './fours';

/**
 * A position. Both numbers are for the side to move, and estimate how many more positions must be settled: `proof` to
 * show that it gets its way, and `disproof` to show that it does not. The attacker's way is to win, and the defender's
 * to run the attacker out of threats or moves.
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
const PATIENCE = 1.5;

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
export class ProofSearch {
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
        this.search(child, disproofLimit - siblings, Math.min(proofLimit, PATIENCE * nextEasiest + 1));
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

  /** Orders of moves that reach one position share its node. */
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
    const mustBlock = board.count(side ^ 1, Threat.Five) + board.count(side ^ 1, Threat.OpenFour) > 0;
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
