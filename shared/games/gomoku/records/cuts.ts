import { type Failure, ok, type Result } from '../../../base/result';
import { text } from '../../../base/text';
import type { Nodes } from '../tree/nodes';
import type { GameDraft } from './draft';

/** The lines of one tree that end early, at a move that cannot be played. */
export class Cuts {
  private count = 0;
  private first: Failure | null = null;
  /** How many nodes there were when the main line was cut. */
  private nodesAtMainCut = 0;

  constructor(
    private readonly draft: GameDraft,
    private readonly nodes: Nodes,
  ) {}

  /** Only the first is explained, as a damaged library may have millions. */
  add(explain: () => Failure): void {
    if (this.count++ > 0) return;
    this.first = explain();
    if (this.draft.onMainLine) this.nodesAtMainCut = this.nodes.count;
  }

  /** A game with no variation to go on with is broken. Any other keeps its sound part, with a note. */
  finish(): Result<GameDraft> {
    const { first, count, draft } = this;
    if (first && this.nodesAtMainCut === this.nodes.count) return first;
    if (first) {
      const { en, zh } = first.problem;
      const lines = count === 1 ? 'The rest of that line was' : `The rest of that line and of ${count - 1} more was`;
      draft.cutNote = text(`${en} ${lines} left out.`, `${zh}共 ${count} 个变化的后续着法已略去。`);
    }
    return ok(draft.finish());
  }
}
