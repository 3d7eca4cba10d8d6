import { addGame, emptyCollection, emptyInfo, infoOf, type Tree, treesOf } from '../tree/collection';
import { TreeEditor } from '../tree/editor';
import type { NodeId } from '../tree/nodes';
import { lineTo, mainLine, moveOf, setsUp } from '../tree/walk';
import type { Reading } from './reading';
import type { GameRecord } from './record';

/** A game's main line ends where stones are set up after a move, as a list of moves cannot go on from there. */
export function endOfGame(tree: Tree): NodeId {
  const path = mainLine(tree);
  const firstMove = path.findIndex((node) => moveOf(tree, node) !== null);
  const lateSetup = path.findIndex((node, index) => firstMove >= 0 && index > firstMove && setsUp(tree, node));
  return path[lateSetup < 0 ? path.length - 1 : lateSetup - 1];
}

/** The line to `node`, or the main line. The result belongs to the main line alone. */
export function recordOfTree(tree: Tree, node?: NodeId): GameRecord {
  const { players, winner, date } = infoOf(tree);
  const end = endOfGame(tree);
  const isWholeGame = node === undefined || node === end;
  return { ...lineTo(tree, node ?? end), players, winner: isWholeGame ? winner : null, date, notes: [] };
}

/** A tree of one line, as a new game of `collection`. The record's moves must be on empty points. */
export function treeOfRecord(record: GameRecord, collection = emptyCollection()): Tree {
  const { size, rule, players, winner, date, setup, first, moves } = record;
  const tree = addGame(collection, { ...emptyInfo(size), rule, ruleNamed: true, players, winner, date });
  const editor = new TreeEditor(tree);
  const played = editor.play(editor.setUp(tree.root, setup, first), ...moves);
  if (!played.ok) throw new Error(played.problem.en);
  return tree;
}

/** Each game's main line, with its notes. */
export function recordsOf({ collection, notes }: Reading): GameRecord[] {
  const records = treesOf(collection).map((tree) => recordOfTree(tree));
  for (const { text, games } of notes) {
    for (const game of games.length > 0 ? games : records.keys()) records[game].notes.push(text);
  }
  return records;
}
