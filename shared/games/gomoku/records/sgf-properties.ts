import { type Failure, ok, type Result, refuse, text } from '../../../base';
import { makePoint, type Point } from '../board';
import type { GameInfo } from '../tree/collection';
import { MARK_SHAPES, type MarkShape, type NodeDetails, type Quality } from '../tree/details';
import type { GameDraft } from './draft';
import type { SgfProperty } from './sgf-tree';
import { parseSgfPoint, RESULT_VALUES, RULE_VALUES, SHAPE_NAMES, unescaped } from './sgf-values';
import {
  commentFrom,
  dateFrom,
  keyword,
  MAX_COMMENT_CHARACTERS,
  MAX_NAME_CHARACTERS,
  nameFrom,
  ruleFrom,
  winnerFrom,
} from './values';
import { checkSize, quote } from './wording';

/** `M` is the mark of SGF's older versions. */
const SHAPE_OF = new Map<string, MarkShape>([
  ['M', 'cross'],
  ...MARK_SHAPES.map((shape) => [SHAPE_NAMES[shape], shape] as const),
]);
const QUALITY_OF = new Map<string, Quality>([
  ['TE', 'good'],
  ['IT', 'interesting'],
  ['DO', 'doubtful'],
  ['BM', 'mistake'],
]);

/** SGF gives a judgement of a move a number or nothing. Some programs use the same name for words, as `TE` for a title. */
const isWordedJudgement = ({ name, value }: SgfProperty): boolean =>
  QUALITY_OF.has(name) && !/^[012]?$/.test(keyword(value));

const isAnnotationName = (name: string): boolean =>
  name === 'C' || name === 'LB' || SHAPE_OF.has(name) || QUALITY_OF.has(name);

/** In a game's first node, a worded judgement is information on the game. */
export const isAnnotation = (property: SgfProperty, inFirstNode: boolean): boolean =>
  isAnnotationName(property.name) && !(inFirstNode && isWordedJudgement(property));

function addLabel(details: NodeDetails, size: number, value: string): boolean {
  const colon = value.indexOf(':');
  const point = colon < 0 ? null : parseSgfPoint(size, value.slice(0, colon));
  if (point === null) return false;
  const label = nameFrom(unescaped(value.slice(colon + 1), 2 * MAX_NAME_CHARACTERS));
  details.labels ??= {};
  if (label) details.labels[makePoint(size, point)] = label;
  return true;
}

function addComment(details: NodeDetails, value: string): boolean {
  const before = details.comment ? `${details.comment}\n` : '';
  const room = MAX_COMMENT_CHARACTERS - before.length;
  const words = unescaped(value, Math.max(room, 0) + 1);
  if (words && room > 0) details.comment = before + commentFrom(words.slice(0, room));
  return words.length <= room;
}

/** Adds a comment, label, mark or judgement of the move to `details`. False if some of it had to be left out. */
export function addAnnotation(
  details: NodeDetails,
  size: number,
  property: SgfProperty,
  areaOf: () => Point[] | null,
): boolean {
  const { name, value } = property;
  if (name === 'C') return addComment(details, value);
  const shape = SHAPE_OF.get(name);
  if (name !== 'LB' && !shape) {
    details.quality = name === 'BM' && keyword(value) === '2' ? 'blunder' : QUALITY_OF.get(name);
    return !isWordedJudgement(property);
  }
  if (!value) return true;
  if (!shape) return addLabel(details, size, value);
  const points = areaOf();
  details.marks ??= {};
  for (const point of points ?? []) details.marks[makePoint(size, point)] = shape;
  return points !== null;
}

/** 4 is Gomoku; some programs label it with one of the others. */
const GAME_TYPES = ['4', '1', '2', '5', '11'];

/** Properties that describe the file or its printing. They say nothing of the game, and are dropped. */
const FILE_NAMES = ['FF', 'CA', 'AP', 'ST', 'FG', 'PM'];
/** SGF's standard game information. In the root node, any other property is kept as information too. */
const INFO_NAMES = 'GM SZ RU PB PW RE DT EV AN BR BT CP GC GN ON OT PC RO SO TM US WR WT'.split(' ');
const INFO_OR_FILE_NAMES = new Set([...FILE_NAMES, ...INFO_NAMES]);

/** A second byte of Shift-JIS, GBK or Big5 can be a backslash, which read in another encoding escapes the “]”. */
const RUNS_INTO_MOVE = /\P{ASCII}\\\]\s*;\s*[BW]\[[a-t]{2}$/u;

export const isInfoName = (name: string): boolean => INFO_OR_FILE_NAMES.has(name);

export function sizeFrom(written: string): Result<number> {
  const [, width, height = width] = /^(\d{1,4})(?:\s*[:x×*]\s*(\d{1,4}))?$/.exec(keyword(written)) ?? [];
  if (!width) return refuse('board-size', `${quote(written)} is not a board size.`, `${quote(written)}不是棋盘大小。`);
  return checkSize(Number(width), Number(height)) ?? ok(Number(width));
}

const OTHER_GAME = text(
  'This is labelled as another game, and was read as Gomoku.',
  '棋谱标为其他棋类，已按五子棋读取。',
);

function checkGameType(draft: GameDraft, value: string): Failure | null {
  const type = keyword(value);
  const label = quote(`GM[${value}]`);
  if (!GAME_TYPES.includes(type)) return refuse('other-game', `${label} is not Gomoku.`, `${label}不是五子棋。`);
  if (type !== '4') draft.addNote(OTHER_GAME);
  return null;
}

/** Checks any game information but the size. */
export function checkInfo(draft: GameDraft, { name, value }: SgfProperty, isStoredEarlier: boolean): Failure | null {
  if (name === 'GM') return checkGameType(draft, value);
  const wasAccepted = isStoredEarlier && isAnnotationName(name);
  if (wasAccepted || !RUNS_INTO_MOVE.test(value.slice(-20))) return null;
  return refuse(
    'encoding',
    `${name} runs on into a move, so the file is probably in another encoding, such as Shift_JIS.`,
    `${name} 的内容连到了着法，文件可能用的是其他编码，例如 Shift_JIS。`,
  );
}

/** Chinese programs write the event as `TE` and the date as `RD`. These are used unless `EV` or `DT` is given. */
function adoptChineseNames(info: GameInfo): void {
  const { properties } = info;
  if (properties.TE && !info.event) {
    info.event = properties.TE;
    delete properties.TE;
  }
  if (properties.RD && dateFrom(properties.RD) && !properties.DT) {
    properties.DT = properties.RD;
    delete properties.RD;
  }
}

/** `values` has the first value of each property, still escaped. */
export function setInfo(draft: GameDraft, values: Map<string, string>): void {
  const { info } = draft;
  for (const [name, value] of values) {
    const words = unescaped(value, MAX_COMMENT_CHARACTERS);
    const line = nameFrom(words);
    if (name === 'PB') info.players.black = line;
    else if (name === 'PW') info.players.white = line;
    else if (name === 'EV') info.event = line;
    else if (name === 'GC' || name === 'CP') info.properties[name] = commentFrom(words);
    else if (line && !['GM', 'SZ', ...FILE_NAMES].includes(name)) info.properties[name] = line;
  }
  adoptChineseNames(info);
  const { RU = '', RE = '', DT = '' } = info.properties;
  const rule = ruleFrom(RU);
  if (rule) draft.setRule(rule);
  info.winner = winnerFrom(RE);
  info.date = dateFrom(DT) ?? dateFrom(info.properties.RD ?? '');
  if (rule && (rule !== info.rule || RU === RULE_VALUES[rule])) delete info.properties.RU;
  if (info.winner ? RE === RESULT_VALUES[info.winner] : RE === '?') delete info.properties.RE;
  if (DT === info.date) delete info.properties.DT;
}
