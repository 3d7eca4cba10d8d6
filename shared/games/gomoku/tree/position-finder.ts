import { COLORS, colorAt, ORIENTATIONS, type Orientation, orient, parsePoint } from '../board';
import { type Line, type Position, positionOf, stonesOf } from '../position';
import { type Collection, type Tree, treeAt } from './collection';
import { detailsOf } from './details';
import { MOVE_CODES, moveCode, NO_MOVE, NO_NODE, type NodeId, PASS_POINT, pointOfCode } from './nodes';
import { NO_TEXT } from './texts';
import { hasNode, lineTo, pathTo, setsUp } from './walk';

/** A node that has the position. */
export interface Occurrence {
  node: NodeId;
  /** A bit for each orientation that turns the node's points into the position's. */
  fits: number;
  /** The first of those. */
  orientation: Orientation;
}

const ALL_ORIENTATIONS = 0xff;
/** A search of one tree gives up after this many nodes. A library of millions needs some thousands. */
const MAX_VISITS = 2_000_000;

/**
 * Finds a position in a tree, by any order of moves and in any orientation. It needs no index, as it follows only
 * the moves that are stones of the position.
 */
export class PositionFinder {
  private readonly position: Position;
  private readonly stones: number;
  /** The lowest bit of the code of a node that has the position. */
  private readonly lastMover: number;
  /** By a move's code, the orientations in which the position has that stone. A pass is in all of them. */
  private readonly fitting = new Uint8Array(MOVE_CODES).fill(ALL_ORIENTATIONS, 2 * PASS_POINT);

  constructor(line: Line) {
    const position = positionOf(line);
    this.position = position;
    this.stones = position.cells.filter(Boolean).length;
    this.lastMover = position.toMove === 'black' ? 1 : 0;
    for (const point of position.cells.keys()) {
      for (const orientation of ORIENTATIONS) {
        const color = colorAt(position, orient(line.size, point, orientation));
        if (color) this.fitting[moveCode(point, color)] |= 1 << orientation;
      }
    }
  }

  /** On the game's main line, up to any stones that are set up after a move. */
  onMainLine(tree: Tree): Occurrence | null {
    const { nodes } = tree.collection;
    if (tree.size !== this.position.size) return null;
    let fits = ALL_ORIENTATIONS;
    let missing = this.stones;
    let hasMoved = false;
    for (let node = tree.root; node !== NO_NODE; node = nodes.child[node]) {
      const code = nodes.move[node];
      if (placesStones(tree, node)) {
        if (hasMoved) return null;
        [fits, missing] = this.fitOfAll(tree, node);
      } else if (pointOfCode(code) < PASS_POINT) {
        fits &= this.fitting[code];
        missing--;
        hasMoved = true;
      }
      if (fits === 0 && hasMoved) return null;
      if (fits !== 0 && missing === 0 && (code & 1) === this.lastMover) return occurrence(node, fits);
    }
    return null;
  }

  /** In the game's whole tree, in the order of its variations. */
  inTree(tree: Tree, most: number): Occurrence[] {
    const { nodes } = tree.collection;
    const found: Occurrence[] = [];
    if (tree.size !== this.position.size) return found;
    let visits = 0;

    const visit = (node: NodeId, fits: number, missing: number): void => {
      if (missing === 0 && (nodes.move[node] & 1) === this.lastMover) found.push(occurrence(node, fits));
      for (let child = nodes.child[node]; child !== NO_NODE; child = nodes.sibling[child]) {
        if (found.length >= most || ++visits > MAX_VISITS) return;
        const code = nodes.move[child];
        const left = pointOfCode(code) < PASS_POINT ? missing - 1 : missing;
        const follows = (fits & this.fitting[code]) !== 0 && left >= 0 && !placesStones(tree, child);
        if (follows) visit(child, fits & this.fitting[code], left);
      }
    };
    for (const start of [tree.root, ...this.setUpsUnder(tree)]) {
      const [fits, missing] = placesStones(tree, start) ? this.fitOfAll(tree, start) : [ALL_ORIENTATIONS, this.stones];
      if (fits !== 0 && found.length < most) visit(start, fits, missing);
    }
    return found;
  }

  /** The orientations in which the position has all of the node's stones, and how many more stones it has. */
  private fitOfAll(tree: Tree, node: NodeId): [fits: number, missing: number] {
    const line = lineTo(tree, node);
    const stones = { black: stonesOf(line, 'black'), white: stonesOf(line, 'white') };
    return [this.fitOf(stones), this.stones - stones.black.length - stones.white.length];
  }

  private fitOf(stones: Line['setup']): number {
    const { size } = this.position;
    const codes = COLORS.flatMap((color) => stones[color].map((name) => moveCode(parsePoint(size, name) ?? 0, color)));
    return codes.reduce((fits, code) => fits & this.fitting[code], ALL_ORIENTATIONS);
  }

  /**
   * Those that add no stone which the position lacks. A set-up may take stones away, so earlier moves do not matter.
   */
  private setUpsUnder(tree: Tree): NodeId[] {
    const moveless = movelessNodes(tree.collection).get(tree.root) ?? [];
    const mayFit = (node: NodeId): boolean => this.fitOf(detailsOf(tree, node).setup ?? { black: [], white: [] }) !== 0;
    return moveless.filter((node) => mayFit(node) && placesStones(tree, node) && hasNode(tree, node));
  }
}

function placesStones(tree: Tree, node: NodeId): boolean {
  const { move, details } = tree.collection.nodes;
  return pointOfCode(move[node]) === NO_MOVE && details[node] !== NO_TEXT && setsUp(tree, node);
}

/** Nodes are only ever added, so each is looked at once. */
const scanned = new WeakMap<Collection, { count: number; byRoot: Map<NodeId, NodeId[]> }>();

/** By root, the nodes beneath it that have no move. */
function movelessNodes(collection: Collection): Map<NodeId, NodeId[]> {
  const { move, parent, count } = collection.nodes;
  const { count: first, byRoot } = scanned.get(collection) ?? { count: 1, byRoot: new Map<NodeId, NodeId[]>() };
  for (let node = first; node < count; node++) {
    if (pointOfCode(move[node]) !== NO_MOVE || parent[node] === NO_NODE) continue;
    const [root] = pathTo(treeAt(collection, 0), node);
    const others = byRoot.get(root) ?? [];
    byRoot.set(root, others);
    others.push(node);
  }
  if (count > first) scanned.set(collection, { count, byRoot });
  return byRoot;
}

const occurrence = (node: NodeId, fits: number): Occurrence => ({
  node,
  fits,
  orientation: ORIENTATIONS[31 - Math.clz32(fits & -fits)],
});
