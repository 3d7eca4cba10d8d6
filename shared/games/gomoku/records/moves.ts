import { type Failure, ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import { MAX_SIZE, PASS, pointAt, USUAL_SIZE } from '../board';
import { addMove, addNote, checkSize, finish, type RecordDraft, startDraft, toMove } from './draft';
import type { TextLine } from './lines';
import type { GameRecord } from './record';
import { atLine, failAt, placed, quote } from './wording';

const TOKEN = new RegExp(
  [
    /(?<pass>pass|停一手|パス)/,
    /(?<color>black|white|[黑黒白][方棋]?|[bw](?=[\s:]+[a-z]\d))/,
    /(?<column>[a-z])[ ,-]?(?<row>\d+)/,
    /(?<result>1-0|0-1|1[/⁄]2-1[/⁄]2)$/,
    /第?(?<number>\d+)手?/,
    /(?<other>[\p{L}\p{N}\ufffd]+)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'giu',
);
const POINT = /(?<![a-z])[a-t]\d\d?(?!\d\d)|(?<![a-z])[a-z]\d\d?[a-z]\d/i;
const LONE_MOVE = /^\P{L}*(?:pass|停一手|パス|[a-z][ ,-]?\d\d?)(?:\W|$)/iu;
const LABEL = /^(?![bw]\s*:|black\s*:|white\s*:)[\p{L} ]{3,}:|^(?:棋谱|着法)\s*:/iu;
const COMMENT = /^(#(?!\d)|\/\/)/;
const SIZE = /(?<!\d)(\d\d?)\s*[x×*]\s*(\d\d?)(?!\d)/i;

const WINNERS: Partial<Record<string, GameRecord['winner']>> = { '1-0': 'black', '0-1': 'white' };

function hasMoves({ words }: TextLine): boolean {
  const rest = words.replace(SIZE, '');
  return !COMMENT.test(words) && (POINT.test(rest) || LONE_MOVE.test(rest));
}

/** People number every move, or every pair of moves as in chess. Any other number means that a move went missing. */
function checkNumber({ moves }: RecordDraft, number: number): Failure | null {
  if (number === moves.length + 1 || number === Math.floor(moves.length / 2) + 1) return null;
  return refuse(
    'move-number',
    `The number ${number} stands where move ${moves.length + 1} is due: a move or a column letter is missing.`,
    `应为第 ${moves.length + 1} 手之处出现了数字 ${number}：可能漏了一手或漏了列字母。`,
  );
}

function checkColor(draft: RecordDraft, label: string): Failure | null {
  if (/^[w白]/i.test(label) === (toMove(draft) === 'white')) return null;
  const number = draft.moves.length + 1;
  return refuse(
    'move-color',
    `Move ${number} is marked ${quote(label)}, but it is the other side’s turn.`,
    `第 ${number} 手标为${quote(label)}，但此时轮到另一方。`,
  );
}

function play(draft: RecordDraft, x: number, row: number, written: string): Failure | null {
  const failure = addMove(draft, pointAt(draft.size, x, draft.size - row), written);
  if (failure?.problem.code !== 'off-board' || pointAt(MAX_SIZE, x, row - 1) === null) return failure;
  const { code, en, zh } = failure.problem;
  return refuse(
    code,
    `${en} For a larger board, put its size, such as 20x20, on a line above the moves.`,
    `${zh}若棋盘更大，请在着法上方另起一行写明大小，例如 20x20。`,
  );
}

function readToken(draft: RecordDraft, { 0: written, groups = {} }: RegExpMatchArray): Failure | null {
  const { pass, color, column, row, result, number } = groups;
  if (pass) return addMove(draft, PASS, written);
  if (column) return play(draft, column.toLowerCase().charCodeAt(0) - 97, Number(row), written);
  if (color) return checkColor(draft, color);
  if (number) return checkNumber(draft, Number(number));
  if (!result) {
    return refuse('not-a-move', `${quote(written)} is not a move such as h8.`, `${quote(written)}不是形如 h8 的着法。`);
  }
  draft.winner = WINNERS[result] ?? 'draw';
  return null;
}

function startFrom(title: TextLine[]): Result<RecordDraft> {
  for (const { number, words } of title) {
    const [, width, height] = SIZE.exec(words) ?? [];
    if (!width) continue;
    const failure = checkSize(Number(width), Number(height));
    return failure ? failAt(atLine(number), failure) : ok(startDraft(Number(width)));
  }
  return ok(startDraft(USUAL_SIZE));
}

/** A line such as `hh8`, `8` or `3. h` is a mistyped move and not a title. */
const isNearlyMove = ({ words }: TextLine): boolean =>
  /^(\d{1,3}[ .):,]{1,4})?([a-z]{0,2}\d{0,2}|\d\d?[a-z]|1-0|0-1)[ .,;]{0,3}$/i.test(words);

export const isMoves = (lines: TextLine[]): boolean => lines.some(hasMoves);

/** Lines of words may stand above and below the moves, and each is noted. Among the moves nothing is skipped. */
export function parseMoves(lines: TextLine[]): Result<GameRecord> {
  const isBody = (line: TextLine): boolean => hasMoves(line) || isNearlyMove(line);
  const first = lines.findIndex(isBody);
  const end = lines.findLastIndex(isBody) + 1;
  const started = startFrom(lines.slice(0, first));
  if (!started.ok) return started;
  const draft = started.value;
  for (const { number, words } of lines.slice(first, end)) {
    if (COMMENT.test(words)) continue;
    for (const token of words.replace(LABEL, '').matchAll(TOKEN)) {
      const failure = readToken(draft, token);
      if (failure) return failAt(atLine(number), failure);
    }
  }
  for (const [skipped] of [lines.slice(0, first), lines.slice(end)].filter(({ length }) => length > 0)) {
    const shown = quote(skipped.words);
    addNote(
      draft,
      placed(
        atLine(skipped.number),
        text(`${shown} was read as words, not moves.`, `${shown}按文字处理，未计入着法。`),
      ),
    );
  }
  return ok(finish(draft));
}

export const makeMoves = ({ moves }: GameRecord): string => `${moves.join('')}\n`;
