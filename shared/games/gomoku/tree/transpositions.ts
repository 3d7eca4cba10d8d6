import type { Orientation } from '../board';
import { turned } from '../position-key';
import type { Tree } from './collection';
import { type Annotation, annotationOf } from './details';
import type { NodeId } from './nodes';
import { PositionFinder } from './position-finder';
import { childrenOf, hasMove, lineTo, moveOf, pathTo, setsUp } from './walk';

/** What a tree has for the same position at another node. Its points are those of the position that was asked about. */
interface Transposition extends Omit<Annotation, 'quality'> {
  node: NodeId;
  /** Turns the other node's points into these. */
  orientation: Orientation;
  /** The moves that lead there, as they are in the tree. */
  moves: string[];
  next: string[];
}

/** More nodes than this with one position are not looked for. */
const MAX_TRANSPOSITIONS = 50;

/** The node itself, or for one that only adds a comment, the node that made its position. */
const lastChangeAt = (tree: Tree, node: NodeId): NodeId | undefined =>
  pathTo(tree, node).findLast((step) => hasMove(tree, step) || setsUp(tree, step));

/** The other nodes that reach the position of `node`, in any order or orientation, and have something to show. */
export function transpositionsOf(tree: Tree, node: NodeId): Transposition[] {
  const occurrences = new PositionFinder(lineTo(tree, node)).inTree(tree, MAX_TRANSPOSITIONS);
  return occurrences.flatMap(({ node: other, orientation }) => {
    const turn = (move: string): string => turned(tree.size, move, orientation);
    const byTurnedPoint = <T>(byPoint: Record<string, T>): Record<string, T> =>
      Object.fromEntries(Object.entries(byPoint).map(([point, value]) => [turn(point), value]));
    const { comment, labels, marks } = annotationOf(tree, other);
    const next = childrenOf(tree, other).flatMap((child) => moveOf(tree, child) ?? []);
    const isBare = !comment && next.length + Object.keys({ ...labels, ...marks }).length === 0;
    if (lastChangeAt(tree, other) === lastChangeAt(tree, node) || isBare) return [];
    const shown = { comment, labels: byTurnedPoint(labels), marks: byTurnedPoint(marks), next: next.map(turn) };
    return { node: other, orientation, moves: lineTo(tree, other).moves, ...shown };
  });
}
