import { type Text, text } from '../../../base/text';
import { addGame, emptyCollection, emptyInfo, infoOf, type Tree } from '../tree/collection';
import { detailsOf } from '../tree/details';
import { TreeEditor } from '../tree/editor';
import { NO_NODE, type NodeId } from '../tree/nodes';
import { hasMove, lineTo, mainLine, setsUp } from '../tree/walk';
import { labelOffers, openingOfLine, ruleValueOf } from './opening';
import type { GameRecord } from './record';

/** A game's main line ends where stones are set up after a move, as a list of moves cannot go on from there. */
function endOfGame(tree: Tree): NodeId {
  const path = mainLine(tree);
  const firstMove = path.findIndex((node) => hasMove(tree, node));
  const lateSetup = path.findIndex((node, index) => firstMove >= 0 && index > firstMove && setsUp(tree, node));
  return path[lateSetup < 0 ? path.length - 1 : lateSetup - 1];
}

/** The line to `node`, or the main line. The result belongs to the main line alone. */
export function recordOfTree(tree: Tree, node?: NodeId): GameRecord {
  const { players, winner, date } = infoOf(tree);
  const end = endOfGame(tree);
  const isWholeGame = node === undefined || node === end;
  const opening = openingOfLine(tree, node ?? end);
  return { ...lineTo(tree, node ?? end), ...opening, players, winner: isWholeGame ? winner : null, date, notes: [] };
}

/** A tree of one line, as a new game of `collection`. The record's moves must be on empty points. */
export function treeOfRecord(record: GameRecord, collection = emptyCollection()): Tree {
  const { size, rule, players, winner, date, setup, first, moves, opening, offers } = record;
  const properties: Record<string, string> = opening ? { RU: ruleValueOf(rule, opening) } : {};
  const tree = addGame(collection, { ...emptyInfo(size), rule, ruleNamed: true, players, winner, date, properties });
  const editor = new TreeEditor(tree);
  const played = editor.play(editor.setUp(tree.root, setup, first), ...moves);
  if (!played.ok) throw new Error(played.problem.en);
  if (offers) labelOffers(editor, played.value, offers);
  return tree;
}

const VARIATIONS_LEFT_OUT = text(
  'Only the main line was read; variations were left out.',
  '只读取了主线，变化分支已略去。',
);
const ANNOTATIONS_LEFT_OUT = text('Comments, labels and marks were left out.', '评注、标签和标记已略去。');
const LATE_SETUP = text('Stones are set up after a move, so the line ends there.', '落子之后又有摆子，着法到此为止。');

/** What a list of the main line's moves cannot hold of the tree. */
export function leftOutOfMainLine(tree: Tree): Text[] {
  const { sibling, label, details } = tree.collection.nodes;
  const path = mainLine(tree);
  const isAnnotated = (node: NodeId): boolean =>
    label[node] > 0 || (details[node] > 0 && Object.keys(detailsOf(tree, node)).some((part) => part !== 'setup'));
  return [
    path.some((node) => sibling[node] !== NO_NODE) && VARIATIONS_LEFT_OUT,
    path.some(isAnnotated) && ANNOTATIONS_LEFT_OUT,
    endOfGame(tree) !== path.at(-1) && LATE_SETUP,
  ].filter((note) => note !== false);
}
