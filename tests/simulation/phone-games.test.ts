import { describe, expect, test } from 'vitest';
import { worthAsking } from '../../shared/features/all';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { PRESETS } from '../../shared/games/junqi/layout';
import { deployMove } from '../../shared/games/junqi/setup';
import { GAMES } from '../../shared/games/registry';
import { household, meetFromHome, nodeSeenBy, twoPlaying } from './handset';
import { agreed, FIVE, play, timed } from './scene';
import { REOPEN_MS, SimulatedListener } from './web-sockets';

const clocksOf = ({ app }) => app.state().session.table.clocks;

describe('a game between two phones', () => {
  test('is played to five, and the computer carries it without reading or storing it', async () => {
    const { owner, ann, bo } = await twoPlaying();
    await ann.say('A secret plan');
    await play(FIVE, ann, bo);
    expect([await ann.results(), await bo.results(), await owner.results()]).toEqual([['won'], ['lost'], []]);
    const carried = SimulatedListener.at(owner.host).carried.join('\n');
    expect(carried).toContain('|Talk|');
    expect(carried).not.toMatch(/secret plan|\|e1\b/);
  });

  test.for(['Ann', 'Bo'])('is watched by a phone and by the owner, who ask %s', async (asked) => {
    const { owner, phones, ann, bo, time } = await twoPlaying(USUAL_GOMOKU, ['Cy']);
    await time.pass(600);
    const watchers = [phones[2], owner];
    for (const watcher of watchers) await watcher.do('watch', nodeSeenBy(watcher, asked));
    await play('a1', ann, bo);
    await phones[2].reload();
    await time.pass(100);
    expect(watchers.map(({ moves }) => moves.join())).toEqual(['h8,h9,a1', 'h8,h9,a1']);
    expect(ann.state.session.watchers.toSorted()).toEqual(['Cy', 'Olga']);
  });

  test.for([
    ['the referee', 'ann'],
    ['the guest', 'bo'],
  ])('goes on within two seconds of a reload of %s, and of a new scan', async ([, who]) => {
    const table = await twoPlaying();
    const { ann, bo, time } = table;
    for (const [how, moves] of [
      ['reload', 'a1 a2'],
      ['scan', 'b1 b2'],
    ]) {
      await time.pass(600);
      await table[who][how]();
      await time.pass(2000);
      await play(moves, ann, bo);
    }
    expect(bo.moves).toHaveLength(6);
    expect(agreed(bo)).toEqual(agreed(ann));
  });

  test.for([
    ['ann', true],
    ['ann', false],
    ['bo', true],
    ['bo', false],
  ])('charges nobody while %s sleeps (its clock counting the sleep: %s)', async ([who, isCounted]) => {
    const table = await twoPlaying(timed(1));
    const { ann, bo, time } = table;
    for (const move of ['a1', 'a2']) {
      const before = clocksOf(ann);
      table[who].machine.sleep(45_000, isCounted);
      await time.pass(45_000 + REOPEN_MS);
      await time.until(() => ann.isPlaying && bo.isPlaying && ann.table.running !== null, 1000);
      const charged = clocksOf(ann).map((ms, seat) => before[seat] - ms);
      expect(Math.max(...charged)).toBeLessThan(REOPEN_MS);
      await play(move, ann, bo);
    }
    expect(bo.moves).toHaveLength(4);
  });

  test('takes a move that was made while the referee slept, with a second left on the clock', async () => {
    const { ann, bo, time } = await twoPlaying(timed(1));
    await ann.move('a1');
    await time.pass(59_000);
    ann.machine.sleep(20_000, true);
    await bo.move('a2');
    await time.pass(25_000);
    expect(ann.moves.at(-1)).toBe('a2');
    expect(ann.table.outcome).toBeNull();
  });

  test('outlasts a restart of the computer, which costs no time and gives no claim', async () => {
    const { owner, ann, bo, time } = await twoPlaying(timed(1));
    const before = clocksOf(ann);
    owner.machine.kill();
    await ann.move('a1');
    await time.pass(90_000);
    for (const phone of [ann, bo]) expect(await phone.refusal('act', { kind: 'claim' })).toBe('no-claim');
    await owner.start();
    await time.until(() => bo.moves.length === 3, 4000);
    await bo.move('a2');
    expect(clocksOf(ann).every((ms, seat) => before[seat] - ms < 3000)).toBe(true);
    expect(ann.moves).toHaveLength(4);
  });

  test('outlasts a restart of the computer while one phone sleeps and the other reloads', async () => {
    const { owner, ann, bo, time } = await twoPlaying();
    ann.machine.sleep(30_000, false);
    await owner.start();
    await bo.reload();
    await time.pass(33_000);
    await play('a1 a2', ann, bo);
    expect(bo.moves).toHaveLength(4);
  });

  test('is still watched within seconds of a reload of the referee', async () => {
    const { owner, phones, ann, bo, time } = await twoPlaying(USUAL_GOMOKU, ['Cy']);
    await time.pass(600);
    for (const watcher of [phones[2], owner]) await watcher.do('watch', nodeSeenBy(watcher, 'Ann'));
    await ann.reload();
    await time.pass(3000);
    await play('a1', ann, bo);
    expect([phones[2].moves.length, owner.moves.length]).toEqual([3, 3]);
  });

  test('outlasts a restart of the computer though neither is listed', async () => {
    const { owner, ann, bo, time } = await twoPlaying();
    for (const phone of [ann, bo]) await phone.do('prefer', { listed: false });
    await owner.start();
    await ann.reload();
    await time.pass(3000);
    await play('a1 a2', ann, bo);
    expect(bo.moves).toHaveLength(4);
  });

  test('is what a new scan goes to while the other phone sleeps, but not on the next day', async () => {
    const { owner, ann, bo, time } = await twoPlaying();
    await owner.do('showCode', true);
    bo.machine.sleep(3_600_000, true);
    await time.pass(12_000);
    await ann.scan();
    expect(ann.moves).toEqual(['h8', 'h9']);
    ann.machine.kill();
    await time.pass(31 * 60_000);
    await ann.scan();
    expect(owner.isPlaying).toBe(true);
  });

  test('can be claimed from a phone that has gone while the computer is there', async () => {
    const { ann, bo, time } = await twoPlaying();
    ann.machine.kill();
    await time.pass(65_000);
    expect(await bo.refusal('act', { kind: 'claim' })).toBeNull();
  });
});

test('an invitation waits for a phone through its sleep and its reload, and is not turned into the owner’s game by ours', async () => {
  const { owner, phones, time } = await household(['Ann', 'Bo']);
  const [ann, bo] = phones;
  bo.machine.sleep(5000, true);
  await ann.do('invite', nodeSeenBy(ann, 'Bo'));
  await time.until(() => bo.state.invitations.length === 1, 7000);
  await bo.reload();
  await time.until(() => bo.state.invitations.length === 1, 3000);
  await ann.reload();
  expect(bo.state.invitations).toHaveLength(1);
  await ann.do('leave', 'leave');
  await owner.do('showCode', true);
  await ann.do('invite', nodeSeenBy(ann, 'Olga'));
  await ann.reload();
  expect(owner.state.session).toBeNull();
});

test('the computer is worth asking before it closes only while two phones play', async () => {
  const { owner, phones, time } = await household(['Ann', 'Bo']);
  const [ann, bo] = phones;
  expect(worthAsking(owner.state)).toBe(false);
  await ann.do('invite', nodeSeenBy(ann, 'Bo'));
  await time.until(() => bo.state.invitations.length > 0);
  await bo.do('answer', { id: bo.state.invitations[0].id, accept: true });
  await time.pass(2000);
  expect(worthAsking(owner.state)).toBe(true);
  bo.machine.kill();
  await time.pass(20_000);
  expect(worthAsking(owner.state)).toBe(true);
  await bo.reload();
  await time.pass(3000);
  await bo.do('act', { kind: 'resign' });
  await time.pass(2000);
  expect(worthAsking(owner.state)).toBe(false);
});

describe('four phones', () => {
  /** At a table that Ann has opened by inviting Bo, whose screen was locked. */
  async function seated() {
    const home = await household(['Ann', 'Bo', 'Cy', 'Di']);
    const { time, phones } = home;
    const [ann, bo, cy, di] = phones;
    await ann.do('prefer', { game: { ...GAMES.junqi4.usual, timer: false } });
    bo.machine.sleep(5000, true);
    await ann.do('invite', nodeSeenBy(ann, 'Bo'));
    await time.until(() => bo.state.invitations.length > 0);
    await bo.do('answer', { id: bo.state.invitations[0].id, accept: true });
    for (const phone of [cy, di]) await phone.do('invite', nodeSeenBy(phone, 'Ann'));
    return { ...home, ann, bo, di };
  }

  async function begin({ scene, phones, ann }) {
    for (const phone of phones) await phone.move(deployMove(PRESETS[0].layout, '5'.repeat(32)));
    await scene.together(...phones);
    await ann.move('k12-l11');
  }

  test('play Junqi, though the owner of the table and a guest reload while its seats fill', async () => {
    const table = await seated();
    const { owner, phones, ann, di, time } = table;
    for (const phone of [di, ann]) await phone.reload();
    await time.pass(3000);
    await begin(table);
    expect(phones.map((phone) => agreed(phone))).toEqual(phones.map(() => agreed(ann)));
    expect(di.moves.at(-1)).toContain('k12-l11');
    expect(owner.state.session).toBeNull();
  });

  test('keep the computers and the seat that the owner chose, through a reload', async () => {
    const { time, phones } = await household(['Ann']);
    const [ann] = phones;
    await ann.do('prefer', { game: GAMES.junqi4.usual });
    await ann.do('openTable');
    await ann.do('seat', { kind: 'sit', seat: 3 });
    await ann.do('seat', { kind: 'computer', seat: 0, level: 2 });
    const before = ann.state.session.seating;
    await ann.reload();
    await time.pass(3000);
    expect(ann.state.session.seating).toEqual(before);
    expect(before).toMatchObject({ seat: 3, seats: [{ level: 2 }, null, null, { name: 'Ann' }] });
  });

  test('put nobody out for the time in which the computer was gone', async () => {
    const table = await seated();
    const { owner, phones, ann, time } = table;
    await begin(table);
    const awaited = phones.find((phone) => phone.table.turn === phone.table.seat);
    awaited.machine.kill();
    owner.machine.kill();
    await time.pass(70_000);
    expect(await ann.refusal('act', { kind: 'claim' })).not.toBeNull();
    await owner.start();
    await time.pass(50_000);
    expect(await ann.refusal('act', { kind: 'claim' })).not.toBeNull();
    await time.pass(15_000);
    for (const phone of phones.filter((each) => each !== awaited)) await phone.do('act', { kind: 'claim' });
    expect(ann.table.out.filter(Boolean)).toHaveLength(1);
  });
});

test.for([
  ['turns phones off', (owner) => owner.do('prefer', { phones: false })],
  ['puts their opponent out', (owner) => owner.do('putOutPhone', owner.state.phones.connected[0].node)],
])('an owner who %s gives neither side a claim', async ([, cutOff]) => {
  for (const ownerHosts of [true, false]) {
    const { scene, owner, phones, time } = await household(['Ann'], { wish: ownerHosts ? 'first' : 'second' });
    const players = [owner, phones[0]];
    await meetFromHome(scene, ...(ownerHosts ? players : players.toReversed()));
    await play('h8 h9', ...players);
    await cutOff(owner);
    await time.pass(70_000);
    for (const player of players) expect(await player.refusal('act', { kind: 'claim' })).toBe('no-claim');
  }
});
