import { DONE, type Result } from '../../base';
import type { Exercise, Puzzle, PuzzleVerdict, Reason } from '../../games/gomoku/puzzles/puzzle';
import { treeOfRecord } from '../../games/gomoku/records/projection';
import { TreeEditor } from '../../games/gomoku/tree/editor';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { rowsAround } from '../../games/gomoku/tree/rows';
import { childrenOf, endOf, hasNode, lineTo, parentOf, pathTo } from '../../games/gomoku/tree/walk';
import type { PuzzleRecord } from './library';

/** The player's status in one line of an attempt. */
export type AttemptStanding =
  | { kind: 'asking' }
  | { kind: 'solved'; forbiddenBlock?: string }
  /** `unlisted`: it is not the author's answer, and the solver cannot judge this problem. */
  | { kind: 'wrong'; move: string; reason: Reason | 'unlisted'; refutation: string[] };

/** `retry` goes back to the last position in which the player was still right. */
export type AttemptStep = 'start' | 'back' | 'forward' | 'end' | 'retry' | NodeId;

export type AttemptView = ReturnType<Attempt['view']>;

const ASKING: AttemptStanding = { kind: 'asking' };

/** A verdict on a legal move. */
export type Ruling = Extract<PuzzleVerdict, { kind: 'right' }> | Exclude<AttemptStanding, { kind: 'asking' }>;

/** One attempt at a puzzle, as a tree: the right moves are its main line, and each wrong one is a variation. */
export class Attempt {
  private readonly editor: TreeEditor;
  private node: NodeId;
  /** A hint was given or a wrong move made, in this attempt or in an earlier one that was left unfinished. */
  private wasHelped: boolean;
  /** A standing applies to its node and to those below it, until the next standing. */
  private readonly standings = new Map<NodeId, AttemptStanding>();
  private readonly hints = new Map<NodeId, string>();

  /** `puzzle` is null if the solver can judge nothing here. */
  constructor(
    readonly exercise: Exercise,
    readonly puzzle: Puzzle | null,
    private readonly record: PuzzleRecord,
  ) {
    this.wasHelped = record.wasHelped;
    const blank = { players: { black: '', white: '' }, winner: null, date: null };
    this.editor = new TreeEditor(treeOfRecord({ ...exercise.position, ...blank }));
    this.node = this.editor.tree.root;
    this.standings.set(this.node, ASKING);
  }

  get played(): string[] {
    return lineTo(this.editor.tree, this.node).moves;
  }

  get canPlay(): boolean {
    return this.standings.get(this.node) === ASKING;
  }

  /** The remaining moves of the exercise's answer, or none if the player has left it. */
  get restOfAnswer(): string[] {
    const { played, exercise } = this;
    const keptToIt = played.every((move, index) => move === exercise.answer[index]);
    return keptToIt ? exercise.answer.slice(played.length) : [];
  }

  /** Plays the move and its reply or refutation, and shows the resulting position. */
  play(move: string, ruling: Ruling): Result<null> {
    const { editor } = this;
    const moved = editor.play(this.node, move);
    if (!moved.ok) return moved;
    const refutation = ruling.kind === 'wrong' ? ruling.refutation : [];
    const end = editor.play(moved.value, ...(ruling.kind === 'right' ? [ruling.reply] : refutation));
    if (!end.ok) return end;
    this.node = end.value;
    if (ruling.kind === 'right') this.standings.set(end.value, ASKING);
    else this.standings.set(moved.value, ruling);
    if (ruling.kind === 'wrong') {
      this.noteHelp();
      editor.annotate(moved.value, { quality: 'mistake' });
    } else {
      editor.promote(end.value);
    }
    if (ruling.kind === 'solved') this.record.noteOutcome(this.wasHelped ? 'helped' : 'solved');
    return DONE;
  }

  showHint(move: string): void {
    this.noteHelp();
    this.hints.set(this.node, move);
  }

  step(to: AttemptStep): void {
    const { node } = this;
    const { tree } = this.editor;
    const neighbours = {
      start: tree.root,
      back: parentOf(tree, node),
      forward: childrenOf(tree, node)[0],
      end: endOf(tree, node),
      retry: pathTo(tree, node).findLast((each) => this.standings.get(each) === ASKING),
    };
    const target = typeof to === 'number' ? to : neighbours[to];
    if (target && hasNode(tree, target)) this.node = target;
  }

  /** What the page is sent. It leaves out the exercise's answer. */
  view() {
    const { node, canPlay } = this;
    const { tree } = this.editor;
    const { title, instructions, position, labels, marks, goal, origin } = this.exercise;
    const standings = pathTo(tree, node).flatMap((each) => this.standings.get(each) ?? []);
    return {
      title,
      origin,
      instructions,
      position,
      labels,
      marks,
      goal: goal ?? this.puzzle?.goal ?? null,
      node,
      root: tree.root,
      line: lineTo(tree, node),
      rows: rowsAround(tree, node),
      standing: standings[standings.length - 1],
      canPlay,
      hint: this.hints.get(node) ?? null,
    };
  }

  private noteHelp(): void {
    this.wasHelped = true;
    this.record.noteHelp();
  }
}
