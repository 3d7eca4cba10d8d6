import { expect, test } from 'vitest';
import { originOf, overridesOf } from './flags';

test.each([
  [{ name: 'Ann' }, '{}'],
  [
    { clock: { minutes: 5, seconds: 0 }, opening: 'swap2', size: 15, rule: 'renju', game: 'gomoku', peer: 'a' },
    '{"peer":"a","game":"gomoku","rule":"renju","size":15,"opening":"swap2","clock":{"minutes":5,"seconds":0}}',
  ],
  [
    { untimed: true, open: true, layout: 'a.jql', board: 'cross', computer: 1 },
    '{"computer":1,"board":"cross","open":true,"untimed":true}',
  ],
])('the origin of %j is the text that stored journals have', (flags, origin) => {
  expect(originOf(flags)).toBe(origin);
});

test('flags that name no game leave the preferred one alone', async () => {
  expect(await overridesOf({ name: 'Ann' })).toEqual({ ok: true, value: { name: 'Ann' } });
});

test.each([
  [{ size: 9 }, { game: 'gomoku', size: 9 }],
  [{ untimed: true }, { game: 'junqi', timer: false }],
  [{ game: 'junqi' }, { game: 'junqi', timer: true }],
])('%j chooses the game', async (flags, game) => {
  expect(await overridesOf(flags)).toMatchObject({ value: { game } });
});
