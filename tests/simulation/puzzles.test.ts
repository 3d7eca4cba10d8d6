import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GOMOKU_TASKS } from '../../electron/games/gomoku/worker-tasks';
import { ok } from '../../shared/base/result';
import { COLLECTION } from '../../shared/games/gomoku/puzzles/collection';
import { exerciseOf } from '../../shared/games/gomoku/puzzles/puzzle';
import { played } from '../support/gomoku-positions';
import { Scene } from './scene';

/** The puzzles on a person's app, with the real solver on this thread. */
function puzzlesOf(person) {
  const { app, machine } = person;
  machine.engine.run = (task, input, report) => app.world.after(10, () => report(ok(GOMOKU_TASKS[task](input))));
  const call = (name, argument?) => person.call(name, argument);
  const value = async (name, argument?) => (await call(name, argument)).value;
  return {
    call,
    value,
    add: (sgf) => call('importPuzzles', { name: 'Week 1.sgf', base64: Buffer.from(sgf).toString('base64') }),
    set: async (id) => (await value('puzzleSets')).sets.find((set) => set.id === id),
    async solve(place) {
      const { answer } = (await value('worksheet', place.set))[place.index];
      await call('openPuzzle', place);
      for (const move of answer.filter((_, index) => index % 2 === 0)) await call('playPuzzle', move);
    },
  };
}

async function begin() {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  return { scene, ann, puzzles: puzzlesOf(ann) };
}

const FIRST = { set: 'freestyle-1', index: 0 };
const OPEN_THREE =
  '(;GM[4]SZ[15]GN[Open three]C[Black wins.]AB[gh][hh][ih]AW[aa][ac][ae]LB[jh:1][ba:A];B[jh];W[kh];B[fh])';
const QUIET = '(;GM[4]SZ[15]GN[Shape]AB[hh]AW[aa](;W[bb]BM[1])(;W[ii]C[Good.];B[gg];W[ig];B[jj]))';

describe('progress', () => {
  test('outlasts a restart, tells a first try from a helped one, and stays out of History', async () => {
    const { ann, puzzles } = await begin();
    await puzzles.solve({ set: 'renju-4', index: 0 });
    await puzzles.call('openPuzzle', { set: 'freestyle-1', index: 1 });
    await puzzles.call('playPuzzle', (await puzzles.value('hintPuzzle')).hint);
    const again = puzzlesOf(await ann.start());
    expect((await again.set('renju-4')).outcomes[0]).toBe('solved');
    expect((await again.set('freestyle-1')).outcomes.slice(0, 3)).toEqual([null, 'helped', null]);
    expect(JSON.parse(ann.machine.disk.read('puzzles/progress.json')).format).toBe(1);
    expect(ann.machine.disk.list('games')).toEqual([]);
  });

  describe.each([
    ['a hint', 'hintPuzzle', undefined],
    ['a wrong move', 'playPuzzle', 'a1'],
  ])('after %s', (_, call, argument) => {
    async function helped() {
      const begun = await begin();
      await begun.puzzles.call('openPuzzle', FIRST);
      await begun.puzzles.call(call, argument);
      return begun;
    }
    const outcomeIn = async (puzzles) => (await puzzles.set(FIRST.set)).outcomes[0];

    test('the puzzle is not yet solved', async () => {
      expect(await outcomeIn((await helped()).puzzles)).toBeNull();
    });

    test('and another puzzle, it is not solved at the first try', async () => {
      const { puzzles } = await helped();
      await puzzles.solve({ ...FIRST, index: 1 });
      await puzzles.solve(FIRST);
      expect((await puzzles.set(FIRST.set)).outcomes.slice(0, 2)).toEqual(['helped', 'solved']);
    });

    test('and a restart, it is not solved at the first try', async () => {
      const again = puzzlesOf(await (await helped()).ann.start());
      await again.solve(FIRST);
      expect(await outcomeIn(again)).toBe('helped');
    });

    test('and a solution, a later try may better that', async () => {
      const { puzzles } = await helped();
      await puzzles.solve(FIRST);
      await puzzles.solve(FIRST);
      expect(await outcomeIn(puzzles)).toBe('solved');
    });
  });

  test('that 1.0 stored is kept whole when a hint is added', async () => {
    const { ann } = await begin();
    const stored = fs.readFileSync('tests/fixtures/format-2/data/puzzles/progress.json', 'utf8');
    ann.machine.disk.write('puzzles/progress.json', stored);
    const puzzles = puzzlesOf(ann);
    await puzzles.call('openPuzzle', { set: 'renju-5', index: 3 });
    await puzzles.call('hintPuzzle');
    const saved = JSON.parse(ann.machine.disk.read('puzzles/progress.json'));
    expect(saved).toEqual({ ...JSON.parse(stored), helpedSoFar: [expect.any(String)] });
  });

  test('of a newer Wuzi is left alone', async () => {
    const { ann } = await begin();
    ann.machine.disk.write('puzzles/progress.json', '{"format":2}');
    await puzzlesOf(ann).solve(FIRST);
    expect(ann.machine.disk.read('puzzles/progress.json')).toBe('{"format":2}');
  });
});

describe('a teacher’s file', () => {
  test('opens with its titles and instructions, and without its answers', async () => {
    const { ann, puzzles } = await begin();
    const { value: place } = await puzzles.add(OPEN_THREE + QUIET);
    const again = puzzlesOf(await ann.start());
    expect(await again.set(place.set)).toMatchObject({ title: { en: 'Week 1' }, outcomes: [null, null] });
    const view = await again.value('openPuzzle', place);
    expect(view).toMatchObject({ title: 'Open three', instructions: 'Black wins.', goal: { moves: 2 } });
    expect(view.labels).toEqual({ b15: 'A' });
    expect(JSON.stringify(view)).not.toContain('j8');
  });

  test('names the game that holds no problem, after a restart too', async () => {
    const { ann, puzzles } = await begin();
    const { value: place } = await puzzles.add(`${OPEN_THREE}(;GM[4];B[hh])`);
    const { leftOut } = await puzzlesOf(await ann.start()).set(place.set);
    expect(leftOut).toMatchObject([{ en: expect.stringContaining('Game 2 holds no problem') }]);
  });

  test('accepts a win that the author did not give, and keeps a wrong move as a variation', async () => {
    const { puzzles } = await begin();
    await puzzles.call('openPuzzle', (await puzzles.add(OPEN_THREE)).value);
    expect((await puzzles.value('playPuzzle', 'o1')).standing).toMatchObject({ kind: 'wrong', reason: 'escapes' });
    expect((await puzzles.call('playPuzzle', 'f8')).problem.code).toBe('not-asking');
    await puzzles.call('stepPuzzle', 'retry');
    const { canPlay, rows } = await puzzles.value('playPuzzle', 'f8');
    expect(canPlay).toBe(true);
    expect(rows.find(({ depth }) => depth === 1).moves[0]).toMatchObject({ move: 'o1', quality: 'mistake' });
  });

  test('is judged by the author’s line where the solver finds nothing', async () => {
    const { puzzles } = await begin();
    const opened = await puzzles.value('openPuzzle', (await puzzles.add(QUIET)).value);
    expect(opened.position.first).toBe('white');
    expect((await puzzles.value('playPuzzle', 'b14')).standing.reason).toBe('unlisted');
    await puzzles.call('stepPuzzle', 'retry');
    expect((await puzzles.value('playPuzzle', 'i7')).line.moves).toEqual(['i7', 'g9']);
    expect((await puzzles.value('playPuzzle', 'i9')).standing.kind).toBe('solved');
  });

  test('is not solved by a defence if the author attacks', async () => {
    const { puzzles } = await begin();
    const sgf = '(;GM[4]SZ[15]AB[aa][ab][ac]AW[gh][hh][ih];B[ad];W[ae];B[oo])';
    await puzzles.call('openPuzzle', (await puzzles.add(sgf)).value);
    expect((await puzzles.value('playPuzzle', 'f8')).standing.reason).toBe('unlisted');
  });

  test('takes another defence, though the author played theirs on', async () => {
    const { puzzles } = await begin();
    await puzzles.call('openPuzzle', (await puzzles.add('(;GM[4]SZ[15]AB[aa]AW[gh][hh][ih];B[fh];W[jh];B[kh])')).value);
    expect((await puzzles.value('playPuzzle', 'j8')).standing.kind).toBe('solved');
  });

  test('may hold its problems as variations, and have the solver supply the answers', async () => {
    const { puzzles } = await begin();
    const sgf = '(;GM[4]SZ[15](;AB[aa][ba][ca][da]C[One])(;AW[aa][ab][ac][ad]PL[W]C[Two]))';
    expect(await puzzles.value('worksheet', (await puzzles.add(sgf)).value.set)).toMatchObject([
      { instructions: 'One', answer: ['e15'] },
      { instructions: 'Two', answer: ['a11'] },
    ]);
  });

  test.each([
    ['a plain game', '(;GM[4]SZ[15];B[hh];W[ii])', 'no-problems'],
    ['too many problems', QUIET.repeat(1001), 'too-many-puzzles'],
  ])('is refused if it is %s', async (_, sgf, code) => {
    expect((await (await begin()).puzzles.add(sgf)).problem.code).toBe(code);
  });
});

test('a missed win is kept once, however often it is tried again', async () => {
  const { puzzles } = await begin();
  const missed = { title: 'Move 7', position: played('g8 a1 h8 a3 i8 a5'), key: 'j8' };
  await puzzles.call('keepPuzzle', missed);
  await puzzles.solve(await puzzles.value('keepPuzzle', missed));
  expect((await puzzles.set('missed')).outcomes).toEqual(['solved']);
});

const LOST = {
  game: { line: played('i9 i8 j8 h10 j7 j9 k8 k10 j10 l11 h7 m12'), color: 'black', given: 0, isLost: true },
  id: 'first',
  opponent: 'Bob',
};

describe('a moment from a lost game', () => {
  const MOMENT = { set: 'missed', index: 0 };
  const waiting = async (puzzles) => (await puzzles.value('puzzleSets')).moments.defences;

  test('is kept once, with where it came from, and outlasts a restart', async () => {
    const { ann, puzzles } = await begin();
    await puzzles.call('learnFromGame', LOST);
    await puzzles.call('learnFromGame', LOST);
    const again = puzzlesOf(await ann.start());
    expect(await waiting(again)).toBe(1);
    expect((await again.value('openPuzzle', MOMENT)).origin).toEqual({ game: 'first', opponent: 'Bob', ply: 9 });
  });

  test('comes back until it is solved unaided', async () => {
    const { puzzles } = await begin();
    const { puzzle } = await puzzles.value('learnFromGame', LOST);
    await puzzles.solve(await puzzles.value('retryMoment', puzzle));
    expect(await waiting(puzzles)).toBe(1);
    await puzzles.solve(MOMENT);
    expect(await waiting(puzzles)).toBe(0);
  });

  test('comes back once solved if another game repeats it, but not for the same game', async () => {
    const { puzzles } = await begin();
    await puzzles.call('learnFromGame', LOST);
    await puzzles.solve(MOMENT);
    await puzzles.call('learnFromGame', LOST);
    expect(await waiting(puzzles)).toBe(0);
    await puzzles.call('learnFromGame', { ...LOST, id: 'second' });
    expect((await puzzles.value('puzzleSets')).moments).toMatchObject({ all: 1, defences: 1 });
  });

  test('is kept though the player goes straight on to Learn', async () => {
    const { ann, puzzles } = await begin();
    await puzzles.call('puzzleSets');
    const learning = ann.app.call('learnFromGame', LOST);
    await puzzles.call('openPuzzle', FIRST);
    await puzzles.call('playPuzzle', 'a1');
    expect((await learning).ok).toBe(true);
    expect(await waiting(puzzles)).toBe(1);
  });

  test('joins the missed wins that 1.0 stored', async () => {
    const { ann } = await begin();
    const missed = { id: 'missed', title: '', exercises: [exerciseOf(COLLECTION[0], 'Move 7')] };
    ann.machine.disk.write('puzzles/sets.json', JSON.stringify({ format: 1, sets: [missed] }));
    const puzzles = puzzlesOf(ann);
    await puzzles.call('learnFromGame', LOST);
    expect((await puzzles.value('puzzleSets')).moments).toMatchObject({ wins: 1, defences: 1 });
  });
});

describe('a set that a teacher makes', () => {
  const problem = (moves, answer, instructions) => ({
    line: played(moves),
    answer,
    instructions,
    labels: {},
    marks: {},
  });
  const PROBLEMS = [
    problem('g8 a1 h8 a3 i8 a5', ['j8', 'k8', 'f8'], 'Win in two.'),
    problem('g8 a1 h8 a3 i8', ['f8'], '白先，防守。'),
    problem('g8 f8 h8 a3 i8 a5 j8 a7', ['k8'], ''),
  ];
  async function made() {
    const begun = await begin();
    const { set } = await begun.puzzles.value('addProblem', { ...PROBLEMS[0], into: { title: 'Week 1/2' } });
    for (const each of PROBLEMS.slice(1)) await begun.puzzles.call('addProblem', { ...each, into: { set } });
    return { ...begun, set, edit: (edit) => begun.puzzles.call('editSet', { set, edit }) };
  }
  const answersIn = async (puzzles, set) => (await puzzles.value('problemsOf', set)).map(({ answer }) => answer[0]);

  test('goes to another profile by file, with its name, order, tasks and answers', async () => {
    const { scene, puzzles, set, edit } = await made();
    await edit({ kind: 'move', index: 2, to: 0 });
    await edit({ kind: 'task', index: 0, instructions: 'Make five.' });
    const pupil = puzzlesOf(await scene.person('Bob'));
    const { value: place } = await pupil.add(await puzzles.value('exportSet', set));
    expect((await pupil.set(place.set)).title.en).toBe('Week 1/2');
    expect(await answersIn(pupil, place.set)).toEqual(['k8', 'j8', 'f8']);
    expect(await pupil.value('problemsOf', place.set)).toEqual(await puzzles.value('problemsOf', set));
  });

  test('is not doubled by opening its own file, nor put back by an older one', async () => {
    const { puzzles, set, edit } = await made();
    const sgf = await puzzles.value('exportSet', set);
    expect((await puzzles.add(sgf)).value.set).toBe(set);
    await edit({ kind: 'remove', index: 0 });
    expect((await puzzles.add(sgf)).value.set).not.toBe(set);
    expect(await answersIn(puzzles, set)).toEqual(['f8', 'k8']);
  });

  test.each([
    ['no stones', problem('', ['h8'], ''), 'no-stones'],
    ['a taken point', problem('h8', ['h8'], ''), 'occupied'],
    ['a pass', problem('h8', ['pass'], ''), 'pass-in-answer'],
  ])('refuses a problem with %s', async (_, bad, code) => {
    const { puzzles, set } = await made();
    expect((await puzzles.call('addProblem', { ...bad, into: { set } })).problem.code).toBe(code);
  });

  test('loses nothing to an edit of a problem that is not there', async () => {
    const { puzzles, set, edit } = await made();
    expect((await edit({ kind: 'remove', index: 3 })).problem.code).toBe('no-such-puzzle');
    expect(await answersIn(puzzles, set)).toHaveLength(3);
  });
});

test('nothing is judged or answered during one’s own network game', async () => {
  const { scene, ann, puzzles } = await begin();
  await puzzles.call('openPuzzle', FIRST);
  await scene.meet(ann, await scene.person('Bob'));
  const calls = {
    openPuzzle: FIRST,
    playPuzzle: 'a1',
    hintPuzzle: null,
    worksheet: FIRST.set,
    problemsOf: FIRST.set,
    exportSet: FIRST.set,
    checkAnswer: { line: played('h8'), answer: ['h9'] },
    followUp: { puzzle: { position: played('h8'), goal: { kind: 'defend' }, answer: [] }, move: 'h9' },
    learnFromGame: LOST,
    keepPuzzle: { title: '', position: played('h8') },
  };
  for (const [name, argument] of Object.entries(calls)) {
    expect((await puzzles.call(name, argument)).problem.code, name).toBe('in-network-game');
  }
});
