import { ok, type Result } from '../../base/result';
import type { Exercise } from '../../games/gomoku/puzzles/exercise';
import type { Puzzle, PuzzleVerdict } from '../../games/gomoku/puzzles/puzzle';
import { treeOfRecord } from '../../games/gomoku/records/projection';
import { TreeEditor } from '../../games/gomoku/tree/editor';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import { rowsAround } from '../../games/gomoku/tree/rows';
import { childrenOf, endOf, hasNode, lineTo, parentOf, pathTo } from '../../games/gomoku/tree/walk';
import type { AttemptStanding, AttemptStep, AttemptView } from './view';

const ASKING: AttemptStanding = { kind: 'asking' };

/** A verdict on a legal move. */
export type Ruling = Extract<PuzzleVerdict, { kind: 'right' }> | Exclude<AttemptStanding, { kind: 'asking' }>;

/** One sitting at a puzzle, as a tree: the right moves are its main line, and each wrong one is a variation. */
export class Attempt {
  private readonly editor: TreeEditor;
  private node: NodeId;
  /** A standing holds from its node on. */
  private readonly standings = new Map<NodeId, AttemptStanding>();
  private readonly hints = new Map<NodeId, string>();

  /** `puzzle` is null if the solver can judge nothing here. */
  constructor(
    readonly exercise: Exercise,
    readonly puzzle: Puzzle | null,
    /** A hint was given, or a wrong move made, in this sitting or in one that was left unfinished. */
    public wasHelped: boolean,
  ) {
    const blank = { players: { black: '', white: '' }, winner: null, date: null, notes: [] };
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

  /** What is left of the exercise's answer, if the player has kept to it. */
  get restOfAnswer(): string[] {
    const { played, exercise } = this;
    const keptToIt = played.every((move, index) => move === exercise.answer[index]);
    return keptToIt ? exercise.answer.slice(played.length) : [];
  }

  /** Plays the move and what answers it, and shows the end of that. */
  play(move: string, ruling: Ruling): Result<null> {
    const { editor } = this;
    const own = editor.play(this.node, move);
    if (!own.ok) return own;
    const refutation = ruling.kind === 'wrong' ? ruling.refutation : [];
    const end = editor.play(own.value, ...(ruling.kind === 'right' ? [ruling.reply] : refutation));
    if (!end.ok) return end;
    this.node = end.value;
    if (ruling.kind === 'right') this.standings.set(end.value, ASKING);
    else this.standings.set(own.value, ruling);
    if (ruling.kind === 'wrong') {
      this.wasHelped = true;
      editor.annotate(own.value, { quality: 'mistake' });
    } else {
      editor.promote(end.value);
    }
    return ok(null);
  }

  showHint(move: string): void {
    this.wasHelped = true;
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

  view(): AttemptView {
    const { node, canPlay } = this;
    const { tree } = this.editor;
    const { title, instructions, position, labels, marks, goal } = this.exercise;
    const standings = pathTo(tree, node).flatMap((each) => this.standings.get(each) ?? []);
    return {
      title,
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
}
