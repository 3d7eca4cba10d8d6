import { makePoint, type Point } from '../board';
import { type NodeDetails, type Quality, SHAPES, type Shape } from '../tree/details';
import type { SgfProperty } from './sgf-tree';
import { parseSgfPoint, SHAPE_NAMES, unescaped } from './sgf-values';
import { commentFrom, keyword, MAX_COMMENT_CHARACTERS, MAX_NAME_CHARACTERS, nameFrom } from './values';

/** `M` is the mark of SGF's older versions. */
const SHAPE_OF = new Map<string, Shape>([
  ['M', 'cross'],
  ...SHAPES.map((shape) => [SHAPE_NAMES[shape], shape] as const),
]);
const QUALITY_OF = new Map<string, Quality>([
  ['TE', 'good'],
  ['IT', 'interesting'],
  ['DO', 'doubtful'],
  ['BM', 'mistake'],
]);

export const isAnnotationName = (name: string): boolean =>
  name === 'C' || name === 'LB' || SHAPE_OF.has(name) || QUALITY_OF.has(name);

/** SGF gives a judgement of a move a number or nothing. Some programs use the same name for words, as `TE` for a title. */
export const isWordedJudgement = ({ name, value }: SgfProperty): boolean =>
  QUALITY_OF.has(name) && !/^[012]?$/.test(keyword(value));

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
  areaOf: (value: string) => Point[] | null,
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
  const points = areaOf(value);
  details.marks ??= {};
  for (const point of points ?? []) details.marks[makePoint(size, point)] = shape;
  return points !== null;
}
