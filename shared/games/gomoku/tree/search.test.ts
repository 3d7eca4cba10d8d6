import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open } from '../../../../tests/support/records';
import { makePoint, ORIENTATIONS, orient, parsePoint } from '../board';
import { emptyLine, positionOf } from '../position';
import { treeAt } from './collection';
import { openingOf } from './opening-names';
import { searchGames } from './search';
import { lineTo } from './walk';

const line = (moves) => ({ ...emptyLine(15, 'renju'), moves: moves.split(' ').filter(Boolean) });
const turned = (moves, orientation) =>
  moves.map((move) => makePoint(15, orient(15, parsePoint(15, move), orientation)));

const { collection } = open(`
  (;PB[Jüri Kask]PW[Wei Gao]EV[World Cup]RE[B+];B[hh];W[hg];B[ig];W[aa])
  (;PB[Wei Gao]PW[Ann]EV[Club]RE[W+];B[hh];W[gh];B[gg];W[ao])
  (;PB[Ann]PW[Jüri Kask]EV[World Cup]RE[0];B[ig];W[hg];B[hh];W[ii])
  (;AB[hh][ig]AW[hg]PL[W])
  (;AB[hh][ig]AW[hg]PL[B])
  (;SZ[19];B[hh];W[hg];B[ig])`);
const found = (query) => searchGames(collection, query).matches.map(({ game }) => game);

test.each([
  [{}, [0, 1, 2, 3, 4, 5]],
  [{ player: 'KASK juri' }, [0, 2]],
  [{ player: 'gao ann' }, [1]],
  [{ player: 'ann', event: 'cup' }, [2]],
  [{ position: line('h8 h9 i9') }, [0, 1, 2, 3]],
  [{ position: line('h8 h9 i9'), player: 'gao' }, [0, 1]],
  [{ position: line('h8 i9') }, []],
])('%j finds %j', (query, games) => {
  expect(found(query)).toEqual(games);
});

test('the next moves are given on the board that was asked about, with their scores', () => {
  const { next } = searchGames(collection, { position: line('h8 h9 i9') });
  expect(next).toEqual([
    { move: 'a15', games: 2, black: 1, white: 1, draw: 0 },
    { move: 'i7', games: 1, black: 0, white: 0, draw: 1 },
  ]);
});

test('moves that mirror each other count as one', () => {
  expect(searchGames(collection, { position: line('h8') }).next).toMatchObject([{ move: 'h9', games: 2 }]);
});

test('a game is found in every orientation, and the match tells how to turn it', () => {
  const points = Array.from({ length: 225 }, (_, point) => makePoint(15, point));
  fc.assert(
    fc.property(
      fc.shuffledSubarray(points, { minLength: 2, maxLength: 12 }),
      fc.constantFrom(...ORIENTATIONS),
      (moves, orientation) => {
        const games = open(moves.join('')).collection;
        const position = line(turned(moves.slice(0, -1), orientation).join(' '));
        const { matches, next } = searchGames(games, { position });
        const shown = turned(lineTo(treeAt(games, 0), matches[0].node).moves, matches[0].orientation);
        expect(positionOf(line(shown.join(' '))).cells).toEqual(positionOf(position).cells);
        expect([next[0].move]).toEqual(turned(moves.slice(-1), matches[0].orientation));
      },
    ),
    { seed: 8, numRuns: 100 },
  );
});

test.each([
  ['h8 h9 i9', 'D4', '花月'],
  ['h8 g7 i7 a1', 'I7', '浦月'],
  ['h8 g9 j6', 'I13', '彗星'],
  ['h8 h9', undefined, undefined],
  ['h8 h9 a1', undefined, undefined],
])('%s is opening %s', (moves, code, zh) => {
  expect(openingOf(line(moves))?.code).toBe(code);
  expect(openingOf(line(moves))?.name.zh).toBe(zh);
});

test('every legal start of Renju is one of 26 openings', () => {
  const square = (reach) =>
    Array.from({ length: 225 }, (_, point) => point)
      .filter((point) => Math.abs((point % 15) - 7) <= reach && Math.abs(Math.floor(point / 15) - 7) <= reach)
      .map((point) => makePoint(15, point))
      .filter((move) => move !== 'h8');
  const codes = square(1).flatMap((second) =>
    square(2).flatMap((third) => (third === second ? [] : openingOf(line(`h8 ${second} ${third}`)).code)),
  );
  expect(new Set(codes).size).toBe(26);
});
