import { expect, test } from 'vitest';
import { choosingGame } from '../../shared/app/preferences';
import { emptyLine } from '../../shared/games/gomoku/position';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Scene } from './scene';

/** Ann makes five, while the computer plays along the edge. */
async function win(scene, ann, choice = {}) {
  await ann.do('playComputer', { settings: USUAL_GOMOKU, wish: 'first', ...choice });
  for (const column of 'bcdef') {
    await ann.move(`${column}3`);
    ann.machine.engine.answer(`${column}1`);
    await scene.time.pass(1000);
  }
  expect(ann.table.outcome.winners).toEqual([0]);
}

async function begin() {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  return { scene, ann, preferences: () => ann.app.profile.preferences };
}

test('a new player starts at level 1, and a win has Home offer level 2, after a restart too', async () => {
  const { scene, ann, preferences } = await begin();
  expect(preferences().bot).toEqual({ level: 1 });
  await win(scene, ann);
  await ann.start();
  expect(preferences()).toMatchObject({ bot: { level: 2 }, levelsBeaten: { gomoku: 1 } });
});

test('a win at a level that a flag has chosen counts, and changes no saved level', async () => {
  const scene = new Scene();
  const ann = await scene.person('Ann', { bot: { level: 3 } });
  await win(scene, ann);
  const { preferences } = JSON.parse(ann.machine.disk.read('settings.json'));
  expect(preferences.levelsBeaten).toEqual({ gomoku: 3 });
  expect(preferences.bot).toBeUndefined();
});

test('no level is locked, and an easier win takes nothing away', async () => {
  const { scene, ann, preferences } = await begin();
  await win(scene, ann, { bot: { level: 4 } });
  await win(scene, ann, { bot: { level: 2 } });
  expect(preferences().levelsBeaten).toEqual({ gomoku: 4 });
});

test('each game has a ladder of its own', async () => {
  const { scene, ann, preferences } = await begin();
  await win(scene, ann);
  expect(choosingGame(preferences(), 'junqi').bot).toEqual({ level: 1 });
});

test.for([
  ['practice', { settings: { ...USUAL_GOMOKU, from: emptyLine(15, 'freestyle') } }],
  ['a handicap', { settings: { ...USUAL_GOMOKU, handicap: { marks: true, time: 1, stones: 0 } } }],
  ['an added engine', { bot: { level: 3, engine: 'pbrain-weak' } }],
])('a win with %s beats no level', async ([, choice]) => {
  const { scene, ann, preferences } = await begin();
  await win(scene, ann, choice);
  expect(preferences().levelsBeaten).toEqual({});
});

test('a loss beats no level', async () => {
  const { ann, preferences } = await begin();
  await ann.do('playComputer', { settings: USUAL_GOMOKU, wish: 'first' });
  await ann.move('h8');
  await ann.do('act', { kind: 'resign' });
  expect([ann.table.outcome.winners, preferences().levelsBeaten]).toEqual([[1], {}]);
});
