import { describe, expect, test } from 'vitest';
import { PROFILE_FILE } from '../../shared/app/preferences';
import { hash } from '../../shared/base/hash';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { Endpoint } from '../../shared/link/endpoint';
import { CAPABILITIES } from '../../shared/protocol/capabilities';
import { hallSecret } from '../../shared/protocol/hall';
import { caller } from './caller';
import { Club } from './club';
import { Process } from './process';
import { agreed, begun, FIVE, game, play, resume, Scene, SIDES } from './scene';

/** Starts the copy again with another secret, and so another key. It keeps its id, unless it is given one. */
async function changeKey(person, changes = {}) {
  const { disk } = person.machine;
  const profile = JSON.parse(disk.read(PROFILE_FILE));
  disk.files.set(PROFILE_FILE, JSON.stringify({ ...profile, secret: hash(profile.secret).slice(0, 32), ...changes }));
  return person.start();
}

/** Someone on another machine with that person's name and id, which are both public. */
const impostorOf = async (scene, { name, app }, host = scene.host()) =>
  changeKey(await scene.person(name, { listed: false }, host), { id: app.profile.id });

/** Leaves an unfinished game as it was stored before links had keys. */
function forgetKeys(person) {
  const { journal } = person.app.sessions.current.client;
  const guests = journal.local.guests?.map((guest) => guest && { ...guest, key: undefined });
  journal.update({ key: undefined, guests });
  person.machine.disk.remove('player-keys.json');
  person.machine.kill();
}

/** The verbs of the messages that reach a machine from now on. */
function verbsTo(scene, { ip }) {
  const sent = scene.record();
  return () => [
    ...new Set(sent.flatMap(({ to, wire }) => (to.host === ip && /^Seq/.test(wire) ? wire.split('|')[3] : []))),
  ];
}

const questionOf = ({ state }) => state.session?.keyQuestion;

async function acquainted() {
  const table = await game();
  await play(FIVE, table.host, table.guest);
  for (const person of [table.guest, table.host]) await person.do('leave', 'leave');
  return table;
}

describe('in an unfinished game', () => {
  test.each(SIDES)('a %s with a new key gets nothing until the other says that it is them', async (side) => {
    const table = await begun();
    const [changed, other] = [table[side], table[side === 'host' ? 'guest' : 'host']];
    await changeKey(changed);
    await table.time.pass(5000);
    const heard = verbsTo(table.scene, changed.host);
    await table.time.pass(5000);
    expect(questionOf(other)).toMatchObject({ kind: 'player', name: changed.name });
    expect(heard().filter((verb) => !['Deny', 'Bye', 'Recall'].includes(verb))).toEqual([]);
    expect(changed.fault).toBe('not-recognised');

    await other.answerKeyQuestion(true);
    await table.scene.together(changed, other);
    await play('a1 a2', changed, other);
    expect(agreed(changed)).toEqual(agreed(other));
    await other.start();
    await table.scene.together(changed, other);
    expect(questionOf(other)).toBeNull();
  });

  test.each(SIDES)(
    'a %s who has lost their settings, and so their id too, goes on after one question',
    async (side) => {
      const table = await begun();
      const [changed, other] = [table[side], table[side === 'host' ? 'guest' : 'host']];
      changed.machine.disk.remove(PROFILE_FILE);
      await changed.start();
      await other.answerKeyQuestion(true);
      await table.scene.together(changed, other);
      await play('a1 a2', changed, other);
      expect(changed.moves).toHaveLength(4);
    },
  );

  test('a guest who has reinstalled invites the host, and is given the seat after one question', async () => {
    const { scene, time, host, guest } = await begun();
    guest.machine.disk.files.clear();
    await guest.start();
    await time.until(() => host.link === 'reconnecting');
    await guest.do('invite', { address: host.address });
    expect(host.state.invitations).toMatchObject([{ name: 'Gus', rejoins: true, newKey: true }]);
    await host.do('answer', { id: host.state.invitations[0].id, accept: true });
    await play('a1 a2', host, guest);
    await guest.start();
    await scene.together(host, guest);
    expect(guest.moves).toEqual(['h8', 'h9', 'a1', 'a2']);
  });

  test('an impostor at the host’s address is told nothing, is asked about once, and the real host is still met', async () => {
    const { scene, time, host, guest } = await begun();
    host.machine.kill();
    const impostor = await impostorOf(scene, host, host.host);
    const heard = verbsTo(scene, host.host);
    await guest.answerKeyQuestion(false);
    await time.pass(10_000);
    expect(heard()).toEqual(['Bye']);
    expect([guest.fault, questionOf(guest)]).toEqual(['not-accepted', null]);
    impostor.machine.kill();
    await host.start();
    await scene.together(host, guest);
    expect(guest.moves).toEqual(['h8', 'h9']);
  });

  test('the question goes by itself when the real one comes', async () => {
    const { scene, time, host, guest } = await begun();
    host.machine.kill();
    const impostor = await impostorOf(scene, host, host.host);
    await time.until(() => questionOf(guest));
    const { id } = questionOf(guest);
    impostor.machine.kill();
    await host.start();
    await scene.together(host, guest);
    expect(await guest.refusal('acceptKey', { id, accept: true })).toBe('no-question');
  });

  test('an impostor is not given an absent guest’s seat, even before the first move', async () => {
    const { scene, time, host, guest } = await game();
    guest.machine.kill();
    await time.pass(5000);
    const impostor = await impostorOf(scene, guest);
    await impostor.do('invite', { address: host.address });
    expect(impostor.state.session.table).toBeNull();
    expect(host.state.invitations).toMatchObject([{ rejoins: true, newKey: true }]);
  });

  test('the journal alone holds the key, if the file of keys is lost', async () => {
    const { time, host, guest } = await begun();
    host.machine.disk.remove('player-keys.json');
    await host.start();
    await changeKey(guest);
    await time.pass(3000);
    expect(questionOf(host)).toMatchObject({ name: 'Gus' });
  });

  test('one that was stored with no key takes the first that comes with its secret, and no later one', async () => {
    const { scene, time, host, guest } = await begun();
    for (const person of [host, guest]) forgetKeys(person);
    for (const person of [host, guest]) await changeKey(person);
    await scene.together(host, guest);
    expect(host.app.sessions.current.client.journal.local.guests[1].key).toBe(guest.app.endpoint.key);
    expect(guest.app.sessions.current.client.journal.local.key).toBe(host.app.endpoint.key);
    await changeKey(guest);
    await time.pass(5000);
    expect(questionOf(host)).toMatchObject({ name: 'Gus' });
  });

  test('one that was stored with no key tells an impostor no secret, and takes no record or key from them', async () => {
    const { scene, time, host, guest } = await begun();
    const { secret } = guest.app.sessions.current.client.journal.local;
    for (const person of [host, guest]) forgetKeys(person);
    const told = [];
    const machine = new Process(host.host, 'Eve');
    const socket = await machine.net.open(5888, {
      receive: (bytes, from) => endpoint.receive(bytes, from),
      error() {},
    });
    const identity = { id: host.app.profile.id, secret: 'Eve', node: 'e'.repeat(16), capabilities: CAPABILITIES };
    const endpoint = new Endpoint(machine.world, identity, socket.value.send, (link, greeting) => {
      told.push(...greeting);
      const record = [
        ['Table', JSON.stringify(guest.table.header), '1'],
        ['Live', '0'],
      ];
      for (const message of [['Welcome', 'e'.repeat(32)], ...record]) link.send(message);
    });
    await guest.start();
    await time.pass(5000);
    expect(told).toContain('Resume');
    expect(told.join()).not.toContain(secret);
    expect([guest.fault, guest.moves]).toEqual(['another-player', ['h8', 'h9']]);
    machine.kill();
    await host.start();
    await scene.together(host, guest);
    expect(questionOf(guest)).toBeNull();
  });

  test('a new key cannot give up an adjourned game', async () => {
    const { time, host, guest } = await begun();
    await host.do('leave', 'adjourn');
    guest.host.plugged = false;
    await guest.quit('leave');
    guest.host.plugged = true;
    await changeKey(guest);
    await time.pass(5000);
    expect(await host.results()).toEqual(['unfinished']);
  });

  test('another host cannot write over it by naming its match', async () => {
    const { scene, host, guest } = await begun();
    const { match } = guest.table.header;
    await guest.do('leave', 'adjourn');
    const eve = await scene.person('Eve');
    scene.rewrite(/"match":"\w+"/, `"match":"${match}"`, eve.host);
    await scene.meet(eve, guest);
    await guest.do('leave', 'leave');
    await resume(guest);
    await scene.together(host, guest);
    expect([guest.moves, guest.notices]).toEqual([['h8', 'h9'], []]);
  });
});

describe('someone in History', () => {
  test('is met again with no question', async () => {
    const { scene, host, guest } = await acquainted();
    for (const person of [host, guest]) await person.start();
    await host.do('invite', { address: guest.address });
    expect(guest.state.invitations).toMatchObject([{ newKey: false }]);
    await guest.do('answer', { id: guest.state.invitations[0].id, accept: true });
    await scene.together(host, guest);
  });

  test('who invites with a new key is pointed out, even if the invitations cross, and only once', async () => {
    const { scene, host, guest } = await acquainted();
    await changeKey(guest);
    await guest.do('invite', { address: host.address });
    await host.do('invite', { address: guest.address });
    expect(host.state.session.table).toBeNull();
    await host.do('leave', 'leave');
    expect(host.state.invitations).toMatchObject([{ name: 'Gus', newKey: true }]);
    await host.do('answer', { id: host.state.invitations[0].id, accept: true });
    for (const person of [guest, host]) await person.do('leave', 'leave');
    await scene.meet(guest, host);
    expect(host.link).toBe('connected');
  });

  test.each([true, false])('who answers with a new key is invited only if the player says so: %s', async (accept) => {
    const { host, guest } = await acquainted();
    await changeKey(host);
    await guest.do('invite', { address: host.address });
    expect(host.state.invitations).toEqual([]);
    await guest.answerKeyQuestion(accept);
    expect(host.state.invitations).toHaveLength(accept ? 1 : 0);
    expect(guest.fault).toBe(accept ? undefined : 'not-accepted');
  });

  test('is the one who is named, when someone invites with their id and another name', async () => {
    const { scene, host, guest } = await acquainted();
    const impostor = await impostorOf(scene, { name: 'Mal', app: guest.app });
    await impostor.do('invite', { address: host.address });
    expect(host.state.invitations).toMatchObject([{ name: 'Gus', newKey: true }]);
  });

  test('cannot be put in the list by someone who then answers under another id', async () => {
    const { scene, time, host, guest } = await acquainted();
    host.machine.kill();
    const eve = await scene.person('Eve');
    scene.tap = (sent) => ({ ...sent, bytes: Buffer.from(sent.wire.replace(eve.app.profile.id, host.app.profile.id)) });
    await time.pass(6000);
    expect(guest.state.neighbours).toMatchObject([{ tally: { lost: 1 } }]);
    await guest.do('invite', { node: guest.state.neighbours[0].node });
    expect(guest.fault).toBe('another-player');
  });

  test.each(['host', 'guest'])('cannot be named as the %s of someone else’s table', async (role) => {
    const { scene, host, guest } = await acquainted();
    const eve = await scene.person('Eve');
    const { id } = host.app.profile;
    const lie = (table) =>
      role === 'host'
        ? table.replace(eve.app.profile.id, id)
        : table.replace(guest.app.profile.id, id).replace(/1$/, '0');
    scene.rewrite(/Table\|.*/, lie, eve.host);
    await guest.do('invite', { address: eve.address });
    await eve.do('answer', { id: eve.state.invitations[0].id, accept: true });
    expect([guest.fault, guest.state.session.table]).toEqual(['another-player', null]);
  });
});

describe('a hall', () => {
  function editAccounts({ machine }, change) {
    const stored = JSON.parse(machine.hallDisk.read('accounts.json'));
    machine.hallDisk.write('accounts.json', JSON.stringify({ ...stored, ...change }));
  }

  test('with a new key is sent no proof until the player accepts it', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann', { password: 'secret' });
    editAccounts(club, { secret: 'e'.repeat(32) });
    const heard = verbsTo(club, club.server);
    await club.open();
    await club.time.pass(10_000);
    expect(heard()).toEqual(['Bye']);
    expect(questionOf(ann)).toMatchObject({ kind: 'hall', name: 'Club' });
    await ann.answerKeyQuestion(true);
    expect(ann.state).toMatchObject({ session: { link: 'connected' }, lobby: { registered: true } });
  });

  test('with another id is not entered in its place, and is sent no kept password even if it has the salt', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann', { password: 'secret' });
    editAccounts(club, { id: 'e'.repeat(16), secret: 'e'.repeat(32) });
    const heard = verbsTo(club, club.server);
    await club.open();
    await club.time.pass(10_000);
    expect([ann.fault, club.users]).toEqual(['another-hall', []]);
    await ann.do('leave', 'leave');
    expect((await club.enter(ann)).fault).toBe('password-needed');
    expect(heard()).not.toContain('Proof');
  });

  test('cannot come back under another hall’s id', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann');
    editAccounts(club, { id: 'e'.repeat(16) });
    await club.open();
    await club.time.pass(10_000);
    expect([ann.fault, club.users]).toEqual(['another-hall', []]);
  });

  test('keeps its key when a player with its id is accepted', async () => {
    const club = await new Club().open();
    const ann = await club.enter('Ann');
    await ann.do('leave', 'leave');
    const mal = await changeKey(await club.person('Mal'), { id: club.running.hall.club.accounts.hallId });
    await club.meet(ann, mal);
    await ann.do('leave', 'leave');
    expect((await club.enter(ann)).link).toBe('connected');
  });

  test('gives a seat to nobody who has only its player’s name, id and secret', async () => {
    const club = await new Club().open();
    const [ann] = await club.pair();
    ann.machine.kill();
    await club.time.pass(20_000);
    const { player, secret } = ann.app.profile;
    const { heard } = await caller(club, 'Ann', {
      player,
      secret: hallSecret(secret, club.running.hall.club.accounts.hallId),
    });
    expect(heard[0].slice(0, 2)).toEqual(['Deny', 'name-taken']);
  });

  test('gives a seat that was stored with no key to the first that comes with its secret, for good', async () => {
    const club = await new Club().open();
    const [ann, bob] = await club.pair(USUAL_GOMOKU);
    await play('h8 h9', ann, bob);
    const { hall } = club.running;
    const secrets = [ann, bob].map(({ app }) => hallSecret(app.profile.secret, hall.club.accounts.hallId));
    hall.archive.unclosedJournals[0].update({ room: { number: 1, keys: secrets.map(hash) } });
    await club.open();
    await club.time.until(() => club.users.length === 2);
    await play('a1', ann, bob);
    expect(bob.moves).toHaveLength(3);

    ann.machine.kill();
    await club.open();
    const { heard } = await caller(club, 'Eve', { secret: secrets[0], game: bob.table.header });
    expect(heard.find(([verb]) => verb === 'Place')).toEqual(['Place', 'null']);
    await ann.start();
    await club.together(ann);
    expect(ann.table.seat).toBe(0);
  });
});

describe('a phone that has scanned a code', () => {
  test.each([
    ['that key', (key) => key.slice(0, 32), false],
    ['another key', () => 'e'.repeat(32), true],
  ])('with %s is asked about its first contact or not', async (_which, keyOf, isAsked) => {
    const scene = new Scene();
    const [host, phone] = [await scene.person('Hana'), await scene.person('Pia')];
    const sent = scene.record();
    const scanned = { key: keyOf(host.app.endpoint.key), code: 'c'.repeat(16) };
    await phone.start(scanned);
    phone.app.sessions.invite({ addresses: [{ host: host.host.ip, port: host.state.network.port }] }, scanned);
    await scene.time.pass(30);
    expect(questionOf(phone) !== null).toBe(isAsked);
    if (isAsked) await phone.answerKeyQuestion(true);
    expect(host.state.invitations).toHaveLength(1);
    expect(sent.some(({ text }) => text.includes('c'.repeat(16)))).toBe(!isAsked);
  });
});
