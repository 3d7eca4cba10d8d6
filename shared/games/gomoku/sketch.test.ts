import { expect, test } from 'vitest';
import { parsePoint } from './board';
import { gomoku } from './gomoku';
import { USUAL_GOMOKU } from './settings';
import { makeSketch, parseSketch } from './sketch';

function positionAfter(moves) {
  let state = gomoku.start(USUAL_GOMOKU, 0);
  for (const [index, text] of moves.split(' ').entries()) state = gomoku.apply(state, { seat: index % 2, text }).value;
  return state.position;
}

test('a sketch keeps the stones, the last of them and the five', () => {
  const position = positionAfter('h8 a1 i8 a2 j8 a3 k8 a4 l8');
  expect(parseSketch(15, makeSketch(position))).toEqual({
    board: { size: 15, cells: position.cells },
    last: parsePoint(15, 'l8'),
    five: position.five,
  });
});

test.each(['', ' 999', ' x -1 1.5'])('cells followed by “%s” mark nothing', (rest) => {
  expect(parseSketch(15, '0'.repeat(225) + rest)).toMatchObject({ last: null, five: null });
});
