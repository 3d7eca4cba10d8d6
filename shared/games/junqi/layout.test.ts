import { describe, expect, test } from 'vitest';
import { seeded } from '../../base/random';
import { makeJql, parseJql } from './jql';
import { checkLayout, PRESETS, shuffleLayout, swap } from './layout';

const LAYOUT = '735481.2.6B4.196.3.B5M137MFM22';
const codeOf = (result) => (result.ok ? 'ok' : result.problem.code);

test('every preset is legal, and no two are alike', () => {
  expect(PRESETS.map(({ layout }) => codeOf(checkLayout(layout)))).toEqual(PRESETS.map(() => 'ok'));
  expect(new Set(PRESETS.map(({ layout }) => layout)).size).toBe(PRESETS.length);
});

describe('shuffled layouts', () => {
  const random = seeded(1);
  const layouts = Array.from({ length: 2000 }, () => shuffleLayout(random));
  const share = (has) => layouts.filter(has).length / layouts.length;
  const minesRound = (layout, slot) => [slot - 5, slot - 1, slot + 1].filter((each) => layout[each] === 'M').length;

  test('are legal and varied, and shut no strong piece in a headquarters', () => {
    expect(new Set(layouts.map((layout) => codeOf(checkLayout(layout))))).toEqual(new Set(['ok']));
    expect(new Set(layouts).size).toBe(layouts.length);
    expect(share((layout) => /[B6-9]/.test(layout[26] + layout[28]))).toBe(0);
  });

  test('do not give the flag away, by its side or by the mines', () => {
    const lead = (layout) => minesRound(layout, layout.indexOf('F')) - minesRound(layout, 54 - layout.indexOf('F'));
    expect(share((layout) => layout[26] === 'F')).toBeCloseTo(0.5, 1);
    expect(share((layout) => minesRound(layout, layout.indexOf('F')) === 3)).toBeLessThan(0.3);
    expect(share((layout) => lead(layout) <= 0)).toBeGreaterThan(0.25);
  });
});

test.each([
  ['', 'not-a-layout'],
  [`${LAYOUT}2`, 'not-a-layout'],
  [LAYOUT.replace('9', '?'), 'not-a-layout'],
  [LAYOUT.replace('8', '9'), 'piece-count'],
  [LAYOUT.replace('8', '.'), 'piece-count'],
])('the layout "%s" is refused: %s', (layout, code) => expect(codeOf(checkLayout(layout))).toBe(code));

test.each([
  [26, 28, 'ok'],
  [25, 28, 'ok'],
  [10, 5, 'ok'],
  [26, 29, 'flag-outside-hq'],
  [21, 15, 'mine-too-far-forward'],
  [0, 10, 'bomb-on-front-row'],
  [0, 6, 'piece-in-camp'],
  [0, 30, 'outside-territory'],
  [-1, 0, 'outside-territory'],
])('swapping slots %i and %i: %s', (i, j, code) => expect(codeOf(swap(LAYOUT, i, j))).toBe(code));

test('a swap exchanges two pieces', () => expect(swap(LAYOUT, 0, 4).value).toBe(`83547${LAYOUT.slice(5)}`));

test('a layout file is a header and a code for each slot', () => {
  const bytes = Buffer.from(makeJql(LAYOUT));
  expect(bytes.toString('latin1', 0, 20)).toBe('QQGame JQL File\0\x57\x04\0\0');
  expect([...bytes.subarray(20, 31)]).toEqual([7, 11, 9, 10, 6, 13, 0, 12, 0, 8, 4]);
  expect([...bytes.subarray(45)]).toEqual([3, 2, 3, 12, 12]);
  expect(parseJql(bytes)).toEqual({ ok: true, value: LAYOUT });
});

test.each([
  [0, 0x71, 'header'],
  [16, 0, 'header'],
  [20, 1, 'unknown-code'],
  [20, 14, 'unknown-code'],
  [20, 5, 'piece-count'],
  [26, 12, 'piece-in-camp'],
])('a file whose byte %i is %i is refused: %s', (offset, byte, code) => {
  const bytes = makeJql(LAYOUT);
  bytes[offset] = byte;
  expect(codeOf(parseJql(bytes))).toBe(code);
});

test.each([0, 49, 51])('a file of %i bytes is refused', (length) => {
  expect(codeOf(parseJql(new Uint8Array(length)))).toBe('length');
});
