import { expect, test } from 'vitest';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { makeRecord } from '../../shared/store/log';
import type { Person } from './person';
import { game, play, resume, Scene } from './scene';

/* A host or a moment that could turn fair play against an honest player. */

const LAYOUTS = PRESETS.map(({ layout }) => layout);
const TWO = { ...USUAL_JUNQI, timer: false };
const FOUR = { ...USUAL_FOUR, timer: false };

const ready = (person: Person, layout = LAYOUTS[0]) => person.move(deployMove(layout, '5'.repeat(32)));

async function two() {
  const table = await game(TWO);
  await ready(table.host);
  await ready(table.guest, LAYOUTS[1]);
  await play('a7-a6 e6-e7', table.host, table.guest);
  return table;
}

/** A seat without a name is the computer's, which sets up at once. */
async function four(names: (string | null)[], settings = FOUR) {
  const scene = new Scene();
  const people: Person[] = [];
  for (const [seat, name] of names.entries()) {
    if (name) people[seat] = await scene.person(name, { game: settings, seat });
    if (seat === 0) await people[0].do('openTable');
    else if (name) await people[seat].do('invite', { address: people[0].address });
    else await people[0].do('seat', { kind: 'computer', seat, level: 1 });
  }
  for (const [seat, person] of people.entries()) if (person) await ready(person, LAYOUTS[seat]);
  people[0].machine.engine.answer(deployMove(LAYOUTS[3], '5'.repeat(32)));
  await scene.time.pass(1000);
  return { scene, time: scene.time, people };
}

function editJournal({ machine }: Person, edit: (records) => object[]): void {
  machine.kill();
  const name = [...machine.disk.files.keys()].find((file) => file.endsWith('.wuzi'));
  const lines = machine.disk.files.get(name).trimEnd().split('\n');
  const text = edit(lines.map((line) => JSON.parse(line.slice(9))))
    .map(makeRecord)
    .join('');
  for (const files of [machine.disk.files, machine.disk.synced]) files.set(name, text);
}

test.each([
  ['a guest whose partner is the computer', ['Ann', 'Bob', 'Cy', null]],
  ['two computers', ['Ann', null, 'Cy', null]],
])('with partners’ armies, the host is not shown the army of %s', async (_, names) => {
  const { people } = await four(names, { ...FOUR, armies: 'partner' });
  const shown = people[0].table.steps.filter(({ text }) => text.startsWith('blind '));
  expect(shown.map(({ seat }) => seat).sort()).toEqual([0, 2]);
});

test('a host cannot end the game, take the guest’s seed and then take the ending back', async () => {
  const { scene, time, host, guest } = await two();
  const seeds: string[] = [];
  // Such a host keeps the seed, and records none.
  scene.rewrite(/Reply\|seed/, (said) => seeds.push(said) && 'Other|seed', guest.host);
  host.app.sessions.current.host.owner.keyrings = () => [];
  host.app.sessions.current.client.fairPlay.reply = () => null;
  await host.do('act', { kind: 'resign' });
  expect(seeds).not.toEqual([]);
  editJournal(host, (records) => records.filter(({ event }) => event?.kind !== 'resign'));
  await host.start();
  await time.pass(6000);
  expect([guest.fault, guest.table.over, guest.notices]).toEqual(['record-changed', true, []]);
});

test('a host cannot tell an open game again as a hidden one without keys', async () => {
  const { scene, time, host, guest } = await game({ ...TWO, open: true });
  editJournal(host, ([first, ...rest]) => [
    { ...first, header: { ...first.header, keys: undefined, settings: TWO } },
    ...rest,
  ]);
  await host.start();
  await time.pass(6000);
  const sent = scene.record();
  await ready(host);
  await guest.call('act', { kind: 'move', text: deployMove(LAYOUTS[1], '5'.repeat(32)) });
  await time.pass(100);
  expect(sent.some(({ text }) => text.includes(LAYOUTS[1]))).toBe(false);
});

test('a guest who dies while leaving does not play on with its seed disclosed', async () => {
  for (let fuse = 1; fuse < 6; fuse++) {
    const { time, host, guest } = await two();
    guest.machine.fuse = fuse;
    void guest.app.dispatch('leave', 'leave');
    await time.pass(100);
    await guest.start();
    await time.pass(6000);
    const isDisclosed = host.app.sessions.current.host.journal.events.some(({ text }) => text?.startsWith('seed '));
    expect(isDisclosed && !host.table.over, `fuse ${fuse}`).toBe(false);
  }
});

test('a host who has seen a flip’s link cannot move the flip to another station', async () => {
  const { scene, host, guest } = await game(USUAL_FLIP);
  await host.move('flip a7');
  scene.rewrite('flip e2', 'flip a6', guest.host);
  await guest.move('flip e2');
  expect(guest.fault).toBe('not-our-step');
  expect(guest.moves).toHaveLength(1);
});

test('a guest does not play under a header that has another key for its own seat', async () => {
  const { scene, time, people } = await four(['Ann', 'Bob', 'Cy', 'Di']);
  const [ann, bob] = people;
  scene.rewrite(bob.app.endpoint.key, ann.app.endpoint.key, ann.host);
  for (const person of people) await person.offer('rematch');
  await time.pass(1000);
  expect(bob.fault).toBe('other-keys');
});

test.each([
  [2, 0],
  [1, 50],
  [2, 60],
])('seat %i may end the game for four by resigning %i ms into a fight', async (seat, ms) => {
  const { scene, time, people } = await four(['Ann', 'Bob', 'Cy', 'Di']);
  const [ann, bob, , di] = people;
  for (const person of [ann, di]) await person.do('act', { kind: 'resign' });
  scene.weather = { loss: 0, duplication: 0, delayMs: 20 };
  void bob.app.dispatch('act', { kind: 'move', text: 'l7-k6' });
  await time.pass(ms);
  void people[seat].app.dispatch('act', { kind: 'resign' });
  await time.pass(5000);
  expect(people.map(({ table }) => table.audit)).toEqual(Array(4).fill('sound'));
});

test('someone who is out can have the computers put out an absent player', async () => {
  const { time, people } = await four(['Ann', 'Bob', null, null]);
  const [ann, bob] = people;
  await ann.do('act', { kind: 'resign' });
  bob.machine.kill();
  await time.pass(300_000);
  await ann.call('act', { kind: 'claim' });
  await time.pass(1000);
  expect(ann.table.out[1]).toBe(true);
});

test('whoever adjourned last can be put out once two of the others are back', async () => {
  const { time, people } = await four(['Ann', 'Bob', 'Cy', 'Di']);
  const [ann, bob, cy, di] = people;
  await ann.do('act', { kind: 'resign' });
  for (const person of [cy, di, bob]) await person.do('leave', 'adjourn');
  for (const person of [cy, di]) await resume(person);
  await time.pass(65_000);
  for (const person of [cy, di]) await person.do('act', { kind: 'claim' });
  expect(ann.table.out[1]).toBe(true);
});
