import fs from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { pick, seeded } from '../../../shared/base/random';
import { Thread } from '../../../shared/base/threads';
import { writeRecords } from '../../../shared/games/gomoku/records/write';
import { hex, open, readGames } from '../../../tests/support/records';
import { startWorker } from '../../node-workers';

const sgf = (name: string, charset = '') => `(;GM[4]${charset && `CA[${charset}]`}PB[${name}];B[hh];W[ig])`;

function nameIn(input: Uint8Array | string, encoding?: string) {
  const read = readGames(input, { encoding });
  expect(read).toMatchObject({ ok: true, value: [{ moves: ['h8', 'i9'] }] });
  return read.value[0].players.black;
}

// The second byte of 表, 能, ソ and 淺 is “\”, and that of 評, ゾ and 廬 is “]”.
const NAMES = {
  GBK: ['张三', '李', '曹冬', '王鑫', '弈心Bot', '陈小淺', '小廬', '五子棋（一）'],
  Shift_JIS: ['中村茂', '山田', '林', 'たろう', '表', '能', 'ソ', '評', 'ゾ', '長谷川一人', '渡邊', '岡部 9段'],
  'ISO-8859-1': ['René', 'Müller', 'Jüri Sõõrd', 'Åsa', 'João Conceição'],
  'UTF-8': ['张三', '谢谢', '中村茂', 'René', 'Иван', 'Павел Сальников', '😀'],
};

test.each(Object.entries(NAMES))('%s is read when CA or the player names it', (encoding, names) => {
  expect(names.map((name) => nameIn(iconv.encode(sgf(name, encoding), encoding)))).toEqual(names);
  expect(names.map((name) => nameIn(iconv.encode(sgf(name), encoding), encoding))).toEqual(names);
});

test.each([
  ['GBK', ['张三', '曹冬', '弈心Bot', '陈小淺', '五子棋（一）', '天元', '花月', '朱建锋', '梅凡', '兰志仁']],
  ['ISO-8859-1', ['René', 'Müller', 'Jüri Sõõrd', 'Åsa', 'João Conceição']],
  ['UTF-8', NAMES['UTF-8']],
])('%s is detected', (encoding, names) => {
  expect(names.map((name) => nameIn(iconv.encode(sgf(name), encoding)))).toEqual(names);
});

test.each(['谢谢', '郑伟'])('%s in GBK is valid UTF-8 too, so the player is offered the choice', (name) => {
  const bytes = iconv.encode(sgf(name, 'GBK'), 'gbk');
  expect(open(bytes).assumedEncoding).toBe('utf-8');
  expect(nameIn(bytes, 'GBK')).toBe(name);
});

test.each([
  ['Shift_JIS', '', ['中村茂', 'たろう', '長谷川一人', '岡部 9段']],
  ['Shift_JIS', 'UTF-8', ['中村茂']],
  ['Shift_JIS', 'Shift_JIS', NAMES.Shift_JIS],
  ['Big5', '', ['陳科翰']],
  ['EUC-KR', '', ['김철수']],
  ['windows-1250', '', ['Štěpán Tesařík']],
  ['windows-1251', '', ['Павел Сальников']],
  ['GBK', '', ['张三']],
  ['UTF-8', 'GB2312', ['张三']],
])('a study of format 1 in %s with CA[%s] reads as it did', (encoding, charset, names) => {
  const stored = (name: string) => readGames(iconv.encode(sgf(name, charset), encoding), { storedEarlier: true });
  expect(names.map((name) => stored(name).value[0].players.black)).toEqual(names);
});

test('the options cross to the reader’s thread', async () => {
  const base64 = iconv.encode(sgf('Павел Сальников'), 'windows-1251').toString('base64');
  const source = fs.readFileSync('dist/worker-reader.cjs', 'utf8');
  const thread = new Thread({ start: (onCrash) => startWorker(source, onCrash) });
  const input = { source: { base64 }, options: { storedEarlier: true } };
  const reading = await new Promise((done) =>
    thread.run('read', input, ({ value }, isFinal) => isFinal && done(value.value)),
  );
  thread.end();
  expect(reading.assumedEncoding).toBe('Windows-1251');
});

test.each([
  [
    'a bad byte',
    Buffer.concat([Buffer.from(`(;CA[UTF-8]PB[张三]C[${'很长的注释'.repeat(4)}`), hex('e9'), Buffer.from(' ];B[hh])')]),
    '张三',
  ],
  ['a name that is valid UTF-8 too', iconv.encode(sgf('郑伟', 'GB2312'), 'gbk'), '郑伟'],
  ['a false CA', iconv.encode(sgf('Павел Сальников', 'UTF-8'), 'windows-1251'), 'Павел Сальников'],
])('a study of format 1 with %s reads as it did', (_, bytes, name) => {
  expect(readGames(bytes, { storedEarlier: true }).value[0].players.black).toBe(name);
});

test('a bad byte spoils nothing else of a file that declares UTF-8, and another encoding is offered', () => {
  const bytes = Buffer.concat([Buffer.from('(;CA[UTF-8]PB[张三]PW['), hex('e9'), Buffer.from(' ];B[hh];W[ig])')]);
  expect(nameIn(bytes)).toBe('张三');
  expect(open(bytes).assumedEncoding).toBe('utf-8');
});

test('a declared encoding counts though the two libraries spell it differently', () => {
  expect(nameIn(iconv.encode(sgf('Әлия Нұрлан', 'RK1048'), 'rk1048'))).toBe('Әлия Нұрлан');
});

test('an encoding that was assumed is named', () => {
  const { assumedEncoding, notes } = open(iconv.encode(sgf('张三'), 'gbk'));
  expect(assumedEncoding).toBe('GB18030');
  expect(notes).toEqual([expect.stringContaining('read as GB18030')]);
  expect(open(iconv.encode(sgf('张三', 'GBK'), 'gbk')).notes).toEqual([]);
});

test('text that begins far into a file is detected', () => {
  const bytes = iconv.encode(`${' '.repeat(300_000)}${sgf('张三')}`, 'gbk');
  expect(nameIn(bytes)).toBe('张三');
});

test('a wrong encoding never takes a move into a name', () => {
  expect(readGames(iconv.encode(sgf('表'), 'Shift_JIS'), { encoding: 'latin1' }).problem.code).toBe('encoding');
});

test.each([
  ['Big5', '陳科翰'],
  ['EUC-KR', '김철수'],
  ['windows-1251', 'Иван'],
])('%s is read when CA names it', (encoding, name) => {
  expect(nameIn(iconv.encode(sgf(name, encoding), encoding))).toBe(name);
});

test.each([
  ['UTF-8', 'gbk'],
  ['GB2312', 'utf8'],
  ['ISO-8859-1', 'utf8'],
  ['UTF-16', 'gbk'],
  ['base64', 'gbk'],
  ['unheard-of', 'gbk'],
])('a stale CA[%s] on a file saved as %s is set aside', (charset, encoding) => {
  expect(nameIn(iconv.encode(sgf('张三', charset), encoding))).toBe('张三');
});

test.each(['utf8', 'utf16le', 'utf16be', 'utf32le'])('%s is read with a byte order mark', (encoding) => {
  expect(nameIn(iconv.encode(sgf('张三', 'GBK'), encoding, { addBOM: true }))).toBe('张三');
});

test.each(['utf16le', 'utf16be'])('%s without a byte order mark is read when the player names it', (encoding) => {
  expect(nameIn(iconv.encode(sgf('张一'), encoding), encoding)).toBe('张一');
  expect(nameIn(iconv.encode('h8i9', encoding), encoding)).toBe('');
});

test('pasted text is not decoded again, whatever its CA says', () => {
  expect(nameIn(sgf('张三', 'GBK'))).toBe('张三');
});

test('a GBK file is saved as declared UTF-8, with “]” and “\\” in its names', () => {
  const records = readGames(iconv.encode(sgf('张\\]三\\\\'), 'gbk')).value;
  const saved = writeRecords(records, 'sgf').value;
  expect(saved).toContain('CA[UTF-8]');
  expect(nameIn(Buffer.from(saved))).toBe('张]三\\');
});

const RENLIB_HEADER = `ff52656e4c6962ff0304${'ff'.repeat(10)}`;

test.each([
  ['SGF', iconv.encode('(;CA[GBK]SZ[15]PB[张三]RU[Renju]AB[aa:bb];B[hh](;W[ig];B[])(;W[gf]))(;B[cc])', 'gbk')],
  ['PSQ', Buffer.from('Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,12\r\n7,6,3\r\nAnna\r\nBo\r\n-1\r\n1,Renju\r\n')],
  ['POS', Buffer.from('06706251f00102', 'hex')],
  ['RenLib', Buffer.from(`${RENLIB_HEADER}00007808616200006981000141005740794000`, 'hex')],
  ['a move list', iconv.encode('对局\n1. h8 i9\n2. g10 pass', 'utf16'), 'utf16'],
  ['PlayOK', Buffer.from('[Black "a"]\n[White "b"]\n[GameType "61,15"]\n\n1. h8 i9 2. g10 black 3. j7 1-0')],
  ['RIF', Buffer.from('<database><player id="1" name="A"/><game black="1"><move>h8 i9</move></game></database>')],
])('%s, damaged at random, gives sound games or a message', (_, whole, encoding = 'gbk') => {
  const random = seeded(20);
  const below = (limit: number) => Math.floor(random() * limit);
  const outcomes = new Set();
  for (let round = 0; round < 1500; round++) {
    const bytes = [...whole];
    for (let left = 1 + below(3); left > 0; left--) {
      const added = pick(random, [[], [below(256)], [pick(random, [...whole])], bytes.slice(below(bytes.length))]);
      bytes.splice(below(bytes.length), pick(random, [0, 1, 1, 4, 1000]), ...added);
    }
    const read = readGames(Uint8Array.from(bytes), { encoding: round % 20 === 0 ? undefined : encoding });
    outcomes.add(read.ok);
    if (read.ok) {
      const again = readGames(writeRecords(read.value, 'sgf').value);
      expect(again.value).toEqual(read.value.map((record) => ({ ...record, notes: [] })));
    } else {
      expect(`${read.problem.en} ${read.problem.zh}`).toMatch(/^\P{Cc}+\. \P{Cc}+。$/u);
    }
  }
  expect(outcomes.size).toBe(2);
});
