import { type Result, refuse, text } from '../../../base';
import { makePoint, type Point, pointAt, USUAL_SIZE } from '../board';
import { type Annotation, detailsOf } from '../tree/details';
import { MAX_MOVES, MAX_NODES, TOO_MANY_NODES } from '../tree/limits';
import { NO_NODE, type NodeId, type Nodes, PASS_POINT, pointOfCode, reserveNodes } from '../tree/nodes';
import { NO_TEXT, type TextId, textAt } from '../tree/texts';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import type { Decode } from './encoding';
import { FLAG, RenlibCursor, RenlibTexts, survey } from './renlib-bytes';
import { commentFrom, MAX_COMMENT_CHARACTERS } from './values';
import { atByte, COMMENT_CUT, failAt, placed } from './wording';

/** Spare nodes to reserve, so that the first edits of a library do not have to copy its arrays. */
const ROOM_FOR_EDITS = 65_536;
const NODES_BETWEEN_REPORTS = 16_384;
const MAX_DEPTH = 100_000;

const CUT_SHORT = refuse('cut-short', 'The RenLib library is cut short.', 'RenLib 棋库不完整。');
const TOO_DEEP = refuse('too-deep', `Branches nest more than ${MAX_DEPTH} deep.`, `分支嵌套超过 ${MAX_DEPTH} 层。`);
const LEFT_OVER = text('What follows the end of the library was left out.', '棋库结束之后的内容已略去。');
const MISSING_VARIATIONS = text(
  'The library announces more variations than it holds, so it may be cut short.',
  '棋库标明的变化多于实有的变化，可能不完整。',
);
const START_LEFT_OUT = text('RenLib’s start position was left out.', 'RenLib 的起始局面标记已略去。');
const LABEL_LEFT_OUT = text('A label that is on no point was left out.', '不在棋盘上的标签已略去。');

const pointOf = (code: number): Point | null =>
  code === 0 ? PASS_POINT : pointAt(USUAL_SIZE, (code - 1) % 16, (code - 1) >> 4);

/** Builds the tree from the cursor's nodes. */
class LibraryReader {
  private readonly nodes: Nodes;
  /** By depth and point, the child last seen there. It finds a repeated sibling without a walk along the others. */
  private readonly children = new Int32Array((MAX_MOVES + 1) * (PASS_POINT + 1));
  /** Annotations that reach a node after it was read: from a sibling with the same move, or a child with no move. */
  private readonly additions = new Map<
    NodeId,
    { comments: Set<string>; labels: Annotation['labels']; marked: boolean }
  >();
  /** By point, the stored details of a move that has a mark and no comment. */
  private readonly markOnly: TextId[] = [];

  constructor(
    private readonly builder: ReadingBuilder,
    private readonly draft: GameDraft,
    private readonly texts: RenlibTexts,
  ) {
    this.nodes = builder.collection.nodes;
  }

  read(cursor: RenlibCursor, length: number): Result<GameDraft> {
    const { draft } = this;
    for (let index = 0; cursor.next(); index++) {
      if (index % NODES_BETWEEN_REPORTS === 0) this.builder.progress(cursor.start / length);
      if (cursor.pendingSiblings > MAX_DEPTH) return failAt(atByte(cursor.start + 1), TOO_DEEP);
      if (cursor.flags & FLAG.sibling) draft.openBranch();
      const isEmptyRoot = index === 0 && cursor.code === 0;
      if (!draft.isCut && (isEmptyRoot || cursor.flags & FLAG.noMove)) this.readNonMove(cursor);
      else if (!draft.isCut) this.readMove(cursor);
      if (cursor.flags & FLAG.noChild) draft.closeBranch();
    }
    this.applyAdditions();
    return draft.finish();
  }

  private readMove(cursor: RenlibCursor): void {
    const { draft, nodes, children } = this;
    const point = pointOf(cursor.code);
    if (!draft.canAdd(point)) {
      draft.cut(() => failAt(atByte(cursor.start + 1), draft.refusal(point, String(cursor.code))));
      return;
    }
    const slot = draft.depth * (PASS_POINT + 1) + point;
    const isRepeat = nodes.parent[children[slot]] === draft.node;
    if (isRepeat) this.reenter(children[slot]);
    else draft.add(point);
    children[slot] = draft.node;

    const label = this.texts.label(cursor);
    if (label !== NO_TEXT && point === PASS_POINT) draft.addNote(LABEL_LEFT_OUT);
    else if (label !== NO_TEXT) nodes.label[draft.node] = label;
    if (cursor.flags & FLAG.start) draft.addNote(START_LEFT_OUT);
    const comment = this.commentAt(cursor);
    const marked = (cursor.flags & FLAG.mark) !== 0 && point !== PASS_POINT;
    if (!comment && !marked) return;
    if (isRepeat) this.additionTo(draft.node, comment).marked ||= marked;
    else this.annotate(point, comment, marked);
  }

  private reenter(node: NodeId): void {
    const { draft, nodes } = this;
    draft.enter(node);
    for (let child = nodes.child[node]; child !== NO_NODE; child = nodes.sibling[child]) {
      this.children[draft.depth * (PASS_POINT + 1) + pointOfCode(nodes.move[child])] = child;
    }
  }

  private annotate(point: Point, comment: string, marked: boolean): void {
    const { node } = this.draft;
    const { details } = this.nodes;
    if (!comment && this.markOnly[point]) details[node] = this.markOnly[point];
    else this.builder.setDetails(node, { comment, marks: marked ? this.markOn(node) : {} });
    if (!comment) this.markOnly[point] = details[node];
  }

  private readNonMove(cursor: RenlibCursor): void {
    const { draft } = this;
    const comment = this.commentAt(cursor);
    const label = textAt(this.builder.collection.texts, this.texts.label(cursor));
    const point = pointOf(cursor.code);
    if (comment) this.additionTo(draft.node, comment);
    if (!label) return;
    if (point === null || point === PASS_POINT) draft.addNote(LABEL_LEFT_OUT);
    else this.additionTo(draft.node, '').labels[makePoint(USUAL_SIZE, point)] = label;
  }

  private commentAt(cursor: RenlibCursor): string {
    const comment = this.texts.comment(cursor);
    if (comment.length >= MAX_COMMENT_CHARACTERS) this.draft.addNote(COMMENT_CUT);
    return comment;
  }

  private markOn(node: NodeId): Annotation['marks'] {
    return { [makePoint(USUAL_SIZE, pointOfCode(this.nodes.move[node]))]: 'cross' };
  }

  private additionTo(node: NodeId, comment: string) {
    const addition = this.additions.get(node) ?? { comments: new Set<string>(), labels: {}, marked: false };
    if (comment) addition.comments.add(comment);
    this.additions.set(node, addition);
    return addition;
  }

  private applyAdditions(): void {
    const { collection } = this.builder;
    for (const [node, { comments, labels, marked }] of this.additions) {
      const { comment, marks } = detailsOf({ collection }, node);
      const joined = [...new Set([comment, ...comments])].filter(Boolean).join('\n');
      this.builder.setDetails(node, {
        comment: commentFrom(joined),
        labels,
        marks: marked ? this.markOn(node) : marks,
      });
    }
  }
}

/** `decoderFor` is given a sample of the library's texts. */
export function parseRenlib(
  builder: ReadingBuilder,
  bytes: Uint8Array,
  decoderFor: (sample: Uint8Array) => Decode,
): Result<GameDraft> {
  const { count, sample, last } = survey(bytes);
  if (last.isCutShort) return failAt(atByte(last.start + 1), CUT_SHORT);
  if (count === 0) return failAt(atByte(bytes.length), CUT_SHORT);
  if (count > MAX_NODES) return TOO_MANY_NODES;
  reserveNodes(builder.collection.nodes, count + ROOM_FOR_EDITS);
  const draft = builder.start(USUAL_SIZE);
  if (last.pendingSiblings > (last.flags & FLAG.noChild ? -1 : 0)) draft.addNote(MISSING_VARIATIONS);
  // An editor may have added a line ending.
  if (bytes.length - last.end > 2) draft.addNote(placed(atByte(last.end + 1), LEFT_OVER));
  const texts = new RenlibTexts(bytes, decoderFor(sample), builder.store);
  return new LibraryReader(builder, draft, texts).read(new RenlibCursor(bytes), bytes.length);
}
