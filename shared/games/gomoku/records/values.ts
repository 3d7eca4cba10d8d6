import { clip, plain } from '../../../base';
import type { Rule } from '../board';
import type { Opening } from '../opening/steps';
import type { GameInfo } from '../tree/collection';

/* What the formats have in common: names, rules, results and dates as people write them. */

export const MAX_NAME_CHARACTERS = 100;
export const MAX_COMMENT_CHARACTERS = 1_000_000;

/** A rule's name has no agreed form. The digits are the Gomocup protocol's. The first match counts. */
const RULE_NAMES: [RegExp, Rule][] = [
  [/free|无禁|無禁|自由|^0$/, 'freestyle'],
  [/ren[jd]z?[uy]|\brif\b|so+s[yoi]rv|[yj]amagu[ct]|taragu[ct]|tarann?ikov|sakata|^4$/, 'renju'],
  [/[连連]珠|有禁|山口|索索夫|塔拉|れんじゅ|ソーソロフ|タラグチ|렌주|р[эе]нд[зж]ю|соос[ыо]рв|ямагу|тарагу/, 'renju'],
  [/standar[dt]|exact|标准|標準|стандарт|^1$/, 'standard'],
];

/** A bare `RIF` names the federation's rules of play, and a bare `Taraguchi` an older opening. */
const OPENING_NAMES: [RegExp, Opening][] = [
  [/swap ?-?2/, 'swap2'],
  [/(taragu[ct]\w*|塔拉山口|塔拉)[ -]?10/, 'taraguchi10'],
  [/(so+s[yoi]rv|索索夫)[ -]?8/, 'soosyrv8'],
  [/[yj]amagu[ct]|^山口/, 'yamaguchi'],
  [/, rif$/, 'rif'],
  [/, pro$/, 'pro'],
];

const RESULTS: [RegExp, GameInfo['winner']][] = [
  [/^0$|draw|jigo|和|平局/, 'draw'],
  [/^(b|black)\s*(\+|wins?|$)|^(黑|先手).{0,3}[胜勝]/, 'black'],
  [/^(w|white)\s*(\+|wins?|$)|^(白|[后後]手).{0,3}[胜勝]/, 'white'],
];

/** A value that is a keyword or a number, without regard to case, width, accents or surrounding space. */
export const keyword = (value: string): string =>
  value
    .trim()
    .slice(0, MAX_NAME_CHARACTERS)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();

const lookUp = <T>(table: [RegExp, T][], word: string): T | null =>
  table.find(([pattern]) => pattern.test(word))?.[1] ?? null;

export const ruleFrom = (written: string): Rule | null => lookUp(RULE_NAMES, keyword(written));

export const openingFrom = (written: string): Opening | null => lookUp(OPENING_NAMES, keyword(written));

export const winnerFrom = (written: string): GameInfo['winner'] => lookUp(RESULTS, keyword(written));

const SEPARATED_DATE = /^(\d{4}) ?[-/.年 ] ?(\d\d?) ?[-/.月 ] ?(\d\d?)(?!\d)/;
/** The time may follow at once, as in 202510121430. */
const COMPACT_DATE = /^(19\d\d|20\d\d)(\d\d)(\d\d)(?:\d{4}|\d{6})?(?!\d)/;

/** Reads only a date that begins with its year, as 01/02/2025 may be either of two days. */
export function dateFrom(written: string): string | null {
  const words = keyword(written);
  const [, year, month, day] = SEPARATED_DATE.exec(words) ?? COMPACT_DATE.exec(words) ?? [];
  if (!year) return null;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return /-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/.test(date) ? date : null;
}

/** Cuts a name to one short line, with no control codes. */
export function nameFrom(written: string): string {
  const start = plain(written.trim().slice(0, 2 * MAX_NAME_CHARACTERS));
  return (start.length > MAX_NAME_CHARACTERS ? clip(start, MAX_NAME_CHARACTERS) : start).trim();
}

/** Any number of lines, with no other control codes than line feeds and tabs. */
export const commentFrom = (written: string): string =>
  written
    .slice(0, MAX_COMMENT_CHARACTERS)
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]/gu, ' ')
    .replace(/\p{Cs}/gu, '\ufffd');

/** A line of a text record that has something on it. */
export interface TextLine {
  /** From 1, counting empty lines too. */
  number: number;
  /** Without the space around it. */
  written: string;
  /** The same, with full-width forms made plain and invisible marks removed. */
  words: string;
}

/** Normalising takes time with the square of a run of accents, so a run is cut to more than any language uses. */
const plainForms = (written: string): string =>
  written
    .replace(/([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu, '$1')
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim();

export const linesOf = (source: string): TextLine[] =>
  source
    .split(/\r\n?|[\n\u2028\u0085]/)
    .map((line, index) => ({ number: index + 1, written: line.trim(), words: plainForms(line) }))
    .filter(({ words }) => /[\p{L}\p{N}\ufffd]/u.test(words));
