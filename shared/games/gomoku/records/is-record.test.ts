import { expect, test } from 'vitest';
import { looksLikeRecord } from './is-record';

test.each([
  'h8i9',
  '1. H8 I9 2. G10 1-0',
  '黑1：Ｈ８ 白2：Ｉ９',
  'Club night\nh8 i9 g10 j7 f9 e8',
  '(;GM[4];B[hh])',
  'Piskvorky 15x15, 0:0, 0 8,8,0',
  '[Black "a"] [GameType "61,15"] 1. h8',
  '{[C5][a][b]',
  'https://gomocalc.com/#/h8',
  'https://www.playok.com/p/?g=gm+h8#1',
  '15\n15\n1\n7 7',
])('%j is a record', (pasted) => {
  expect(looksLikeRecord(pasted)).toBe(true);
});

test.each(['', 'Anna', 'h8', 'Player1 Player2', 'bob12 won', '2026-03-02', '张三 (1)', 'black', 'x86 m1 laptop'])(
  '%j is words to search for',
  (pasted) => {
    expect(looksLikeRecord(pasted)).toBe(false);
  },
);
