import { describe, expect, test } from 'vitest';
import { hasGameAtStake } from '../../shared/app/session-view';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Club } from './club';
import { Evening, evening } from './evening';
import { begun, play } from './scene';

const password = 'a password';

/** A second machine with a copy of this person's profile, and none of their games. */
async function copyOf(scene, person) {
  const copy = await scene.person(person.name);
  copy.machine.disk.files.set('settings.json', person.machine.disk.read('settings.json'));
  return copy.start();
}

async function leaveUnheard(person, time) {
  await person.do('leave', 'leave');
  await time.pass(5000);
  person.host.plugged = true;
  await time.pass(35_000);
}

describe('leaving', () => {
  test('a tournament’s game is asked about before its first move', async () => {
    const club = await evening('Ann Bob');
    const [[opener]] = await club.round();
    expect(hasGameAtStake(opener.state)).toBe(true);
  });

  test.each([true, false])('on a replaced device (which has heard of it: %s) ends nothing', async (hasHeard) => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair(USUAL_GOMOKU, 'a password');
    await play('h8 h9', ann, bob);
    ann.host.plugged = hasHeard;
    const newDevice = await club.enter(await club.person('Ann'), { password: 'a password' });
    await club.time.pass(5000);
    expect(hasGameAtStake(ann.state)).toBe(!hasHeard);
    await ann.do('leave', 'leave');
    await club.time.pass(5000);
    ann.host.plugged = true;
    await club.time.pass(35_000);
    expect(newDevice.table.over).toBe(false);
    await bob.do('act', { kind: 'resign' });
    await club.time.pass(35_000);
    expect(await ann.results()).toEqual(['won']);
  });

  test('ends nothing on a replaced device that has woken, and redialled by itself', async () => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair(USUAL_GOMOKU, password);
    await play('h8 h9', ann, bob);
    ann.machine.sleep(70_000, true);
    await club.time.pass(20_000);
    const newDevice = await club.enter(await club.person('Ann'), { password });
    await club.time.pass(60_000);
    expect(ann.state.session.isReplaced).toBe(true);
    await leaveUnheard(ann, club.time);
    await play('h10', newDevice, bob);
    expect(bob.moves).toEqual(['h8', 'h9', 'h10']);
  });

  test('ends nothing in a hall while a copy of the profile plays', async () => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair();
    await play('h8 h9', ann, bob);
    ann.host.plugged = false;
    const copy = await club.enter(await copyOf(club, ann));
    await leaveUnheard(ann, club.time);
    expect(copy.table.over).toBe(false);
  });

  test('ends nothing once a host has given the seat to another device, which can resume', async () => {
    const { scene, time, host, guest } = await begun();
    guest.host.plugged = false;
    await time.pass(5000);
    const copy = await copyOf(scene, guest);
    await scene.meet(host, copy);
    await leaveUnheard(guest, time);
    await scene.together(host, await copy.start());
    expect(host.table.over).toBe(false);
  });
});

test('a tournament’s player goes on by password from a device that had an entry of its own', async () => {
  const club = await new Evening().open();
  for (const name of ['Ann', 'Bob', 'Cy', 'Di']) await club.arrive(name, { password });
  await club.does(club.director.open({ system: 'swiss', rounds: 3, settings: USUAL_GOMOKU }));
  const spare = await club.enter('Spare');
  await spare.do('takePart', false);
  await spare.do('leave', 'leave');
  const [[moved, opponent], [other]] = await club.round();
  await play('h8 h9', moved, opponent);
  spare.app.profile.change({ name: moved.name });
  await club.enter(spare, { password });
  await other.do('act', { kind: 'resign' });
  await leaveUnheard(moved, club.time);
  await play('h10', spare, opponent);
  expect(opponent.moves).toEqual(['h8', 'h9', 'h10']);
});
