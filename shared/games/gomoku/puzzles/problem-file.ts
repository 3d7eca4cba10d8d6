import { clip, type Failure, fail, ok, type Result, refuse, type Text, text } from '../../../base';
import { PASS, type Rule } from '../board';
import { hasSetup, type Line, place, pointProblem, positionOf, stonesOnly } from '../position';
import { treeOfRecord } from '../records/projection';
import type { Reading } from '../records/record';
import { makeSgf } from '../records/sgf-write';
import { atGame } from '../records/wording';
import { infoOf, ruleOf, type Tree, treeAt, treesOf } from '../tree/collection';
import { detailsOf } from '../tree/details';
import { TreeEditor } from '../tree/editor';
import type { NodeId } from '../tree/nodes';
import { childrenOf, firstChildOf, hasMove, lineTo, mainLine, moveOf, pathTo, setsUp, toMoveAt } from '../tree/walk';
import { answerIn, type Exercise, MAX_EXERCISES, MAX_INSTRUCTIONS } from './puzzle';

/* Teachers put problems one after another in a line, side by side as variations, or both. */

/** A node, and what the line has passed on its way there. */
interface Visit {
  node: NodeId;
  /** Stones were set up since the last move. */
  isSetUp: boolean;
  /** Stones were set up since the last problem. */
  isNewPosition: boolean;
  followsProblem: boolean;
  /** The latest comment since the last move or problem. */
  comment?: string;
  /** A comment that came before any stone or move. */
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

/**
 * Each position that is set up, and the first move with a comment in each line that sets up none, in the file's order.
 * `comment` is the problem's own, or else a heading that comes before several problems.
 */
function* problemStarts(tree: Tree): Generator<{ node: NodeId; comment?: string }> {
  const waiting: Visit[] = [{ node: tree.root, isSetUp: false, isNewPosition: false, followsProblem: false }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    let visit = enter(tree, next);
    const children = childrenOf(tree, visit.node);
    if (startsProblem(tree, visit, children)) {
      yield { node: visit.node, comment: visit.comment ?? visit.heading };
      // Once a problem has used the heading as its comment, drop the heading: it may have been meant for that one alone.
      const heading = visit.comment === undefined ? undefined : visit.heading;
      visit = { ...visit, isNewPosition: false, followsProblem: true, comment: undefined, heading };
    }
    for (const node of children.reverse()) waiting.push({ ...visit, node });
  }
}

/** At most this many of the parts that are left out of a file are named. The rest are only counted. */
const MAX_NAMED = 20;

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

/** A record that names no players, and has moves after stones that are set up, is probably a problem and its answer. */
export function looksLikeProblem(tree: Tree): boolean {
  const { players } = infoOf(tree);
  const path = mainLine(tree);
  const firstMove = path.findIndex((node) => hasMove(tree, node));
  const startsFromStones = firstMove > 0 && path.slice(0, firstMove).some((node) => detailsOf(tree, node).setup);
  return startsFromStones && !players.black && !players.white;
}

/** The first line after `start` that has no move of the player's marked as bad. */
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
  return moves;
}

/** A problem as its author wrote it. Its position is the end of `line`. */
export interface Written extends Pick<Exercise, 'title' | 'instructions' | 'labels' | 'marks' | 'answer'> {
  line: Line;
}

export function exerciseFrom({ line, title, instructions, labels, marks, answer }: Written): Exercise {
  const position = stonesOnly(line);
  const stones = [...position.setup.black, ...position.setup.white];
  // Numbers and marks on empty points are how a diagram shows its answer. Letters are how it asks “A or B?”.
  const keptLabels = Object.entries(labels).filter(([point, label]) => stones.includes(point) || !/\d/.test(label));
  const keptMarks = Object.entries(marks).filter(([point]) => stones.includes(point));
  return {
    title,
    instructions: clip(instructions, MAX_INSTRUCTIONS),
    position,
    labels: Object.fromEntries(keptLabels),
    marks: Object.fromEntries(keptMarks),
    goal: null,
    answer: answerIn(answer),
  };
}

function exerciseAt(tree: Tree, start: NodeId, comment: string | undefined, assumedRule: Rule): Exercise {
  const { event, properties } = infoOf(tree);
  const { labels = {}, marks = {} } = detailsOf(tree, start);
  return exerciseFrom({
    line: { ...lineTo(tree, start), rule: ruleOf(tree, assumedRule) },
    title: properties.GN ?? event,
    instructions: comment ?? properties.GC ?? '',
    labels,
    marks,
    answer: answerAfter(tree, start),
  });
}

const NO_STONES = refuse(
  'no-stones',
  'A problem needs stones on the board. Set some up first.',
  '题目需要先在棋盘上摆子。',
);
const NO_PASS = refuse('pass-in-answer', 'An answer cannot have a pass in it.', '答案里不能有停一手。');

/** Why a problem that was made here could not be saved and read back, if it could not. */
export function flawOf(exercise: Exercise): Failure | null {
  if (!hasSetup(exercise.position)) return NO_STONES;
  let position = positionOf(exercise.position);
  for (const move of exercise.answer) {
    if (move === PASS) return NO_PASS;
    const problem = pointProblem(position, move);
    if (problem) return fail(problem);
    position = place(position, move);
  }
  return null;
}

/** Where a game's problems stand side by side as variations, the numbers of those that hold none. */
function variationsWithout(tree: Tree, starts: NodeId[]): number[] {
  const fork = mainLine(tree).find((node) => starts.includes(node) || childrenOf(tree, node).length > 1);
  if (fork === undefined || starts.includes(fork)) return [];
  const leadToProblems = new Set(starts.flatMap((start) => pathTo(tree, start)));
  // A variation without moves is not reported: it is only a comment, or the reader has already reported it as cut.
  const isLeftOut = (child: NodeId): boolean =>
    !leadToProblems.has(child) && (hasMove(tree, child) || firstChildOf(tree, child) !== null);
  return childrenOf(tree, fork).flatMap((child, index) => (isLeftOut(child) ? index + 1 : []));
}

/** A game by its number in the file, in which the games that could not be read count too. */
function placeOf({ notes }: Reading, tree: Tree): Text {
  let number = tree.game + 1;
  for (const { skippedGame = Infinity } of notes) if (skippedGame <= number) number++;
  return atGame(number, infoOf(tree).properties.GN);
}

/** `variation` is null for the whole game. */
function holdsNone(game: Text, variation: number | null): Text {
  const part = variation ? text(`${game.en}, variation ${variation},`, `${game.zh}的第 ${variation} 个变化`) : game;
  return text(
    `${part.en} holds no problem: it sets up no stones, and no move has a comment.`,
    `${part.zh}里没有题目：既没有摆子，也没有带注释的着法。`,
  );
}

/** SGF has no property for the title of a collection, so each game of a set carries it in this one. */
const SET_TITLE = 'SET';

export interface ProblemFile {
  /** Only a file that Wuzi wrote has one. */
  title?: string;
  /** In the file's order. */
  exercises: Exercise[];
  /** Names each part of the file that gave no problem, or could not be read. */
  leftOut: Text[];
}

/** The problems of a teacher's file. `assumedRule` is for those that name none. */
export function exercisesIn(reading: Reading, assumedRule: Rule): Result<ProblemFile> {
  const exercises: Exercise[] = [];
  const unread = reading.notes.filter(({ isLoss }) => isLoss);
  const leftOut = unread.slice(0, MAX_NAMED).map((note) => note.text);
  let more = unread.length - leftOut.length;
  for (const tree of treesOf(reading.collection)) {
    const starts: NodeId[] = [];
    for (const { node, comment } of problemStarts(tree)) {
      const exercise = exerciseAt(tree, node, comment, assumedRule);
      if (!hasSetup(exercise.position)) continue;
      if (exercises.push(exercise) > MAX_EXERCISES) return TOO_MANY;
      starts.push(node);
    }
    for (const variation of starts.length > 0 ? variationsWithout(tree, starts) : [null]) {
      if (leftOut.length < MAX_NAMED) leftOut.push(holdsNone(placeOf(reading, tree), variation));
      else more++;
    }
  }
  if (more > 0) leftOut.push(text(`${more} more parts were left out.`, `另有 ${more} 处已略去。`));
  if (exercises.length === 0) return NO_PROBLEMS;
  return ok({ title: infoOf(treeAt(reading.collection, 0)).properties[SET_TITLE], exercises, leftOut });
}

/** A set as one SGF collection, with a game for each problem. `exercisesIn` reads it back. */
export function makeProblemFile(setTitle: string, exercises: Exercise[]): string {
  const games = exercises.map(({ title, instructions, position, labels, marks, answer }) => {
    const record = { ...position, moves: answer, players: { black: '', white: '' }, winner: null, date: null };
    const tree = treeOfRecord(record, { [SET_TITLE]: setTitle, GN: title });
    new TreeEditor(tree).annotate(tree.root, { comment: instructions, labels, marks });
    return makeSgf(tree);
  });
  return games.join('');
}
