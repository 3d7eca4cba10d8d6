import { DONE, ok, type Result, refuse } from '../../base';
import {
  type Color,
  colorAt,
  fitsBoard,
  followedBy,
  makePoint,
  type Orientation,
  type Rule,
} from '../../games/gomoku/board';
import type { Figures, Question } from '../../games/gomoku/engine/assessment';
import { type Line, positionOf } from '../../games/gomoku/position';
import { looksLikeProblem } from '../../games/gomoku/puzzles/problem-file';
import { nameRule } from '../../games/gomoku/records/projection';
import type { Reading } from '../../games/gomoku/records/record';
import { ruleOf, type Tree, treeAt } from '../../games/gomoku/tree/collection';
import { annotationOf } from '../../games/gomoku/tree/details';
import { type Effect, TreeEditor } from '../../games/gomoku/tree/editor';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { PositionFinder } from '../../games/gomoku/tree/position-finder';
import {
  childrenOf,
  endOf,
  hasNode,
  lineTo,
  mainLine,
  moveOf,
  parentOf,
  pathTo,
  toMoveAt,
} from '../../games/gomoku/tree/walk';
import type { Findings } from './findings';
import type { Edit, ReviewEdit, StudyStep } from './requests';
import type { Change, Place, StudyFile } from './study-file';

const RENJU_SIZE = refuse('renju-size', 'Renju is played on 15×15.', '连珠只能在 15×15 的棋盘上下。');

/** The node of each position of `lineTo(tree, end)`, from the one before its first move. */
function positionsTo(tree: Tree, end: NodeId): NodeId[] {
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

/** Writes a review's remarks and better moves. It keeps the player's own annotations, and adds nothing twice. */
function writeReview(editor: TreeEditor, end: NodeId, { remarks }: ReviewEdit): NodeId {
  const { tree } = editor;
  const positions = positionsTo(tree, end);
  return editor.changes.step(end, () => {
    for (const { ply, quality, comment, better } of remarks) {
      const node = ply > 0 ? positions[ply] : undefined;
      if (node === undefined) continue;
      const existing = annotationOf(tree, node);
      const joined = existing.comment.includes(comment)
        ? existing.comment
        : [existing.comment, comment].filter(Boolean).join('\n');
      editor.annotate(node, { quality: existing.quality ?? quality, comment: joined });
      editor.play(parentOf(tree, node) ?? tree.root, ...better);
    }
    return end;
  });
}

/** Returns the node to show next. */
function applyEdit(editor: TreeEditor, node: NodeId, edit: Edit): Result<NodeId> {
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
      return ok(nameRule(editor, node, edit.rule));
    case 'review':
      return ok(writeReview(editor, node, edit));
  }
}

/**
 * Identifies a node across readings of its file, by the moves from the root. A step that its move does not identify is
 * given as its index among its siblings.
 */
type NodePath = Place['path'];

function childAt(tree: Tree, parent: NodeId, step: string | number): NodeId | undefined {
  const children = childrenOf(tree, parent);
  return typeof step === 'number' ? children[step] : children.find((child) => moveOf(tree, child) === step);
}

function makeNodePath(tree: Tree, node: NodeId): NodePath {
  const path = pathTo(tree, node);
  return path.slice(1).map((step, index) => {
    const move = moveOf(tree, step);
    const isNamedByMove = move !== null && childAt(tree, path[index], move) === step;
    return isNamedByMove ? move : childrenOf(tree, path[index]).indexOf(step);
  });
}

function findNode(tree: Tree, path: NodePath): NodeId | null {
  let node: NodeId | undefined = tree.root;
  for (const step of path) node = node && childAt(tree, node, step);
  return node ?? null;
}

export const NO_SUCH_MOVE = refuse('no-such-move', 'That move is no longer in the study.', '研究中已经没有这一手了。');

export type StudySettings = Pick<Place, 'title' | 'rule' | 'encoding'>;

/** The positions of a reviewed line, with Black's chance in each, and the moves that missed a win. */
interface LineReview {
  game: number;
  nodes: NodeId[];
  chances: number[];
  missedWins: ReviewEdit['remarks'];
}

const adding = <T>(list: T[], item: T): Effect => ({
  apply: () => list.push(item),
  revert: () => list.splice(list.indexOf(item), 1),
});

/** A game opens at its end, and a problem or a tree of variations at its start. */
function firstShown(tree: Tree): NodeId {
  const hasVariations = mainLine(tree).some((node) => childrenOf(tree, node).length > 1);
  return hasVariations || looksLikeProblem(tree) ? tree.root : endOf(tree, tree.root);
}

/** An open study: its games, the place in them, and the file that each edit is saved to. */
export class Study {
  game = 0;
  node: NodeId;
  orientation: Orientation = 0;
  /** The reviews, and the choices of a rule, that have not been undone. The last counts. */
  private readonly reviews: LineReview[] = [];
  private readonly ruleChoices: { rule: Rule }[] = [];
  /** The furthest node visited on the line on show, so that stepping back and forward stays on that line. */
  private furthest: NodeId;
  private changedAt: number;
  private readonly editors = new Map<number, TreeEditor>();

  constructor(
    readonly file: StudyFile,
    readonly reading: Reading,
    readonly settings: StudySettings,
    private readonly date: () => number,
  ) {
    const { changes, place } = file;
    for (const change of changes) this.replay(change);
    this.game = place && this.hasGame(place.game) ? place.game : 0;
    this.node = (place && findNode(this.tree, place.path)) ?? firstShown(this.tree);
    this.furthest = this.node;
    this.orientation = place?.orientation ?? 0;
    this.changedAt = place?.date ?? date();
  }

  get editor(): TreeEditor {
    const editor = this.editors.get(this.game) ?? new TreeEditor(treeAt(this.reading.collection, this.game));
    this.editors.set(this.game, editor);
    return editor;
  }

  get tree(): Tree {
    return this.editor.tree;
  }

  /** Where the line on show ends. */
  get end(): NodeId {
    return endOf(this.tree, this.furthest);
  }

  /** A rule that is chosen for one game also holds for the others that name none. */
  get rule(): Rule {
    return ruleOf(this.tree, (this.ruleChoices.at(-1) ?? this.settings).rule);
  }

  get review(): LineReview | undefined {
    return this.reviews.findLast(({ game }) => game === this.game);
  }

  lineTo(node: NodeId): Line {
    return { ...lineTo(this.tree, node), rule: this.rule };
  }

  step(to: StudyStep): Result<null> {
    if (typeof to === 'string') return this.show(this.neighbour(to) ?? this.node);
    if ('position' in to) return this.showPosition(to.game, to.position, to.orientation);
    if ('game' in to) {
      const exists = this.hasGame(to.game) && hasNode(treeAt(this.reading.collection, to.game), to.node);
      if (!exists) return NO_SUCH_MOVE;
      this.game = to.game;
      this.orientation = to.orientation;
    }
    return this.show(to.node);
  }

  /** Edits the node on show and shows the node that results, or edits `at` and leaves the board where it is. */
  edit(edit: Edit, at?: NodeId): Result<null> {
    const { tree, editor, game } = this;
    const node = at ?? this.node;
    if (!hasNode(tree, node)) return NO_SUCH_MOVE;
    const path = makeNodePath(tree, node);
    const { revision } = editor.changes;
    const next = this.apply(node, edit);
    if (!next.ok) return next;
    const stays = at !== undefined && hasNode(tree, this.node);
    this.show(stays ? this.node : next.value);
    if (editor.changes.revision === revision) return DONE;
    this.changedAt = this.date();
    this.file.save(this.place, { game, path, edit });
    return DONE;
  }

  /** Goes to the game, node and orientation of `other`, which is another reading of the same file. */
  takePlaceOf(other: Study): void {
    if (!this.hasGame(other.game)) return;
    const { game, path, orientation } = other.place;
    const tree = treeAt(this.reading.collection, game);
    this.step({ game, node: findNode(tree, path) ?? tree.root, orientation });
  }

  rename(title: string): void {
    this.settings.title = title;
    this.file.save(this.place);
  }

  get findings(): Findings {
    return this.file.findingsFile.findings;
  }

  /** Keeps what the engine has found for the position on show. Says whether anything has been proved. */
  keep(question: Question, figures: Figures): boolean {
    const line = this.lineTo(this.node);
    // A new study is not worth storing for what was found on its empty board.
    const isBlank = !this.file.isStored && !positionOf(line).cells.some(Boolean);
    const added = isBlank ? [] : this.findings.keep(line, question, figures);
    this.file.findingsFile.note(added);
    return added.some((finding) => 'proved' in finding);
  }

  /** Saves the findings, and the position on show. The position alone does not make a study worth storing. */
  savePlace(): void {
    const { place, file } = this;
    const { findingsFile } = file;
    const isWorthStoring = file.isStored || findingsFile.hasUnsaved;
    if (isWorthStoring && JSON.stringify(file.place) !== JSON.stringify(place)) file.save(place);
    findingsFile.save();
  }

  private get place(): Place {
    const { title, rule, encoding } = this.settings;
    const { game, orientation } = this;
    return { title, date: this.changedAt, game, path: makeNodePath(this.tree, this.node), orientation, rule, encoding };
  }

  private hasGame(game: number): boolean {
    return game < this.reading.collection.games.count;
  }

  private replay(change: Change): void {
    if ('gap' in change) {
      for (const { changes } of this.editors.values()) changes.forget();
    } else if (this.hasGame(change.game)) {
      this.game = change.game;
      const node = findNode(this.tree, change.path);
      if (node !== null) this.apply(node, change.edit, change.isStepOnlyIfWritten);
    }
  }

  /** Applies the edit to the tree and its effect on the study, such as a review or a rule, as one step of undo. */
  private apply(node: NodeId, edit: Edit, isStepOnlyIfWritten = false): Result<NodeId> {
    const { editor } = this;
    const { changes } = editor;
    const effect = this.effectOf(node, edit);
    if (!effect) return applyEdit(editor, node, edit);
    let applied: Result<NodeId> = ok(node);
    changes.step(node, () => {
      applied = applyEdit(editor, node, edit);
      const isStep = changes.hasWritten || (edit.kind === 'review' && !isStepOnlyIfWritten);
      if (isStep) changes.include(effect);
      else if (edit.kind === 'review') effect.apply();
      return node;
    });
    return applied;
  }

  private effectOf(node: NodeId, edit: Edit): Effect | null {
    if (edit.kind === 'rule') return adding(this.ruleChoices, { rule: edit.rule });
    if (edit.kind !== 'review') return null;
    const missedWins = edit.remarks.filter(({ missedWin }) => missedWin);
    const review = { game: this.game, nodes: positionsTo(this.tree, node), chances: edit.chances, missedWins };
    const isRepeated = JSON.stringify(review) === JSON.stringify(this.review);
    return isRepeated ? null : adding(this.reviews, review);
  }

  private show(node: NodeId): Result<null> {
    const { tree, furthest } = this;
    if (!hasNode(tree, node)) return NO_SUCH_MOVE;
    const staysOnLine = hasNode(tree, furthest) && pathTo(tree, furthest).includes(node);
    this.node = node;
    if (!staysOnLine) this.furthest = node;
    return DONE;
  }

  /** Turns the board so that it looks as `position` does in `orientation`. */
  private showPosition(game: number, position: Line, orientation: Orientation): Result<null> {
    const [found] = this.hasGame(game)
      ? new PositionFinder(position).inTree(treeAt(this.reading.collection, game), 1)
      : [];
    if (!found) return NO_SUCH_MOVE;
    return this.step({ game, node: found.node, orientation: followedBy(found.orientation, orientation) });
  }

  private neighbour(direction: Extract<StudyStep, string>): NodeId | undefined {
    const { tree, node } = this;
    const parent = parentOf(tree, node);
    const siblings = parent === null ? [] : childrenOf(tree, parent);
    const line = pathTo(tree, this.end);
    return {
      start: tree.root,
      back: parent ?? undefined,
      forward: line[line.indexOf(node) + 1],
      end: line.at(-1),
      above: siblings[siblings.indexOf(node) - 1],
      below: siblings[siblings.indexOf(node) + 1],
    }[direction];
  }
}
