import { ok, type Result, refuse, text } from '../../../base';
import { coordinates, otherColor, parsePoint, pointAt } from '../board';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import type { GameRecord } from './record';
import { nameFrom, ruleFrom, type TextLine } from './values';
import { atLine, checkSize, failAt, notAMove, placed } from './wording';

const REC_SIZE = 20;

// These patterns match the output of `fields`.
const HEADER = /^piskvorky,?(\d{1,4}),?[x×*],?(\d{1,4})(?!\d)(?:,\d+:\d+,(\d))?/i;
const MOVE = /^(?:\d+[.):],)?(-?\d+),(-?\d+)(?:,-?\d+(?:\.\d+)?)?$/;
const RESULT_AND_GROUP = /^([0-2]),(\p{L}.+)$/u;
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

interface Ending {
  trailer: TextLine[];
  /** The last move was onto a taken point, which loses the game. */
  forfeited: boolean;
}

/** Plays the moves that `lines` begin with. `origin` is the number of the first row. */
function playLines(draft: GameDraft, lines: TextLine[], origin: number): Result<Ending> {
  const end = lines.findIndex((line) => !isMove(line));
  const [moves, trailer] = end < 0 ? [lines, []] : [lines.slice(0, end), lines.slice(end)];
  let forfeited = false;
  for (const line of moves) {
    const [, x, y] = MOVE.exec(fields(line)) ?? [];
    const failure = draft.addMove(pointAt(draft.size, Number(x) - origin, Number(y) - origin), line.words);
    if (!failure) continue;
    forfeited = failure.problem.code === 'occupied' && line === moves.at(-1) && trailer.length > 0;
    if (!forfeited) return failAt(atLine(line.number), failure);
    const { en, zh } = placed(atLine(line.number), failure.problem);
    draft.addNote(text(`${en} It loses the game, and was left out.`, `${zh}这一手判负，已略去。`));
  }
  const broken = trailer.some(startsLikeMove) || /^\d+\s*,$/.test(trailer[0]?.words ?? '');
  if (broken) return failAt(atLine(trailer[0].number), notAMove(trailer[0].words, '8,8,0', 'psq-syntax'));
  return ok({ trailer, forfeited });
}

function parseGame(builder: ReadingBuilder, [header, ...lines]: TextLine[]): Result<GameDraft> {
  const [, width, height, starter] = HEADER.exec(fields(header)) ?? [];
  const wrongSize = width
    ? checkSize(Number(width), Number(height))
    : refuse('board-size', 'The board size, such as 15x15, is missing.', '缺少棋盘大小，例如 15x15。');
  if (wrongSize) return failAt(atLine(header.number), wrongSize);
  const draft = builder.start(Number(width));
  const ending = playLines(draft, lines, 1);
  if (!ending.ok) return ending;
  const { trailer, forfeited } = ending.value;
  if (trailer.length === 0) {
    draft.addNote(
      text('The closing “-1” line is missing, so the game may be cut short.', '缺少结尾的“-1”一行，棋谱可能不完整。'),
    );
  }
  const names = trailer.slice(0, 2).filter((line) => !ERROR_CODE.test(fields(line)));
  if (names.length === 2) {
    const [black, white] = (starter === '1' ? names.reverse() : names).map(nameOn);
    draft.info.players = { black, white };
  }

  // Gomocup names its groups after their rule.
  const [, result, group = ''] = trailer.map((line) => RESULT_AND_GROUP.exec(fields(line))).findLast(Boolean) ?? [];
  const rule = ruleFrom(group);
  if (rule) draft.setRule(rule);
  // The result digit does not give the winner's colour. Gomocup omits a losing foul, so the last to move has won.
  const isDecided = (forfeited || result !== undefined) && draft.moves > 0;
  const lastMover = isDecided ? otherColor(draft.toMove) : null;
  return draft.finish(result === '0' ? 'draw' : lastMover);
}

/** Piskvork's older format: two names, then moves counted from 0 on 20×20. */
function parseRec(builder: ReadingBuilder, lines: TextLine[]): Result<GameDraft> {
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
  const draft = builder.start(REC_SIZE);
  draft.info.players = { black: names[0], white: names[1] };
  draft.addNote(
    text('Read as an old Piskvork .rec file, on 20×20.', '已按旧版 Piskvork 的 .rec 文件读取，棋盘为 20×20。'),
  );
  const ending = playLines(draft, lines.slice(first), 0);
  return ending.ok ? draft.finish(ending.value.forfeited ? otherColor(draft.toMove) : null) : ending;
}

export const hasPsqHeader = (lines: TextLine[]): boolean => lines.some(isHeader);

export const isPsq = (lines: TextLine[]): boolean => hasPsqHeader(lines) || lines.filter(isMove).length > 1;

/** Files joined end to end are a collection. */
export function parsePsq(builder: ReadingBuilder, lines: TextLine[]): void {
  const starts = lines.flatMap((line, index) => (isHeader(line) ? [index] : []));
  const isRec = starts.length === 0 || lines.slice(0, starts[0]).some(isMove);
  if (isRec) {
    builder.add(parseRec(builder, lines));
    return;
  }
  for (const [index, start] of starts.entries()) {
    builder.add(parseGame(builder, lines.slice(start, starts[index + 1])));
    builder.progress(index / starts.length);
  }
}

/** `0:0` says that both players are people: Piskvork would hand any other level to the computer. */
export function makePsq({ size, moves }: GameRecord): string {
  const points = moves.flatMap((move) => parsePoint(size, move) ?? []);
  const lines = points.map((point) => coordinates(size, point)).map(([x, y]) => `${x + 1},${y + 1},0`);
  return [`Piskvorky ${size}x${size}, 0:0, 0`, ...lines, '-1', ''].join('\r\n');
}
