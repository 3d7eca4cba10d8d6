import { expect, test } from 'vitest';
import { fitBoards } from './fit';

const AREA = { width: 1420, height: 980 };

test.each([
  [1, { columns: 1, rows: 1, beside: true }],
  [4, { columns: 2, rows: 2, beside: true }],
  [6, { columns: 3, rows: 2, beside: false }],
  [30, { columns: 8, rows: 4, beside: false }],
])('%i boards on a wide screen', (count, expected) => expect(fitBoards(count, AREA)).toMatchObject(expected));

test('every board has a place, and no row is empty', () => {
  const counts = Array.from({ length: 200 }, (_, index) => index + 1);
  const misfits = counts.filter((count) => {
    const { columns, rows } = fitBoards(count, AREA);
    return columns * rows < count || columns * (rows - 1) >= count;
  });
  expect(misfits).toEqual([]);
});
