import { ok, type Result, refuse } from '../../../base/result';
import { clip } from '../../../base/text';
import { PASS, type Rule } from '../board';
import { stonesOnly } from '../position';
import { type Collection, infoOf, ruleOf, type Tree, treeAt } from '../tree/collection';
import { detailsOf } from '../tree/details';
import type { NodeId } from '../tree/nodes';
import { childrenOf, hasMove, lineTo, mainLine, moveOf, pathTo, setsUp, toMoveAt } from '../tree/walk';
import { type Exercise, MAX_EXERCISES } from './exercise';

const MAX_INSTRUCTIONS = 2000;

const NO_PROBLEMS = refuse(
  'no-problems',
  'This file holds no problems: a problem starts from stones that are set up, or at a move with a comment. Open a game in Study instead.',
  '文件里没有题目：题目应从摆好的棋子或带注释的一手开始。普通棋谱请在“研究”中打开。',
);
const TOO_MANY = refuse(
  'too-many-puzzles',
  `This file holds more than ${MAX_EXERCISES} problems, the limit for a set. Split it up.`,
  `文件里的题目超过了每个题集的上限 ${MAX_EXERCISES} 题，请拆分后再试。`,
);

/** Each position that is set up before any move, or else the first move on the main line that has a comment. */
function startsIn(tree: Tree): NodeId[] {
  const starts: NodeId[] = [];
  const waiting = [{ node: tree.root, hasStones: false }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const hasStones = next.hasStones || detailsOf(tree, next.node).setup !== undefined;
    const children = childrenOf(tree, next.node);
    const further = children.filter((child) => !hasMove(tree, child));
    const isLastBeforeMoves = further.length === 0 || further.length < children.length;
    if (hasStones && isLastBeforeMoves) starts.push(next.node);
    for (const node of further.reverse()) waiting.push({ node, hasStones });
  }
  if (starts.length > 0) return starts;
  return mainLine(tree)
    .filter((node) => hasMove(tree, node) && detailsOf(tree, node).comment)
    .slice(0, 1);
}

/** A record that names no players, and has moves after stones that are set up, is probably a problem and its answer. */
export function looksLikeProblem(tree: Tree): boolean {
  const { players } = infoOf(tree);
  const path = mainLine(tree);
  const firstMove = path.findIndex((node) => hasMove(tree, node));
  const startsFromStones = firstMove > 0 && path.slice(0, firstMove).some((node) => detailsOf(tree, node).setup);
  return startsFromStones && !players.black && !players.white;
}

/** The first line after `start` that has no move of the player's marked as bad, up to the player's last move in it. */
function answerAfter(tree: Tree, start: NodeId): string[] {
  const player = toMoveAt(tree, start);
  const isBad = (node: NodeId): boolean =>
    toMoveAt(tree, node) !== player && ['doubtful', 'mistake', 'blunder'].includes(detailsOf(tree, node).quality ?? '');
  const after = (node: NodeId) => childrenOf(tree, node).find((child) => !isBad(child) && !setsUp(tree, child));
  const moves: string[] = [];
  for (let node = after(start); node && moveOf(tree, node) !== PASS; node = after(node)) {
    const move = moveOf(tree, node);
    if (move) moves.push(move);
  }
  return moves.length % 2 === 0 ? moves.slice(0, -1) : moves;
}

function exerciseAt(tree: Tree, start: NodeId, assumedRule: Rule): Exercise {
  const { event, properties } = infoOf(tree);
  const position = stonesOnly({ ...lineTo(tree, start), rule: ruleOf(tree, assumedRule) });
  const comment = pathTo(tree, start)
    .map((node) => detailsOf(tree, node).comment)
    .findLast(Boolean);
  const { labels = {}, marks = {} } = detailsOf(tree, start);
  const stones = [...position.setup.black, ...position.setup.white];
  // Numbers and marks on empty points are how a diagram shows its answer. Letters are how it asks “A or B?”.
  const keptLabels = Object.entries(labels).filter(([point, label]) => stones.includes(point) || !/\d/.test(label));
  const keptMarks = Object.entries(marks).filter(([point]) => stones.includes(point));
  return {
    title: properties.GN ?? event,
    instructions: clip(comment ?? properties.GC ?? '', MAX_INSTRUCTIONS),
    position,
    labels: Object.fromEntries(keptLabels),
    marks: Object.fromEntries(keptMarks),
    goal: null,
    answer: answerAfter(tree, start),
  };
}

/** The problems of a teacher's file, in its order. `assumedRule` is for those that name none. */
export function exercisesIn(collection: Collection, assumedRule: Rule): Result<Exercise[]> {
  const exercises: Exercise[] = [];
  for (let game = 0; game < collection.games.count; game++) {
    const tree = treeAt(collection, game);
    const starts = startsIn(tree);
    if (exercises.length + starts.length > MAX_EXERCISES) return TOO_MANY;
    exercises.push(...starts.map((start) => exerciseAt(tree, start, assumedRule)));
  }
  return exercises.length > 0 ? ok(exercises) : NO_PROBLEMS;
}
