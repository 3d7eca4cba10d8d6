import { type Failure, ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import { coordinates, parsePoint, pointAt } from '../board';
import { addMove, addNote, checkSize, finish, nameFrom, type RecordDraft, setRule, startDraft } from './draft';
import type { TextLine } from './lines';
import type { GameRecord } from './record';
import { atLine, failAt, quote } from './wording';

const REC_SIZE = 20;

// These match a line as `fields` leaves it.
const HEADER = /^piskvorky,?(\d{1,4}),?[x×*],?(\d{1,4})(?!\d)(?:,\d+:\d+,(\d))?/i;
const MOVE = /^(?:\d+[.):],)?(-?\d+),(-?\d+)(?:,-?\d+(?:\.\d+)?)?$/;
const RESULT_AND_GROUP = /^[0-2],(\p{L}.+)$/u;
const ERROR_CODE = /^-?\d+$/;

/** The line with commas between its fields, whatever a person or a spreadsheet put there. An empty field stays. */
const fields = ({ words }: TextLine): string =>
  words
    .replace(/["\s]+/g, ' ')
    .trim()
    .replace(/ ?[,;、|] ?| /g, ',')
    .replace(/,{1,20}$/, '');

const nameOn = ({ written }: TextLine): string =>
  nameFrom(written.replace(/[,;]{1,20}$/, '').replace(/^"(.*)"$/, '$1'));

const isMove = (line: TextLine): boolean => MOVE.test(fields(line));
const isHeader = (line: TextLine): boolean => /^piskvorky,?\d/i.test(fields(line));
const startsLikeMove = (line: TextLine): boolean => /^\d*[,.]\d|,\d+,\d+$|^\d+,.?(,|$)/.test(fields(line));

const notAMove = ({ number, words }: TextLine): Failure =>
  failAt(
    atLine(number),
    refuse('psq-syntax', `${quote(words)} is not a move such as 8,8,0.`, `${quote(words)}不是形如 8,8,0 的着法。`),
  );

/** Plays the moves that `lines` begin with, and gives the trailer. `origin` is the number of the first row. */
function playAll(draft: RecordDraft, lines: TextLine[], origin: number): Result<TextLine[]> {
  for (const [index, line] of lines.entries()) {
    const [, x, y] = MOVE.exec(fields(line)) ?? [];
    if (x === undefined) {
      const trailer = lines.slice(index);
      const broken = trailer.some(startsLikeMove) || /^\d+\s*,$/.test(line.words);
      return broken ? notAMove(line) : ok(trailer);
    }
    const failure = addMove(draft, pointAt(draft.size, Number(x) - origin, Number(y) - origin), line.words);
    if (failure) return failAt(atLine(line.number), failure);
  }
  return ok([]);
}

function parseGame([header, ...lines]: TextLine[]): Result<GameRecord> {
  const [, width, height, starter] = HEADER.exec(fields(header)) ?? [];
  const wrongSize = width
    ? checkSize(Number(width), Number(height))
    : refuse('board-size', 'The board size, such as 15x15, is missing.', '缺少棋盘大小，例如 15x15。');
  if (wrongSize) return failAt(atLine(header.number), wrongSize);
  const draft = startDraft(Number(width));
  const trailer = playAll(draft, lines, 1);
  if (!trailer.ok) return trailer;
  if (trailer.value.length === 0) {
    addNote(
      draft,
      text('The closing “-1” line is missing, so the game may be cut short.', '缺少结尾的“-1”一行，棋谱可能不完整。'),
    );
  }

  // The result digit is not a colour, so the board alone tells who won. Gomocup names its groups after their rule.
  const group = trailer.value.map((line) => RESULT_AND_GROUP.exec(fields(line))?.[1]).join('');
  if (/renju/i.test(group)) setRule(draft, 'renju');
  if (/standard/i.test(group)) setRule(draft, 'standard');
  const names = trailer.value.slice(0, 2).filter((line) => !ERROR_CODE.test(fields(line)));
  if (names.length === 2) {
    const [black, white] = (starter === '1' ? names.reverse() : names).map(nameOn);
    draft.players = { black, white };
  }
  return ok(finish(draft));
}

/** Piskvork's older format: two names, then moves counted from 0 on 20×20. */
function parseRec(lines: TextLine[]): Result<GameRecord[]> {
  const first = lines.findIndex(isMove);
  const names = lines.slice(0, first).map(nameOn);
  if (names.length !== 2 || names.some((name) => /\d\s*[x×]\s*\d|piskvork/i.test(name))) {
    const reason = refuse(
      'psq-header',
      'Moves in numbers need a first line such as “Piskvorky 15x15, 0:0, 0” to give the board.',
      '数字坐标需要形如“Piskvorky 15x15, 0:0, 0”的首行来说明棋盘。',
    );
    return failAt(atLine(lines[first].number), reason);
  }
  const draft = { ...startDraft(REC_SIZE), players: { black: names[0], white: names[1] } };
  addNote(
    draft,
    text('Read as an old Piskvork .rec file, on 20×20.', '已按旧版 Piskvork 的 .rec 文件读取，棋盘为 20×20。'),
  );
  const trailer = playAll(draft, lines.slice(first), 0);
  return trailer.ok ? ok([finish(draft)]) : trailer;
}

export const isPsq = (lines: TextLine[]): boolean => lines.some(isHeader) || lines.filter(isMove).length > 1;

/** Files joined end to end are a collection. */
export function parsePsq(lines: TextLine[]): Result<GameRecord[]> {
  const starts = lines.flatMap((line, index) => (isHeader(line) ? [index] : []));
  if (starts.length === 0 || lines.slice(0, starts[0]).some(isMove)) return parseRec(lines);
  const games: GameRecord[] = [];
  for (const [index, start] of starts.entries()) {
    const game = parseGame(lines.slice(start, starts[index + 1]));
    if (!game.ok) return game;
    games.push(game.value);
  }
  return ok(games);
}

/** `0:0` says that both players are people: Piskvork would hand any other level to the computer. */
export function makePsq({ size, moves }: GameRecord): string {
  const points = moves.flatMap((move) => parsePoint(size, move) ?? []);
  const lines = points.map((point) => coordinates(size, point)).map(([x, y]) => `${x + 1},${y + 1},0`);
  return [`Piskvorky ${size}x${size}, 0:0, 0`, ...lines, '-1', ''].join('\r\n');
}
