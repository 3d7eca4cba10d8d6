import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_FLIP, USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { makeRecord } from '../../shared/store/log';
import type { Person } from './person';
import { agreed, game, play, SIDES } from './scene';

const [BALANCED, SPEARHEAD] = PRESETS.map(({ layout }) => layout);
const UNTIMED = { ...USUAL_JUNQI, timer: false };

/** Hana is South, and may attack Gus's Marshal with a7-a6. */
async function deployed(settings = UNTIMED) {
  const table = await game(settings);
  await table.host.move(deployMove(BALANCED, '5'.repeat(32)));
  await table.guest.move(deployMove(SPEARHEAD, '5'.repeat(32)));
  return table;
}

const journalOf = (person: Person) => person.app.sessions.current.client.journal;

/** Cuts the host's journal back to before a line, as a host who wants to ask again would. */
function cutJournal({ machine }: Person, from: RegExp): void {
  machine.kill();
  for (const files of [machine.disk.files, machine.disk.synced]) {
    const name = [...files.keys()].find((file) => file.endsWith('.wuzi'));
    const lines = files.get(name).split('\n');
    files.set(
      name,
      `${lines
        .slice(
          0,
          lines.findIndex((line) => from.test(line)),
        )
        .join('\n')}\n`,
    );
  }
}

describe.each(SIDES)('a kill of the %s at any write or send', (side) => {
  async function survives(begin, move: string): Promise<Set<string>> {
    const steps = new Set<string>();
    for (let fuse = 1; ; fuse++) {
      const table = await begin();
      const { scene, time, host, guest } = table;
      const victim: Person = table[side];
      const count = host.moves.length;
      victim.machine.fuse = fuse;
      void host.app.dispatch('act', { kind: 'move', text: move });
      await time.pass(100);
      if (victim.machine.alive) return steps;
      await victim.start();
      await time.pass(5000);
      await scene.together(host, guest);
      if (host.moves.length === count) await host.move(move);
      expect(agreed(guest)).toEqual(agreed(host));
      expect([host.fault, guest.fault]).toEqual([undefined, undefined]);
      steps.add(host.moves.slice(count).join());
    }
  }

  test('loses no fight', async () => {
    expect([...(await survives(deployed, 'a7-a6'))]).toEqual(['a7-a6 lose']);
  }, 30_000);

  test('draws no other piece for a flip', async () => {
    expect([...(await survives(() => game(USUAL_FLIP), 'flip a7'))]).toEqual([expect.stringMatching(/^flip a7 S.$/)]);
  }, 30_000);
});

test('a guest answers only once the question is on its disk', async () => {
  const { scene, time, host, guest } = await deployed();
  guest.machine.syncMs = 500;
  const sent = scene.record();
  await host.move('a7-a6');
  await time.pass(400);
  expect(sent.filter(({ text }) => text.includes('Reply|answer'))).toEqual([]);
  await time.pass(1500);
  expect(guest.moves.at(-1)).toBe('a7-a6 lose');
});

test('a host who takes a question back gets no second answer, and the guest keeps its own record', async () => {
  const { scene, time, host, guest } = await deployed();
  await host.move('a7-a6');
  cutJournal(host, /a7-a6/);
  await host.start();
  const sent = scene.record();
  await host.move('c7-c6');
  await time.pass(6000);
  expect(guest.fault).toBe('record-changed');
  expect(guest.moves.at(-1)).toBe('a7-a6 lose');
  expect(sent.filter(({ text }) => text.includes('Reply|answer'))).toEqual([]);
});

test('a move that the host makes in the guest’s name stops the game', async () => {
  const { scene, host, guest } = await deployed();
  await host.move('b7-b8');
  scene.rewrite('b6-b5', 'c6-b5', host.host);
  await guest.move('b6-b5');
  expect(guest.fault).toBe('not-our-step');
  expect(guest.moves.at(-1)).toBe('b7-b8');
});

test('a guest does not sit down at a hidden game whose host would hold the armies', async () => {
  const { scene, time, host, guest } = await deployed();
  scene.rewrite(/,?"keys":\[[^\]]*\]/, '', host.host);
  for (const person of [host, guest]) await person.offer('rematch');
  await time.pass(100);
  expect(guest.fault).toBe('needs-newer-there');
});

test('whoever stays in touch and does not answer is away, on nobody’s clock, and can be claimed against', async () => {
  const { scene, time, host, guest } = await deployed(USUAL_JUNQI);
  scene.rewrite('Reply|', 'Other|', guest.host);
  await host.move('a7-a6');
  await time.pass(40_000);
  expect(host.table.awayMs[1]).not.toBeNull();
  expect(host.table.clocks.map((ms) => Math.round(ms / 1000))).toEqual([30, 30]);
  expect(await host.refusal('act', { kind: 'claim' })).toBe('no-claim');
  await time.pass(31_000);
  await host.do('act', { kind: 'claim' });
  expect(host.table.outcome).toEqual({ winners: [0], reason: 'claim' });
});

test('a turn that runs out is skipped, but nobody can ask for that', async () => {
  const { time, host, guest } = await deployed(USUAL_JUNQI);
  expect(await host.refusal('act', { kind: 'move', text: 'timeout' })).toBe('not-a-move');
  await time.pass(31_000);
  expect(guest.moves.at(-1)).toBe('timeout');
});

describe('the check at the end', () => {
  async function fought() {
    const table = await deployed();
    await play('a7-a6 e6-e7', table.host, table.guest);
    return table;
  }

  test.each([
    ['guest', 'sound'],
    ['host', 'unchecked'],
  ])('is sound for the other when the %s leaves, and %s for them', async (side, own) => {
    const table = await fought();
    const { id } = table.host.table;
    await table[side].do('leave', 'leave');
    await table.time.pass(100);
    const other = side === 'host' ? table.guest : table.host;
    expect((await other.ask('openGame', id)).audit).toBe('sound');
    expect((await table[side].ask('openGame', id)).audit).toBe(own);
  });

  test('is unchecked without the other’s seed, whose army stays unknown', async () => {
    const { time, host, guest } = await fought();
    guest.machine.kill();
    await host.do('act', { kind: 'resign' });
    await time.pass(2000);
    expect(host.table.audit).toBe('unchecked');
    expect(host.moves[1]).toBe('blind');
    await guest.start();
    await time.pass(6000);
    expect([host.table.audit, guest.table.audit]).toEqual(['sound', 'sound']);
  });

  test('names a host who announced a false verdict, to the guest and a spectator, and History remembers', async () => {
    const { scene, time, host, guest } = await deployed();
    const cy = await scene.person('Cy');
    await cy.do('watch', { address: host.address });
    scene.rewrite('verdict lose', 'verdict both', host.host);
    await host.move('a7-a6');
    await guest.do('act', { kind: 'resign' });
    await time.pass(2000);
    expect(guest.table).toMatchObject({ audit: 'mismatch', liars: [0] });
    expect(cy.table.liars).toContain(0);
    expect(journalOf(guest).local.checked).toEqual({ disclosed: 1, liars: [0] });
  });

  test('discloses nothing when both start over', async () => {
    const { scene, host, guest } = await fought();
    const sent = scene.record();
    for (const person of [host, guest]) await person.offer('rematch');
    expect(guest.table.header.number).toBe(2);
    expect(sent.filter(({ text }) => text.includes('Reply|seed'))).toEqual([]);
  });
});

test('a hidden game from before blind fights is played out under its referee, and the next is blind', async () => {
  const { scene, host, guest } = await game(UNTIMED);
  for (const { machine } of [host, guest]) {
    machine.kill();
    const name = [...machine.disk.files.keys()].find((file) => file.endsWith('.wuzi'));
    const records = machine.disk.files
      .get(name)
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line.slice(9)));
    records[0].header.keys = undefined;
    machine.disk.files.set(name, records.map(makeRecord).join(''));
  }
  for (const person of [host, guest]) await person.start();
  await scene.together(host, guest);
  for (const person of [host, guest]) await person.move(deployMove(BALANCED, '5'.repeat(32)));
  await host.move('a7-a6');
  expect(guest.moves.map((step) => step.split(' ')[0])).toEqual(['sealed', 'deploy', 'a7-a6']);
  await guest.do('act', { kind: 'resign' });
  expect(guest.table.audit).toBe('sound');
  for (const person of [host, guest]) await person.offer('rematch');
  await guest.move(deployMove(BALANCED, '5'.repeat(32)));
  expect(host.moves).toEqual(['blind']);
});

test('a rematch of an open game may be a hidden one, and is then blind', async () => {
  const { scene, host, guest } = await deployed({ ...UNTIMED, open: true });
  await host.do('act', { kind: 'offer', offer: 'rematch', terms: { first: 0, settings: UNTIMED } });
  await guest.offer('rematch', 'accept');
  const sent = scene.record();
  await guest.move(deployMove(SPEARHEAD, '5'.repeat(32)));
  expect(host.moves).toEqual(['blind']);
  expect(sent.filter(({ text }) => text.includes(SPEARHEAD))).toEqual([]);
});

test('in the flip game a move can be taken back, and a flip cannot', async () => {
  const { host, guest } = await game(USUAL_FLIP);
  for (const [index, station] of ['a7', 'e2'].entries()) await [host, guest][index].move(`flip ${station}`);
  expect(await host.refusal('act', { kind: 'offer', offer: 'undo' })).toBe('no-undo');
  await host.move('a7-b8');
  await host.offer('undo');
  await guest.offer('undo', 'accept');
  await host.move('flip c7');
  expect(guest.moves.map((move) => move.slice(0, 7))).toEqual(['flip a7', 'flip e2', 'flip c7']);
});
