import { type Color, coordinates, type Point, pointAt, type Rule } from '../board';
import { type Opening, suitsRule } from '../opening/steps';
import { OPENING_WORDS } from '../opening/words';
import type { GameInfo } from '../tree/collection';
import type { MarkShape } from '../tree/details';
import { keyword, openingFrom } from './values';

/* The words of SGF that reading and writing share. */

export const LETTERS: Record<Color, string> = { black: 'B', white: 'W' };
export const RULE_VALUES: Record<Rule, string> = { freestyle: 'Freestyle', standard: 'Standard', renju: 'Renju' };
export const RESULT_VALUES = { black: 'B+', white: 'W+', draw: '0' };
export const SHAPE_NAMES: Record<MarkShape, string> = { cross: 'MA', circle: 'CR', square: 'SQ', triangle: 'TR' };

export const ruleWithOpening = (rule: Rule, opening: Opening): string =>
  `${RULE_VALUES[rule]}, ${OPENING_WORDS[opening].value.en}`;

/** Names the game's rule. Of the file's own `RU`, only an opening that suits the rule stays. */
export function infoUnder(info: GameInfo, rule: Rule): GameInfo {
  const { RU = '', ...properties } = info.properties;
  const opening = openingFrom(RU);
  if (opening && suitsRule(opening, rule)) properties.RU = ruleWithOpening(rule, opening);
  return { ...info, rule, ruleNamed: true, properties };
}

/** `tt` is a pass up to 19×19, and RenLib stops reading at an empty value. On 20×20 it is a corner. */
export const LARGEST_WITH_TT_PASS = 19;

/** Reads no more of `value` than gives `most` characters. A backslash before a line ending joins the lines. */
export const unescaped = (value: string, most: number): string =>
  value.slice(0, 2 * most).replace(/\\(?:\r\n?|\n\r?|(.))/gs, '$1');

/** Column, then row, with `aa` at the top left. */
export function makeSgfPoint(size: number, point: Point): string {
  const [x, y] = coordinates(size, point);
  return String.fromCharCode(97 + x, 97 + y);
}

const plainPoint = (size: number, word: string): Point | null =>
  word.length === 2 ? pointAt(size, word.charCodeAt(0) - 97, word.charCodeAt(1) - 97) : null;

export const parseSgfPoint = (size: number, value: string): Point | null =>
  plainPoint(size, value) ?? plainPoint(size, keyword(value));

/** One point, or all of a rectangle such as `aa:cc`. */
export function parseArea(size: number, value: string): Point[] | null {
  const corners = value.split(':', 3).map((corner) => parseSgfPoint(size, corner));
  if (corners.length > 2 || !corners.every((corner) => corner !== null)) return null;
  if (corners.length === 1) return corners;
  const [[x1, y1], [x2, y2]] = corners.map((corner) => coordinates(size, corner));
  const span = (a: number, b: number) =>
    Array.from({ length: Math.abs(a - b) + 1 }, (_, step) => Math.min(a, b) + step);
  return span(y1, y2).flatMap((y) => span(x1, x2).map((x) => y * size + x));
}
