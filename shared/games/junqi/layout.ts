import { ok, type Random, type Result, refuse, type Text, text } from '../../base';
import { CAMP_SLOTS, HEADQUARTERS_SLOTS, rowOf, SLOTS } from './board';
import { BOMB, FLAG, KINDS, type Kind, kindOf, MINE, PIECES } from './piece';

/** One symbol for each of a territory's 30 slots. It fits either side on either board. */
export type Layout = string;

export const CAMP = '.';

export function mayStart(kind: Kind, slot: number): boolean {
  if (kind === FLAG) return HEADQUARTERS_SLOTS.includes(slot);
  if (kind === MINE) return rowOf(slot) >= 5;
  return kind !== BOMB || rowOf(slot) > 1;
}

export function checkLayout(layout: string): Result<Layout> {
  const symbols = [...layout];
  if (symbols.length !== SLOTS.length || symbols.some((symbol) => symbol !== CAMP && !kindOf(symbol))) {
    return refuse(
      'not-a-layout',
      'A layout is 30 symbols: 1 to 9, B, M, F or a dot.',
      '布局应为 30 个符号：1 至 9、B、M、F 或点。',
    );
  }
  if (CAMP_SLOTS.some((slot) => symbols[slot] !== CAMP)) {
    return refuse('piece-in-camp', 'Camps must start empty.', '开局时行营里不能放棋子。');
  }
  for (const kind of KINDS) {
    const { name, count } = PIECES[kind];
    const found = symbols.filter((symbol) => symbol === kind).length;
    if (found === count) continue;
    return refuse(
      'piece-count',
      `${name.en}: an army has ${count}, but this layout has ${found}.`,
      `${name.zh}应有 ${count} 枚，这个布局里有 ${found} 枚。`,
    );
  }
  const misplaced = (kind: Kind) => symbols.some((symbol, slot) => symbol === kind && !mayStart(kind, slot));
  if (misplaced(FLAG)) return refuse('flag-outside-hq', 'The flag must be in a headquarters.', '军旗必须放在大本营。');
  if (misplaced(MINE)) {
    return refuse('mine-too-far-forward', 'Mines must be in the back two rows.', '地雷只能放在最后两排。');
  }
  if (misplaced(BOMB)) return refuse('bomb-on-front-row', 'Bombs may not be in the front row.', '炸弹不能放在最前排。');
  return ok(layout);
}

/** Exchanges the pieces in two slots, or names the rule that forbids it. */
export function swap(layout: Layout, i: number, j: number): Result<Layout> {
  if (!SLOTS.includes(i) || !SLOTS.includes(j)) {
    return refuse('outside-territory', 'Pieces must start in your own territory.', '棋子只能摆在自己的阵地里。');
  }
  const symbols = [...layout];
  [symbols[i], symbols[j]] = [symbols[j], symbols[i]];
  return checkLayout(symbols.join(''));
}

/** How much each kind likes each row, from the front. Pieces are placed in this order. */
const ROW_WEIGHTS: [kinds: string, weights: number[]][] = [
  ['98', [8, 8, 4, 2, 0.7, 0.02]],
  ['BB', [0, 5, 6, 6, 1.5, 0.05]],
  ['77', [9, 5, 3, 2, 1.2, 0.05]],
  ['111', [2, 4, 3, 4, 2.5, 0.1]],
  ['66', [4, 3, 3, 3, 3, 0.5]],
  ['5544', [3, 3, 3, 3, 3, 1.5]],
  ['333222', [1, 1, 1, 1, 1, 1]],
];

/** Where mines go, by slot, for a flag in the left headquarters: round it, loosely before it, or round the other one. */
const MINE_STYLES: [share: number, weights: Record<number, number>][] = [
  [45, { 20: 1, 21: 9, 22: 1.5, 23: 0.5, 24: 0.3, 25: 9, 27: 9, 28: 0.5, 29: 0.3 }],
  [37, { 20: 3, 21: 3, 22: 3, 23: 2, 24: 2, 25: 3, 27: 4, 28: 1, 29: 1 }],
  [18, { 20: 1, 21: 1.5, 22: 2, 23: 8, 24: 1, 25: 1.5, 27: 9, 28: 0.3, 29: 6 }],
];

function pickByWeight<T>(random: Random, items: T[], weightOf: (item: T) => number): T {
  let left = random() * items.reduce((total, item) => total + weightOf(item), 0);
  const chosen = items.find((item) => {
    left -= weightOf(item);
    return left < 0;
  });
  return chosen ?? items[0];
}

/**
 * A random layout that a player might choose. The flag is as often on one side as on the other, and the mines do not
 * always give it away. Only a small piece goes where it could never leave.
 */
export function shuffleLayout(random: Random): Layout {
  const symbols: string[] = SLOTS.map(() => CAMP);
  const free = (): number[] => SLOTS.filter((slot) => symbols[slot] === CAMP && !CAMP_SLOTS.includes(slot));
  const [flag, otherHeadquarters] = HEADQUARTERS_SLOTS;
  symbols[flag] = FLAG;
  const [, mineWeights] = pickByWeight(random, MINE_STYLES, ([share]) => share);
  for (let mine = 0; mine < PIECES[MINE].count; mine++)
    symbols[pickByWeight(random, free(), (slot) => mineWeights[slot] ?? 0)] = MINE;
  const isShutIn = (slot: number): boolean =>
    slot === otherHeadquarters || (rowOf(slot) === 6 && symbols[slot - 5] === MINE);
  for (const [kinds, weights] of ROW_WEIGHTS) {
    const weightOf = (slot: number): number => (isShutIn(slot) ? 0 : weights[rowOf(slot) - 1]);
    for (const kind of kinds) symbols[pickByWeight(random, free(), weightOf)] = kind;
  }
  const isMirrored = random() < 0.5;
  return SLOTS.map((slot) => symbols[isMirrored ? slot + 4 - 2 * (slot % 5) : slot]).join('');
}

/** Rows run from the front to the back. */
const preset = (name: Text, rows: string) => ({ name, layout: rows.replaceAll(' ', '') });

export const PRESETS: { name: Text; layout: Layout }[] = [
  preset(text('Balanced', '攻守兼备'), '73548 1.2.6 B4.19 6.3.B 5M137 MFM22'),
  preset(text('Spearhead', '右翼突击'), '62479 5.1.8 B3.17 4.2.B 316M5 32MFM'),
  preset(text('Fortress', '固若金汤'), '53426 7.1.7 B1.2B 8.3.6 9M514 MFM23'),
  preset(text('Ambush', '诱敌深入'), '42634 B.5.B 71.18 6.2.9 M31M7 325FM'),
];
