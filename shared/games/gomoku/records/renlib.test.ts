import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { library, open } from '../../../../tests/support/records';
import { makeSgf } from './sgf-write';

const saved = (bytes, options) => makeSgf(open(bytes, options).tree).replace(/^.*SZ\[15\]|\n(?=[;()])|\n$/g, '');

function zeroEnded(words, encoding = 'gbk') {
  const bytes = iconv.encode(words, encoding);
  return bytes.toString('hex') + (bytes.length % 2 ? '00' : '0000');
}

test.each([
  ['variations', '78 00 69 80 57 40 79 40', ';B[hh](;W[ig];B[gf])(;W[ih]))'],
  ['several first moves', '00 00 78 c0 01 40', '(;B[hh])(;B[aa]))'],
  ['a comment on the empty board', `00 08 ${zeroEnded('Hi')} 78 40`, 'C[Hi];B[hh])'],
  ['a title and a body', `78 48 ${zeroEnded('One\bTwo\r\nThree')}`, ';B[hh]C[One\nTwo\nThree])'],
  ['an old comment', '78 20 4869a1 00 69 40', ';B[hh]C[Hi!];W[ig])'],
  ['a mark', '78 10 69 50', ';B[hh]MA[hh];W[ig]MA[ig])'],
  ['a label, on the parent', `78 00 69 41 0001 ${zeroEnded('A')}`, ';B[hh]LB[ig:A];W[ig])'],
  ['a label without a move', `78 00 01 c3 0001 ${zeroEnded('x')} 69 40`, ';B[hh]LB[aa:x];W[ig])'],
  ['a pass', '78 00 00 00 69 40', ';B[hh];W[tt];B[ig])'],
  [
    'siblings on one point, merged',
    `78 00 69 88 ${zeroEnded('a')} 01 40 79 80 01 40 69 18 ${zeroEnded('b')} 01 c0 02 40`,
    ';B[hh](;W[ig]MA[ig]C[a\nb](;B[aa])(;B[ba]))(;W[ih];B[aa]))',
  ],
  ['the lines after one that plays on a stone', '78 00 69 c0 78 80 01 c0 02 40 79 40', ';B[hh](;W[ig])(;W[ih]))'],
])('a library keeps %s', (_, nodes, sgf) => {
  expect(saved(library(nodes))).toBe(sgf);
});

test('a library that mixes encodings is read in the commonest', () => {
  const comment = zeroEnded('黑棋在这里连续活三，白棋无论怎样防守都不能取胜。'.repeat(10));
  const nodes = `78 08 ${comment} 69 08 ${comment} 57 48 ${zeroEnded('ö Ö ', 'latin1')}`;
  expect(saved(library(nodes))).toContain('连续活三');
  expect(open(library(nodes)).assumedEncoding).toBe('GB18030');
});

test.each([
  ['short', ['天元', '直指', '花月']],
  ['repeated', Array(12).fill('黑胜')],
])('%s labels in GBK are read as Chinese', (_, labels) => {
  const nodes = labels.map((label, index) => `0${(index + 1).toString(16)} 01 0001 ${zeroEnded(label)}`);
  expect(saved(library(nodes.join(''))).match(/\p{Script=Han}+/gu)).toEqual(labels);
});

test('a library that 1.0 stored is read in the code page that was guessed then', () => {
  const bytes = library(`78 48 ${zeroEnded('Чёрные выигрывают', 'windows-1251')}`);
  expect(saved(bytes, { storedEarlier: true })).toContain('Чёрные выигрывают');
});

test('the player may name the encoding', () => {
  expect(saved(library(`78 41 0001 ${zeroEnded('勝', 'big5')}`), { encoding: 'Big5' })).toBe('LB[hh:勝];B[hh])');
});

test('progress rises to 1', () => {
  const fractions = [];
  open(library(`78 00 ${'69 c0'.repeat(50_000)} 69 40`), { onProgress: (fraction) => fractions.push(fraction) });
  expect(fractions.length).toBeGreaterThan(2);
  expect(fractions).toEqual([...fractions].sort((a, b) => a - b));
  expect(fractions.at(-1)).toBe(1);
});
