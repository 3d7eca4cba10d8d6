import { describe, expect, test } from 'vitest';
import { guestSeatsOf } from '../../shared/features/play/link-controller';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { ANSWERS, STEPS_PER_HOST } from '../../shared/link/handshake';
import { stranger } from './caller';
import { Club } from './club';
import { agreed, begun, FIVE, play, Scene } from './scene';

/* What someone on the same network can do: read every datagram, and send any from any address. */

const linkOf = (person) => person.app.sessions.current.connection.link;

/** Counts the X25519 key pairs that a machine makes from now on: one for each handshake. */
function countHandshakes(scene) {
  const { wiretap } = scene;
  const counted = { count: 0 };
  const register = wiretap.register.bind(wiretap);
  wiretap.register = (pair) => {
    counted.count++;
    return register(pair);
  };
  return counted;
}

describe('a capture', () => {
  /** The datagrams, and whatever is in base64 in them. */
  const readable = (sent) =>
    sent
      .flatMap(({ wire }) => [wire, ...wire.split('|').map((field) => String(Buffer.from(field, 'base64')))])
      .join('\n');

  test('of a direct game shows no army, chat, secret or unlisted name', async () => {
    const scene = new Scene();
    const sent = scene.record();
    const host = await scene.person('Hana', { listed: false });
    const guest = await scene.person('Gustav', { listed: false, game: { ...USUAL_JUNQI, open: true } });
    await scene.meet(host, guest);
    for (const person of [host, guest]) await person.move(deployMove(PRESETS[0].layout, '5'.repeat(32)));
    await guest.say('meet at the gate');
    const secrets = [
      PRESETS[0].layout,
      'meet at the gate',
      'Gustav',
      guest.app.sessions.current.client.journal.local.secret,
    ];
    const told = sent.map(({ text }) => text).join();
    expect(secrets.filter((secret) => told.includes(secret))).toEqual(secrets);
    expect(secrets.filter((secret) => readable(sent).includes(secret))).toEqual([]);
  });

  test('of a registration and a sign-in shows nothing of the account', async () => {
    const club = await new Club().open();
    const sent = club.record();
    await (await club.enter('Annabel', { password: 'secret' })).quit('leave');
    await club.enter('Annabel', { password: 'secret' });
    const secrets = ['Annabel', ...Object.values(club.running.hall.club.members.find('Annabel').verifier)];
    expect(secrets.filter((secret) => readable(sent).includes(secret))).toEqual([]);
  });
});

test('both ends show one code, and another link has another', async () => {
  const { scene, host, guest } = await begun();
  const { code } = host.state.session;
  expect(code).toMatch(/^\d{4}( \d{4}){5}$/);
  expect(guest.state.session.code).toBe(code);
  await guest.start();
  await scene.together(host, guest);
  expect(guest.state.session.code).not.toBe(code);
});

test('a hall’s organiser has each user’s code', async () => {
  const club = await new Club().open();
  const ann = await club.enter('Ann');
  expect(club.running.view().users).toMatchObject([{ name: 'Ann', code: ann.state.session.code }]);
});

describe('a forger', () => {
  test.each([1, 2, 3])(
    'who alters, repeats and holds back every datagram from the first changes nothing (seed %i)',
    async (seed) => {
      const scene = new Scene(seed);
      const [host, guest] = [await scene.person('Hana', { wish: 'first' }), await scene.person('Gus')];
      const elsewhere = { host: scene.host().ip, port: 5888 };
      const verbs = new Set();
      scene.tap = (sent) => {
        const victim = scene.hosts.find(({ ip }) => ip === sent.to.host);
        if (!victim) return sent;
        verbs.add(sent.wire.split('|')[0]);
        for (let count = 0; count < 4; count++) {
          const [at, bit] = [sent.bytes.length, 7].map((limit) => Math.floor(scene.random() * limit));
          const bytes = sent.bytes.map((byte, index) => (index === at ? byte ^ (1 << bit) : byte));
          scene.time.after(0.5, () => victim.receive({ ...sent, bytes }));
        }
        for (const from of [sent.from, elsewhere])
          scene.time.after(2 + scene.random() * 3000, () => victim.receive({ ...sent, from }));
        return sent;
      };
      await scene.meet(host, guest);
      const link = linkOf(guest);
      await guest.say('hello');
      await play(FIVE, host, guest);
      await scene.time.pass(5000);
      expect([...verbs]).toEqual(expect.arrayContaining(['Hello', 'Wait', 'Hi', 'Key', 'Seq', 'Ack', 'Ping', 'Pong']));
      expect(host.moves.join(' ')).toBe(FIVE);
      expect(agreed(guest)).toEqual(agreed(host));
      expect(host.chat).toEqual(['hello']);
      expect(linkOf(guest)).toBe(link);
      expect(link.address.host).toBe(host.host.ip);
      expect([...host.notices, ...guest.notices, ...host.state.invitations]).toEqual([]);
    },
  );

  test('cannot resign for a player, and gets no answer and no key made for it', async () => {
    const { scene, host, guest } = await begun();
    const [sent, handshakes] = [scene.record(), countHandshakes(scene)];
    const [from, to] = [guest, host].map((person) => ({ host: person.host.ip, port: 5888 }));
    for (let counter = 0; counter < 200; counter++) {
      for (const content of ['2', Buffer.from(`${counter}|Resign|2`.padEnd(40)).toString('base64')]) {
        host.host.receive({ from, to, bytes: Buffer.from(`Seq|${linkOf(guest).id}|${counter}|Resign|${content}`) });
      }
    }
    expect(sent).toEqual([]);
    expect(handshakes.count).toBe(0);
    await play('a1 a2', host, guest);
    expect(host.table.outcome).toBeNull();
  });

  test('cannot end a live link with `Gone`, at either end or in any weather', async () => {
    const { scene, host, guest } = await begun();
    const [link, handshakes] = [linkOf(guest), countHandshakes(scene)];
    const { guestLink } = guestSeatsOf(host.app.sessions)[0];
    const [hosts, guests] = [host, guest].map((person) => ({ host: person.host.ip, port: 5888 }));
    const bytes = Buffer.from(`Gone|${link.id}`);
    scene.weather = { loss: 0.2, duplication: 0.1, delayMs: 30 };
    for (let count = 0; count < 1000; count++) {
      host.host.receive({ from: guests, to: hosts, bytes });
      guest.host.receive({ from: hosts, to: guests, bytes });
      await scene.time.pass(20);
    }
    expect([link.phase, guestLink.phase]).toEqual(['open', 'open']);
    expect(handshakes.count).toBeLessThanOrEqual(12);
  });

  test('cannot make a caller believe in another version', async () => {
    const scene = new Scene();
    const [host, guest] = [await scene.person('Hana'), await scene.person('Gus')];
    scene.tap = (sent) => {
      const [verb, link] = sent.wire.split('|');
      const bytes = Buffer.from(`Wait|${link}|1|${'0'.repeat(16)}`);
      if (verb === 'Hello') scene.time.after(0.1, () => guest.host.receive({ from: sent.to, to: sent.from, bytes }));
      return sent;
    };
    await scene.meet(host, guest);
    await scene.time.pass(2000);
    expect(guest.link).toBe('connected');
  });

  test('cannot stall a call by passing on its answer first, from elsewhere', async () => {
    const scene = new Scene();
    const [host, guest] = [await scene.person('Hana'), await scene.person('Gus')];
    const from = { host: scene.host().ip, port: 5888 };
    scene.tap = (sent) => {
      if (sent.wire.startsWith('Hi|')) scene.time.after(0.1, () => guest.host.receive({ ...sent, from }));
      return sent;
    };
    await scene.meet(host, guest);
    expect(linkOf(guest).address.host).toBe(host.host.ip);
  });

  test('cannot move a link with a datagram that a later one has overtaken', async () => {
    const { scene, host, guest } = await begun();
    const held = [];
    scene.drop((sent) => sent.wire.includes('|Talk|') && held.length === 0 && held.push(sent) > 0);
    await guest.say('one');
    await scene.time.until(() => host.chat.length > 0);
    host.host.receive({ ...held[0], from: { host: '192.168.1.66', port: 5888 } });
    expect(guestSeatsOf(host.app.sessions)[0].guestLink.address.host).toBe(guest.host.ip);
  });
});

test('a true `Gone` has a guest back within a second of the host’s restart being noticed', async () => {
  const { scene, host, guest } = await begun();
  const link = linkOf(guest);
  await host.start();
  link.check();
  await scene.time.until(() => host.isPlaying, 1000);
  expect(link.phase).toBe('closed');
});

describe('a flood of handshakes', () => {
  /** Greets from one machine and echoes each cookie. Gives the count of answers, which each cost the hall its keys. */
  async function flood(club, count) {
    const socket = club.host().raw();
    const first = Buffer.alloc(32, 9).toString('base64');
    for (let link = 0; link < count; link++)
      socket.send(`Hello|${link.toString(16).padStart(16, '0')}|2|${'0'.repeat(16)}|${first}`, club.address);
    await club.time.pass(3);
    return () => {
      for (const wait of socket.heard.splice(0))
        socket.send(`${String(wait).replace('Wait', 'Hello')}|${first}`, club.address);
      return socket.heard;
    };
  }

  test('costs no key before the cookie, and after it is answered at a steady pace', async () => {
    const club = await new Club().open();
    const handshakes = countHandshakes(club);
    const echo = await flood(club, 400);
    expect(handshakes.count).toBe(0);
    const answers = echo();
    await club.time.pass(200);
    expect(answers.length).toBeLessThanOrEqual(ANSWERS.burst + ANSWERS.perSecond / 5);
    await club.time.pass(1000);
    expect(answers).toHaveLength(400);
  });

  test('from one machine is cut off, and another machine gets in meanwhile', async () => {
    const club = await new Club().open();
    const answers = (await flood(club, STEPS_PER_HOST.burst + 500))();
    expect((await club.enter('Ann')).link).toBe('connected');
    await club.time.pass(6000);
    expect(answers.length).toBeLessThanOrEqual(STEPS_PER_HOST.burst);
  });

  test('under another machine’s address does not use up that machine’s share', async () => {
    const club = await new Club().open();
    const ann = await club.person('Ann');
    const first = Buffer.alloc(32, 9).toString('base64');
    (await flood(club, 1))();
    await club.time.pass(10);
    const bytes = Buffer.from(`Key|${'0'.repeat(16)}|${first}|${first}`);
    for (let count = 0; count < 2 * STEPS_PER_HOST.burst; count++)
      club.server.receive({ from: { host: ann.host.ip, port: 5888 }, to: club.address, bytes });
    await ann.do('enterHall', { at: { address: club.server.ip } });
    expect(ann.link).toBe('connected');
  });

  test('that finish and say nothing leaves a game alone', async () => {
    const { scene, host, guest } = await begun();
    const { endpoint } = await stranger(scene);
    for (let count = 0; count < 100; count++) endpoint.dial(() => [{ host: host.host.ip, port: 5888 }]);
    await play('a1 a2 a3', host, guest);
    expect(guest.moves).toHaveLength(5);
  });
});
