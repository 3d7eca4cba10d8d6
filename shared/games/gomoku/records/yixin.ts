import { type Result, refuse } from '../../../base';
import { pointAt } from '../board';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import type { TextLine } from './values';
import { atLine, checkSize, failAt, notAMove } from './wording';

/* Yixin's .sav: height, width and count on three lines, then `row column` from 0 at the top left. */

export const isYixin = (lines: TextLine[]): boolean =>
  lines.length >= 3 && lines.slice(0, 3).every(({ words }) => /^\d{1,4}$/.test(words));

export function parseYixin(builder: ReadingBuilder, lines: TextLine[]): Result<GameDraft> {
  const [height, width, count] = lines.slice(0, 3).map(({ words }) => Number(words));
  const wrongSize = checkSize(width, height);
  if (wrongSize) return failAt(atLine(lines[0].number), wrongSize);
  const draft = builder.start(width);
  for (const { number, words } of lines.slice(3)) {
    const [, row, column] = /^(\d{1,4})[\s,;]+(\d{1,4})$/.exec(words) ?? [];
    const failure = row ? draft.addMove(pointAt(width, Number(column), Number(row)), words) : notAMove(words, '7 7');
    if (failure) return failAt(atLine(number), failure);
  }
  if (draft.moves === count) return draft.finish();
  return refuse(
    'cut-short',
    `This Yixin file announces ${count} moves and holds ${draft.moves}.`,
    `这个弈心文件标明 ${count} 手，实有 ${draft.moves} 手。`,
  );
}
