import { ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import { USUAL_SIZE } from '../board';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import { pointFrom } from './points';
import { dateFrom, nameFrom, winnerFrom } from './values';
import { quote, wrongColor } from './wording';

/* China's computer games contest: `{[C5][first][second][result][date place][event];B(H,8);W(I,9)}`. */

const START = /\{\s{0,9}\[C5\]/i;
const FIELD = /\[([^\]]{0,200})\]/g;
const MOVE = /^([BW])\s*[(（]\s*([a-z])\s*[,，]\s*(\d\d?)\s*[)）]\s*(MARK\s*\[[^\]]*\])?$/i;

const CUT_SHORT = refuse(
  'cut-short',
  'The game is cut short: a closing “}” is missing.',
  '棋谱不完整：缺少结尾的“}”。',
);
const MARKS_LEFT_OUT = text('The MARK scores of moves were left out.', '着法的 MARK 评分已略去。');

export const findContest = (head: string): number => head.search(START);

function parseGame(draft: GameDraft, game: string): Result<GameDraft> {
  const header = /^(?:\s{0,9}\[[^\]]{0,200}\]){0,9}/.exec(game)?.[0] ?? '';
  const fields = [...header.matchAll(FIELD)].map(([, field]) => nameFrom(field));
  const [black = '', white = '', result = '', when = '', event = ''] = fields;
  Object.assign(draft.info, { players: { black, white }, winner: winnerFrom(result), date: dateFrom(when), event });
  const place = when.replace(/^[\d\s.:/年月日-]*/, '');
  if (place) draft.info.properties.PC = place;
  const end = game.indexOf('}', header.length);
  if (end < 0) return CUT_SHORT;
  for (const [piece] of game.slice(header.length, end).matchAll(/[^;；]+/g)) {
    const written = piece.trim();
    if (!written) continue;
    const [, color, column, row, mark] = MOVE.exec(written) ?? [];
    if (!color) {
      return refuse(
        'not-a-move',
        `${quote(written)} is not a move such as B(H,8).`,
        `${quote(written)}不是形如 B(H,8) 的着法。`,
      );
    }
    if (color.toLowerCase() !== draft.toMove[0]) return wrongColor(draft.moves + 1, color);
    if (mark) draft.addNote(MARKS_LEFT_OUT);
    const failure = draft.addMove(pointFrom(draft.size, column, Number(row)), written);
    if (failure) return failure;
  }
  return ok(draft.finish());
}

export function parseContest(builder: ReadingBuilder, source: string): void {
  for (const game of source.split(START).slice(1)) {
    const draft = builder.start(USUAL_SIZE);
    builder.add(parseGame(draft, game), draft.info.players);
  }
}
