import { expect, test } from 'vitest';
import { makePut, parsePut } from './put';

test.each([
  [15, 'black', 'h8', '2|400|400'],
  [15, 'white', 'a15', '1|50|50'],
  [15, 'black', 'o15', '2|750|50'],
  [15, 'white', 'a1', '1|50|750'],
  [20, 'black', 't1', '2|1000|1000'],
])('on %i lines %s at %s is Put|%s', (size, color, move, fields) => {
  expect(makePut(size, color, move).join('|')).toBe(fields);
  expect(parsePut(size, fields.split('|'))).toEqual({ color, move });
});

test('a pass has no pixels', () => {
  expect(makePut(15, 'black', 'pass')).toBeNull();
});

test.each([
  ['1|230|400', 'e8'],
  ['1|224|400', 'd8'],
  ['1|25|774', 'a1'],
  ['1|400.4|399.6', 'h8'],
  ['1|400|400|later|fields', 'h8'],
])('Put|%s rounds to %s', (fields, move) => {
  expect(parsePut(15, fields.split('|'))?.move).toBe(move);
});

test.each(['1|24|400', '1|400|775', '1|-50|400', '1|4e2|400', '1||400', '1|400', '1', '0|400|400', '3|400|400', ''])(
  'Put|%s is dropped',
  (fields) => {
    expect(parsePut(15, fields.split('|'))).toBeNull();
  },
);
