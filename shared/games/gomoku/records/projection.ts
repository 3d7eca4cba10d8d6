import { type Text, text } from '../../../base';
import type { Rule } from '../board';
import { hasOffers, MOVES_BEFORE_OFFERS, suitsRule } from '../opening/steps';
import { addGame, emptyCollection, emptyInfo, type GameInfo, infoOf, type Tree } from '../tree/collection';
import { annotationOf, detailsOf } from '../tree/details';
import { TreeEditor } from '../tree/editor';
import { NO_NODE, type NodeId } from '../tree/nodes';
import { hasMove, lineTo, mainLine, pathTo, setsUp } from '../tree/walk';
import type { GameRecord } from './record';
import { infoUnder, ruleWithOpening } from './sgf-values';
import { openingFrom } from './values';

/* A tree stores its opening where any SGF program shows it: its name in `RU`, and the offers as labels at move 4. */

const nodeOfOffers = (tree: Tree, end: NodeId): NodeId | undefined =>
  pathTo(tree, end).filter((node) => hasMove(tree, node))[MOVES_BEFORE_OFFERS - 1];

/** Numbers the offers on the line to `end`. */
function labelOffers(editor: TreeEditor, end: NodeId, offers: string[]): void {
  const node = nodeOfOffers(editor.tree, end);
  const labels = Object.fromEntries(offers.map((point, index) => [point, String(index + 1)]));
  if (node !== undefined) editor.annotate(node, { labels });
}

/** The points that are labelled 1, 2, 3 and so on. */
function offersAt(tree: Tree, node: NodeId): string[] {
  const pointsByLabel = new Map(
    Object.entries(annotationOf(tree, node).labels).map(([point, label]) => [label, point]),
  );
  const offers: string[] = [];
  for (let next = pointsByLabel.get('1'); next; next = pointsByLabel.get(String(offers.length + 1))) offers.push(next);
  return offers;
}

/** The opening that the game names, and its offers on the line to `end`. What it lacks is left out. */
export function openingOfLine(tree: Tree, end: NodeId): Pick<GameRecord, 'opening' | 'offers'> {
  const { rule, properties } = infoOf(tree);
  const opening = openingFrom(properties.RU ?? '');
  if (!opening || !suitsRule(opening, rule)) return {};
  const node = hasOffers(opening) ? nodeOfOffers(tree, end) : undefined;
  const offers = node === undefined ? [] : offersAt(tree, node);
  return offers.length > 0 ? { opening, offers } : { opening };
}

export function nameRule(editor: TreeEditor, node: NodeId, rule: Rule): NodeId {
  const info = infoOf(editor.tree);
  return info.ruleNamed && info.rule === rule ? node : editor.setInfo(node, infoUnder(info, rule));
}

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
  return { ...lineTo(tree, node ?? end), ...opening, players, winner: isWholeGame ? winner : null, date };
}

/** A tree of one line, in a collection of its own. The record's moves must be on empty points. `further` is more game information. */
export function treeOfRecord(record: GameRecord, further: GameInfo['properties'] = {}): Tree {
  const { size, rule, players, winner, date, setup, first, moves, opening, offers } = record;
  const properties = { ...further };
  if (opening) properties.RU = ruleWithOpening(rule, opening);
  const info = { ...emptyInfo(size), rule, ruleNamed: true, players, winner, date, properties };
  const tree = addGame(emptyCollection(), info);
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
