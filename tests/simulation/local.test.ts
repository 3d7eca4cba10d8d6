import { describe, expect, test } from 'vitest';
import { refuse } from '../../shared/base/result';
import { PAGE } from '../../shared/features/history';
import { emptyLine } from '../../shared/games/gomoku/position';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { FIVE, game, play, Scene, seconds, timed } from './scene';

async function againstComputer(settings = USUAL_GOMOKU) {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  await ann.do('playComputer', { settings, wish: 'first' });
  await ann.move('h8');
  return { time: scene.time, ann, engine: ann.machine.engine };
}

describe('no stale stone from the computer lands on a new board', () => {
  const CHANGES = ['undo', 'rematch', 'new game', 'resign'] as const;
  const cases = CHANGES.flatMap((change) => [[change, 'searching'] as const, [change, 'pausing'] as const]);

  test.each(cases)('after %s while it is %s', async (change, stage) => {
    const { time, ann, engine } = await againstComputer();
    if (stage === 'pausing') engine.answer('a1');
    if (change === 'new game') await ann.do('playComputer', { settings: USUAL_GOMOKU, wish: 'second' });
    else if (change === 'resign') await ann.do('act', { kind: 'resign' });
    else await ann.offer(change);
    await time.pass(2000);
    expect([engine.jobs[0].cancelled, ann.moves]).toEqual([true, change === 'resign' ? ['h8'] : []]);
    expect(engine.thinking.map(({ job }) => job.steps)).toEqual(change === 'undo' || change === 'resign' ? [] : [[]]);
  });
});

test.each([refuse('engine', 'It died.', '引擎退出。'), 'h8'])(
  'a failing engine stops the clocks until it is tried again',
  async (answer) => {
    const { time, ann, engine } = await againstComputer(timed(1));
    engine.answer(answer);
    await time.pass(100_000);
    expect([ann.fault, ann.table.over]).toEqual([typeof answer === 'string' ? 'occupied' : 'engine', false]);
    await ann.do('retry');
    engine.answer('a1');
    await time.pass(400);
    expect([ann.fault, ann.moves, seconds(ann)]).toEqual([undefined, ['h8', 'a1'], [60, 59]]);
  },
);

test('a game with the computer resumes after a crash, and it thinks again', async () => {
  const { time, ann } = await againstComputer();
  await ann.start();
  ann.machine.engine.answer('a1');
  await time.pass(400);
  expect(ann.moves).toEqual(['h8', 'a1']);
});

test.each([true, false])(
  'a clock waits while the machine sleeps, if the system counts that time: %s',
  async (counted) => {
    const { time, ann, engine } = await againstComputer(timed(1));
    engine.answer('a1');
    await time.pass(1000);
    ann.machine.sleep(3_600_000, counted);
    await time.pass(3_610_000);
    expect([ann.table.outcome, seconds(ann)]).toEqual([null, [expect.closeTo(52, -1), 60]]);
  },
);

test('the computer’s name follows the language, and History finds a game as its row reads', async () => {
  const { ann } = await againstComputer();
  await ann.do('prefer', { language: 'zh' });
  expect(ann.table.header.players[1].name).toBe('电脑 1 级');
  for (const search of ['computer 1', '电脑', '15x15', '15×15', 'Jan 2030', '2030年1月']) {
    const { games } = await ann.ask('history', { search, offset: 0 });
    expect(games.map(({ opponent }) => opponent.name)).toEqual(['电脑 1 级']);
  }
});

test('at one screen two take turns, a finished game is undone a move at a time, and it resumes', async () => {
  const ann = await new Scene().person('Ann');
  await ann.do('playHere');
  await play(FIVE, ann);
  await ann.offer('undo');
  await ann.offer('undo');
  await ann.start();
  expect([ann.moves.length, ann.table.outcome, ann.table.seat]).toEqual([7, null, 1]);
});

test('at one screen, Junqi is set up again after a restart', async () => {
  const ann = await new Scene().person('Ann');
  await ann.do('playHere', USUAL_JUNQI);
  for (const number of [1, 2]) {
    for (const { layout } of PRESETS.slice(0, 2)) await ann.move(deployMove(layout, '5'.repeat(32)));
    expect(ann.table).toMatchObject({ header: { number }, turn: number - 1 });
    await ann.move('a7-a6');
    await ann.offer('rematch');
  }
});

test.each(['undo', 'rematch'] as const)('a failed engine still answers a request for %s', async (kind) => {
  const { time, ann, engine } = await againstComputer();
  engine.answer(refuse('engine', 'It died.', '引擎退出。'));
  await time.pass(1000);
  await ann.offer(kind);
  expect([ann.fault, ann.moves]).toEqual([undefined, []]);
});

describe('the engine’s help', () => {
  test('a hint is for the position that it was asked in', async () => {
    const ann = await new Scene().person('Ann');
    const { engine } = ann.machine;
    await ann.do('playHere');
    await ann.do('hint');
    engine.answer('h8');
    await ann.host.lan.time.pass(1);
    expect(ann.state.hint).toBe('h8');
    await ann.do('hint');
    await ann.move('a1');
    expect([ann.state.hint, engine.thinking]).toEqual([null, []]);
  });

  test('there is no hint or review in a network game, and one under way is ended', async () => {
    const scene = new Scene();
    const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
    const line = emptyLine(15, 'freestyle');
    await bob.do('review', line);
    await scene.meet(ann, bob);
    expect([bob.state.review, bob.machine.engine.reviews]).toEqual([null, 0]);
    for (const person of [ann, bob]) {
      expect([await person.refusal('hint'), await person.refusal('review', line)]).toEqual([
        'in-network-game',
        'in-network-game',
      ]);
    }
    await play(FIVE, ann, bob);
    expect(await bob.refusal('review', line)).toBeNull();
  });
});

test('History pages, searches and tallies, also when its index is lost', async () => {
  const { time, host, guest } = await game();
  for (let number = 0; number < PAGE + 4; number++) {
    await (number % 3 === 0 ? host : guest).do('act', { kind: 'resign' });
    await time.pass(1000);
    await host.offer('rematch');
    await guest.offer('rematch', 'accept');
  }
  expect(await guest.refusal('deleteGame', guest.table.id)).toBe('busy-here');
  await guest.do('leave', 'leave');
  await guest.do('playHere');
  await play(FIVE, guest);
  await guest.do('leave', 'leave');
  guest.machine.disk.remove('index.jsonl');
  await guest.start();
  await time.pass(2000);
  const tally = { won: 18, lost: 36, drawn: 0 };
  const page = (search: string, offset = 0) => guest.ask('history', { search, offset });
  expect(await page('')).toMatchObject({ found: 55, games: { length: PAGE }, tally, opponents: [{ name: 'Hana' }] });
  expect(guest.state.neighbours).toMatchObject([{ name: 'Hana', tally }]);
  const { games } = await page('', PAGE);
  expect(games.map(({ id }) => id.split('-')[1])).toEqual(['5', '4', '3', '2', '1']);
  expect([(await page('ＨＡＮＡ won 2030-01')).found, (await page('renju')).found]).toEqual([18, 0]);
  expect(await guest.ask('openGame', games[4].id)).toMatchObject({ outcome: { winners: [1] }, seat: 1 });
  await guest.do('deleteGame', games[4].id);
  expect([(await page('')).found, await guest.refusal('openGame', games[4].id)]).toEqual([54, 'no-such-game']);
  expect(await guest.refusal('openGame', '../settings')).toBe('no-such-game');
});

test('a cleared chat stays cleared after a restart', async () => {
  const { scene, host, guest } = await game();
  await host.say('old');
  await guest.do('clearChat');
  await guest.offer('rematch');
  await host.offer('rematch', 'accept');
  await host.say('new');
  await guest.start();
  await scene.together(host, guest);
  expect([guest.chat, host.chat]).toEqual([['new'], ['old', 'new']]);
});
