import * as v from 'valibot';
import { type Text, text, upTo, whole } from '../../base';
import type { Choice, SettingLine } from '../game';
import { COLORS, fitsBoard, MAX_SIZE, MIN_SIZE, makePoint, RULES, type Rule, USUAL_SIZE } from './board';
import { OPENINGS, suitsRule } from './opening/steps';
import { OPENING_WORDS } from './opening/words';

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

export const MAX_MINUTES = 180;
export const MAX_INCREMENT_SECONDS = 180;

const moveList = v.pipe(v.array(upTo(4)), v.maxLength(1000));

const Size = whole(MIN_SIZE, MAX_SIZE);
const Stones = v.object({
  setup: v.object({ black: moveList, white: moveList }),
  first: v.picklist(COLORS),
  moves: moveList,
});

export const GomokuLine = v.object({ size: Size, rule: v.picklist(RULES), ...Stones.entries });

const ProposedFields = v.object({
  game: v.literal('gomoku'),
  rule: v.picklist(RULES),
  size: Size,
  opening: v.picklist(OPENINGS),
  clock: v.nullable(
    v.object({
      minutes: v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_MINUTES)),
      seconds: whole(0, MAX_INCREMENT_SECONDS),
    }),
  ),
  handicap: v.optional(Handicap),
});

type ProposedFields = v.InferOutput<typeof ProposedFields>;

/** The checks that the fields suit each other. */
const checksOn = <Fields extends ProposedFields>() =>
  [
    v.check(({ rule, size }: Fields) => fitsBoard(rule, size), 'Renju is played on 15×15'),
    v.check(({ handicap, opening }: Fields) => !handicap || opening === 'free', 'A handicap needs the free opening'),
    v.check(({ opening, rule }: Fields) => suitsRule(opening, rule), 'That opening is for another rule'),
  ] as const;

/** What one player may propose to another. */
export const GomokuProposal = v.pipe(ProposedFields, ...checksOn<ProposedFields>());

/** A local game may also have a position to play on `from`. */
const LocalFields = v.object({ ...ProposedFields.entries, from: v.optional(Stones) });
export type GomokuSettings = v.InferOutput<typeof LocalFields>;
export const GomokuSettings = v.pipe(LocalFields, ...checksOn<GomokuSettings>());

export const USUAL_GOMOKU: GomokuSettings = {
  game: 'gomoku',
  rule: 'freestyle',
  size: USUAL_SIZE,
  opening: 'free',
  clock: null,
};

export const RULE_WORDS: Record<Rule, Choice> = {
  freestyle: {
    value: text('Freestyle', '无禁手'),
    explanation: text('Five or more in a row wins.', '连成五子或更多即胜。'),
  },
  standard: {
    value: text('Exact five', '标准五连'),
    explanation: text('Exactly five wins; six or more does not.', '恰好五子才算胜，长连不算。'),
  },
  renju: {
    value: text('Renju', '连珠'),
    explanation: text('Black may not make an overline, two fours or two threes.', '黑方有长连、四四、三三禁手。'),
  },
};

function clockWords(clock: GomokuSettings['clock']): Choice {
  if (!clock) return { value: text('No clock', '不计时'), explanation: text('Take your time.', '想多久都可以。') };
  const { minutes, seconds } = clock;
  return {
    value: text(`${minutes} min + ${seconds} s`, `${minutes} 分 + ${seconds} 秒`),
    explanation: text(
      `${minutes} min each, and ${seconds} s more for every move.`,
      `每方 ${minutes} 分钟，每走一步加 ${seconds} 秒。`,
    ),
  };
}

export function describe({ rule, size, opening, clock, handicap }: GomokuSettings): SettingLine[] {
  const board: Text = text(`${size}×${size}`, `${size}×${size}`);
  return [
    { key: 'rule', ...RULE_WORDS[rule] },
    { key: 'size', value: board, explanation: text(`A board of ${size} lines each way.`, `棋盘纵横各 ${size} 路。`) },
    { key: 'opening', ...OPENING_WORDS[opening], usual: opening === 'free' },
    { key: 'clock', ...clockWords(clock), usual: !clock },
    ...(helpsBlack(handicap, clock !== null) ? [describeHandicap(handicap, clock !== null)] : []),
  ];
}
