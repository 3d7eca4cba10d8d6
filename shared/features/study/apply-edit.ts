import { ok, type Result, refuse } from '../../base/result';
import { type Color, colorAt, fitsBoard, makePoint } from '../../games/gomoku/board';
import { type Line, positionOf } from '../../games/gomoku/position';
import type { Tree } from '../../games/gomoku/tree/collection';
import { annotationOf } from '../../games/gomoku/tree/details';
import type { TreeEditor } from '../../games/gomoku/tree/editor';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { lineTo, moveOf, parentOf, pathTo, toMoveAt } from '../../games/gomoku/tree/walk';
import type { Edit, ReviewEdit } from './requests';

const RENJU_SIZE = refuse('renju-size', 'Renju is played on 15×15.', '连珠只能在 15×15 的棋盘上下。');

/** The node of each position of `lineTo(tree, end)`, from the one before its first move. */
export function positionsTo(tree: Tree, end: NodeId): NodeId[] {
  const { length } = lineTo(tree, end).moves;
  const moves = pathTo(tree, end).filter((node) => moveOf(tree, node) !== null);
  const played = moves.slice(moves.length - length);
  return [length === 0 ? end : (parentOf(tree, played[0]) ?? end), ...played];
}

/** The stones at `node`, with `changed` holding a stone of `color`, or none. */
function stonesAt(tree: Tree, node: NodeId, changed?: string, color?: Color | null): Line['setup'] {
  const position = positionOf(lineTo(tree, node));
  const stones: Line['setup'] = { black: [], white: [] };
  for (const point of position.cells.keys()) {
    const name = makePoint(tree.size, point);
    const stone = name === changed ? color : colorAt(position, point);
    if (stone) stones[stone].push(name);
  }
  return stones;
}

/** Keeps the player's own comments and marks, and adds nothing twice. */
function writeReview(editor: TreeEditor, end: NodeId, { remarks }: ReviewEdit): NodeId {
  const { tree } = editor;
  const positions = positionsTo(tree, end);
  return editor.changes.step(end, () => {
    for (const { ply, quality, comment, better } of remarks) {
      const node = ply > 0 ? positions[ply] : undefined;
      if (node === undefined) continue;
      const own = annotationOf(tree, node);
      const joined = own.comment.includes(comment) ? own.comment : [own.comment, comment].filter(Boolean).join('\n');
      editor.annotate(node, { quality: own.quality ?? quality, comment: joined });
      editor.play(parentOf(tree, node) ?? tree.root, ...better);
    }
    return end;
  });
}

/** Gives the node to show next. */
export function applyEdit(editor: TreeEditor, node: NodeId, edit: Edit): Result<NodeId> {
  const { tree, changes } = editor;
  const { labels, marks } = annotationOf(tree, node);
  switch (edit.kind) {
    case 'play':
      return editor.play(node, ...edit.moves);
    case 'promote':
    case 'remove':
      return ok(editor[edit.kind](node));
    case 'undo':
    case 'redo':
      return ok(changes[edit.kind]() ?? node);
    case 'comment':
      return ok(editor.annotate(node, { comment: edit.text }));
    case 'quality':
      return ok(editor.annotate(node, { quality: edit.quality }));
    case 'label':
      return ok(editor.annotate(node, { labels: { ...labels, [edit.point]: edit.text } }));
    case 'mark': {
      const { [edit.point]: _, ...others } = marks;
      return ok(editor.annotate(node, { marks: edit.shape ? { ...others, [edit.point]: edit.shape } : others }));
    }
    case 'stone':
      return ok(editor.setUp(node, stonesAt(tree, node, edit.point, edit.color), toMoveAt(tree, node)));
    case 'toMove':
      return ok(editor.setUp(node, stonesAt(tree, node), edit.color));
    case 'clear':
      return ok(editor.setUp(node, { black: [], white: [] }, 'black'));
    case 'rule':
      if (!fitsBoard(edit.rule, tree.size)) return RENJU_SIZE;
      return ok(editor.setInfo(node, { rule: edit.rule }));
    case 'review':
      return ok(writeReview(editor, node, edit));
  }
}
