import * as v from 'valibot';
import { whole } from '../../base/schema';
import { type Text, text } from '../../base/text';
import type { SettingLine } from '../game';
import { makePoint } from './board';

const MAX_STONES = 2;
const MAX_TIME_FACTOR = 3;

/** Help for the weaker of two players. As in Go, that player takes Black. */
export const Handicap = v.object({
  /** White's open threes and fours are marked on Black's board. */
  marks: v.boolean(),
  /** Black starts with this many times White's time. */
  time: whole(1, MAX_TIME_FACTOR),
  /** Black stones that are on the board before the first move. */
  stones: whole(0, MAX_STONES),
});
export type Handicap = v.InferOutput<typeof Handicap>;

/** More time is no help in a game that has no clock. */
export const helpsBlack = (handicap: Handicap | undefined, hasClock: boolean): handicap is Handicap =>
  handicap !== undefined && (handicap.marks || handicap.stones > 0 || (hasClock && handicap.time > 1));

/** The centre, and then a point a knight's move from it, so that the two share no line. */
export function handicapStones(size: number, count: number): string[] {
  const middle = Math.floor(size / 2);
  const centre = middle * size + middle;
  return [centre, centre - size + 2].slice(0, count).map((point) => makePoint(size, point));
}

export const STONE_WORDS: Text[] = [
  text('No stone', '不让子'),
  text('One stone', '让一子'),
  text('Two stones', '让两子'),
];

export function describeHandicap({ marks, time, stones }: Handicap, hasClock: boolean): SettingLine {
  const parts = [
    marks && text('marks on White’s threes and fours', '标出白方的活三和冲四'),
    time > 1 && hasClock && text(`${time} times the time`, `${time} 倍用时`),
    stones > 0 && text(`${STONE_WORDS[stones].en.toLowerCase()} to start with`, STONE_WORDS[stones].zh),
  ].filter((part) => part !== false);
  const en = parts.map((part) => part.en).join(', ');
  const zh = parts.map((part) => part.zh).join('、');
  return {
    key: 'handicap',
    value: text(`Handicap: ${en}`, `让棋：${zh}`),
    explanation: text('The weaker player takes Black, and gets this help.', '较弱的一方执黑，并得到这些帮助。'),
  };
}
