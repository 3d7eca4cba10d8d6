import type { Tree } from '../tree/collection';
import { detailsOf } from '../tree/details';
import type { NodeId } from '../tree/nodes';
import { childrenOf, hasMove } from '../tree/walk';

/* Teachers put problems one after another in a line, side by side as variations, or both. */

/** The position of a problem. */
export interface ProblemStart {
  node: NodeId;
  /** Its own, or else one that stands above several problems and belongs to none. */
  comment: string | undefined;
}

/** A node, and what the line has passed on its way there. */
interface Visit {
  node: NodeId;
  /** Stones were set up since the last move. */
  isSetUp: boolean;
  /** Stones were set up since the last problem. */
  isNewPosition: boolean;
  followsProblem: boolean;
  /** The latest since the last move or problem. */
  comment?: string;
  /** From before any stone or move. */
  heading?: string;
}

/** Adds what the node itself holds. */
function enter(tree: Tree, visit: Visit): Visit {
  const { setup, comment } = detailsOf(tree, visit.node);
  if (hasMove(tree, visit.node))
    return { ...visit, isSetUp: false, comment: visit.followsProblem ? undefined : comment };
  if (setup) return { ...visit, isSetUp: true, isNewPosition: true, comment: comment ?? visit.comment };
  const isAboveAll = !visit.isSetUp && !visit.followsProblem;
  if (isAboveAll) return { ...visit, heading: comment ?? visit.heading };
  return { ...visit, comment: comment ?? visit.comment };
}

function startsProblem(tree: Tree, visit: Visit, children: NodeId[]): boolean {
  if (hasMove(tree, visit.node)) return visit.comment !== undefined;
  if (!visit.isSetUp) return false;
  if (children.some((child) => hasMove(tree, child))) return true;

  // A problem may lack an answer. It then ends its line, or the next set-up replaces it and does not only add to it.
  const replaces = (child: NodeId): boolean => {
    const { setup, comment } = detailsOf(tree, child);
    const bothHaveInstructions = children.length === 1 && comment !== undefined && visit.comment !== undefined;
    return setup !== undefined && (setup.empty.length > 0 || bothHaveInstructions);
  };
  return visit.isNewPosition && children.every(replaces);
}

/** Each position that is set up, and the first move with a comment in each line that sets up none. In the file's order. */
export function* problemStarts(tree: Tree): Generator<ProblemStart> {
  const waiting: Visit[] = [{ node: tree.root, isSetUp: false, isNewPosition: false, followsProblem: false }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    let visit = enter(tree, next);
    const children = childrenOf(tree, visit.node);
    if (startsProblem(tree, visit, children)) {
      yield { node: visit.node, comment: visit.comment ?? visit.heading };
      // A problem with no comment of its own has taken the heading, which may have been written for it alone.
      const heading = visit.comment === undefined ? undefined : visit.heading;
      visit = { ...visit, isNewPosition: false, followsProblem: true, comment: undefined, heading };
    }
    for (const node of children.reverse()) waiting.push({ ...visit, node });
  }
}
