import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Club, place } from './club';
import type { Person } from './person';
import { begun, FIVE, game, play, resume } from './scene';

const waiting = ({ state }: Person) => state.session.waiting.map(({ action }) => action.text ?? action.kind);

describe('a request made as the host dies', () => {
  test('a chat line waits, and is then delivered once', async () => {
    const { scene, time, host, guest } = await begun();
    host.machine.kill();
    await guest.say('still there?');
    await time.pass(10_000);
    await guest.say('hello?');
    expect(waiting(guest)).toEqual(['still there?', 'hello?']);
    await host.start();
    await scene.together(host, guest);
    expect(host.chat).toEqual(['still there?', 'hello?']);
    expect(waiting(guest)).toEqual([]);
  });

  test('so is a resignation', async () => {
    const { scene, host, guest } = await begun();
    host.machine.kill();
    await guest.do('act', { kind: 'resign' });
    expect(waiting(guest)).toEqual(['resign']);
    await host.start();
    await scene.time.until(() => host.table.outcome);
    expect(host.table.outcome).toEqual({ winners: [0], reason: 'resign' });
  });

  test('so is a spectator’s line', async () => {
    const { scene, host, guest } = await begun();
    const cy = await scene.person('Cy');
    await cy.do('watch', { address: host.address });
    host.machine.kill();
    await cy.say('psst');
    await host.start();
    await scene.time.pass(3000);
    expect(guest.chat).toEqual(['psst']);
    expect(cy.state.session.chat.at(-1).mine).toBe(true);
  });

  test.each([1, 2, 3])('a line is not said twice if the host dies at its step %i of taking it', async (fuse) => {
    const { scene, host, guest } = await begun();
    await guest.say('again');
    host.machine.fuse = fuse;
    await guest.say('again');
    await host.start();
    await scene.time.pass(3000);
    expect(host.chat).toEqual(['again', 'again']);
  });

  test('one that is still waiting when the player leaves is reported', async () => {
    const { time, host, guest } = await begun();
    host.machine.kill();
    await guest.say('bye');
    await time.pass(5000);
    await guest.do('leave', 'leave');
    expect(guest.state.notices).toMatchObject([{ code: 'not-delivered', unsent: [{ text: 'bye' }] }]);
  });
});

test('a line sent at the start of a long cut is delivered once', async () => {
  const { scene, time, host, guest } = await begun();
  guest.host.plugged = false;
  await guest.say('wait');
  await time.pass(100_000);
  guest.host.plugged = true;
  await scene.together(host, guest);
  expect(host.chat).toEqual(['wait']);
});

test('a line that is refused as too many is given back', async () => {
  const { guest } = await game();
  for (let line = 0; line < 20; line++) await guest.ask('act', { kind: 'talk', text: `${line}` });
  await guest.say('one too many');
  expect(guest.state.notices).toMatchObject([{ code: 'too-fast', unsent: [{ text: 'one too many' }] }]);
});

test('a line to a player who has left is refused', async () => {
  const { host, guest } = await begun();
  await guest.do('leave', 'leave');
  expect(await host.refusal('act', { kind: 'talk', text: 'gg' })).toBe('deserted');
});

test('a resignation that crosses the start of the next game does not lose that one', async () => {
  const { host, guest } = await begun();
  await guest.offer('rematch');
  await guest.ask('act', { kind: 'resign' });
  await host.offer('rematch', 'accept');
  expect(host.table).toMatchObject({ header: { number: 2 }, outcome: null });
  expect(guest.notices).toEqual(['stale']);
});

describe('a refusal’s notice', () => {
  test('goes after a few seconds', async () => {
    const { time, guest } = await begun();
    await guest.refusal('act', { kind: 'accept', offer: 'draw' });
    await time.pass(7000);
    expect(guest.notices).toEqual([]);
  });

  test('does not stay into the next game', async () => {
    const { host, guest } = await game();
    await play(FIVE, host, guest);
    expect(await guest.refusal('act', { kind: 'resign' })).toBe('game-over');
    for (const player of [host, guest]) await player.offer('rematch');
    expect(guest.notices).toEqual([]);
  });
});

describe('in a hall', () => {
  test('a line of its chat waits for a hall that has died, and is posted once', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann');
    club.machine.kill();
    await ann.do('sayInHall', 'anyone?');
    expect(ann.state.lobby.waiting).toEqual(['anyone?']);
    await club.open();
    await club.time.pass(3000);
    expect(ann.state.lobby).toMatchObject({ waiting: [], chat: [{ text: 'anyone?', mine: true }] });
  });

  test('a line whose answer was lost is not posted twice', async () => {
    const club = await new Club().open();
    const [ann, bob] = [await club.enter('Ann'), await club.enter('Bob')];
    club.drop(({ to }) => to.host === ann.host.ip);
    await ann.do('sayInHall', 'once');
    await club.time.pass(20_000);
    club.drop(() => false);
    await club.time.pass(3000);
    expect(ann.state.lobby.waiting).toEqual([]);
    expect(bob.state.lobby.chat).toHaveLength(1);
  });

  test('getting up from a game is made good if the hall dies before hearing it', async () => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    club.machine.kill();
    await bob.do('stand');
    await club.open();
    await club.time.pass(3000);
    expect(ann.table.outcome).toEqual({ winners: [0], reason: 'left' });
    expect(bob.state.session.table).toBeNull();
  });

  test('registering with a hall that is frozen fails, and has no effect when it wakes', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann');
    club.machine.sleep(8000, true);
    expect(await ann.refusal('register', 'secret')).toBe('not-connected');
    await club.time.pass(10_000);
    expect(club.members).toEqual([]);
  });

  test('registering can be cancelled while the hall does not answer', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann');
    club.machine.sleep(2000, true);
    const registered = ann.app.sessions.current.register('secret');
    await club.time.pass(500);
    await ann.do('cancelRegister');
    await club.time.pass(5000);
    expect((await registered).problem.code).toBe('cancelled');
    expect(club.members).toEqual([]);
  });

  test('a change of password that failed leaves the old one in use', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann', { password: 'the old one', wanted: place(0, USUAL_GOMOKU) });
    club.machine.kill();
    expect(await ann.refusal('register', 'the new one')).toBe('not-connected');
    await club.open();
    await club.time.pass(3000);
    expect(ann.state).toMatchObject({ session: { link: 'connected' }, lobby: { registered: true } });
  });
});

describe.each(['adjourns', 'reloads'])('a waiting line and resignation, if the player %s,', (how) => {
  async function sendAndGo(player, time) {
    await player.say('bye');
    await player.do('act', { kind: 'resign' });
    if (how === 'adjourns') await player.do('leave', 'adjourn');
    await time.pass(5000);
    await player.start();
    if (how === 'adjourns') await resume(player);
  }

  test('reach the host once it is back', async () => {
    const { time, host, guest } = await begun();
    host.machine.kill();
    await sendAndGo(guest, time);
    expect(guest.state.session.waiting).toHaveLength(2);
    await host.start();
    await time.pass(5000);
    expect(host.chat).toEqual(['bye']);
    expect(host.table.outcome).toEqual({ winners: [0], reason: 'resign' });
    expect(guest.state.session.waiting).toEqual([]);
  });

  test('reach a hall once, though it had heard them', async () => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    club.tap = (sent) => (sent.to.host === bob.host.ip ? null : sent);
    await sendAndGo(bob, club.time);
    club.tap = (sent) => sent;
    await club.time.pass(5000);
    expect(ann.chat).toEqual(['bye']);
    expect(ann.table.outcome).toEqual({ winners: [0], reason: 'resign' });
    expect(bob.state.session.waiting).toEqual([]);
  });
});

test('a line to a host who has left is refused, though someone was watching', async () => {
  const { scene, time, host, guest } = await begun();
  const cy = await scene.person('Cy');
  await cy.do('watch', { address: host.address });
  await host.do('leave', 'leave');
  await time.pass(3000);
  await guest.call('act', { kind: 'talk', text: 'gg' });
  await time.pass(100_000);
  expect(waiting(guest)).toEqual([]);
});

test('the second of two equal lines is not confirmed by the first', async () => {
  const { scene, time, host, guest } = await begun();
  await guest.ask('act', { kind: 'talk', text: 'ha' });
  scene.drop(({ from, text }) => from.host === guest.host.ip && text.includes('Talk'));
  await guest.ask('act', { kind: 'talk', text: 'ha' });
  await time.pass(100);
  expect(waiting(guest)).toEqual(['ha']);
  await host.start();
  scene.drop(() => false);
  await time.pass(5000);
  expect(host.chat).toEqual(['ha', 'ha']);
});

test('a spectator’s line is not confirmed by another’s', async () => {
  const { scene, time, host } = await begun();
  const [cy, di] = [await scene.person('Cy'), await scene.person('Di')];
  for (const each of [cy, di]) await each.do('watch', { address: host.address });
  cy.host.plugged = false;
  await cy.say('gg');
  await di.say('gg');
  await time.pass(70_000);
  cy.host.plugged = true;
  await time.pass(5000);
  expect(host.chat).toEqual(['gg', 'gg']);
});

test('every refused line is given back', async () => {
  const { scene, time, host, guest } = await game();
  host.machine.kill();
  for (let line = 0; line < 23; line++) await guest.say(`${line}`);
  await host.start();
  await scene.together(host, guest);
  await time.pass(100);
  expect(guest.state.notices[0].unsent.map(({ text }) => text)).toEqual(['20', '21', '22']);
});
