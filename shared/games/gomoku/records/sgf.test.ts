import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open } from '../../../../tests/support/records';
import { anyEdits, anyNames, applyEdit, snapshot } from '../../../../tests/support/trees';
import { addGame, emptyCollection, emptyInfo, infoOf, treesOf } from '../tree/collection';
import { annotationOf } from '../tree/details';
import { TreeEditor } from '../tree/editor';
import { childrenOf, endOf, mainLine } from '../tree/walk';
import { makeSgf, makeSgfOfLine } from './sgf-write';

const withoutHeader = (sgf) => sgf.replace(/GM\[4\]FF\[4\]CA\[UTF-8\]SZ\[\d+\]|\n/g, '');
const saved = (sgf) => withoutHeader(makeSgf(open(sgf).tree));

test('whatever edits make is read back whole, and saved again unchanged', () => {
  fc.assert(
    fc.property(anyNames, anyEdits, (names, edits) => {
      const editor = new TreeEditor(addGame(emptyCollection(), { ...emptyInfo(15), ...names }));
      for (const edit of edits) applyEdit(editor, edit);
      const written = makeSgf(editor.tree);
      const { tree, notes } = open(written);
      expect(snapshot(tree)).toEqual(snapshot(editor.tree));
      expect(makeSgf(tree)).toBe(written);
      expect(notes).toEqual([]);
    }),
    { seed: 15, numRuns: 300 },
  );
});

test.each([
  ['(;B[hh](;W[ig];B[aa])(;W[ig];B[bb]))', '(;;B[hh](;W[ig];B[aa])(;W[ig];B[bb]))'],
  ['(;SZ[19];B[];W[tt])', '(;;B[tt];W[tt])'],
  ['(;SZ[20];B[];W[tt])', '(;;B[];W[tt])'],
  ['(;;C[a]BM[2]B[hh]LB[aa:x]LB[bb:y\\:z]TR[cc:dc]M[ee])', '(;;B[hh]BM[2]MA[ee]TR[cc][dc]LB[aa:x][bb:y:z]C[a])'],
  ['(;B[hh];C[Think];W[ig];)', '(;;B[hh];C[Think];W[ig])'],
  ['(;B[hh](;AE[hh]AW[aa];W[hh])(;W[aa]))', '(;;B[hh](;AW[aa]AE[hh]PL[W];W[hh])(;W[aa]))'],
  ['(;AB[aa](;B[hh])(;W[hh]))', '(;AB[aa]PL[B](;B[hh])(;PL[W];W[hh]))'],
  ['(;RU[Soosyrv-8]RE[W+Time]DT[2018-04-15,16]RO[3]KM[0])', '(;RU[Soosyrv-8]DT[2018-04-15,16]RE[W+Time]RO[3]KM[0])'],
])('%s is saved as %s', (sgf, expected) => {
  expect(saved(sgf)).toBe(expected);
});

test.each([
  ['club [table 2] in May', ';B[hh])'],
  ['[1] (good), or [2]; bad', ';B[hh])'],
  ['a [b]', ';B[hh])'],
  ['[a][b] c', 'LB[aa:x];B[hh])'],
  ['see [1]) or not', ';B[hh]))', '(;(;'],
  ['end [1]', ') Saved by Anna'],
])('the comment “%s” needs no backslashes', (comment, after, before = '(;') => {
  const { tree } = open(`${before}C[${comment}]${after}`);
  expect(mainLine(tree).map((node) => annotationOf(tree, node).comment)).toContain(comment);
});

test.each([
  ['Soosõrv-8', 'renju'],
  ['Taraguchi-10', 'renju'],
  ['Jamaguchi', 'renju'],
  ['Рэндзю', 'renju'],
  ['山口规则', 'renju'],
  ['렌주', 'renju'],
  ['无禁手', 'freestyle'],
  ['标准五子棋', 'standard'],
])('RU[%s] is %s', (name, rule) => {
  expect(infoOf(open(`(;RU[${name}])`).tree)).toMatchObject({ rule, ruleNamed: true });
});

test.each([
  ['(TE[Autumn cup];B[hh])', '(;EV[Autumn cup];B[hh])'],
  ['(;TE[2025];B[hh])', '(;EV[2025];B[hh])'],
  ['(;EV[Cup]TE[The final];B[hh])', '(;EV[Cup]TE[The final];B[hh])'],
  ['(;TE[Cup]B[hh]W[ig])', '(;EV[Cup];B[hh];W[ig])'],
  ['(;B[hh]TE[2])', '(;;B[hh]TE[1])'],
  ['(;RD[2025-10-12];B[hh])', '(;DT[2025-10-12];B[hh])'],
  ['(;RD[3];B[hh])', '(;RD[3];B[hh])'],
])('the title and date of %s are saved as %s', (sgf, expected) => {
  expect(saved(sgf)).toBe(expected);
});

test('words in a later judgement are noted as left out', () => {
  expect(open('(;GM[4];B[hh]TE[Well played])').notes).toEqual([expect.stringContaining('left out: TE')]);
});

test.each([
  ['DT[20251012]', '2025-10-12'],
  ['DT[20251012 14:30]', '2025-10-12'],
  ['DT[20251012143000]', '2025-10-12'],
  ['DT[2025 年 10 月 2 日]', '2025-10-02'],
  ['RD[2025-10-12 14:30]', '2025-10-12'],
  ['DT[?]RD[20251012]', '2025-10-12'],
  ['DT[2025-10-11]RD[2025-10-12]', '2025-10-11'],
  ['DT[20251312]', null],
  ['DT[12102025]', null],
  ['DT[01/02/2025]', null],
])('%s gives the date %s', (properties, date) => {
  expect(infoOf(open(`(;${properties};B[hh])`).tree).date).toBe(date);
});

test('a rule that is unknown or missing is not named', () => {
  const { collection } = open('(;RU[Japanese])(;B[hh])');
  expect(treesOf(collection).map((tree) => infoOf(tree).ruleNamed)).toEqual([false, false]);
});

test('a variation ends at a move that cannot be played, and the others are kept', () => {
  const sgf = '(;B[hh](;W[aa])(;W[bb];B[hh](;W[cc])(;W[dd]))(;W[zz])(;W[ee]))';
  expect(saved(sgf)).toBe('(;;B[hh](;W[aa])(;W[bb])(;W[ee]))');
  expect(open(sgf).notes).toEqual([expect.stringMatching(/column 25: Move 3 is on h8.* and of 1 more/)]);
});

test.each([
  ['a taken point', '(;GM[4]PB[Bo]PW[Cy];B[hh];W[hh])'],
  ['a board too large', '(;GM[4]PB[Bo]PW[Cy]SZ[30];B[hh])'],
  ['junk before its branches', '(;GM[4]PB[Bo]PW[Cy];B[hh]?(;W[aa])(;W[bb]))'],
  ['no closing bracket', '(;GM[4]PB[Bo]PW[Cy];B[hh]'],
  ['a bracket too many', '(;GM[4]PB[Bo]PW[Cy];B[hh]);W[aa])'],
])('a game with %s is named and skipped', (_, broken) => {
  const { collection, notes } = open(`(;GM[4]PB[Ann];B[hh])\n${broken}\n(;GM[4]PB[Di];B[hh])`);
  expect(treesOf(collection).map((tree) => infoOf(tree).players.black)).toEqual(['Ann', 'Di']);
  expect(notes).toEqual([expect.stringContaining('Game 2 (Bo – Cy) was skipped: Line')]);
});

test('beyond a hundred, skipped games are counted', () => {
  expect(open(`(;B[hh])${'\n(;B[zz])'.repeat(150)}`).notes.at(-1)).toBe('50 more games were skipped.');
});

test('one line is written alone, and has the result only if it is the game', () => {
  const { tree } = open('(;RE[B+R];B[hh]C[a](;W[aa])(;W[bb]))');
  const [main, other] = childrenOf(tree, mainLine(tree)[1]);
  expect(withoutHeader(makeSgfOfLine(tree, other))).toBe('(;;B[hh]C[a];W[bb])');
  expect(withoutHeader(makeSgfOfLine(tree, endOf(tree, main)))).toBe('(;RE[B+R];B[hh]C[a];W[aa])');
});
