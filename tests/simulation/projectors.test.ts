import { expect, test } from 'vitest';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { MAX_PROJECTORS } from '../../shared/server/hall/projectors';
import { caller } from './caller';
import { Club } from './club';

const projector = (club, pass) => caller(club, 'Projector', { screen: true, pass });
const denialOf = ({ heard }) => heard.find(([verb]) => verb === 'Deny')?.[1];

test('a projector is sent the boards and the people, and neither the chat nor the ladder', async () => {
  const club = await new Club().open();
  const [ann] = await club.pair(undefined, 'secret');
  await ann.do('sayInHall', 'before');
  const { heard } = await projector(club);
  await ann.do('sayInHall', 'after');
  await ann.say('at the table');
  await club.time.pass(1000);
  expect(heard.join()).toMatch(/"kind":"room".*"Ann"/);
  expect(heard.join()).not.toMatch(/before|after|at the table|"chat"|"ladder"/);
});

test('it is never sent a hidden rank', async () => {
  const club = await new Club().open();
  const { heard } = await projector(club);
  for (const person of await club.pair(USUAL_JUNQI)) await person.move(deployMove(PRESETS[0].layout, '5'.repeat(32)));
  await club.time.pass(1000);
  const sketches = [...heard.join().matchAll(/"sketch":"([^"]*)/g)].map(([, sketch]) => sketch);
  expect([...new Set(sketches.join(''))].sort()).toEqual(['.', 'n', 's']);
  expect(heard.join()).not.toContain('deploy');
});

test('it is listed and logged for as long as it is there', async () => {
  const club = await new Club().open();
  const { link } = await projector(club);
  const address = `${club.hosts.at(-1).ip}:40000`;
  expect(club.running.view().projectors).toEqual([{ address, isOwn: false }]);
  link.close();
  await club.time.pass(100);
  expect(club.running.view().projectors).toEqual([]);
  expect(club.log).toEqual([`A projector came from ${address}`, `The projector at ${address} went`]);
});

test('one that is removed keeps its machine out for five minutes, but for the organiser’s own', async () => {
  const club = await new Club().open();
  const machine = await club.person('Eve');
  async function open(pass) {
    await machine.start();
    machine.app.sessions.enterHall({ addresses: [club.address] }, { screen: true, pass });
    await club.time.pass(500);
    return machine.fault ?? machine.link;
  }
  await open();
  expect(club.running.hall.projectors.remove(machine.address).ok).toBe(true);
  await club.time.pass(100);
  expect(machine.fault).toBe('removed');
  expect(await open()).toBe('removed');
  expect(await open(club.running.view().projectorPass)).toBe('connected');
  await club.time.pass(300_000);
  expect(await open()).toBe('connected');
});

test('the organiser’s own always has a place, and its link lasts through a restart', async () => {
  const club = await new Club().open();
  const { projectorPass } = club.running.view();
  await club.time.pass(100);
  await club.open();
  for (let count = 0; count < MAX_PROJECTORS; count++) await projector(club);
  expect(denialOf(await projector(club, '0'.repeat(16)))).toBe('full');
  for (let count = 0; count <= MAX_PROJECTORS; count++)
    expect(denialOf(await projector(club, projectorPass))).toBeUndefined();
  expect(club.running.view().projectors).toHaveLength(2 * MAX_PROJECTORS);
});
