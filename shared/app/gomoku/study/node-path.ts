import type { Tree } from '../../../games/gomoku/tree/collection';
import type { NodeId } from '../../../games/gomoku/tree/nodes';
import { childrenOf, moveOf, pathTo } from '../../../games/gomoku/tree/walk';

/**
 * Names a node in a way that outlasts this reading of its file: by the moves from the root. A step that its move does
 * not identify is its index among its siblings.
 */
export type NodePath = (string | number)[];

function childAt(tree: Tree, parent: NodeId, step: string | number): NodeId | undefined {
  const children = childrenOf(tree, parent);
  return typeof step === 'number' ? children[step] : children.find((child) => moveOf(tree, child) === step);
}

export function makeNodePath(tree: Tree, node: NodeId): NodePath {
  const path = pathTo(tree, node);
  return path.slice(1).map((step, index) => {
    const move = moveOf(tree, step);
    const isNamedByMove = move !== null && childAt(tree, path[index], move) === step;
    return isNamedByMove ? move : childrenOf(tree, path[index]).indexOf(step);
  });
}

export function findNode(tree: Tree, path: NodePath): NodeId | null {
  let node: NodeId | undefined = tree.root;
  for (const step of path) node = node && childAt(tree, node, step);
  return node ?? null;
}
