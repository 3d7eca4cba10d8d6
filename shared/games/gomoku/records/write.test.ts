import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readGames as read } from '../../../../tests/support/records';
import { COLORS, makePoint, PASS, RULES } from '../board';
import { emptyLine, positionOf } from '../position';
import { writeRecords } from './write';

const RUNS = { seed: 4, numRuns: 150 };

const game = (fields) => ({
  ...emptyLine(15, 'freestyle'),
  players: { black: '', white: '' },
  winner: null,
  date: null,
  notes: [],
  ...fields,
});

const points = (size: number) =>
  fc.shuffledSubarray(
    Array.from({ length: size * size }, (_, point) => makePoint(size, point)),
    { minLength: 1 },
  );
const withPasses = (moves: string[]) => moves.map((move, index) => (index % 7 === 3 ? PASS : move));
const sizes = fc.integer({ min: 9, max: 20 });
const name = fc.string({ unit: fc.constantFrom(...'a ]\\[();:张ソ😀］'), maxLength: 12 }).map((words) => words.trim());

const anyGame = sizes
  .chain((size) =>
    fc.record({
      size: fc.constant(size),
      rule: fc.constantFrom(...RULES.filter((rule) => rule !== 'renju' || size === 15)),
      first: fc.constantFrom(...COLORS),
      players: fc.record({ black: name, white: name }),
      winner: fc.constantFrom(...COLORS, 'draw'),
      date: fc.constantFrom(null, '2024-02-29'),
      stones: points(size),
      blacks: fc.nat(3),
      whites: fc.nat(3),
    }),
  )
  .map(({ stones, blacks, whites, ...fields }) => {
    const setup = { black: stones.slice(0, blacks), white: stones.slice(blacks, blacks + whites) };
    return game({ ...fields, setup, moves: withPasses(stones.slice(blacks + whites)) });
  })
  // A five on the board would overrule the drawn result.
  .filter((record) => !positionOf(record).five);

test('SGF keeps everything about every game of a collection', () => {
  fc.assert(
    fc.property(fc.array(anyGame, { minLength: 1, maxLength: 3 }), (records) => {
      expect(read(Buffer.from(writeRecords(records, 'sgf').value)).value).toEqual(records);
    }),
    RUNS,
  );
});

test.each([
  ['psq', sizes.chain((size) => points(size).map((moves) => ({ size, moves })))],
  ['pos', points(15).map((moves) => ({ size: 15, moves: withPasses(moves) }))],
  ['moves', points(15).map((moves) => ({ size: 15, moves }))],
])('%s keeps the size and the moves', (format, lines) => {
  fc.assert(
    fc.property(lines, (line) => {
      const written = writeRecords([game(line)], format).value;
      expect(read(Buffer.from(written)).value).toMatchObject([{ ...line, notes: [] }]);
    }),
    RUNS,
  );
});

test.each([
  ['sgf', '(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[Freestyle]\n;B[hh];W[ig])\n'],
  ['psq', 'Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n-1\r\n'],
  ['pos', Uint8Array.of(2, 112, 98)],
  ['moves', 'h8i9\n'],
])('%s is written as other programs expect', (format, written) => {
  expect(writeRecords([game({ moves: ['h8', 'i9'] })], format).value).toEqual(written);
});

test.each([
  ['a 20×20 board', [{ size: 20 }], 'pos moves'],
  ['a pass', [{ moves: ['h8', PASS] }], 'psq moves'],
  ['setup stones', [{ setup: { black: [], white: ['a1'] } }], 'psq pos moves'],
  ['a game that White starts', [{ first: 'white' }], 'psq pos moves'],
  ['2 games', [{}, {}], 'psq pos moves'],
  ['more than 255 moves', [{ moves: Array(256).fill(PASS) }], 'pos'],
  ['a game without moves', [{}], 'moves'],
])('a format that cannot hold %s says so', (limit, records, formats) => {
  for (const format of formats.split(' ')) {
    expect(writeRecords(records.map(game), format).problem?.en).toContain(`cannot hold ${limit}.`);
  }
});
