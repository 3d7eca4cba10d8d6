import * as v from 'valibot';
import { Typed } from '../../app/feature';
import { upTo, whole, words } from '../../base';
import { COLORS, MAX_SIZE, MIN_SIZE, RULES } from '../../games/gomoku/board';
import { GomokuLine } from '../../games/gomoku/settings';
import { MARK_SHAPES, QUALITIES } from '../../games/gomoku/tree/details';
import { MAX_MOVES } from '../../games/gomoku/tree/limits';

/* What a screen may ask of Study. */

export const MAX_TITLE = 80;
export const MAX_COMMENT = 100_000;
export const MAX_LABEL = 8;
export const GAMES_PAGE = 50;

const PointName = v.pipe(v.string(), v.regex(/^[a-t][1-9]\d?$/));
const Moves = v.pipe(v.array(upTo(4)), v.maxLength(MAX_MOVES));

/** One change that the player makes at a node, as it crosses the bridge and as it is stored. */
export const Edit = v.variant('kind', [
  v.object({ kind: v.literal('play'), moves: Moves }),
  v.object({ kind: v.picklist(['promote', 'remove', 'clear', 'undo', 'redo']) }),
  v.object({ kind: v.literal('comment'), text: upTo(MAX_COMMENT) }),
  v.object({ kind: v.literal('quality'), quality: v.nullable(v.picklist(QUALITIES)) }),
  v.object({ kind: v.literal('label'), point: PointName, text: upTo(MAX_LABEL) }),
  v.object({ kind: v.literal('mark'), point: PointName, shape: v.nullable(v.picklist(MARK_SHAPES)) }),
  v.object({ kind: v.literal('stone'), point: PointName, color: v.nullable(v.picklist(COLORS)) }),
  v.object({ kind: v.literal('toMove'), color: v.picklist(COLORS) }),
  v.object({ kind: v.literal('rule'), rule: v.picklist(RULES) }),
  /** A review of the line that ends at the node. `chances` has Black's chance in each position. `ply` counts from 1. */
  v.object({
    kind: v.literal('review'),
    chances: v.array(v.number()),
    remarks: v.array(
      v.object({
        ply: v.number(),
        quality: v.picklist(QUALITIES),
        comment: upTo(MAX_COMMENT),
        better: Moves,
        missedWin: v.optional(v.boolean()),
      }),
    ),
  }),
]);
export type Edit = v.InferOutput<typeof Edit>;
export type ReviewEdit = Extract<Edit, { kind: 'review' }>;

export const BoardRotation = v.picklist([0, 1, 2, 3, 4, 5, 6, 7]);

export const StudySource = v.union([
  v.object({ size: whole(MIN_SIZE, MAX_SIZE), rule: v.picklist(RULES) }),
  v.object({ game: Typed }),
  v.object({ saved: Typed }),
  v.object({ text: v.string() }),
  /** With `keep`, it is stored at once, and not only when it is changed. */
  v.object({ name: words(MAX_TITLE), base64: v.string(), keep: v.optional(v.boolean()) }),
]);
export type StudySource = v.InferOutput<typeof StudySource>;

export const StudyStep = v.union([
  v.picklist(['start', 'back', 'forward', 'end', 'above', 'below']),
  /** Where a game has this position, looking as it does in this orientation. */
  v.object({ game: whole(0), position: GomokuLine, orientation: BoardRotation }),
  /** Another game of the collection, as a search gave it. */
  v.object({ game: whole(0), node: whole(1), orientation: BoardRotation }),
  v.object({ node: whole(1) }),
]);
export type StudyStep = v.InferOutput<typeof StudyStep>;

export const GameSearch = v.object({ player: Typed, event: Typed, byPosition: v.boolean(), offset: whole(0) });
export type GameSearch = v.InferOutput<typeof GameSearch>;
