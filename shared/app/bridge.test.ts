import fc from 'fast-check';
import { expect, test } from 'vitest';
import { attachPuzzles } from '../../electron/games/gomoku/puzzles';
import { read } from '../../electron/games/gomoku/reader';
import { attachStudy } from '../../electron/games/gomoku/study';
import { Scene } from '../../tests/simulation/scene';
import { ok } from '../base/result';
import { CALLS, type CallName, dispatch, type Handlers } from './bridge';

const NAMES = Object.keys(CALLS) as CallName[];
const echo = Object.fromEntries(NAMES.map((name) => [name, ok])) as Handlers;

test.each([
  ['constructor', null, 'call'],
  [{}, null, 'call'],
  ['prefer', { port: 0 }, 'port'],
  ['prefer', { bot: { level: 7 } }, 'bot.level'],
  ['act', { kind: 'flag' }, 'kind'],
  ['leave', undefined, 'leave'],
])('%j with %j reaches no handler, and the fault is named', async (name, argument, field) => {
  const answer = await dispatch(echo, name, argument);
  expect(answer).toMatchObject({ problem: { code: 'bad-value', en: expect.stringContaining(`“${field}”`) } });
});

test('a handler gets only the fields that it knows', async () => {
  expect(await dispatch(echo, 'prefer', { name: ' Ann ', secret: 'x' })).toEqual(ok({ name: 'Ann' }));
});

test('no run of calls makes the app throw, or write what it cannot read back', async () => {
  const name = fc.constantFrom(...NAMES.filter((each) => !['secondWindow', 'pickEngine', 'quit'].includes(each)));
  const likely = fc.constantFrom<unknown>(
    undefined,
    'leave',
    'adjourn',
    { at: 'own' },
    { address: '192.168.1.10' },
    { address: '192.168.1.9', wish: 'first' },
    { kind: 'move', text: 'h8' },
    { kind: 'resign' },
    { kind: 'leave' },
    { kind: 'offer', offer: 'rematch' },
    { bot: { level: 1, engine: `C:\\ \t` } },
  );
  const calls = fc.array(fc.tuple(name, fc.oneof({ arbitrary: likely, weight: 9 }, fc.jsonValue())), {
    minLength: 400,
  });
  const property = fc.asyncProperty(calls, async (run) => {
    const ann = await new Scene().person('Ann');
    const readAtOnce = (input, options, answer) =>
      ann.app.world.after(1, () => answer(read(input.text ?? '', options)));
    const studies = attachStudy(ann.app, readAtOnce);
    const puzzles = attachPuzzles(ann.app, async () => studies.current(), readAtOnce);
    ann.attachedHandlers = { ...studies.handlers, ...puzzles.handlers };
    for (const [call, argument] of run) await ann.call(call, argument as never);
    expect((await ann.start()).notices).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
});
