import { describe, expect, test } from 'vitest';
import { boardOf } from './board';
import { isRightIn, stateOfStep, triesIn, tryIn } from './exercise';
import { checkLayout } from './layout';
import { JUNQI_LESSONS } from './lessons';
import { lossesOf } from './state';

const stepOf = (id, number) => JUNQI_LESSONS.find((lesson) => lesson.id === id).steps[number - 1];
const swapsOf = (station, others) => others.split(' ').map((other) => [station, other].sort().join('-'));
const { stations, camps } = boardOf('flip');

/** Worked out from the rules, apart from the code that judges. */
const ANSWERS = {
  moving: [
    ['c8-c7'],
    ['a11-a4'],
    ['e11-c6'],
    ['a8-b8'],
    stations.filter((station) => !camps.has(station)).map((station) => `${station}-${station}`),
    ['g15-c11'],
  ],
  fighting: [['c7-a7'], ['e9-e6'], ['a7-b2'], ['a7-c7'], ['b2-b1'], ['a7-a6'], ['i9-l9']],
  'setting-up': [
    swapsOf('d11', 'b12 d12'),
    swapsOf('b9', 'a11 b11 c11 d11 e11 d12 e12'),
    swapsOf('c7', 'a8 c8 e8 a9 b9 d9 e9 a10 c10 a11 c11 d11 e11 d12 e12'),
    swapsOf('d12', 'a7 b7 c7 d7 e7 a8 c8 e8 a9 b9 d9 e9 a10 c10 e10 a11 b11 c11 d11 e11 a12 c12 e12'),
  ],
};

describe.for(JUNQI_LESSONS)('$id', ({ id, steps }) => {
  test.for([...steps.keys()])('step %i accepts every right move, and no other', (index) => {
    const step = steps[index];
    const right = triesIn(step).filter((move) => isRightIn(step, move));
    const names = right.map((move) => (step.layout ? [...move].sort() : move).join('-'));
    expect(names.sort()).toEqual(ANSWERS[id][index].sort());
  });

  test('shows on the board every try that the rules allow', () => {
    expect(steps.flatMap((step) => triesIn(step).filter((move) => !tryIn(step, move).ok))).toEqual([]);
  });
});

test('each army to arrange has the one fault that its step names', () => {
  const codes = [1, 2, 3, 4].map((number) => checkLayout(stepOf('setting-up', number).layout.replaceAll(' ', '')));
  expect(codes.map(({ problem }) => problem?.code)).toEqual([
    'flag-outside-hq',
    'mine-too-far-forward',
    'bomb-on-front-row',
    undefined,
  ]);
});

test('a piece that runs along the railway is caught there', () => {
  const { states } = tryIn(stepOf('moving', 4), ['a8', 'a11']).value;
  expect(states.map((state) => lossesOf(state, 'south').length)).toEqual([0, 1]);
});

test.for([
  ['moving', 3, ['a9', 'c6'], 'out-of-reach'],
  ['fighting', 6, ['c7', 'c6'], 'guarded'],
  ['fighting', 6, ['c7', 'd7'], 'too-weak'],
  ['fighting', 7, ['i9', 'i6'], 'occupied'],
])('%s %i names the rule against %s', ([id, number, move, code]) => {
  expect(tryIn(stepOf(id, number), move).problem.code).toBe(code);
});

test('taking the flag ends the game', () => {
  const step = stepOf('fighting', 5);
  expect(stateOfStep(step).pieces.b1.kind).toBe('F');
  expect(tryIn(step, ['b2', 'b1']).value.states[0].ending).toEqual({ reason: 'flag', winner: 'south' });
});
