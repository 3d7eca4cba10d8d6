import { type Color, MAX_SIZE, type Point } from '../board';
import { withRoom } from './texts';

/** An index into `Nodes`. It is never reused, so it lasts through every edit, undo and redo. */
export type NodeId = number;
export const NO_NODE: NodeId = 0;

/** The nodes of all of a collection's games, a column for each field: 22 bytes a node, and no objects. */
export interface Nodes {
  count: number;
  /** A `moveCode`. */
  move: Uint16Array;
  parent: Int32Array;
  /** The first child, which continues the main line. */
  child: Int32Array;
  /** The parent's next child. */
  sibling: Int32Array;
  /** The `TextId` of a label that is drawn on this move's point while its parent is shown. Libraries have millions. */
  label: Int32Array;
  /** The `TextId` of the node's `NodeDetails`, in JSON. */
  details: Int32Array;
}

export const NODE_COLUMNS = ['parent', 'child', 'sibling', 'label', 'details'] as const;

/** These stand in a move's code in place of a point. A root or a set-up node has `NO_MOVE`. */
export const PASS_POINT = MAX_SIZE ** 2;
export const NO_MOVE = PASS_POINT + 1;
/** Every code is less than this. */
export const MOVE_CODES = 2 * (NO_MOVE + 1);

/** With `NO_MOVE`, `color` is the side that waits, so the side to move is always the other one. */
export const moveCode = (point: Point, color: Color): number => 2 * point + (color === 'white' ? 1 : 0);
export const pointOfCode = (code: number): Point => code >> 1;
export const colorOfCode = (code: number): Color => (code & 1 ? 'white' : 'black');

export const emptyNodes = (): Nodes => ({
  count: 1,
  move: new Uint16Array(16),
  parent: new Int32Array(16),
  child: new Int32Array(16),
  sibling: new Int32Array(16),
  label: new Int32Array(16),
  details: new Int32Array(16),
});

/** Makes room for `more` nodes. A reader that knows how many may come saves the copying by asking once. */
export function reserveNodes(nodes: Nodes, more: number): void {
  nodes.move = withRoom(nodes.move, nodes.count + more);
  for (const column of NODE_COLUMNS) nodes[column] = withRoom(nodes[column], nodes.count + more);
}

/** A node that knows its parent, but is not yet among the parent's children. */
export function createNode(nodes: Nodes, parent: NodeId, code: number): NodeId {
  if (nodes.count === nodes.move.length) reserveNodes(nodes, 1);
  nodes.move[nodes.count] = code;
  nodes.parent[nodes.count] = parent;
  return nodes.count++;
}
