import { describe, expect, test } from 'vitest';
import { Club, organising } from './club';
import type { Person } from './person';
import { begun, game, handOver, play, resume, SIDES, seconds, timed } from './scene';

const CLAIM = { kind: 'claim' } as const;

const otherThan = (who) => (who === 'host' ? 'guest' : 'host');

const games = async (person: Person) => (await person.ask('history', { search: '', offset: 0 })).games;

describe.each(SIDES)('the %s', (who) => {
  test.each([true, false])('cannot claim for its own sleep (counted by the system: %s)', async (counted) => {
    const table = await begun();
    await handOver(table[who]);
    table[who].machine.sleep(62_000, counted);
    await table.time.pass(62_050);
    expect(await table[who].refusal('act', CLAIM)).toBe('no-claim');
    await table.scene.together(table.host, table.guest);
    expect(table.host.table.outcome).toBeNull();
  });

  test('can claim for the other’s sleep', async () => {
    const table = await begun();
    table[otherThan(who)].machine.sleep(70_000, true);
    await handOver(table[who]);
    await table.time.pass(65_000);
    await table[who].do('act', CLAIM);
    await table.time.pass(10_000);
    expect(table[otherThan(who)].table.outcome).toEqual({ winners: [table[who].table.seat], reason: 'claim' });
  });

  test('cannot claim on its own turn, and waits 60 s from its move', async () => {
    const table = await begun();
    await handOver(table[otherThan(who)]);
    table[otherThan(who)].machine.sleep(300_000, true);
    await table.time.pass(100_000);
    expect(table[who].app.state().session.claimsAfterMove).toBe(true);
    expect(await table[who].refusal('act', CLAIM)).toBe('no-claim');
    await table[who].move('o1');
    await table.time.pass(59_000);
    expect(await table[who].refusal('act', CLAIM)).toBe('no-claim');
    await table.time.pass(1500);
    expect(await table[who].refusal('act', CLAIM)).toBeNull();
  });

  test('cannot claim for the time in which it had no network', async () => {
    const table = await begun();
    await handOver(table[who]);
    table[who].host.sendError = 'ENETUNREACH';
    await table.time.pass(70_000);
    expect(await table[who].refusal('act', CLAIM)).toBe('no-claim');
  });

  test('cannot claim after a crash, from someone who gave up waiting', async () => {
    const table = await begun();
    await handOver(table[who]);
    table[who].machine.kill();
    await table.time.pass(10_000);
    await table[otherThan(who)].do('leave', 'adjourn');
    await table[who].start();
    await table.time.pass(70_000);
    expect(await table[who].refusal('act', CLAIM)).toBe('no-claim');
  });
});

test('a host who adjourned while waiting does not honour the claim of the guest that it waited for', async () => {
  const { time, host, guest } = await begun();
  guest.host.plugged = false;
  await time.pass(10_000);
  await host.do('leave', 'adjourn');
  await time.pass(55_000);
  await guest.do('act', CLAIM);
  guest.host.plugged = true;
  await time.pass(5000);
  expect(await host.results()).toEqual(['unfinished']);
  expect(guest.table.outcome).toBeNull();
});

test('a game that the host has claimed leaves the guest’s list of unfinished ones', async () => {
  const { time, host, guest } = await begun();
  await guest.do('leave', 'adjourn');
  await handOver(host);
  await time.pass(61_000);
  await host.do('act', CLAIM);
  await time.pass(3000);
  expect(guest.state.unfinished).toEqual([]);
  expect(await guest.results()).toEqual(['lost']);
});

describe('in a hall', () => {
  async function playing() {
    const club = await new Club().open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    return { club, time: club.time, ann, bob };
  }

  test('the first player back after its outage cannot claim at once', async () => {
    const { club, time, ann, bob } = await playing();
    await handOver(ann);
    club.server.plugged = false;
    await time.pass(90_000);
    bob.host.plugged = false;
    club.server.plugged = true;
    await club.together(ann);
    expect(await ann.refusal('act', CLAIM)).toBe('no-claim');
    await time.pass(61_000);
    expect(await ann.refusal('act', CLAIM)).toBeNull();
  });

  test('someone who gave up waiting loses neither to a claim nor when their seat is freed', async () => {
    const { club, time, ann, bob } = await playing();
    bob.host.plugged = false;
    await time.pass(10_000);
    await ann.do('leave', 'adjourn');
    bob.host.plugged = true;
    await club.together(bob);
    await time.pass(70_000);
    expect(await bob.refusal('act', CLAIM)).toBe('no-claim');
    await time.pass(600_000);
    expect(bob.table).toMatchObject({ over: true, outcome: null });
  });

  test('a result made out of touch is unconfirmed until the hall’s own replaces it', async () => {
    const { club, time, ann, bob } = await playing();
    club.machine.kill();
    await ann.do('leave', 'leave');
    ann.host.plugged = false;
    expect(await games(ann)).toMatchObject([{ result: 'lost', unconfirmed: expect.any(String) }]);
    await club.open();
    await club.together(bob);
    await bob.do('leave', 'leave');
    await ann.start();
    ann.host.plugged = true;
    await time.pass(5000);
    const [annsGame] = await games(ann);
    expect(annsGame.result).toBe('won');
    expect(annsGame.unconfirmed).toBeUndefined();
    expect(await bob.results()).toEqual(['lost']);
  });

  test('leaving out of touch reaches the hall without entering it again', async () => {
    const { club, time, ann, bob } = await playing();
    club.machine.kill();
    await ann.do('leave', 'leave');
    await club.open();
    await time.pass(5000);
    expect(bob.table.outcome).toEqual({ winners: [1], reason: 'left' });
  });
});

test('when both leave a split game, the host’s result reaches the guest at the next contact', async () => {
  const { time, host, guest } = await begun();
  guest.host.plugged = false;
  for (const player of [host, guest]) await player.do('leave', 'leave');
  await time.pass(10_000);
  expect(await games(guest)).toMatchObject([{ result: 'lost', unconfirmed: expect.any(String) }]);
  guest.host.plugged = true;
  await time.pass(5000);
  const [guestsGame] = await games(guest);
  expect(guestsGame.result).toBe('won');
  expect(guestsGame.unconfirmed).toBeUndefined();
});

describe('network delay', () => {
  /** What twenty instant moves each cost the host and the guest, in seconds. */
  async function costOfMoves(delayMs: number) {
    const { scene, time, host, guest } = await game(timed(1));
    const { carry } = scene;
    scene.carry = (...sent) => time.after(delayMs, () => carry.apply(scene, sent));
    await time.pass(10_000);
    const before = seconds(host);
    const points = [...'acegikmo'].flatMap((column) => [1, 3, 5, 7, 9].map((row) => column + row));
    for (const [index, text] of points.entries()) {
      const mover = index % 2 ? guest : host;
      await time.until(() => mover.moves.length === index);
      await mover.ask('act', { kind: 'move', text });
    }
    await time.until(() => host.moves.length === points.length);
    return seconds(host).map((left, seat) => before[seat] - left);
  }

  test('is given back to the guest', async () => {
    const [hostCost, guestCost] = await costOfMoves(250);
    expect(hostCost).toBe(0);
    expect(guestCost).toBeLessThanOrEqual(1);
  });

  test('but never more than a quarter of the starting time', async () => {
    const [, guestCost] = await costOfMoves(750);
    expect(guestCost).toBe(20 * 1.5 - 15);
  });
});

test('a spectator waits through an adjournment', async () => {
  const { scene, time, host, guest } = await begun();
  const cy = await scene.person('Cy');
  await cy.do('watch', { address: host.address });
  await host.do('leave', 'adjourn');
  await time.pass(10_000);
  await resume(host);
  await scene.together(host, guest, cy);
  await host.move('a1');
  expect(cy.moves).toHaveLength(3);
});

test('a host who slept cannot claim from a guest who gave up waiting', async () => {
  const { time, host, guest } = await begun();
  host.machine.sleep(300_000, true);
  await time.pass(30_000);
  await guest.do('leave', 'adjourn');
  await time.pass(270_000 + 65_000);
  await host.call('act', CLAIM);
  await time.pass(5000);
  expect(await guest.results()).toEqual(['unfinished']);
});

test('nor can a host who had no network', async () => {
  const { time, host, guest } = await begun();
  host.host.sendError = 'ENETUNREACH';
  await time.pass(30_000);
  await guest.do('leave', 'adjourn');
  await time.pass(30_000);
  host.host.sendError = null;
  await time.pass(65_000);
  await host.call('act', CLAIM);
  await time.pass(5000);
  expect(await guest.results()).toEqual(['unfinished']);
});

async function voidClaim() {
  const table = await begun();
  const { time, host, guest } = table;
  guest.host.plugged = false;
  await time.pass(10_000);
  await host.do('leave', 'adjourn');
  await time.pass(55_000);
  await guest.do('act', CLAIM);
  await guest.do('leave', 'leave');
  await time.pass(6000);
  guest.host.plugged = true;
  await time.pass(5000);
  return table;
}

test('a claim that the host has found void does not win when the host resumes', async () => {
  const { time, host } = await voidClaim();
  expect(await host.results()).toEqual(['unfinished']);
  await resume(host);
  await time.pass(5000);
  expect(host.table.outcome?.winners).toBeUndefined();
});

test('a void claim does not stay a win', async () => {
  const { guest } = await voidClaim();
  expect(await guest.results()).toEqual(['unfinished']);
});

test('a void claim is not reported again for ever', async () => {
  const { scene, time } = await voidClaim();
  const sent = scene.record();
  await time.pass(100_000);
  expect(sent.filter(({ text }) => text.includes('|Resume|')).length).toBe(0);
});

async function organiserOffline() {
  const { scene, ann } = await organising();
  ann.host.adapters = [];
  return { time: scene.time, ann };
}

test('an organiser whose own network is gone cannot claim', async () => {
  const { time, ann } = await organiserOffline();
  await time.pass(70_000);
  expect(await ann.refusal('act', CLAIM)).toBe('no-claim');
});

test('nor is given the game by the seat timer', async () => {
  const { time, ann } = await organiserOffline();
  await time.pass(620_000);
  expect(ann.table.outcome).toBeNull();
});

test('a game that a hall has decided leaves the list of unfinished ones', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair();
  await play('h8 h9', ann, bob);
  await ann.do('leave', 'adjourn');
  await club.time.pass(61_000);
  await bob.do('act', CLAIM);
  await club.time.pass(120_000);
  expect(ann.state.unfinished).toEqual([]);
});

test('asking for a result does not put the spectators out', async () => {
  const { scene, time, host, guest } = await begun();
  const cy = await scene.person('Cy');
  await cy.do('watch', { address: host.address });
  guest.host.plugged = false;
  await guest.do('leave', 'leave');
  await time.pass(10_000);
  guest.host.plugged = true;
  await time.pass(5000);
  expect(cy.fault).toBeUndefined();
});

test('the referee’s slow disk is not charged to the next player', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair(timed(1));
  await play('h8 h9', ann, bob);
  club.machine.syncMs = 20_000;
  await ann.move('a1');
  club.machine.syncMs = 1;
  await club.time.until(() => bob.moves.length === 3, 60_000);
  await club.time.pass(100);
  expect(seconds(bob)).toEqual([60, 60]);
});
