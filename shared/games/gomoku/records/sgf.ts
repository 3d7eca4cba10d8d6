import { type Failure, ok, refuse } from '../../../base/result';
import type { ReadingBuilder } from './builder';
import { type SgfFile, SgfGameReader } from './sgf-game';
import { findGame, findRoot, type SgfVisitor, scanGame } from './sgf-tree';
import { parseArea } from './sgf-values';
import { failAt, placesIn } from './wording';

/** Ten characters can name 400 points, so rectangles have a limit of their own. */
const MAX_RECTANGLE_POINTS = 1_000_000;

const STRAY_MOVE = refuse(
  'sgf-syntax',
  'This move is outside the game’s “(” and “)”.',
  '这一手位于棋谱的“(”和“)”之外。',
);
const TOO_MANY_POINTS = refuse(
  'too-large',
  `Rectangles such as “aa:cc” may cover ${MAX_RECTANGLE_POINTS} points in a file at most.`,
  `一个文件中形如“aa:cc”的矩形最多包含 ${MAX_RECTANGLE_POINTS} 个点。`,
);

export const isSgf = (source: string): boolean => findGame(source, 0) >= 0 || /;\s*[bw]\[[a-z]{2}\]/i.test(source);

function openFile(builder: ReadingBuilder, source: string): SgfFile {
  let covered = 0;
  return {
    builder,
    placeOf: placesIn(source),
    areaOf(size, value) {
      if (covered > MAX_RECTANGLE_POINTS && value.includes(':')) return TOO_MANY_POINTS;
      const points = parseArea(size, value);
      if (points && points.length > 1) covered += points.length;
      return ok(points);
    },
  };
}

export function parseSgf(builder: ReadingBuilder, source: string): void {
  const file = openFile(builder, source);

  /** Words around games are harmless, but moves there mean that a bracket is misplaced. */
  function checkOutside(from: number, nextGame: number): Failure | null {
    const between = source.slice(from, nextGame < 0 ? source.length : nextGame);
    const stray = between.search(/(?<![a-z])a?[bw][[［][a-z]{2}[\]］]/i);
    return stray < 0 ? null : failAt(file.placeOf(from + stray), STRAY_MOVE);
  }

  let start = findGame(source, 0);
  const strayFirst = checkOutside(0, start);
  if (strayFirst) {
    builder.add(strayFirst);
    start = findRoot(source, 0);
  }
  while (start >= 0 && !builder.isOverfull) {
    const reader = new SgfGameReader(file);
    const visitor: SgfVisitor = {
      openBranch: () => reader.openBranch(),
      closeBranch: () => reader.closeBranch(),
      node(properties) {
        builder.progress(properties[0].offset / source.length);
        reader.node(properties);
      },
    };
    const { end, fault } = scanGame(source, start, visitor);
    const game = reader.finish();
    const next = fault ? -1 : findGame(source, end);
    const failure = fault ? failAt(file.placeOf(fault.offset), fault.failure) : checkOutside(end, next);
    builder.add(failure ?? game, reader.draft.info.players);
    start = failure ? findRoot(source, end) : next;
  }
}
