import { type Failure, ok, type Result, refuse, text } from '../../../base';
import { MAX_SIZE, PASS, type Point, pointAt, USUAL_SIZE } from '../board';
import { PASS_POINT } from '../tree/nodes';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import type { GameRecord } from './record';
import type { TextLine } from './values';
import { atLine, checkSize, failAt, notAMove, placed, quote, wrongColor } from './wording';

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
const POINT = /(?:^|[^a-z])(?:[a-t]\d\d?(?!\d\d)|[a-z]\d\d?[a-z]\d)/i;
const LONE_MOVE = /^\P{L}*(?:pass|停一手|パス|[a-z][ ,-]?\d\d?)(?:\W|$)/iu;
const LABEL = /^(?![bw]\s*:|black\s*:|white\s*:)[\p{L} ]{3,}:|^(?:棋谱|着法)\s*:/iu;
const COMMENT = /^(#(?!\d)|\/\/)/;
const SIZE = /(^|\D)(\d\d?)\s*[x×*]\s*(\d\d?)(?!\d)/i;
const ONLY_SIZE = /^\d\d?\s*[x×*]\s*\d\d?$/i;

const WINNERS: Partial<Record<string, GameRecord['winner']>> = { '1-0': 'black', '0-1': 'white' };

function hasMoves({ words }: TextLine): boolean {
  const rest = words.replace(SIZE, '$1');
  return !COMMENT.test(words) && (POINT.test(rest) || LONE_MOVE.test(rest));
}

/** People number every move, or every pair of moves as in chess. Any other number means that a move went missing. */
function checkNumber({ moves }: GameDraft, number: number): Failure | null {
  if (number === moves + 1 || number === Math.floor(moves / 2) + 1) return null;
  return refuse(
    'move-number',
    `The number ${number} stands where move ${moves + 1} is due: a move or a column letter is missing.`,
    `应为第 ${moves + 1} 手之处出现了数字 ${number}：可能漏了一手或漏了列字母。`,
  );
}

function checkColor(draft: GameDraft, label: string): Failure | null {
  return /^[w白]/i.test(label) === (draft.toMove === 'white') ? null : wrongColor(draft.moves + 1, label);
}

/** A column letter of either case, and a row from the bottom. */
export const pointFrom = (size: number, column: string, row: number): Point | null =>
  pointAt(size, (column.charCodeAt(0) | 0x20) - 97, size - row);

function play(draft: GameDraft, column: string, row: number, written: string): Failure | null {
  const failure = draft.addMove(pointFrom(draft.size, column, row), written);
  if (failure?.problem.code !== 'off-board' || pointFrom(MAX_SIZE, column, row) === null) return failure;
  const { code, en, zh } = failure.problem;
  return refuse(
    code,
    `${en} For a larger board, put its size, such as 20x20, on a line above the moves.`,
    `${zh}若棋盘更大，请在着法上方另起一行写明大小，例如 20x20。`,
  );
}

function readToken(draft: GameDraft, { 0: written, groups = {} }: RegExpMatchArray): Failure | null {
  const { pass, color, column, row, result, number } = groups;
  if (pass) return draft.addMove(PASS_POINT, written);
  if (column) return play(draft, column, Number(row), written);
  if (color) return checkColor(draft, color);
  if (number) return checkNumber(draft, Number(number));
  if (!result) return notAMove(written, 'h8');
  draft.info.winner = WINNERS[result] ?? 'draw';
  return null;
}

function sizeIn(title: TextLine[]): Result<number> {
  for (const { number, words } of title) {
    const [, , width, height] = SIZE.exec(words) ?? [];
    if (!width) continue;
    const failure = checkSize(Number(width), Number(height));
    return failure ? failAt(atLine(number), failure) : ok(Number(width));
  }
  return ok(USUAL_SIZE);
}

/** A line such as `hh8`, `8` or `3. h` is a mistyped move and not a title. */
const isNearlyMove = ({ words }: TextLine): boolean =>
  /^(\d{1,3}[ .):,]{1,4})?([a-z]{0,2}\d{0,2}|\d\d?[a-z]|1-0|0-1)[ .,;]{0,3}$/i.test(words);

export const isMoves = (lines: TextLine[]): boolean => lines.some(hasMoves);

/** Lines of words may stand above and below the moves, and each is noted. Among the moves nothing is skipped. */
export function parseMoves(builder: ReadingBuilder, lines: TextLine[]): Result<GameDraft> {
  const isBody = (line: TextLine): boolean => hasMoves(line) || isNearlyMove(line);
  const first = lines.findIndex(isBody);
  const end = lines.findLastIndex(isBody) + 1;
  const size = sizeIn(lines.slice(0, first));
  if (!size.ok) return size;
  const draft = builder.start(size.value);
  for (const { number, words } of lines.slice(first, end)) {
    if (COMMENT.test(words)) continue;
    for (const token of words.replace(LABEL, '').matchAll(TOKEN)) {
      const failure = readToken(draft, token);
      if (failure) return failAt(atLine(number), failure);
    }
  }
  const above = lines.slice(0, first).find(({ words }) => !ONLY_SIZE.test(words));
  for (const skipped of [above, lines.at(end)]) {
    if (!skipped) continue;
    const shown = quote(skipped.words);
    const note = text(`${shown} was read as words, not moves.`, `${shown}按文字处理，未计入着法。`);
    draft.addNote(placed(atLine(skipped.number), note));
  }
  return draft.finish();
}

/** Plays moves as programs write them, `h8 i9` or `h8i9`. Anything else among them is refused. */
export function playAll(draft: GameDraft, moves: string): Failure | null {
  const token = /([a-z])(\d\d?)(?!\d)|pass|--|[^\s,]{1,40}/gi;
  for (let match = token.exec(moves); match; match = token.exec(moves)) {
    const [written, column, row] = match;
    const passes = !column && (written === '--' || written.toLowerCase() === PASS);
    const point = column ? pointFrom(draft.size, column, Number(row)) : null;
    const failure = draft.addMove(passes ? PASS_POINT : point, written);
    if (failure) return failure;
  }
  return null;
}

export const makeMoves = ({ moves }: GameRecord): string => `${moves.join('')}\n`;
