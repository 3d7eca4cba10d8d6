import { expect, test } from 'vitest';
import { DISCOVERY_PORT, GAME_PORT } from '../../shared/link/address';
import { adapter } from './lan';
import type { Person } from './person';
import { FIVE, game, play, Scene } from './scene';

const listed = ({ state }: Person): string[] => state.neighbours.map(({ name }) => name);

test('people are listed within 2 s, as free or playing, until they hide or go', async () => {
  const { scene, time, host, guest } = await game();
  const [cy, di] = [await scene.person('Cy'), await scene.person('Di')];
  await time.pass(2000);
  expect(cy.state.neighbours).toMatchObject([
    { name: 'Di', busy: false },
    { name: 'Gus', busy: true },
    { name: 'Hana', busy: true, showing: { settings: { game: 'gomoku' } } },
  ]);
  await di.do('prefer', { listed: false });
  await guest.quit('leave');
  await time.pass(1000);
  expect(listed(cy)).toEqual(['Hana']);
  host.machine.kill();
  await time.pass(6000);
  expect(listed(cy)).toEqual([]);
});

test('with a virtual adapter first, each subnet still gets its own announcement', async () => {
  const scene = new Scene();
  const sent = scene.record();
  const adapters = [adapter('172.20.0.1', 'vEthernet (WSL)'), adapter('10.0.0.5'), adapter('192.168.1.5', 'Wi-Fi')];
  const ann = await scene.person('Ann', {}, scene.host(adapters));
  await scene.time.pass(100);
  expect(sent.map(({ to }) => to.host)).toEqual(['192.168.1.255', '10.0.0.255', '172.20.0.255']);
  expect(ann.state.network.addresses).toEqual(['192.168.1.5', '10.0.0.5', '172.20.0.1']);
});

test('where broadcasts never arrive, a whole game works through a typed address', async () => {
  const scene = new Scene();
  scene.drop(({ to }) => to.port === DISCOVERY_PORT);
  const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
  await scene.time.pass(3000);
  expect(listed(bob)).toEqual([]);
  await scene.meet(ann, bob, ' １９２。168。1。10 ');
  await play(FIVE, ann, bob);
  expect(bob.table.outcome?.reason).toBe('five');
});

test('someone heard from a dead address and a live one is listed once, and reached', async () => {
  const scene = new Scene();
  const twoHomed = (last: number) => scene.host([adapter(`192.168.1.${last}`), adapter(`100.64.0.${last}`, 'tun0')]);
  const [ann, bob] = [await scene.person('Ann', {}, twoHomed(1)), await scene.person('Bob', {}, twoHomed(2))];
  scene.drop(({ to }) => to.host === '192.168.1.1');
  await scene.time.pass(2000);
  expect(bob.state.neighbours).toMatchObject([{ addresses: [{ host: '192.168.1.1' }, { host: '100.64.0.1' }] }]);
  await bob.do('invite', { node: bob.state.neighbours[0].node });
  expect(ann.state.invitations).toMatchObject([{ address: '100.64.0.2:5888' }]);
});

test('behind a one-way firewall one can still start a game, and the other sees an unanswered call', async () => {
  const scene = new Scene();
  const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
  bob.host.firewall = true;
  await ann.do('invite', { address: bob.address });
  await scene.time.pass(5000);
  expect([ann.state.session?.calling?.answered, listed(ann), listed(bob)]).toEqual([false, ['Bob'], []]);
  await ann.do('leave', 'leave');
  await scene.meet(ann, bob);
  await play(FIVE, ann, bob);
  expect(bob.table.over).toBe(true);
});

test('with no devices found, what was tried is there to be shown, and the wait can be cancelled', async () => {
  const scene = new Scene();
  scene.drop(() => true);
  const ann = await scene.person('Ann');
  await ann.do('invite', { address: '192.168.1.40' });
  await scene.time.pass(10_000);
  expect(ann.app.state()).toMatchObject({
    network: { port: 5888, addresses: ['192.168.1.10'], broadcasts: ['192.168.1.255'] },
    session: { calling: { addresses: ['192.168.1.40:5888'], answered: false, ms: expect.closeTo(10_000, -2) } },
  });
  await ann.do('leave', 'leave');
  const sent = scene.record();
  await scene.time.pass(3000);
  expect(sent.filter(({ to }) => to.port !== DISCOVERY_PORT)).toEqual([]);
});

test('a call that nobody answers ends after two minutes, with its likely causes', async () => {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  await ann.do('invite', { address: '192.168.1.40' });
  await scene.time.pass(119_000);
  expect(ann.state.session.link).toBe('waiting');
  await scene.time.pass(2000);
  expect(ann.state.session).toMatchObject({ link: 'closed', fault: { code: 'no-answer' } });
});

test('a system that denies the local network is shown for as long as it does', async () => {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  ann.host.sendError = 'EHOSTUNREACH';
  await scene.time.pass(2100);
  expect(ann.state.network.sendError?.code).toBe('EHOSTUNREACH');
  ann.host.sendError = null;
  await scene.time.pass(7000);
  expect(ann.state.network.sendError).toBeNull();
});

test('a reserved or busy default port gives way to another, which is announced; a named one is an error', async () => {
  const scene = new Scene();
  const [machine, other] = [scene.host(), scene.host()];
  for (const each of [machine, other]) each.refused.set(5888, 'EACCES').set(5887, 'EADDRINUSE');
  const [ann, bob] = [await scene.person('Ann', {}, machine), await scene.person('Bob')];
  const cy = await scene.person('Cy', { port: 5888 }, other);
  await scene.time.pass(2000);
  expect(GAME_PORT).toBeLessThan(49_152);
  expect(bob.state.neighbours).toMatchObject([{ addresses: [{ port: ann.state.network.port }] }]);
  expect(await cy.refusal('invite', { address: bob.address })).toBe('EACCES');
  expect([await ann.refusal('prefer', { port: 5887 }), ann.state.network.port]).toEqual(['EADDRINUSE', 40_000]);
});

test('three copies on one machine find each other, play and watch, each on its own port', async () => {
  const scene = new Scene();
  const machine = scene.host([]);
  const people: Person[] = [];
  for (const name of ['Ann', 'Bob', 'Cy']) people.push(await scene.person(name, {}, machine));
  const [ann, bob, cy] = people;
  await scene.time.pass(2000);
  expect(people.map(listed).join(' ')).toBe('Bob,Cy Ann,Cy Ann,Bob');
  await scene.meet(ann, bob, 'localhost');
  await cy.do('watch', { node: cy.state.neighbours[1].node });
  await play(FIVE, ann, bob);
  expect(cy.moves.join(' ')).toBe(FIVE);
});

test.each([0, 1])('adapters may come, change and go in mid-game at seat %i', async (seat) => {
  const scene = new Scene();
  const people = [await scene.person('Ann', {}, scene.host([])), await scene.person('Bob', {}, scene.host([]))];
  await scene.time.pass(2000);
  for (const [index, { host }] of people.entries()) host.adapters = [adapter(`192.168.1.${index + 1}`)];
  await scene.meet(people[0], people[1]);
  scene.drop(({ to }) => to.port === DISCOVERY_PORT);
  for (const [move, ms] of [
    ['h8', 100],
    ['h9', 20_000],
    ['h10', 90_000],
  ] as const) {
    people[seat].host.adapters = [];
    await scene.time.pass(ms);
    people[seat].host.adapters = [adapter(`192.168.1.${50 + (ms % 97)}`)];
    await scene.time.pass(3000);
    await play(move, ...people);
  }
  expect(people.map(({ moves }) => moves.length)).toEqual([3, 3]);
});

test('“port unreachable” does not end a game: the heartbeat reports the loss', async () => {
  const { scene, time, host, guest } = await game();
  guest.machine.kill();
  for (const code of ['ECONNREFUSED', 'ECONNRESET']) host.host.raise(code);
  await time.until(() => host.link === 'reconnecting', 5000);
  await guest.start();
  await scene.together(host, guest);
  await host.move('h8');
  expect(guest.moves).toEqual(['h8']);
});
