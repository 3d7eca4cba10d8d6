import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../base/random';
import { coordinates, makePoint, parsePoint } from './board';
import { emptyLine, positionOf } from './position';
import { forbiddenPoints, foulAt } from './renju';

const SIZE = 15;
const SYMMETRIES = [0, 1, 2, 3, 4, 5, 6, 7];

function turned(names: string, symmetry: number): string[] {
  return (names.match(/\S+/g) ?? []).map((name) => {
    let [x, y] = coordinates(SIZE, parsePoint(SIZE, name));
    if (symmetry & 1) x = SIZE - 1 - x;
    if (symmetry & 2) y = SIZE - 1 - y;
    return makePoint(SIZE, symmetry & 4 ? x * SIZE + y : y * SIZE + x);
  });
}

const boardOf = (black: string, white: string, symmetry = 0) =>
  positionOf({
    ...emptyLine(SIZE, 'renju'),
    setup: { black: turned(black, symmetry), white: turned(white, symmetry) },
  });

/** A second opinion that shares no code with the rules: it slides windows along each line, as the rule book reads. */
function bruteForce(cells: Uint8Array, point: number): string | null {
  const after = cells.slice();
  after[point] = 1;
  const lines = linesThrough(point);
  const fivesOf = (stones: Uint8Array, line: number[], missing: number) =>
    windows(line, 5).filter(
      ({ inside, beside }) =>
        inside.every((each) => stones[each] !== 2) &&
        inside.filter((each) => stones[each] === 0).length === missing &&
        beside.every((each) => stones[each] !== 1),
    );
  const makesFive = (stones: Uint8Array, at: number) =>
    linesThrough(at).some((line) => fivesOf(stones, line, 0).some(({ inside }) => inside.includes(at)));
  /** Each way to complete a four, named by the four's stones: a straight four appears twice. */
  const completions = (stones: Uint8Array, line: number[]) =>
    fivesOf(stones, line, 1)
      .filter(({ inside }) => inside.includes(point))
      .map(({ inside }) => inside.filter((each) => stones[each] === 1).join());

  if (makesFive(after, point)) return null;
  const sixes = lines.flatMap((line) => windows(line, 6)).filter(({ inside }) => inside.includes(point));
  if (sixes.some(({ inside }) => inside.every((each) => after[each] === 1))) return 'overline';
  if (new Set(lines.flatMap((line) => completions(after, line))).size > 1) return 'double-four';
  const extensions = lines.map((line) =>
    line.filter((next) => {
      if (after[next] !== 0) return false;
      const extended = after.slice();
      extended[next] = 1;
      const fours = completions(extended, line).filter((four) => four.split(',').includes(String(next)));
      return new Set(fours).size < fours.length && !makesFive(extended, next);
    }),
  );
  if (extensions.filter(({ length }) => length > 0).length < 2) return null;
  const threes = extensions.filter((points) => points.some((next) => bruteForce(after, next) === null));
  return threes.length > 1 ? 'double-three' : null;
}

function linesThrough(point: number): number[][] {
  const steps = [-5, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5];
  return [0, 1, 2, 3].map((way) =>
    steps
      .map((step) => [(point % SIZE) + step * [1, 0, 1, 1][way], Math.floor(point / SIZE) + step * [0, 1, 1, -1][way]])
      .filter((place) => place.every((line) => line >= 0 && line < SIZE))
      .map(([x, y]) => y * SIZE + x),
  );
}

const windows = (line: number[], length: number) =>
  line.slice(length - 1).map((_, start) => ({
    inside: line.slice(start, start + length),
    beside: [line[start - 1], line[start + length]],
  }));

describe('in all eight symmetries', () => {
  test.each([
    ['two open threes', 'f8 g8 h6 h7', '', 'h8', 'double-three'],
    ['two split threes', 'e8 f8 h5 h6', '', 'h8', 'double-three'],
    ['a three that White blocks', 'f8 g8 h6 h7', 'e8', 'h8', null],
    ['a three with no room for a straight four', 'f8 g8 h6 h7', 'd8 j8', 'h8', null],
    ['a three against the edge', 'a8 b8 c6 c7', '', 'c8', null],
    ['a three that could only grow towards an overline', 'c8 f8 g8 k8 h6 h7', '', 'h8', null],
    ['a three whose only straight four is an overline', 'f8 i8 h6 h7 g5 g6 g7 g9 g10', '', 'h8', null],
    ['a three whose only straight four is a double four', 'f8 i8 h9 h10 g5 g6 g7', '', 'h8', null],
    ['a four and a three', 'e8 f8 g8 h6 h7', '', 'h8', null],
    ['a straight four alone', 'e8 f8 g8', '', 'h8', null],
    ['two blocked fours', 'e8 f8 g8 h5 h6 h7', 'd8 h4', 'h8', 'double-four'],
    ['two fours in one line, X.XXX.X', 'e8 g8 i8 k8', '', 'h8', 'double-four'],
    ['two fours in one line, XX.XX.XX', 'd8 e8 g8 j8 k8', '', 'h8', 'double-four'],
    ['two fours in one line, XXX.X.XXX', 'd8 e8 f8 j8 k8 l8', '', 'h8', 'double-four'],
    ['a four that could only become an overline', 'c8 e8 f8 g8 h5 h6 h7', 'i8', 'h8', null],
    ['an overline', 'e8 f8 g8 i8 j8', '', 'h8', 'overline'],
    ['five with an overline', 'e8 f8 g8 i8 j8 h4 h5 h6 h7', '', 'h8', null],
    ['five with two threes', 'd8 e8 f8 g8 h6 h7 i9 j10', '', 'h8', null],
    // h8 makes f8 . h8 i8, which only g8 extends. There g5 g7 and e6 f7 would make two threes...
    ['a three whose only straight four is a double three', 'f8 i8 i7 j6 g5 g7 e6 f7', 'e5', 'h8', null],
    // ...unless one of those is false in turn: g8 g7 . g5 needs g6, where Black would make an overline.
    ['nested forbidden points', 'f8 i8 i7 j6 g5 g7 e6 f7 c6 d6 f6 h6', 'e5', 'h8', 'double-three'],
    // The case of https://github.com/renju-note/quintet/pull/124, which counts this three. Rapfi and Piskvork do not.
    ['a three whose straight four also makes five', 'f8 i8 h9 h10 g4 g5 g6 g7 f9 e10 d11', 'g3', 'h8', null],
    ['the same three without that five', 'f8 i8 h9 h10 g4 g5', 'g3', 'h8', 'double-three'],
  ])('%s', (_, black, white, move, foul) => {
    for (const symmetry of SYMMETRIES) {
      const board = boardOf(black, white, symmetry);
      const point = parsePoint(SIZE, turned(move, symmetry)[0]);
      expect(foulAt(board, point)).toBe(foul);
      expect(bruteForce(board.cells, point)).toBe(foul);
    }
  });

  // Generated positions, on whose forbidden points Rapfi and Piskvork agree.
  const sample = readFileSync(new URL('./forbidden-sample.jsonl', import.meta.url), 'utf8').trim();
  test.each(sample.split('\n').map((line) => JSON.parse(line)))('sample %$: $tags', ({ black, white, forbidden }) => {
    for (const symmetry of SYMMETRIES) {
      const found = forbiddenPoints(boardOf(black, white, symmetry)).map((point) => makePoint(SIZE, point));
      expect(found.sort()).toEqual(turned(forbidden, symmetry).sort());
    }
  });
});

test('agrees with the brute-force checker on crowded boards, and leaves the board as it was', () => {
  const random = seeded(16);
  const seen = new Set();
  for (let round = 0; round < 10; round++) {
    const cells = Uint8Array.from({ length: SIZE * SIZE }, () => (random() < 0.28 ? 1 : random() < 0.08 ? 2 : 0));
    const board = { size: SIZE, cells: cells.slice() };
    const empty = [...cells.keys()].filter((point) => cells[point] === 0);
    const fouls = empty.map((point) => foulAt(board, point));
    expect(fouls).toEqual(empty.map((point) => bruteForce(cells, point)));
    expect(board.cells).toEqual(cells);
    for (const foul of fouls) seen.add(foul);
  }
  expect(seen).toEqual(new Set([null, 'overline', 'double-four', 'double-three']));
});
