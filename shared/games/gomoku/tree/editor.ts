import { ok, plain, type Result, refuse } from '../../../base';
import { type Color, colorAt, EMPTY, makePoint, otherColor, PASS, parsePoint } from '../board';
import { emptyLine, type Line, place, positionOf } from '../position';
import { type GameInfo, makeRest, type Tree } from './collection';
import { type Annotation, annotationOf, detailsOf, makeDetails, type NodeDetails, type Setup } from './details';
import { LINE_TOO_LONG, MAX_MOVES } from './limits';
import { createNode, moveCode, NO_MOVE, NO_NODE, type NodeId, type Nodes, PASS_POINT } from './nodes';
import { addText, NO_TEXT, textAt } from './texts';
import { childrenOf, lineTo, moveOf, parentOf, pathTo, toMoveAt } from './walk';

const MAX_UNDO_STEPS = 1000;

type Columns<Column extends string> = Record<NoInfer<Column>, Uint16Array | Int32Array>;

/** One reversible part of an edit: a number overwritten in the collection, or a change outside it. */
export interface Effect {
  apply(): void;
  revert(): void;
}

/** One edit as the player sees it. Nodes and texts are only ever added, so an edit is a few numbers overwritten. */
interface UndoStep {
  effects: Effect[];
  /** The nodes to show when it is undone, and when it is done. */
  from: NodeId;
  to: NodeId;
}

/** Makes every change to a collection, and can take it back. */
class ChangeLog {
  /** Goes up with every edit, undo and redo. */
  revision = 0;
  private done: UndoStep[] = [];
  private undone: UndoStep[] = [];
  private open: UndoStep | null = null;

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Makes one step of all that `edit` writes, nested steps included. `edit` gives the node to show after it. */
  step(from: NodeId, edit: () => NodeId): NodeId {
    if (this.open) return edit();
    const step: UndoStep = { effects: [], from, to: from };
    this.open = step;
    try {
      step.to = edit();
    } finally {
      this.open = null;
      this.keep(step);
    }
    return step.to;
  }

  /** The column is looked up at each undo and redo, because its array is replaced when the table grows. */
  write<Column extends string>(table: Columns<Column>, column: Column, row: number, after: number): void {
    const before = table[column][row];
    const setTo = (value: number) => () => {
      table[column][row] = value;
    };
    if (before !== after) this.include({ apply: setTo(after), revert: setTo(before) });
  }

  /** Whether the step that is being made has written anything so far. */
  get hasWritten(): boolean {
    return (this.open?.effects.length ?? 0) > 0;
  }

  /** Applies the effect, and undoes and redoes it with the step that is being made. */
  include(effect: Effect): void {
    effect.apply();
    this.open?.effects.push(effect);
  }

  /** The steps so far can no longer be undone or redone. */
  forget(): void {
    this.done = [];
    this.undone = [];
  }

  undo(): NodeId | null {
    const step = this.done.pop();
    if (!step) return null;
    for (const effect of [...step.effects].reverse()) effect.revert();
    this.undone.push(step);
    this.revision++;
    return step.from;
  }

  redo(): NodeId | null {
    const step = this.undone.pop();
    if (!step) return null;
    for (const effect of step.effects) effect.apply();
    this.done.push(step);
    this.revision++;
    return step.to;
  }

  private keep(step: UndoStep): void {
    if (step.effects.length === 0) return;
    this.done.push(step);
    if (this.done.length > MAX_UNDO_STEPS) this.done.shift();
    this.undone = [];
    this.revision++;
  }
}

function setupBetween(before: Line, stones: Line['setup']): Setup {
  const { size } = before;
  const from = positionOf(before);
  const to = positionOf({ ...emptyLine(size, before.rule), setup: stones });
  const changedTo = (color: Color | null) => (name: string) => {
    const point = parsePoint(size, name);
    return point !== null && colorAt(to, point) === color && colorAt(from, point) !== color;
  };
  return {
    black: [...new Set(stones.black)].filter(changedTo('black')),
    white: [...new Set(stones.white)].filter(changedTo('white')),
    empty: Array.from(from.cells, (_, point) => makePoint(size, point)).filter(changedTo(null)),
  };
}

/**
 * Edits one game in place. Each call is one step of undo, and gives the node to show next. A call that changes nothing
 * is no step. The nodes passed in must be in the tree: check any that come from outside with `hasNode`.
 */
export class TreeEditor {
  /** The undo history. Its `step` joins several edits into one. */
  readonly changes = new ChangeLog();

  constructor(readonly tree: Tree) {}

  /** Plays on from `node`, following the moves that the tree has and adding the rest. Fouls are allowed. */
  play(node: NodeId, ...moves: string[]): Result<NodeId> {
    if (pathTo(this.tree, node).length - 1 + moves.length > MAX_MOVES) return LINE_TOO_LONG;
    let position = positionOf(lineTo(this.tree, node));
    for (const move of moves) {
      const point = parsePoint(this.tree.size, move);
      if (move !== PASS && (point === null || position.cells[point] !== EMPTY)) {
        return refuse('occupied', `${plain(move)} is not an empty point.`, `${plain(move)} 不是空点。`);
      }
      position = place(position, move);
    }
    return ok(this.changes.step(node, () => moves.reduce((parent, move) => this.follow(parent, move), node)));
  }

  /** Makes the line through `node` the main line. */
  promote(node: NodeId): NodeId {
    return this.changes.step(node, () => {
      const path = pathTo(this.tree, node);
      for (const [index, step] of path.slice(1).entries()) {
        this.setChildren(path[index], [step, ...childrenOf(this.tree, path[index]).filter((each) => each !== step)]);
      }
      return node;
    });
  }

  /** Deletes `node` and all that follows it. The root stays, and loses what follows. */
  remove(node: NodeId): NodeId {
    return this.changes.step(node, () => {
      const parent = parentOf(this.tree, node);
      const kept = parent === null ? [] : childrenOf(this.tree, parent).filter((each) => each !== node);
      this.setChildren(parent ?? node, kept);
      return parent ?? node;
    });
  }

  /** Replaces the parts given, and keeps the others. Labels and marks off the board are dropped. */
  annotate(node: NodeId, change: Partial<Annotation>): NodeId {
    const onBoard = <T>(byPoint: Record<string, T>): Record<string, T> =>
      Object.fromEntries(
        Object.entries(byPoint).filter(([name, value]) => value && parsePoint(this.tree.size, name) !== null),
      );
    return this.changes.step(node, () => {
      const { labels, marks, ...rest } = { ...annotationOf(this.tree, node), ...change };
      for (const child of childrenOf(this.tree, node)) this.write('label', child, NO_TEXT);
      this.setDetails(node, { ...rest, labels: onBoard(labels), marks: onBoard(marks) });
      return node;
    });
  }

  /**
   * Makes `stones` the whole position. A root or set-up node that nothing follows is changed in place; any other node
   * gets a new set-up node as a variation, so no move is lost.
   */
  setUp(node: NodeId, stones: Line['setup'], toMove: Color): NodeId {
    const { tree } = this;
    const code = moveCode(NO_MOVE, otherColor(toMove));
    const inPlace = moveOf(tree, node) === null && childrenOf(tree, node).length === 0;
    const base = inPlace ? parentOf(tree, node) : node;
    const setup = setupBetween(base === null ? emptyLine(tree.size, 'freestyle') : lineTo(tree, base), stones);
    const changesNothing = toMove === toMoveAt(tree, node) && !makeDetails({ setup });
    if (!inPlace && changesNothing) return node;
    return this.changes.step(node, () => {
      const target = inPlace ? node : this.append(node, code);
      this.write('move', target, code);
      this.setDetails(target, { setup });
      return target;
    });
  }

  setInfo(node: NodeId, info: GameInfo): NodeId {
    const { collection, game } = this.tree;
    const rest = addText(collection.texts, makeRest(info));
    return this.changes.step(node, () => {
      this.changes.write(collection.games, 'rest', game, rest);
      return node;
    });
  }

  private follow(parent: NodeId, move: string): NodeId {
    const { tree } = this;
    const code = moveCode(parsePoint(tree.size, move) ?? PASS_POINT, toMoveAt(tree, parent));
    const known = childrenOf(tree, parent).find((child) => tree.collection.nodes.move[child] === code);
    return known ?? this.append(parent, code);
  }

  private append(parent: NodeId, code: number): NodeId {
    const node = createNode(this.tree.collection.nodes, parent, code);
    this.setChildren(parent, [...childrenOf(this.tree, parent), node]);
    return node;
  }

  private setChildren(parent: NodeId, children: NodeId[]): void {
    this.write('child', parent, children[0] ?? NO_NODE);
    for (const [index, child] of children.entries()) this.write('sibling', child, children[index + 1] ?? NO_NODE);
  }

  private setDetails(node: NodeId, change: NodeDetails): void {
    const { nodes, texts } = this.tree.collection;
    const json = makeDetails({ ...detailsOf(this.tree, node), ...change });
    if (json !== textAt(texts, nodes.details[node])) this.write('details', node, addText(texts, json));
  }

  private write(column: Exclude<keyof Nodes, 'count'>, row: NodeId, value: number): void {
    this.changes.write(this.tree.collection.nodes, column, row, value);
  }
}
