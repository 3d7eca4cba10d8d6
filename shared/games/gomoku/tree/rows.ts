import { clip } from '../../../base';
import type { Tree } from './collection';
import { detailsOf, type Quality } from './details';
import type { NodeId } from './nodes';
import { childrenOf, firstChildOf, moveOf, parentOf, pathTo, setsUp } from './walk';

export interface MoveItem {
  node: NodeId;
  /** From the last set-up. */
  number: number;
  /** null for a node that only sets up stones or comments. */
  move: string | null;
  quality: Quality | null;
  /** How many variations in its place are not listed. They are, once the position before it is shown. */
  unlisted: number;
}

/** A stretch of one line. A comment or a variation ends it. */
export interface MoveRow {
  /** 0 for the main line, 1 for its variations, and so on. */
  depth: number;
  moves: MoveItem[];
  /** The start of the last move's comment. */
  comment: string;
  /** The line goes on, but is not listed further. */
  cut: boolean;
}

/** Of a variation that the shown node is not in. */
const PREVIEW_MOVES = 8;
/** More variations than this in one place are listed only from the position before them. */
const FEW_VARIATIONS = 3;
/** Variations further than this many moves from the shown node are not listed. */
const NEARBY_MOVES = 100;
const COMMENT_CHARACTERS = 140;

/** Where a listed line begins: its first node, that node's distance from the root, and the number of the move before. */
interface LineStart {
  node: NodeId;
  distance: number;
  number: number;
  depth: number;
}

function commentStart(comment = ''): string {
  const start = clip(comment.slice(0, 2 * COMMENT_CHARACTERS), COMMENT_CHARACTERS);
  return start.length < comment.length ? `${start}…` : start;
}

/**
 * The move tree as it is listed around `shown`. The main line and the line of `shown` are whole, the lines between them
 * go as far as the path does, and any other is a preview. So a library costs no more than a game.
 */
export function rowsAround(tree: Tree, shown: NodeId): MoveRow[] {
  const path = pathTo(tree, shown);
  const rows: MoveRow[] = [];

  function variationsOf(node: NodeId): NodeId[] {
    const parent = parentOf(tree, node);
    const continuesLine = parent !== null && firstChildOf(tree, parent) === node;
    return continuesLine ? childrenOf(tree, parent).slice(1) : [];
  }

  function listedOf(variations: NodeId[], distance: number): NodeId[] {
    if (variations.length === 0 || parentOf(tree, variations[0]) === shown) return variations;
    const areFewAndNear = variations.length <= FEW_VARIATIONS && Math.abs(distance - path.length) <= NEARBY_MOVES;
    return areFewAndNear ? variations : variations.filter((each) => each === path[distance]);
  }

  function addLine({ node: first, distance, number, depth }: LineStart): void {
    let isWhole = path[distance] === first;
    let left = PREVIEW_MOVES;
    let row: MoveRow | null = null;
    for (let node: NodeId | null = first; node !== null; node = firstChildOf(tree, node), distance++) {
      if (!isWhole && left-- === 0) {
        rows[rows.length - 1].cut = true;
        return;
      }
      const variations = variationsOf(node);
      const listed = isWhole ? listedOf(variations, distance) : [];
      const { comment, quality = null } = detailsOf(tree, node);
      const move = moveOf(tree, node);
      const previous = number;
      number = setsUp(tree, node) ? 0 : number + (move === null ? 0 : 1);
      const item: MoveItem = { node, number, move, quality, unlisted: isWhole ? variations.length - listed.length : 0 };
      if (!row) {
        row = { depth, moves: [], comment: '', cut: false };
        rows.push(row);
      }
      row.moves.push(item);
      row.comment = commentStart(comment) || row.comment;
      if (isWhole && (comment || listed.length > 0)) row = null;
      for (const each of listed) addLine({ node: each, distance, number: previous, depth: depth + 1 });
      if (depth > 0 && listed.includes(path[distance])) isWhole = false;
    }
  }

  addLine({ node: tree.root, distance: 0, number: 0, depth: 0 });
  return rows;
}
