import * as v from 'valibot';
import { type Text, text } from '../../base/text';
import type { Choice, SettingLine } from '../game';
import { COLORS, fitsBoard, MAX_SIZE, MIN_SIZE, RULES, type Rule, USUAL_SIZE } from './board';
import { describeHandicap, Handicap, helpsBlack } from './handicap';
import { OPENINGS, type Opening, suitsRule } from './opening/steps';
import { OPENING_WORDS } from './opening/words';

export const MAX_MINUTES = 180;
export const MAX_INCREMENT_SECONDS = 180;

const moveList = v.pipe(v.array(v.pipe(v.string(), v.maxLength(4))), v.maxLength(1000));

const Size = v.pipe(v.number(), v.integer(), v.minValue(MIN_SIZE), v.maxValue(MAX_SIZE));
const Stones = v.object({
  setup: v.object({ black: moveList, white: moveList }),
  first: v.picklist(COLORS),
  moves: moveList,
});

export const GomokuLine = v.object({ size: Size, rule: v.picklist(RULES), ...Stones.entries });

const RENJU_SIZE = 'Renju is played on 15×15';

const FREE_OPENING = 'A handicap needs the free opening';
const fixesColors = ({ handicap, opening }: { handicap?: Handicap; opening: Opening }): boolean =>
  !handicap || opening === 'free';

const OTHER_RULE = 'That opening is for another rule';

/** What one player may propose to another. */
export const GomokuProposal = v.pipe(
  v.object({
    game: v.literal('gomoku'),
    rule: v.picklist(RULES),
    size: Size,
    opening: v.picklist(OPENINGS),
    clock: v.nullable(
      v.object({
        minutes: v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_MINUTES)),
        seconds: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_INCREMENT_SECONDS)),
      }),
    ),
    handicap: v.optional(Handicap),
  }),
  v.check(({ rule, size }) => fitsBoard(rule, size), RENJU_SIZE),
  v.check((settings) => fixesColors(settings), FREE_OPENING),
  v.check(({ opening, rule }) => suitsRule(opening, rule), OTHER_RULE),
);

/** A local game may also have a position to play on `from`. */
export const GomokuSettings = v.pipe(
  v.object({ ...GomokuProposal.entries, from: v.optional(Stones) }),
  v.check(({ rule, size }) => fitsBoard(rule, size), RENJU_SIZE),
  v.check((settings) => fixesColors(settings), FREE_OPENING),
  v.check(({ opening, rule }) => suitsRule(opening, rule), OTHER_RULE),
);
export type GomokuSettings = v.InferOutput<typeof GomokuSettings>;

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
