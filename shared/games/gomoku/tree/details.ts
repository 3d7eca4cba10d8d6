import { type Color, makePoint } from '../board';
import type { Tree } from './collection';
import { NO_NODE, type NodeId, pointOfCode } from './nodes';
import { NO_TEXT, textAt } from './texts';

export const MARK_SHAPES = ['cross', 'circle', 'square', 'triangle'] as const;
export type MarkShape = (typeof MARK_SHAPES)[number];

export const QUALITIES = ['good', 'interesting', 'doubtful', 'mistake', 'blunder'] as const;
export type Quality = (typeof QUALITIES)[number];

/** What is shown with a node's position. */
export interface Annotation {
  comment: string;
  /** By point name. */
  labels: Record<string, string>;
  /** By point name. */
  marks: Record<string, MarkShape>;
  /** The judgement of the node's move. */
  quality: Quality | null;
}

/** The points that a node without a move fills or clears, by name. */
export type Setup = Record<Color | 'empty', string[]>;

/** The parts that few nodes have, as they are stored. */
export type NodeDetails = Partial<Annotation & { setup: Setup }>;

export function detailsOf({ collection: { nodes, texts } }: Pick<Tree, 'collection'>, node: NodeId): NodeDetails {
  return nodes.details[node] === NO_TEXT ? {} : JSON.parse(textAt(texts, nodes.details[node]));
}

const ifFilled = <T extends object>(record: T | undefined): T | undefined =>
  record && Object.values(record).some(({ length }) => length > 0) ? record : undefined;

/** The JSON to store, without the empty parts. It is the empty string if every part is empty. */
export function makeDetails({ comment, labels, marks, quality, setup }: NodeDetails): string {
  const json = JSON.stringify({
    comment: comment || undefined,
    labels: ifFilled(labels),
    marks: ifFilled(marks),
    quality: quality ?? undefined,
    setup: ifFilled(setup),
  });
  return json === '{}' ? '' : json;
}

/** The labels include those that a library keeps on the next moves. */
export function annotationOf(tree: Tree, node: NodeId): Annotation {
  const { nodes, texts } = tree.collection;
  const { comment = '', labels = {}, marks = {}, quality = null } = detailsOf(tree, node);
  for (let child = nodes.child[node]; child !== NO_NODE; child = nodes.sibling[child]) {
    if (nodes.label[child] === NO_TEXT) continue;
    labels[makePoint(tree.size, pointOfCode(nodes.move[child]))] = textAt(texts, nodes.label[child]);
  }
  return { comment, labels, marks, quality };
}
