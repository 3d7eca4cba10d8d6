import { expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { credentialFor, exchangeOf, proofOf, verifierOf } from '../../shared/protocol/scram';
import { caller } from './caller';
import { Club } from './club';
import { FIVE, play } from './scene';

const PASSWORD = 'correct horse';

/** Ann is registered, and not here. */
async function registered(): Promise<Club> {
  const club = await new Club().open();
  await (await club.enter('Ann', { password: PASSWORD })).quit('leave');
  return club;
}

const ladder = (club: Club): string[] => club.ladder.map(({ name, rating, games }) => `${name} ${rating} ${games}`);

test('a registered nickname needs its password, also after a restart', async () => {
  const club = await (await registered()).open();
  const ann = await club.enter('ann');
  expect(ann.fault).toBe('password-needed');
  expect((await club.enter(ann, { password: 'wrong' })).fault).toBe('wrong-password');
  await ann.do('enterHall', { at: 'again', password: PASSWORD });
  expect(ann.state.lobby?.registered).toBe(true);
});

test('a long nickname that is cut at a space can sign in', async () => {
  const club = await new Club().open();
  const alex = await club.person('Alex');
  await alex.do('prefer', { name: 'Alexander the Great and his horse' });
  await (await club.enter(alex, { password: PASSWORD })).do('leave', 'leave');
  expect((await club.enter(alex, { password: PASSWORD })).state.lobby?.registered).toBe(true);
});

test('attempts are limited by rate, for that machine alone', async () => {
  const club = await registered();
  const eve = await club.person('Ann');
  for (let attempt = 0; attempt < 5; attempt++) {
    expect((await club.enter(eve, { password: `guess ${attempt}` })).fault).toBe('wrong-password');
  }
  expect((await club.enter(eve, { password: PASSWORD })).fault).toBe('too-many-attempts');
  expect((await club.enter('Ann', { password: PASSWORD })).link).toBe('connected');
  await club.time.pass(30_000);
  expect((await club.enter(eve, { password: 'again' })).fault).toBe('wrong-password');
});

test('a machine that registers over and over is stopped, and keeps nobody else from registering', async () => {
  const club = await new Club().open();
  const { link, heard } = await caller(club, 'Eve');
  const verifier = JSON.stringify(verifierOf({ salt: '0'.repeat(32), stretched: '0'.repeat(64) }));
  for (let count = 0; count < 120; count++) link.send(['Register', verifier]);
  await club.time.pass(100);
  expect(heard.filter(([, code]) => code === 'too-many-attempts')).toHaveLength(20);
  expect((await club.enter('Ann', { password: PASSWORD })).state.lobby?.registered).toBe(true);
});

test('a hall may be for registered players only', async () => {
  const club = await new Club().open({ registeredOnly: true });
  const ann = await club.enter('Ann');
  expect(ann.fault).toBe('registration-needed');
  expect((await club.enter(ann, { password: 'x' })).fault).toBe('password-length');
  expect((await club.enter(ann, { password: PASSWORD })).state.lobby?.registered).toBe(true);
});

test('a full hall for registered players says that it is full before it asks for a password', async () => {
  const club = await new Club().open({ registeredOnly: true, maxUsers: 2 });
  for (const name of ['Ann', 'Bob']) await club.enter(name, { password: PASSWORD });
  expect((await club.enter('Cy')).fault).toBe('full');
});

test('a reset password ends the old one, even for a challenge that was already open', async () => {
  const club = await registered();
  const { link, heard, entry } = await caller(club, 'Ann');
  expect((await club.resetPassword('Ann', 'brand new')).ok).toBe(true);
  const [[, salt, nonce]] = heard;
  const exchange = exchangeOf(link.farEnd.handshakeHash, link.farEnd.id, 'Ann', entry.nonce, nonce);
  link.send(['Proof', proofOf(await credentialFor(club.machine.world, PASSWORD, salt), exchange)]);
  await club.time.pass(30);
  expect(heard[1].slice(0, 2)).toEqual(['Deny', 'wrong-password']);
  expect((await club.enter('Ann', { password: 'brand new' })).link).toBe('connected');
});

test('a recorded proof is useless, and a hall must prove itself too', async () => {
  const club = await registered();
  const sent = club.record();
  await club.enter('Ann', { password: PASSWORD });
  const { link, heard } = await caller(club, 'Ann');
  link.send(sent.flatMap(({ text }) => /Proof\|\w+/.exec(text)?.[0].split('|') ?? []));
  await club.time.pass(30);
  expect(heard[1][1]).toBe('wrong-password');
  club.rewrite('"signature":"', '"signature":"0');
  expect((await club.enter('Ann', { password: PASSWORD })).fault).toBe('impostor');
});

test('a proof that was made for one link is refused on another, so it cannot be relayed', async () => {
  const club = await registered();
  const [victim, relay] = [await caller(club, 'Ann'), await caller(club, 'Ann')];
  const [[, salt, nonce]] = relay.heard;
  const credential = await credentialFor(club.machine.world, PASSWORD, salt);
  const proveOn = ({ farEnd }) => [
    'Proof',
    proofOf(credential, exchangeOf(farEnd.handshakeHash, farEnd.id, 'Ann', relay.entry.nonce, nonce)),
  ];
  relay.link.send(proveOn(victim.link));
  await club.time.pass(30);
  expect(relay.heard[1].slice(0, 2)).toEqual(['Deny', 'wrong-password']);
});

test('the password is in no datagram, file, log or published state', async () => {
  const club = await new Club().open();
  const sent = club.record();
  const [ann] = await club.pair(USUAL_GOMOKU, PASSWORD);
  await ann.do('register', `${PASSWORD} 2`);
  await club.open();
  await club.time.pass(2000);
  await club.together(ann);
  await club.resetPassword('Bob', PASSWORD);
  const files = [...club.machine.hallDisk.files, ...ann.machine.disk.files];
  const everything = JSON.stringify([sent.map(({ text }) => text), files, club.log, ann.state]);
  expect(everything).toContain('Proof|');
  for (const form of ['utf8', 'hex', 'base64'] as const) {
    expect(everything).not.toContain(Buffer.from(PASSWORD).toString(form).slice(0, 12));
  }
});

test('with the password, a seat is taken up from another machine', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair(USUAL_GOMOKU, PASSWORD);
  await (await club.enter('Ann', { password: PASSWORD })).move('h8');
  expect([ann.fault, bob.moves]).toEqual(['elsewhere', ['h8']]);
});

test.each(['resign', 'leave'] as const)('a game ended by %s is rated once, wherever the hall dies', async (kind) => {
  for (let fuse = 1; fuse <= 8; fuse++) {
    const club = await new Club().open();
    const [ann, bob] = await club.pair(USUAL_GOMOKU, PASSWORD);
    await play('h8 h9', ann, bob);
    club.machine.fuse = fuse;
    await bob.do('act', { kind });
    for (let restart = 0; restart < 2; restart++) await (await club.open()).time.pass(3000);
    const won = (await ann.results()).includes('won');
    expect(ladder(club)).toEqual(won ? ['Ann 1662 1', 'Bob 1338 1'] : ['Ann 1500 0', 'Bob 1500 0']);
    expect(won || fuse <= 2).toBe(true);
  }
});

test('a game between guests is not rated, even if they register afterwards', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair();
  await play(FIVE, ann, bob);
  for (const person of [ann, bob]) await person.do('register', PASSWORD);
  await ann.say('does that count?');
  await club.open();
  expect(ladder(club)).toEqual(['Ann 1500 0', 'Bob 1500 0']);
});

test('a rating made on a full disk is saved once there is room', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair(USUAL_GOMOKU, PASSWORD);
  club.machine.hallDisk.failure = 'ENOSPC';
  await play(FIVE, ann, bob);
  await ann.do('stand');
  club.machine.hallDisk.failure = null;
  await club.time.pass(3000);
  expect(ladder(await club.open())).toEqual(['Ann 1662 1', 'Bob 1338 1']);
});

test('a game in which the computer played for someone is not rated, and everyone is shown that it did', async () => {
  const club = await new Club().open();
  const [ann, bob] = await club.pair(USUAL_GOMOKU, PASSWORD);
  await ann.do('autoPlay', { level: 1 });
  ann.machine.engine.answer('h8');
  await club.time.pass(1000);
  expect([bob.moves, bob.table.header.players[bob.table.seat ^ 1].name]).toEqual([['h8'], 'Computer (Ann)']);
  await bob.do('act', { kind: 'resign' });
  expect([bob.table.outcome.reason, ladder(club)]).toEqual(['resign', ['Ann 1500 0', 'Bob 1500 0']]);
});
