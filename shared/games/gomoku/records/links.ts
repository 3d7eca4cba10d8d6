import { ok, refuse } from '../../../base/result';
import { USUAL_SIZE } from '../board';
import type { ReadingBuilder } from './builder';
import { playAll } from './points';

/** Gomoku Calculator's and PlayOK's. What follows PlayOK's `#` is only the move on show. */
const LINK_WITH_MOVES =
  /(?:gomocalc\.com\/[^\s#]{0,40}#\/?|playok\.com\/\S{0,20}?[?&]g=gm(?:\+|%2B|%20))([a-z]\d[a-z\d]*)/gi;

const ONLY_A_LINK = refuse(
  'link-without-moves',
  'This link holds no moves, and Wuzi does not go online. Open it, and copy the game’s text or download its file.',
  '这个链接不含着法，而五子不会联网。请打开链接，复制棋谱文字或下载棋谱文件。',
);

export const isLink = (source: string): boolean =>
  source.search(LINK_WITH_MOVES) >= 0 || /^(?:https?:\/\/|www\.)\S+$/i.test(source.trim());

/** Each link is a game. */
export function parseLinks(builder: ReadingBuilder, source: string): void {
  const links = [...source.matchAll(LINK_WITH_MOVES)];
  if (links.length === 0) builder.add(ONLY_A_LINK);
  for (const [, moves] of links) {
    const draft = builder.start(USUAL_SIZE);
    builder.add(playAll(draft, moves) ?? ok(draft.finish()));
  }
}
