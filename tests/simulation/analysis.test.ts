import { expect, test } from 'vitest';
import { ok, refuse } from '../../shared/base/result';
import { analysisKey, USUAL_QUESTION } from '../../shared/games/gomoku/engine/assessment';
import { emptyLine } from '../../shared/games/gomoku/position';
import { Scene } from './scene';

const after = (...moves) => ({ ...emptyLine(15, 'freestyle'), moves });
const FIGURES = { chance: 0.6, forced: null, best: ['h8'], candidates: [], depth: 1, done: false };

async function studying() {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  const heard = [];
  const leave = ann.app.features.analysis.stream.subscribe((message) => heard.push(message));
  const running = () => [...ann.machine.engine.studies];
  return { scene, ann, heard, leave, running };
}

test('figures name their position, and do not publish the app’s state', async () => {
  const { scene, ann, heard, running } = await studying();
  await ann.do('analyse', { line: after('h8') });
  const published = ann.state;
  running()[0].report(ok(FIGURES));
  await scene.time.pass(30);
  expect(heard).toEqual([{ position: analysisKey(after('h8'), USUAL_QUESTION), kind: 'figures', figures: FIGURES }]);
  expect(ann.state).toBe(published);
});

test('a new position takes the place of the last, and null turns analysis off', async () => {
  const { ann, running } = await studying();
  await ann.do('analyse', { line: after('h8') });
  await ann.do('analyse', { line: after('h8', 'i9') });
  expect(running().map(({ input }) => input.line.moves)).toEqual([['h8', 'i9']]);
  await ann.do('analyse', null);
  expect(running()).toEqual([]);
});

test('analysis stops when its page goes', async () => {
  const { ann, leave, running } = await studying();
  await ann.do('analyse', { line: after() });
  leave();
  expect(running()).toEqual([]);
});

test('an engine’s failure is told with its position', async () => {
  const { ann, heard, running } = await studying();
  await ann.do('analyse', { line: after('h8'), engine: '/engines/pela' });
  running()[0].report(refuse('engine-failed', 'It failed.', '出错了。'));
  expect(heard).toMatchObject([
    { position: analysisKey(after('h8'), USUAL_QUESTION), kind: 'stopped', problem: { code: 'engine-failed' } },
  ]);
});

test('a search for a win that is cancelled is answered with null', async () => {
  const { ann, running } = await studying();
  const search = ann.app.call('findWin', after('h8'));
  await ann.do('findWin', null);
  expect(await search).toEqual(ok(null));
  expect(running()).toEqual([]);
});

test('a network game ends analysis and a search for a win, and bars both', async () => {
  const { scene, ann, heard, running } = await studying();
  await ann.do('analyse', { line: after() });
  const search = ann.app.call('findWin', after());
  await scene.meet(ann, await scene.person('Bob'));
  expect(running()).toEqual([]);
  expect(heard).toMatchObject([{ kind: 'stopped', problem: { code: 'in-network-game' } }]);
  expect((await search).problem.code).toBe('in-network-game');
  expect(await ann.refusal('analyse', { line: after() })).toBe('in-network-game');
  expect(await ann.refusal('findWin', after())).toBe('in-network-game');
});
