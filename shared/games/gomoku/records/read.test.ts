import { describe, expect, test } from 'vitest';
import { hex, library, readGames as read } from '../../../../tests/support/records';
import { MAX_FILE_BYTES } from './record';
import { MAX_DEPTH } from './sgf-tree';

const PSQ = 'Piskvorky 15x15, 0:0, 0\r\n';

function games(input: Uint8Array | string) {
  const result = read(input);
  if (!result.ok) throw new Error(result.problem.en);
  return result.value;
}

test.each([
  'h8i9g10',
  'H8 I9 G10',
  'h8, i9; g10.',
  'h8-i9 → g10',
  'H-8 I-9 G 10',
  '1.h8 2.i9 3.g10',
  '1. h8 i9\r2. g10 1-0',
  'move,point\n1,h8\n2,i9\n3,g10\n',
  'B h8 W i9 B g10',
  '黑1：H8，白2：I9，黑3：G10',
  '１．Ｈ８　２．Ｉ９　３．Ｇ１０',
  '\ufeffPlayer1 vs Player2, 2024-05-01\n\nh8\ni9\n// not a1\ng10\nBlack resigns\x1a',
  '五子棋对局\n棋谱：h8i9g10',
  'Moves: h8 i9 g10',
  'https://www.gomocalc.com/#/h8i9g10',
  'Look: https://www.playok.com/p/?g=gm+h8i9g10#2',
  '1. h8 i9 2. g10 white 3. --',
  '15\r\n15\r\n3\r\n7 7\r\n6 8\r\n5 6\r\n',
  '{[C5][a][b][先手胜][2025.08.02][c];\nB(H,8);W(I,9)MARK[1];B(G,10);}',
  '(;GM[4]FF[4]SZ[15];B[hh];W[ig];B[gf])',
  '(;B[hh]W[ig]B[gf];)\n---',
  'My game (final)\n( ;gm[4] sz [15:15] 5A[aa][bb] ; b[HH] ; w[ IG ] ; Black[gf] )',
  '（；ＳＺ［１５］；Ｂ［ｈｈ］；W[ig]；B[gf]）',
  '(GM[4];B[hh]C[a \\] b ) ;W[aa\\] ］ c \\\\];W[ig];B[gf])',
  '(;B[hh](;W[ig](;B[gf])(;B[aa]))(;W[hh]))',
  `${PSQ}8,8,0\r\n9,7,12\r\n7,6,345\r\n-1\r\n`,
  'Final\nPISKVORKY 15 X 15\n8 8\n\n9\t7\n"7";"6";;\n',
  'Piskvorky １５×１５，0:0，0\n1. ８，８\n2. ９，７\n3. ７，６',
  hex('03 70 62 51'),
  library('00 00 78 00 69 00 57 40'),
  library('78 08 6162 0000 69 01 0001 4100 00 02 57 60 6100 0a'),
  library('78 00 69 80 57 40 79 40'),
  library('78 00 69 00 57 00'),
  hex('78 00 69 00 57 40'),
])('%j is h8 i9 g10', (input) => {
  expect(games(input)).toMatchObject([{ size: 15, first: 'black', moves: ['h8', 'i9', 'g10'] }]);
});

test.each([
  ['(;B[hh];W[];B[tt])', { moves: ['h8', 'pass', 'pass'] }],
  ['(;SZ[20];B[tt])', { moves: ['t1'] }],
  ['(;AB[aa:bb]AW[hh];AE[ab]PL[W])', { setup: { black: ['a15', 'b15', 'b14'], white: ['h8'] }, first: 'white' }],
  ['(;AB[aa];W[hh])', { first: 'white', moves: ['h8'] }],
  ['(;RU[Soosyrv-8]RE[B+Draw]DT[2018/4/5,6])', { rule: 'renju', winner: 'draw', date: '2018-04-05' }],
  ['(;RU[1]RE[W+Resign]DT[2018-13-01])', { rule: 'standard', winner: 'white', date: null }],
  ['(;RU[Japanese]RE[?]PB[a\\\nb\x1b\u202ec])', { rule: 'freestyle', winner: null, players: { black: 'ab  c' } }],
  ['(;RU[Renju]AB[fh][gh][hj][hi];B[hh])', { winner: 'white' }],
  ['(;RE[W+]AB[aa:ca][ea:fa];B[da])', { winner: 'white', notes: [] }],
  [`${PSQ}8,8,0\nAnna\nBo\n-1\n1,Renju`, { rule: 'renju', winner: 'black', players: { black: 'Anna', white: 'Bo' } }],
  [`${PSQ}8,8,0\n9,9,0\nAnna\nBo\n-1\n1,Standard`, { rule: 'standard', winner: 'white' }],
  [`${PSQ}8,8,0\nAnna\nBo\n-1\n0,Freestyle15`, { rule: 'freestyle', winner: 'draw' }],
  [`${PSQ}8,8,0\nAnna\nBo\n-1`, { winner: null }],
  [`${PSQ}8,8,0\n9,9,0\n8,8,0\nAnna\nBo\n-1\n2,Renju`, { moves: ['h8', 'i7'], winner: 'white' }],
  ['(;GM[5]DT[2024年3月2日];B[hh])', { moves: ['h8'], date: '2024-03-02' }],
  ['(;B[hh](;)(;W[aa]))', { moves: ['h8'] }],
  ['(;GM[4];SZ[19];B[ss])', { size: 19, moves: ['s1'] }],
  ['Piskvorky 20x20, 7:7, 1\n1,1,0\n"Anna",\nBo,,\n-1', { moves: ['a20'], players: { black: 'Bo', white: 'Anna' } }],
  ['Anna\nBo\n0,0,5\n19,19,7\n', { size: 20, moves: ['a20', 't1'], players: { black: 'Anna' } }],
  ['19x19\ns19 pass a1', { size: 19, moves: ['s19', 'pass', 'a1'], notes: [] }],
  ['a1a3b1b3c1c3d1d3e1', { winner: 'black' }],
  [hex('02 70 f0'), { moves: ['h8', 'pass'] }],
  [hex('02 68 38'), { moves: ['o9', 'l12'] }],
  [library('00 00 78 00 00 40'), { moves: ['h8', 'pass'] }],
  [Buffer.from('h8i9'.padEnd(105)), { moves: ['h8', 'i9'] }],
  [Buffer.from('\nh8i9g7f6e5'), { moves: ['h8', 'i9', 'g7', 'f6', 'e5'] }],
])('%j gives %j', (input, expected) => {
  expect(games(input)).toMatchObject([expected]);
});

test.each([
  ['(;B[hh](;W[ig])(;W[aa]))', 'variations were left out'],
  [library('78 c0 79 40'), 'variations were left out'],
  [library('78 40 79 00 7a 40'), 'Byte 23: What follows'],
  ['(;B[hh])\n(;B[hh];W[hh])', 'Game 2 was skipped: Line 2, column 10: Move 2 is on h8'],
  ['(;B[hh];AW[aa];W[bb])', 'set up after a move'],
  ['(;B[hh]C[Centre])', 'Comments, labels and marks were left out'],
  ['(;GM[4];B[hh]BL[12]N[One])', 'left out: BL, N'],
  [library('78 80 69 00 57 40'), 'may be cut short'],
  ['(;B[hh];B[ig])', 'move 2 is read as a pass'],
  ['(;GM[1];B[hh])', 'labelled as another game'],
  ['(;SZ[19]RU[Renju])', 'read as freestyle'],
  ['(;RE[W+]AB[aa:da];B[ea])', 'contradicts the board'],
  ['Club night\nh8i9', 'Line 1: “Club night” was read as words'],
  [`${PSQ}8,8,0\r\n9,1`, 'may be cut short'],
])('%j is read with the note “%s”', (input, note) => {
  expect(games(input)[0].notes.map(({ en }) => en)).toEqual([expect.stringContaining(note)]);
});

test.each([
  [' \r\n', 'empty'],
  ['Dear Anna,', 'it begins “Dear Anna,”'],
  [hex('89504e470d0a1a0a 0000000d 49484452 00000010'), 'other data than text'],
  ['h8i9h8', 'Line 1: Move 3 is on h8, which is taken'],
  ['h8\nq9', 'Line 2: Move 2, “q9”, is not a point of the 15×15 board. For a larger board'],
  ['h8 9 g10', 'The number 9 stands where move 2 is due'],
  ['1.h8 3.g10', 'The number 3 stands where move 2 is due'],
  ['hh8\ni9', 'Line 1: “hh8” is not a move'],
  ['h8\ni9\ng', 'Line 3: “g” is not a move'],
  ['h8\nor else\ni9', 'Line 2: “or” is not a move'],
  ['Black h8 Black i9', 'Move 2 is marked “Black”'],
  ['pass '.repeat(1001), '1000 moves at most'],
  ['(;B[hh]\r\n;W[zz])', 'Line 2, column 3: Move 2, “W[zz]”, is not a point'],
  ['(;B[hh];W[ig]', 'closing “)” is missing'],
  ['(;B[hh](;W[ig])(;W[aa]', 'closing “)” is missing'],
  ['(;B[hh];W[ig', 'column 10: This “[” is never closed'],
  ['(;B[hh];Wig];B[aa])', 'column 9: “Wig];B[aa])” does not belong'],
  ['(;B[hh](;W[ig]);B[aa])', 'does not belong'],
  ['(;B[hh]);W[ig])', 'outside the game'],
  [';B[hh];W[ig])', 'outside the game'],
  ['(;B[zz])\n(;B[hh];W[hh])', 'Game 1: Line 1, column 4: Move 1'],
  ['(;B[hh];SZ[19])', 'size comes after the first stones'],
  ['(;C[a]b;B[hh];W[ig])', 'column 7: “b;B[hh];W[ig])” does not belong'],
  [`${PSQ}8,8,0\n8,8,0\n9,9,0\n-1`, 'Line 3: Move 2 is on h8'],
  ['(;AB[aa]AW[aa])', 'a15 is set up as both'],
  ['(;AB[aa:zz])', '“AB[aa:zz]” is not on the 15×15 board'],
  ['(;SZ[21])', 'The board is 21×21'],
  ['(;SZ[big])', '“big” is not a board size'],
  ['(;GM[3])', '“GM[3]” is not Gomoku'],
  ['Piskvorky 20x15, 0:0, 0\n', 'Line 1: The board is 20×15'],
  [`${PSQ}8,8,0\n16,1,0\n-1`, 'Line 3: Move 2, “16,1,0”, is not a point'],
  [`${PSQ}8,8,0\noops\n9,9,0\n-1`, 'Line 3: “oops” is not a move'],
  [`${PSQ}8,8,0\n9,x,0\n-1`, 'Line 3: “9,x,0” is not a move'],
  [`${PSQ}8,8,0\n9,,5\n-1`, 'Line 3: “9,,5” is not a move'],
  [`${PSQ}8,8,0\n,9,5\n-1`, 'Line 3: “,9,5” is not a move'],
  [`${PSQ}8,8,0\n9,`, 'Line 3: “9,” is not a move'],
  ['https://www.renju.net/game/12345/', 'This link holds no moves'],
  ['15\n15\n3\n7 7\n', 'announces 3 moves and holds 1'],
  ['{[C5][a][b][][][];B(H,8);B(I,9)}', 'Move 2 is marked “B”'],
  ['{[C5][a][b][][][];B(H,8);W(I', 'closing “}” is missing'],
  ['[Black "a"]\n1. h8 oops', 'Move 2, “oops”'],
  ['8,8\n9,7\n', 'Line 1: Moves in numbers need a first line'],
  [hex('02 70 70'), 'Byte 3: Move 2 is on h8'],
  [hex('02 70 e1'), 'Byte 3: Move 2, “225”, is not a point'],
  [hex('05 70 62 51'), 'announces 5 moves and holds 3'],
  [library(''), 'cut short'],
  [library('78 00 69'), 'Byte 23: The RenLib library is cut short'],
  [library('78 48 6162'), 'cut short'],
  [library('78 00 10 40'), 'Byte 23: Move 2, “16”, is not a point'],
])('refusal %$', (input, message) => {
  expect(read(input).problem?.en).toContain(message);
});

test('what a message quotes is short and has no control codes', () => {
  const { en, zh } = read(`(;B[\x1b[2J\u202e${'x'.repeat(5000)}])`).problem;
  expect(en + zh).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(en.length).toBeLessThan(120);
});

describe('limits', () => {
  const nested = (depth: number) => `(;B[hh]${'(;'.repeat(depth - 1)}${')'.repeat(depth)}`;

  test('a main line may open a branch for every move, up to the limit', () => {
    expect(games(nested(MAX_DEPTH))).toMatchObject([{ moves: ['h8'], notes: [] }]);
    expect(read(nested(MAX_DEPTH + 1)).problem.code).toBe('too-deep');
  });

  test('a collection gives all its games', () => {
    expect(games('(;B[hh];W[ig])\n'.repeat(10_000))).toHaveLength(10_000);
    expect(games(`${PSQ}8,8,0\n-1\n${PSQ}1,1,0\n-1\n`).map(({ moves }) => moves)).toEqual([['h8'], ['a15']]);
  });

  test('a long run of accents is no record', () => {
    expect(read(`a${'\u0301\u0323'.repeat(100_000)}`).problem.code).toBe('unknown-format');
  });

  test('rectangles may not set up points without end', () => {
    expect(read(`(;SZ[20]${'AB[aa:tt]AE[aa:tt]'.repeat(10_000)})`).problem.code).toBe('too-large');
  });

  test('a name is cut', () => {
    expect(games(`(;PB[${'a\\]'.repeat(100_000)}])`)[0].players.black).toBe('a]'.repeat(50));
  });

  test('an oversized file is refused', () => {
    expect(read(new Uint8Array(MAX_FILE_BYTES + 1)).problem.code).toBe('too-large');
  });
});
