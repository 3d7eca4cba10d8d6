import { ok, pick, type Random, type Result, refuse, type Text, text } from '../../base';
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
  if (misplaced(BOMB)) return refuse('bomb-on-front-row', 'Bombs may not be in the front row.', '炸弹不能放在第一排。');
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

/**
 * A random layout that a player might choose: two or three mines guard the flag, the headquarters that nothing can
 * leave wastes only a platoon, and the strong pieces, bombs and engineers are not shut in at the back.
 */
export function shuffleLayout(random: Random): Layout {
  const symbols: string[] = SLOTS.map(() => CAMP);
  const put = (kinds: string, suits: (slot: number) => boolean) => {
    for (const kind of kinds) {
      const free = SLOTS.filter((slot) => symbols[slot] === CAMP && !CAMP_SLOTS.includes(slot) && suits(slot));
      symbols[pick(random, free)] = kind;
    }
  };
  const rows = (from: number, to: number) => (slot: number) => rowOf(slot) >= from && rowOf(slot) <= to;
  const flag = pick(random, HEADQUARTERS_SLOTS);
  symbols[flag] = FLAG;
  put('2', (slot) => HEADQUARTERS_SLOTS.includes(slot));
  // A piece in the corner beside the flag would be walled in by it and a mine.
  put('M', (slot) => slot === (flag === 26 ? 25 : 29));
  put('M', (slot) => slot === flag - 5);
  put('M', (slot) => slot === 27 || slot === 22 || slot === flag - 6 || slot === flag - 4);
  put('98776', rows(1, 3));
  put('BB', rows(2, 4));
  put('111', rows(1, 5));
  put('655', rows(1, 5));
  put('4433322', rows(1, 6));
  return symbols.join('');
}

/** Rows run from the front to the back. */
const preset = (name: Text, rows: string) => ({ name, layout: rows.replaceAll(' ', '') });

export const PRESETS: { name: Text; layout: Layout }[] = [
  preset(text('Balanced', '攻守兼备'), '73548 1.2.6 B4.19 6.3.B 5M137 MFM22'),
  preset(text('Spearhead', '右翼突击'), '62479 5.1.8 B3.17 4.2.B 316M5 32MFM'),
  preset(text('Fortress', '固若金汤'), '53426 7.1.7 B1.2B 8.3.6 9M514 MFM23'),
  preset(text('Ambush', '诱敌深入'), '42634 B.5.B 71.18 6.2.9 M31M7 325FM'),
];

/** QQ Games' layout file: this header, then one code for each slot. */
const HEADER = [...[...'QQGame JQL File\0'].map((letter) => letter.charCodeAt(0)), 0x57, 0x04, 0, 0];
const LENGTH = HEADER.length + SLOTS.length;

/** The layout symbol of each code. Code 1 is a face-down piece, which no layout may hold. */
const SYMBOLS = ['.', null, ...'FMB987654321'];

/** One code for each slot, as in QQ's layouts and replays. */
export function layoutOfCodes(bytes: Uint8Array): Result<Layout> {
  const codes = [...bytes];
  const unknown = codes.find((code) => !SYMBOLS[code]);
  if (unknown !== undefined) {
    return refuse(
      'unknown-code',
      `The file holds an unknown piece, code ${unknown}.`,
      `文件里有无法识别的棋子，代码 ${unknown}。`,
    );
  }
  return checkLayout(codes.map((code) => SYMBOLS[code]).join(''));
}

export function parseJql(bytes: Uint8Array): Result<Layout> {
  if (bytes.length !== LENGTH) {
    return refuse(
      'length',
      `A QQ layout file has ${LENGTH} bytes, but this one has ${bytes.length}.`,
      `QQ 布局文件应为 ${LENGTH} 字节，这个文件有 ${bytes.length} 字节。`,
    );
  }
  if (HEADER.some((byte, offset) => bytes[offset] !== byte)) {
    return refuse('header', 'This is not a QQ layout file: its header is wrong.', '这不是 QQ 布局文件：文件头不对。');
  }
  return layoutOfCodes(bytes.subarray(HEADER.length));
}

export const makeJql = (layout: Layout): Uint8Array =>
  Uint8Array.from([...HEADER, ...[...layout].map((symbol) => SYMBOLS.indexOf(symbol))]);
