import { expect, test } from 'vitest';
import { ok } from '../../shared/base/result';
import { analyse } from '../../shared/games/gomoku/engine/analysis';
import { USUAL_QUESTION } from '../../shared/games/gomoku/engine/assessment';
import { TranspositionTable } from '../../shared/games/gomoku/engine/transposition-table';
import { positionOf } from '../../shared/games/gomoku/position';
import { replay } from '../support/replay';
import { Scene } from './scene';
import { afterCrash, begin, studyOf } from './studying';

/**
 * Analyses the position on show with the real engine, to `depth`. Gives what the page hears, and what the engine is
 * asked.
 */
async function look(person, study, depth, asked = {}) {
  const heard = [];
  const leave = person.app.features.analysis.stream.subscribe(({ figures }) => heard.push(figures));
  await person.do('analyse', { line: study.view.line, question: { ...USUAL_QUESTION, ...asked } });
  const [{ input, report }] = person.machine.engine.studies;
  let reached = 0;
  function onFigures(figures) {
    reached = figures.depth;
    report(ok(figures));
  }
  const options = { table: new TranspositionTable(2 ** 20), now: () => 0, isInterrupted: () => reached >= depth };
  if (depth > 0) analyse(input.line, input.question, { ...options, report: onFigures });
  leave();
  await study.call('showStudy', true);
  return { heard, question: input.question };
}

async function studying(moves) {
  const scene = await begin();
  await enter(scene.study, moves);
  return scene;
}

async function enter(study, moves) {
  await study.call('stepStudy', 'start');
  await study.play(moves);
}

const movesOf = ({ candidates }) => candidates.map(({ best }) => best[0]);
const proofOnShow = ({ view }) => view.proofs[view.node];

/** Black has an open three and an open two, and wins whichever end White blocks. */
const WON = 'h8 a1 i8 a15 g10 o1 g11 o15 j8';

test('a position shows its figures before the engine answers, and shallower ones do not replace them', async () => {
  const { ann, study } = await studying('h8 i9 g10');
  const deep = (await look(ann, study, 6)).heard.at(-1);
  const { heard } = await look(ann, study, 2);
  expect(heard).toEqual([deep, deep, deep]);
});

test('the figures outlast a power cut', async () => {
  const { ann, study, time } = await studying('h8 i9 g10');
  const deep = (await look(ann, study, 5)).heard.at(-1);
  await time.pass(600);
  ann.machine.disk.losePower();
  const again = await afterCrash(ann);
  expect((await look(ann, again, 0)).heard).toEqual([deep]);
});

test('the same position, mirrored and in another order, gets the figures mirrored', async () => {
  const { ann, study } = await studying('h8 i9 g10');
  const deep = (await look(ann, study, 5)).heard.at(-1);
  await enter(study, 'i10 g9 h8');
  const mirrored = (move) => String.fromCharCode(208 - move.charCodeAt(0)) + move.slice(1);
  expect(movesOf((await look(ann, study, 0)).heard[0])).toEqual(movesOf(deep).map(mirrored));
});

test('figures are kept neither for another rule nor from a search with barred points', async () => {
  const { ann, study } = await studying('h8 i9 g10');
  await look(ann, study, 3, { barred: ['h9'] });
  expect((await look(ann, study, 0)).heard).toEqual([]);
  await look(ann, study, 3);
  await study.call('editStudy', { edit: { kind: 'rule', rule: 'renju' } });
  expect((await look(ann, study, 0)).heard).toEqual([]);
});

test('a position is lost once every defence is, and the move before it then wins', async () => {
  const { ann, study } = await studying(WON);
  for (const defence of ['f8', 'g8', 'k8']) {
    await enter(study, WON);
    expect(proofOnShow(study)).toBeUndefined();
    await study.play(defence);
    await look(ann, study, 14, { lines: 1 });
    expect(proofOnShow(study).winner).toBe('black');
  }
  await study.call('stepStudy', 'back');
  const { plies } = proofOnShow(study);
  await study.call('stepStudy', 'back');
  expect(proofOnShow(study)).toEqual({ winner: 'black', plies: plies + 1 });
  const [{ best }] = (await look(ann, study, 0)).heard;
  expect(best[0]).toBe('j8');
  expect(replay(positionOf(study.view.line), best).five).not.toBeNull();
  await study.call('stepStudy', 'back');
  expect(proofOnShow(study)).toBeUndefined();
});

test('a move that is known to lose is shown so, and is not searched again', async () => {
  const { ann, study } = await studying('h8 h9 i8 i9 j8 a1');
  await look(ann, study, 2);
  await study.call('stepStudy', 'back');
  const { heard, question } = await look(ann, study, 2, { goal: 'every' });
  expect(question.barred).toContain('a1');
  expect(heard.map(({ forced }) => forced)).toEqual([null, null]);
  expect(heard[0].candidates.find(({ best }) => best[0] === 'a1').forced).toEqual({ winner: 'black', plies: 4 });
});

test('a loss with points barred does not make the position lost', async () => {
  const { ann, study } = await studying('h8 h9 i8 i9 j8');
  const { heard } = await look(ann, study, 4, { barred: ['g8', 'k8'] });
  expect(heard.at(-1).forced.winner).toBe('black');
  expect(proofOnShow(study)).toBeUndefined();
});

test('a finding stores a study that has no edit, unless its board is empty, and goes with the study', async () => {
  const { ann, study, time } = await begin();
  await look(ann, study, 2);
  await time.pass(600);
  expect(await study.list()).toEqual([]);
  await study.call('openStudy', { text: 'h8i9g10' });
  await look(ann, study, 2);
  await time.pass(600);
  const [{ id }] = await study.list();
  await study.call('deleteStudy', id);
  await time.pass(600);
  expect(ann.machine.disk.list('studies')).toEqual([]);
});

test('a proof travels up a line that reaches its position by another order', async () => {
  const { ann, study } = await studying(WON);
  await look(ann, study, 14, { lines: 1 });
  await enter(study, 'h8 a1 i8 a15 g10 o1 j8 o15 g11');
  await look(ann, study, 1);
  await study.call('stepStudy', 'back');
  expect(proofOnShow(study).winner).toBe('black');
});

test('stones that win when they are played fairly lose when the last is a foul', async () => {
  const { ann, study } = await studying('h8 a1 i8 a15 h9 o1 j8 o15 h10');
  await study.edit({ kind: 'rule', rule: 'renju' });
  await look(ann, study, 6);
  await enter(study, 'i8 a1 j8 a15 h9 o1 h10 o15 h8');
  expect(proofOnShow(study)).toEqual({ winner: 'white', plies: 0 });
});

test('a loss that is proved counts for more than deeper estimates of other moves', async () => {
  const { ann, study } = await studying(WON);
  const candidates = ['k8', 'g8', 'f8'].map((move) => ({ chance: 0.8, forced: null, best: [move] }));
  ann.app.features.study.memory.keep(study.view.line, USUAL_QUESTION, { ...candidates[0], candidates, depth: 40 });
  expect((await look(ann, study, 14, { lines: 1 })).heard.at(-1).forced.winner).toBe('black');
});

test('even moves that were found for one opening are not given for another', async () => {
  const { ann, study } = await studying('h8 h9');
  await look(ann, study, 3, { goal: 'even' });
  expect((await look(ann, study, 0, { goal: 'even' })).heard).toHaveLength(1);
  expect((await look(ann, study, 0, { goal: 'even', opening: 'rif' })).heard).toEqual([]);
});

test('an even move comes before any that is decided', async () => {
  const { ann, study } = await studying('h8 h9 i8 i9 j8 j9 g10 a1 g11 a15');
  const { candidates } = (await look(ann, study, 2, { goal: 'even', lines: 10 })).heard.at(-1);
  expect(candidates[0].forced).toBeNull();
  expect(candidates.at(-1).forced).not.toBeNull();
});

test('during a network game no proof is shown, and no position is looked up', async () => {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  const study = await studyOf(ann);
  await study.play(WON);
  await look(ann, study, 14, { lines: 1 });
  expect(proofOnShow(study).winner).toBe('black');
  await scene.meet(ann, await scene.person('Bob'));
  expect(study.view.proofs).toEqual({});
  expect(await ann.refusal('findPrecedents')).toBe('in-network-game');
});

test('beyond their limit, the oldest estimates go before any proof', async () => {
  const { ann, study, time } = await studying(WON);
  await look(ann, study, 14, { lines: 1 });
  const candidates = [{ chance: 0.5, forced: null, best: ['b2', 'x'.repeat(9_000_000)] }];
  for (const moves of ['h8', 'h8 h9']) {
    await enter(study, moves);
    ann.app.features.study.memory.keep(study.view.line, USUAL_QUESTION, { ...candidates[0], candidates, depth: 9 });
  }
  await time.pass(600);
  // The first opening cuts the file down, and the second reads what is left.
  await afterCrash(ann);
  const again = await afterCrash(ann);
  const depthOnShow = () => ann.app.features.study.memory.recall(again.view.line, USUAL_QUESTION).depth;
  expect(depthOnShow()).toBe(9);
  await again.call('stepStudy', 'back');
  expect(depthOnShow()).toBe(0);
  await enter(again, WON);
  expect(proofOnShow(again).winner).toBe('black');
});
