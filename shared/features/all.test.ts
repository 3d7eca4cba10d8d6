import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scene } from '../../tests/simulation/scene';
import { call, dispatch } from '../app/feature';
import { ok } from '../base/result';

const { app } = await new Scene().person('Ann');
const CALLS = app.calls;
const NAMES = Object.keys(CALLS);
const echo = Object.fromEntries(NAMES.map((name) => [name, call(CALLS[name].schema, ok)]));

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
  const name = fc.constantFrom(...NAMES);
  const likely = fc.constantFrom<unknown>(
    undefined,
    'leave',
    'adjourn',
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
    for (const [name, argument] of run) await ann.call(name, argument as never);
    expect((await ann.start()).notices).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
});
