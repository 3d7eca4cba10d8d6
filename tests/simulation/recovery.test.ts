import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { journalFile } from '../../shared/store/journal';
import { Club, organising } from './club';
import { begun, FIVE, game, play, resume, Scene } from './scene';
import { school, you } from './school';

const PASSWORD = 'correct horse';

async function registeredGame() {
  const club = await new Club().open();
  const [ann, bob] = await club.pair(USUAL_GOMOKU, PASSWORD);
  await play('h8 h9', ann, bob);
  return { club, ann, bob };
}

describe('a registered player', () => {
  test('is not asked for the password again after a restart', async () => {
    const { club, ann, bob } = await registeredGame();
    await ann.start();
    await club.together(ann, bob);
    expect(ann.moves).toHaveLength(2);
  });

  test('who must give it again gets their game afterwards', async () => {
    const { club, ann, bob } = await registeredGame();
    await club.resetPassword('Ann', 'brand new');
    await ann.start();
    await club.time.until(() => ann.fault === 'password-needed');
    await ann.do('enterHall', { at: 'again', password: 'brand new' });
    await club.together(ann, bob);
    await ann.move('a1');
    expect(bob.moves).toHaveLength(3);
  });

  test('who changes nickname stays in under the account’s name, and registers no other', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann', { password: PASSWORD });
    await ann.do('prefer', { name: 'Anna' });
    await club.open();
    await club.time.pass(3000);
    expect(club.users).toEqual(['Ann']);
    expect(club.members).toEqual(['Ann']);
  });
});

describe('a hall’s accounts', () => {
  test('come back from their copy when the file is damaged', async () => {
    const { club, ann, bob } = await registeredGame();
    club.machine.hallDisk.cut('accounts.json', 20);
    await club.open();
    await club.time.pass(2000);
    await club.together(ann, bob);
    expect(club.members).toEqual(['Ann', 'Bob']);
  });

  test('may both be lost, and the players still get their seats once they have accepted the hall’s new key', async () => {
    const { club, ann, bob } = await registeredGame();
    for (const file of ['accounts.json', 'accounts.json.backup']) club.machine.hallDisk.cut(file, 20);
    await club.open();
    for (const person of [ann, bob]) await person.answerKeyQuestion(true);
    await club.together(ann, bob);
    await ann.move('a1');
    expect(bob.moves).toHaveLength(3);
  });
});

describe('an organiser', () => {
  test('whose app died has the hall and their game back', async () => {
    const { scene, ann, bob } = await organising();
    await ann.start();
    await scene.time.pass(2000);
    await scene.together(ann, bob);
    await ann.move('a1');
    expect(bob.moves).toHaveLength(3);
  });

  test('who quit does not have it opened for them', async () => {
    const { ann } = await organising();
    await ann.quit('adjourn');
    expect((await ann.start()).state.organiser).toBeNull();
  });

  test('cannot open a second hall, and its settings are not kept', async () => {
    const { ann } = await organising();
    const { hall } = ann.state.preferences;
    expect(await ann.refusal('openHall', { ...hall, rooms: 2 })).toBe('hall-open');
    expect(ann.state.preferences.hall).toEqual(hall);
  });

  test('sees a vanished player’s seat, and can free it', async () => {
    const { scene, ann, bob } = await organising();
    bob.machine.kill();
    await scene.time.pass(20_000);
    expect(ann.state.organiser.users.at(-1)).toEqual({ name: 'Bob', address: null, code: null, room: 1 });
    await ann.do('removeUser', 'Bob');
    expect(ann.table.outcome).toEqual({ winners: [0], reason: 'left' });
  });
});

test('a guest who has lost the journal gets the game back once the host agrees', async () => {
  const { scene, host, guest } = await begun();
  guest.machine.disk.remove(journalFile(guest.table.id));
  await guest.start();
  await guest.do('invite', { address: host.address });
  expect(host.state.invitations).toMatchObject([{ name: 'Gus', rejoins: true }]);
  await host.do('answer', { id: host.state.invitations[0].id, accept: true });
  await scene.together(host, guest);
  expect(guest.moves).toEqual(['h8', 'h9']);
});

describe('Home offers no game to watch', () => {
  test('through the guest of a host who has watching off', async () => {
    const { scene, host } = await game();
    const cy = await scene.person('Cy');
    await host.do('prefer', { watchable: false });
    await scene.time.pass(2000);
    expect(cy.state.neighbours.map(({ showing }) => showing)).toEqual([null, null]);
  });

  test('that is one’s own, adjourned', async () => {
    const { time, guest } = await begun();
    await guest.do('leave', 'adjourn');
    await time.pass(2000);
    expect(guest.state.neighbours).toMatchObject([{ name: 'Hana', showing: null }]);
  });
});

test('chat written while watching was off is never shown to a spectator', async () => {
  const { scene, host, guest } = await game();
  await guest.do('prefer', { watchable: false });
  await host.say('between us');
  await guest.do('prefer', { watchable: true });
  await host.say('for all');
  await host.start();
  await scene.time.pass(2000);
  const cy = await scene.person('Cy');
  await cy.do('watch', { address: host.address });
  expect(cy.chat).toEqual(['for all']);
  expect(guest.chat).toEqual(['between us', 'for all']);
});

test('muting spectators lasts through a rematch and an adjournment', async () => {
  const { scene, host, guest } = await game();
  await guest.do('muteSpectators', true);
  for (const player of [host, guest]) await player.offer('rematch');
  await guest.do('leave', 'adjourn');
  await resume(guest);
  await scene.together(host, guest);
  expect(guest.state.session.spectatorsMuted).toBe(true);
});

test('new nicknames reach the next game, and one’s own lines stay one’s own', async () => {
  const { host, guest } = await game();
  await guest.say('as Gus');
  await play(FIVE, host, guest);
  await host.do('prefer', { name: 'Hanako' });
  await guest.do('prefer', { name: 'Gustav' });
  for (const player of [host, guest]) await player.offer('rematch');
  expect(guest.table.header.players.map(({ name }) => name)).toEqual(['Hanako', 'Gustav']);
  expect(guest.state.session.chat.find(({ kind }) => kind === 'talk').mine).toBe(true);
});

test('a guest of a hall who changes nickname in the lobby is listed under the new one', async () => {
  const club = await new Club().open();
  const ann = await club.enter('Ann');
  await ann.do('prefer', { name: 'Anna' });
  await club.time.pass(500);
  expect(club.users).toEqual(['Anna']);
});

describe('a slow disk', () => {
  test('is waited for before anyone hears of a move', async () => {
    const { time, host, guest } = await begun();
    host.machine.syncMs = 500;
    await host.move('a1');
    expect(guest.moves).toHaveLength(2);
    expect(host.moves).toHaveLength(2);
    await time.pass(500);
    expect(guest.moves).toHaveLength(3);
  });

  test('is waited for before a guest keeps a game that the host could still lose', async () => {
    const scene = new Scene();
    const [host, guest] = [await scene.person('Hana'), await scene.person('Gus')];
    await guest.ask('invite', { address: host.address });
    await scene.time.until(() => host.state.invitations.length > 0);
    host.machine.syncMs = 500;
    const sent = scene.record();
    await host.do('answer', { id: host.state.invitations[0].id, accept: true });
    const isWelcomed = () => sent.some(({ text }) => text.includes('Welcome'));
    expect(isWelcomed()).toBe(false);
    await scene.time.pass(2000);
    expect(isWelcomed()).toBe(true);
  });

  test('is waited for before a user is told that their password is set', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann');
    club.machine.syncMs = 500;
    await ann.ask('register', 'correct horse');
    club.machine.hallDisk.losePower();
    await club.open();
    expect(club.member('Ann').verifier).toBeDefined();
  });

  test('is waited for before a member is told that they are confirmed', async () => {
    const club = await school('Ann');
    const ann = await club.enter(await club.computer('Ann'));
    club.teacher.machine.syncMs = 500;
    await club.teacher.ask('confirmMembers', ['Ann?']);
    await club.time.until(() => you(ann).member);
    club.teacher.machine.hallDisk.losePower();
    expect(club.files.get('accounts.json')).toContain(ann.app.endpoint.key);
  });

  test('does not stop a hall from answering', async () => {
    const { club, ann, bob } = await registeredGame();
    club.machine.syncMs = 20_000;
    await ann.move('a1');
    expect((await club.enter('Cy')).state.lobby.users).toHaveLength(3);
    await club.time.pass(10_000);
    expect(bob.link).toBe('connected');
  });
});

test('a lost index is rebuilt behind a usable app, with progress', async () => {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  for (let count = 0; count < 20; count++) {
    await ann.do('playHere');
    await ann.move('h8');
    await ann.do('leave', count === 0 ? 'adjourn' : 'leave');
  }
  ann.machine.disk.remove('index.jsonl');
  await ann.start();
  expect(ann.state.indexing).toEqual({ done: 8, total: 19 });
  expect(ann.state.unfinished).toHaveLength(1);
  await scene.time.pass(100);
  expect(ann.state.indexing).toBeNull();
  expect(await ann.results()).toHaveLength(20);
});

test('another hall at the same address does not close a saved game', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair();
  await play('h8 h9', ann, bob);
  club.machine.kill();
  club.machine = undefined;
  await club.open();
  await club.time.pass(5000);
  await ann.do('leave', 'adjourn');
  expect(ann.state.unfinished).toHaveLength(1);
});

test('a new nickname reaches the next game in a hall', async () => {
  const club = await new Club().open();
  const [ann] = await club.pair();
  await ann.do('prefer', { name: 'Anna' });
  await ann.do('stand');
  await club.time.pass(2000);
  expect(club.users).toContain('Anna');
});
