import type { Collection, InfoColumn } from './collection';
import type { NodeId, Nodes } from './nodes';

const MAX_UNDO_STEPS = 1000;

export type Cell =
  | { table: 'nodes'; column: Exclude<keyof Nodes, 'count'>; row: NodeId }
  | { table: 'games'; column: InfoColumn; row: number };

/** A change outside the collection that belongs to an edit. */
export interface Effect {
  apply(): void;
  revert(): void;
}

/** One edit as the player sees it. Nodes and texts are only ever added, so an edit is a few numbers overwritten. */
interface Step {
  writes: { cell: Cell; before: number; after: number }[];
  effects: Effect[];
  /** The nodes to show when it is undone, and when it is done. */
  from: NodeId;
  to: NodeId;
}

/** Makes every change to a collection, and can take it back. */
export class ChangeLog {
  /** Goes up with every edit, undo and redo. */
  revision = 0;
  private done: Step[] = [];
  private undone: Step[] = [];
  private open: Step | null = null;

  constructor(private readonly collection: Collection) {}

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  /** Makes one step of all that `edit` writes, nested steps included. `edit` gives the node to show after it. */
  step(from: NodeId, edit: () => NodeId): NodeId {
    if (this.open) return edit();
    const step: Step = { writes: [], effects: [], from, to: from };
    this.open = step;
    try {
      step.to = edit();
    } finally {
      this.open = null;
      this.keep(step);
    }
    return step.to;
  }

  write(cell: Cell, after: number): void {
    const before = this.columnOf(cell)[cell.row];
    if (before === after) return;
    this.open?.writes.push({ cell, before, after });
    this.columnOf(cell)[cell.row] = after;
  }

  /** Whether the step that is being made has written anything so far. */
  get hasWritten(): boolean {
    return (this.open?.writes.length ?? 0) > 0;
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
    for (const { cell, before } of [...step.writes].reverse()) this.columnOf(cell)[cell.row] = before;
    for (const effect of step.effects) effect.revert();
    this.undone.push(step);
    this.revision++;
    return step.from;
  }

  redo(): NodeId | null {
    const step = this.undone.pop();
    if (!step) return null;
    for (const { cell, after } of step.writes) this.columnOf(cell)[cell.row] = after;
    for (const effect of step.effects) effect.apply();
    this.done.push(step);
    this.revision++;
    return step.to;
  }

  private keep(step: Step): void {
    if (step.writes.length + step.effects.length === 0) return;
    this.done.push(step);
    if (this.done.length > MAX_UNDO_STEPS) this.done.shift();
    this.undone = [];
    this.revision++;
  }

  private columnOf(cell: Cell): Uint16Array | Int32Array {
    return cell.table === 'nodes' ? this.collection.nodes[cell.column] : this.collection.games[cell.column];
  }
}
