import { COLORS, type Color, makePoint, otherColor, PASS } from '../board';
import { emptyLine, type Line, stonesOf } from '../position';
import { infoOf, type Tree } from './collection';
import { detailsOf, type Setup } from './details';
import { colorOfCode, NO_MOVE, NO_NODE, type NodeId, PASS_POINT, pointOfCode } from './nodes';

/** A point's name or `PASS`. It is null for the root, and for a node that only sets up stones or comments. */
export function moveOf({ collection, size }: Tree, node: NodeId): string | null {
  const point = pointOfCode(collection.nodes.move[node]);
  if (point === NO_MOVE) return null;
  return point === PASS_POINT ? PASS : makePoint(size, point);
}

export const hasMove = ({ collection }: Tree, node: NodeId): boolean =>
  pointOfCode(collection.nodes.move[node]) !== NO_MOVE;

/** Who moves in the node's position. The node's own move, if it has one, is by the other side. */
export const toMoveAt = ({ collection }: Tree, node: NodeId): Color =>
  otherColor(colorOfCode(collection.nodes.move[node]));

export const parentOf = ({ collection }: Tree, node: NodeId): NodeId | null => collection.nodes.parent[node] || null;

/** The move that continues the line. It costs the same however many variations there are. */
export const firstChildOf = ({ collection }: Tree, node: NodeId): NodeId | null => collection.nodes.child[node] || null;

/** The first continues the line; the others are variations. */
export function childrenOf({ collection: { nodes } }: Tree, node: NodeId): NodeId[] {
  const children: NodeId[] = [];
  for (let child = nodes.child[node]; child !== NO_NODE; child = nodes.sibling[child]) children.push(child);
  return children;
}

/** From the root to `node`, both included. */
export function pathTo({ collection: { nodes } }: Tree, node: NodeId): NodeId[] {
  const path: NodeId[] = [];
  for (let step = node; step !== NO_NODE; step = nodes.parent[step]) path.push(step);
  return path.reverse();
}

/** Where first children lead from `node`. */
export function endOf({ collection: { nodes } }: Tree, node: NodeId): NodeId {
  let end = node;
  while (nodes.child[end] !== NO_NODE) end = nodes.child[end];
  return end;
}

export const mainLine = (tree: Tree): NodeId[] => pathTo(tree, endOf(tree, tree.root));

/** False for a deleted node, one whose adding was undone, one of another game, and any other number. */
export function hasNode(tree: Tree, node: NodeId): boolean {
  if (!Number.isInteger(node) || node <= NO_NODE || node >= tree.collection.nodes.count) return false;
  const path = pathTo(tree, node);
  return path[0] === tree.root && path.slice(1).every((step, index) => childrenOf(tree, path[index]).includes(step));
}

/** Whether the node changes the stones or the side to move by other means than a move. */
export function setsUp(tree: Tree, node: NodeId): boolean {
  if (hasMove(tree, node)) return false;
  const parent = parentOf(tree, node);
  const toMoveBefore = parent === null ? 'black' : toMoveAt(tree, parent);
  return detailsOf(tree, node).setup !== undefined || toMoveAt(tree, node) !== toMoveBefore;
}

function stonesAfter(line: Line, change: Setup = { black: [], white: [], empty: [] }): Line['setup'] {
  const [black, white] = COLORS.map((color) => {
    const removed = new Set([...change.empty, ...change[otherColor(color)]]);
    const kept = stonesOf(line, color).filter((name) => !removed.has(name));
    return [...new Set([...kept, ...change[color]])];
  });
  return { black, white };
}

/** The stones as they were last set up, and the moves since. `positionOf` gives its board. */
export function lineTo(tree: Tree, node: NodeId): Line {
  let line = emptyLine(tree.size, infoOf(tree).rule);
  for (const step of pathTo(tree, node)) {
    const move = moveOf(tree, step);
    if (move !== null) line.moves.push(move);
    else if (setsUp(tree, step)) {
      const setup = stonesAfter(line, detailsOf(tree, step).setup);
      line = { ...line, setup, first: toMoveAt(tree, step), moves: [] };
    }
  }
  return line;
}
