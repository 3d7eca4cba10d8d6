import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { open, readGames } from '../../../../tests/support/records';
import { infoOf } from '../tree/collection';
import { annotationOf } from '../tree/details';
import { searchGames } from '../tree/search';
import { makeSgf } from './sgf-write';

const database = (games, declaration = '') => `<?xml version="1.0"${declaration}?>
<database>
<rules><rule id="4" name="Yamaguchi" category="1"><info>Text</info></rule><rule id="5" name="Swap2" category="2"/></rules>
<players><player id="8" name="Jüri" surname="Kask"/><player id="9" name="Wei" surname="Gao" native_name="高伟"/></players>
<tournaments><tournament id="2" name="Salt &amp; Sea" start="2020-07-01"/></tournaments>
<games>${games}</games>
</database>`;
const game = (moves, more = '') =>
  `<game tournament="2" round="F" rule="4" black="8" white="9" bresult="0" alt="g8" swap="R"><move>${moves}</move>${more}</game>`;
const ONE = database(game('h8 i9 g10', '<info>On time</info>'));

test.each([
  ['pasted', ONE],
  ['a file', Buffer.from(ONE)],
  ['gzipped', gzipSync(ONE)],
])('a database is read when %s', (_, input) => {
  const { tree, notes } = open(input);
  expect(infoOf(tree)).toMatchObject({
    rule: 'renju',
    players: { black: 'Jüri Kask', white: 'Wei Gao' },
    winner: 'white',
    date: '2020-07-01',
    event: 'Salt & Sea',
    properties: { RU: 'Yamaguchi', RO: 'F', GC: 'swap: R\nalt: g8' },
  });
  expect(annotationOf(tree, tree.root).comment).toBe('On time');
  expect(readGames(input).value[0].moves).toEqual(['h8', 'i9', 'g10']);
  expect(notes).toEqual([]);
});

test('SGF keeps what the database said of a game', () => {
  const { tree } = open(database('<game rule="5" white="9" bresult="0.5"><move/></game>'));
  expect(infoOf(tree).rule).toBe('standard');
  expect(infoOf(open(makeSgf(tree)).tree)).toEqual(infoOf(tree));
});

test('a player is found by the name in their own script', () => {
  expect(searchGames(open(ONE).collection, { player: '高伟' }).matches).toHaveLength(1);
});

test('the declared encoding counts', () => {
  const { tree } = open(iconv.encode(database(game('h8'), ' encoding="ISO-8859-1"'), 'latin1'));
  expect(infoOf(tree).players.black).toBe('Jüri Kask');
});

test('a bad byte and a stray sign spoil nothing else', () => {
  const [before, after] = database(game('h8', '<info>a & b @</info>')).split('@');
  const { tree } = open(Buffer.concat([Buffer.from(before), Buffer.of(0xe9), Buffer.from(after)]));
  expect(infoOf(tree).players.black).toBe('Jüri Kask');
  expect(annotationOf(tree, tree.root).comment).toBe('a & b \ufffd');
});

test('a broken game is named and skipped', () => {
  const { collection, notes } = open(database(game('h8 h8') + game('h8')));
  expect(collection.games.count).toBe(1);
  expect(notes).toEqual(['Game 1 (Jüri Kask – Wei Gao) was skipped: Move 2 is on h8, which is taken.']);
});

test('a download that stopped gives its whole games, and says so', () => {
  const { collection, notes } = open(database(game('h8') + game('h8 i9 g10')).split('g10')[0]);
  expect(collection.games.count).toBe(1);
  expect(notes).toEqual([expect.stringContaining('ends early')]);
});

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

test.each([
  ['deep nesting', '<a>'.repeat(101), 'nest more than 100 deep'],
  ['a flood of names', many(101, (index) => `<a${index}/>`), '100 kinds of element'],
  ['a long name', `<${'a'.repeat(1001)}/>`, 'names of up to 1000 characters'],
  ['a flood of attributes', `<a ${many(30_000, (index) => `a${index}="" `)}/>`, '100000 characters at most'],
  ['a huge attribute', `<a b="${'x'.repeat(200_000)}"/>`, '100000 characters at most'],
  ['a huge comment', `<!--${'x'.repeat(200_000)}-->`, '100000 characters at most'],
  ['a huge text', game('h8', `<info>${'&lt;'.repeat(50_000)}</info>`), '100000 characters at most'],
  ['a huge game in small parts', game('h8', '<info>x</info>'.repeat(15_000)), '100000 characters at most'],
])('a database with %s is refused, unless 1.0 stored it', (_, flood, limit) => {
  const bytes = gzipSync(database(game('h8') + flood));
  expect(readGames(bytes).problem?.en).toContain(limit);
  expect(readGames(bytes, { storedEarlier: true }).ok).toBe(true);
});

test('a refusal comes before the rest is parsed', () => {
  const fractions = [];
  readGames(database('<a>'.repeat(1_000_000)), { onProgress: (fraction) => fractions.push(fraction) });
  expect(fractions).toEqual([]);
});

test('many games, each with a long comment, are within the limits', () => {
  const games = game('h8', `<info>${'x'.repeat(99_000)}</info>`).repeat(10) + game('h8').repeat(3000);
  expect(open(database(games)).collection.games.count).toBe(3010);
});

test('entities that a file defines are not expanded', () => {
  const doctype = '<!DOCTYPE database [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>';
  const { tree } = open(database(game('h8', '<info>&b;</info>')).replace('<database>', `${doctype}<database>`));
  expect(annotationOf(tree, tree.root).comment).toBe('&b;');
});

test('a damaged or oversized gzip file is refused', () => {
  const megabyte = gzipSync(Buffer.alloc(2 ** 20));
  expect(readGames(gzipSync(ONE).subarray(0, 50)).problem.en).toContain('gzip file is damaged');
  expect(readGames(Buffer.concat(Array(101).fill(megabyte))).problem.code).toBe('too-large');
});
