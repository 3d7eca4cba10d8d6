import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { agreed, FIVE, game, play, seconds, timed } from './scene';

const UNDO = { kind: 'offer', offer: 'undo' } as const;

describe('a takeback never removes the wrong move, and restores the time', () => {
  async function slip() {
    const table = await game(timed(5, 2));
    await table.time.pass(10_000);
    await table.host.move('h8');
    await table.time.pass(20_000);
    await table.guest.move('a1');
    await table.time.pass(7000);
    const expectUndone = (): void => {
      for (const person of [table.host, table.guest]) {
        expect([person.moves, person.table.turn, seconds(person)]).toEqual([['h8'], 1, [292, 300]]);
      }
    };
    return { ...table, expectUndone };
  }

  test('asked before the reply it is one stone, however often the answer is repeated', async () => {
    const { scene, host, guest, expectUndone } = await slip();
    scene.weather = { loss: 0, duplication: 1, delayMs: 5 };
    await guest.offer('undo');
    expect(host.table.offer).toMatchObject({ from: 1, undoes: 1 });
    await host.ask('act', { kind: 'accept', offer: 'undo' });
    await host.offer('undo', 'accept');
    expectUndone();
  });

  test('asked after the reply it is two', async () => {
    const { host, guest, expectUndone } = await slip();
    await host.move('h9');
    await guest.offer('undo');
    expect(host.table.offer?.undoes).toBe(2);
    await host.offer('undo', 'accept');
    expectUndone();
  });

  test('crossing the reply it is refused, and may be asked again at once', async () => {
    const { host, guest, expectUndone } = await slip();
    await guest.ask('act', UNDO);
    await host.move('h9');
    expect([host.table.offer, guest.notices]).toEqual([null, ['stale']]);
    await guest.offer('undo');
    await host.offer('undo', 'accept');
    expectUndone();
  });

  test('crossed requests do not agree', async () => {
    const { host, guest } = await slip();
    await guest.ask('act', UNDO);
    await host.offer('undo');
    expect(agreed(guest)).toEqual(agreed(host));
    expect([guest.moves, guest.table.offer?.from, guest.notices]).toEqual([['h8', 'a1'], 0, ['offer-stands']]);
  });
});

test('undone stones do not count towards five', async () => {
  const { host, guest } = await game();
  await play('a1 a2 b1 b2 c1 c2 d1', host, guest);
  await host.offer('undo');
  await guest.offer('undo', 'accept');
  await play('h8 h9 e1', host, guest);
  expect([host.table.outcome, guest.table.outcome]).toEqual([null, null]);
  await play('j9 d1', host, guest);
  expect(guest.table.outcome).toEqual({ winners: [0], reason: 'five' });
});

test('a request is voided by a move, lapses after 30 s, and can be withdrawn only by the asker', async () => {
  const { time, host, guest } = await game();
  await host.move('h8');
  await host.offer('undo');
  await guest.move('h9');
  expect(host.table.offer).toBeNull();
  await host.offer('undo');
  await time.pass(29_900);
  expect(guest.table.offer).not.toBeNull();
  await time.pass(100);
  expect(await guest.refusal('act', { kind: 'accept', offer: 'undo' })).toBe('no-offer');
  await host.offer('undo');
  expect(await host.refusal('act', { kind: 'accept', offer: 'undo' })).toBe('no-offer');
  expect(await guest.refusal('act', { kind: 'withdraw', offer: 'undo' })).toBe('no-offer');
  await host.offer('undo', 'withdraw');
  expect([guest.table.offer, guest.moves]).toEqual([null, ['h8', 'h9']]);
});

test('each refusal lengthens the wait before the next request', async () => {
  const { time, host, guest } = await game();
  await play('h8 h9', host, guest);
  for (const wait of [3000, 6000, 12_000]) {
    expect(await guest.refusal('act', UNDO)).toBeNull();
    await host.offer('undo', 'decline');
    await time.pass(wait - 200);
    expect(await guest.refusal('act', UNDO)).toBe('too-soon');
    await time.pass(200);
  }
});

test('crossed draw and rematch offers agree, and a rematch swaps colours', async () => {
  const { host, guest } = await game();
  await guest.ask('act', { kind: 'offer', offer: 'draw' });
  await host.offer('draw');
  expect(guest.table.outcome).toEqual({ winners: [], reason: 'agreed' });
  await guest.ask('act', { kind: 'offer', offer: 'rematch' });
  await host.offer('rematch');
  expect(guest.table).toMatchObject({ header: { number: 2, first: 1 }, turn: 1, wins: [0, 0] });
});

test('a rematch in mid-game is a restart that does not count, and the score runs on', async () => {
  const { host, guest } = await game();
  for (const moves of [FIVE, 'h8 h9']) {
    await play(moves, host, guest);
    await guest.offer('rematch');
    await host.offer('rematch', 'accept');
  }
  expect([guest.moves, guest.table.wins, await guest.results()]).toEqual([[], [1, 0], ['unfinished', 'lost']]);
});

test('a finished network game is not undone', async () => {
  const { host, guest } = await game();
  await play(FIVE, host, guest);
  expect(await guest.refusal('act', UNDO)).toBe('game-over');
});

test.each([
  ['h8', false, 'unfinished'],
  ['h8 h9', true, 'won'],
])('after %s, leaving loses: %s, as the player was warned', async (moves, loses, result) => {
  const { host, guest } = await game();
  await play(moves, host, guest);
  expect(guest.table.leavingLoses).toBe(loses);
  await guest.quit('leave');
  expect([host.link, await host.results()]).toEqual(['closed', [result]]);
});

describe('rates and quotas', () => {
  test('ten lines pass at once, a flood does not, and moves are never throttled', async () => {
    const { time, host, guest } = await game();
    for (let line = 0; line < 60; line++) await guest.ask('act', { kind: 'talk', text: `${line}` });
    await time.pass(100);
    expect([host.chat.length, guest.notices]).toEqual([20, ['too-fast']]);
    await host.say('mine is counted apart');
    await play(FIVE, host, guest);
    expect([host.chat.length, guest.table.over]).toEqual([21, true]);
  });

  test('a line holds 500 characters, and a game 500 lines from each', async () => {
    const { time, guest } = await game();
    expect(await guest.refusal('act', { kind: 'talk', text: '字'.repeat(501) })).toBe('long-chat');
    for (let line = 0; line < 500; line++) {
      await guest.ask('act', { kind: 'talk', text: `${line}` });
      await time.pass(1000);
    }
    expect(await guest.refusal('act', { kind: 'talk', text: 'more' })).toBe('quota');
    expect([guest.chat.length, guest.chat.at(-1)]).toEqual([200, '499']);
  });
});

describe('clocks', () => {
  test('both sides see the same flag fall', async () => {
    const { time, host, guest } = await game(timed(1));
    await host.move('h8');
    await time.pass(59_900);
    expect(guest.table.over).toBe(false);
    await time.pass(100);
    for (const person of [host, guest]) {
      expect([person.table.outcome, seconds(person)]).toEqual([{ winners: [0], reason: 'time' }, [60, 0]]);
    }
  });

  test('a move missed near flag fall, with a shifted calendar, gives a warning and no loss on time', async () => {
    const { scene, time, host, guest } = await game(timed(1));
    await host.move('h8');
    await time.pass(50_000);
    await guest.move('h9');
    await time.pass(55_000);
    guest.machine.skewMs = 3_600_000;
    guest.host.plugged = false;
    await host.move('a1');
    await time.pass(20_000);
    expect([guest.link, guest.table.running, guest.table.outcome]).toEqual(['reconnecting', null, null]);
    guest.host.plugged = true;
    await scene.together(host, guest);
    expect([guest.moves.length, seconds(guest)]).toEqual([3, seconds(host)]);
    expect(seconds(guest)?.[1]).toBeGreaterThanOrEqual(9);
    await time.pass(11_000);
    expect([agreed(guest), guest.table.outcome?.reason]).toEqual([agreed(host), 'time']);
  });

  test.each([
    ['host', 20_000, true],
    ['host', 20_000, false],
    ['host', 600_000, true],
    ['guest', 20_000, false],
    ['guest', 600_000, true],
  ] as const)('the %s sleeping for %i ms (counted: %s) costs nobody time', async (who, ms, counted) => {
    const table = await game(timed(1));
    const { scene, time, host, guest } = table;
    await host.move('h8');
    await time.pass(1000);
    table[who].machine.sleep(ms, counted);
    await time.pass(ms + 1500);
    await scene.together(host, guest);
    await time.pass(5500);
    expect(host.table.outcome).toBeNull();
    for (const person of [host, guest]) expect(Math.abs((seconds(person)?.[1] ?? 0) - 53)).toBeLessThanOrEqual(2);
  });

  test('in Junqi, running out skips the turn, and the fifth time loses', async () => {
    const { time, host, guest } = await game(USUAL_JUNQI);
    await time.pass(100_000);
    for (const person of [host, guest]) await person.move(deployMove(PRESETS[0].layout, '1'.repeat(32)));
    await time.pass(30_000);
    expect([guest.table.turn, seconds(guest)]).toEqual([1, [30, 30]]);
    await time.pass(8 * 30_000);
    expect(guest.table).toMatchObject({ outcome: { winners: [1], reason: 'timeouts' }, audit: 'sound' });
  });
});
