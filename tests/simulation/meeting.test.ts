import { describe, expect, test } from 'vitest';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { MAX_DATAGRAM_BYTES } from '../../shared/link/message';
import { codec } from './codec';
import type { Person } from './person';
import { agreed, FIVE, game, play, Scene } from './scene';

async function dialEachOther(scene: Scene, ann: Person, bob: Person): Promise<void> {
  await ann.ask('invite', { address: bob.address });
  await scene.time.pass(scene.random() * 300);
  await bob.ask('invite', { address: ann.address });
}

describe('dialling', () => {
  test('an invitation names the caller and the settings, and may be declined', async () => {
    const scene = new Scene();
    const settings = { ...USUAL_GOMOKU, clock: { minutes: 5, seconds: 3 } };
    const [ann, bob] = [await scene.person('Ann', { game: settings }), await scene.person('Bob')];
    await ann.do('invite', { address: bob.host.ip });
    expect(ann.state.session).toMatchObject({ link: 'waiting', calling: { answered: true } });
    expect(ann.state.preferences.recent).toEqual([bob.host.ip]);
    expect(bob.state.invitations).toMatchObject([{ name: 'Ann', settings, differences: [] }]);
    await bob.do('answer', { id: bob.state.invitations[0].id, accept: false });
    expect(ann.fault).toBe('declined');
  });

  test('cancelling withdraws the invitation, even as it is accepted', async () => {
    const scene = new Scene();
    const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
    await ann.do('invite', { address: bob.address });
    await ann.do('leave', 'leave');
    expect(bob.state.invitations).toEqual([]);
    await ann.do('invite', { address: bob.address });
    await bob.ask('answer', { id: bob.state.invitations[0].id, accept: true });
    await ann.do('leave', 'leave');
    expect([bob.link, ann.state.unfinished]).toEqual(['closed', []]);
  });

  test('of two invitations accepted in one instant, the second is told busy and does not take the seat', async () => {
    const scene = new Scene();
    const [ann, bob, cy] = [await scene.person('Ann'), await scene.person('Bob'), await scene.person('Cy')];
    await bob.do('invite', { address: ann.address });
    await cy.do('invite', { address: ann.address });
    const answers = ann.state.invitations.map(({ id }) => ann.app.features.play.invitations.reply(id, true).ok);
    await scene.time.pass(100);
    expect([answers, bob.isPlaying, cy.isPlaying, cy.fault]).toEqual([[true, false], true, false, 'busy']);
  });

  test('someone in a game is busy', async () => {
    const { scene, host } = await game();
    const cy = await scene.person('Cy');
    await cy.do('invite', { address: host.address });
    expect([cy.fault, host.link]).toEqual(['busy', 'connected']);
  });

  test('crossed dials with equal settings simply start, and the lower id hosts', async () => {
    for (let seed = 1; seed <= 40; seed++) {
      const scene = new Scene(seed);
      scene.weather = { loss: 0.25, duplication: 0.25, delayMs: 150 };
      const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
      await dialEachOther(scene, ann, bob);
      await scene.together(ann, bob);
      await scene.time.pass(2000);
      expect(agreed(ann)).toEqual(agreed(bob));
      expect(ann.table.seat).toBe(ann.app.endpoint.node < bob.app.endpoint.node ? 0 : 1);
      expect([...ann.state.invitations, ...bob.state.invitations]).toEqual([]);
    }
  });

  test('crossed dials with different settings give one of them an invitation that names the differences', async () => {
    const scene = new Scene();
    const ann = await scene.person('Ann', { game: { ...USUAL_GOMOKU, rule: 'renju', opening: 'swap2' } });
    const bob = await scene.person('Bob');
    await dialEachOther(scene, ann, bob);
    await scene.time.pass(100);
    const [asked, other] = ann.state.invitations.length > 0 ? [ann, bob] : [bob, ann];
    expect(asked.state.invitations).toMatchObject([{ differences: ['rule', 'opening'] }]);
    expect(other.state.invitations).toEqual([]);
    await asked.do('answer', { id: asked.state.invitations[0].id, accept: true });
    expect(asked.table.header.settings).toEqual(other.state.preferences.game);
    expect(agreed(asked)).toEqual(agreed(other));
  });

  test('colour is independent of hosting, and clashing wishes are settled by lot and said', async () => {
    const openers = async (hosts: 'first' | 'second' | 'either', guests: typeof hosts): Promise<string[]> => {
      const seen = new Set<string>();
      for (let seed = 1; seed <= 8; seed++) {
        const scene = new Scene(seed);
        const [host, guest] = [await scene.person('H', { wish: hosts }), await scene.person('G', { wish: guests })];
        await scene.meet(host, guest);
        const [start] = guest.state.session?.chat ?? [];
        if (start.kind === 'start') seen.add(`${'HG'[start.first]}${start.byLot ? ' by lot' : ''}`);
      }
      return [...seen].sort();
    };
    expect(await openers('either', 'first')).toEqual(['G']);
    expect(await openers('either', 'second')).toEqual(['H']);
    expect(await openers('second', 'either')).toEqual(['G']);
    expect(await openers('first', 'first')).toEqual(['G by lot', 'H by lot']);
  });

  test('127.0.0.1 in two copies on one machine starts a game', async () => {
    const scene = new Scene();
    const ann = await scene.person('Ann');
    const bob = await scene.person('Bob', {}, ann.host);
    for (const person of [ann, bob]) await person.do('invite', { address: '127.0.0.1' });
    await scene.together(ann, bob);
    expect([ann.state.network.port, bob.state.network.port]).toEqual([5888, 5887]);
  });

  test('dialling oneself is an error that says so', async () => {
    const ann = await new Scene().person('Ann');
    await ann.do('invite', { address: ann.host.ip });
    expect([ann.fault, ann.state.invitations]).toEqual(['self', []]);
  });

  test.each([
    [1, /has an older Wuzi.*Ask them to update/],
    [7, /has a newer Wuzi.*Update yours/],
  ])('a copy of version %i has the player told who should update', async (version, advice) => {
    const scene = new Scene();
    const [ann, bob] = [await scene.person('Ann'), await scene.person('Bob')];
    scene.tap = (sent) => ({ ...sent, bytes: Buffer.from(sent.wire.replace(/^(Wait\|\w+)\|2/, `$1|${version}`)) });
    await ann.do('invite', { address: bob.address });
    await scene.time.until(() => ann.fault, 1000);
    expect(ann.state.session.fault.en).toMatch(advice);
  });
});

describe('between two copies', () => {
  test('the six verbs travel readably in the envelope, and nothing is over 1,200 bytes', async () => {
    const { scene, host, guest } = await game();
    const sent = scene.record();
    await guest.say('😀'.repeat(500));
    await host.move('h8');
    await host.offer('undo');
    await guest.offer('undo', 'accept');
    await play(FIVE, host, guest);
    await guest.do('leave', 'leave');
    const capture = sent.map(({ wire }) => wire).join('\n');
    for (const words of ['Put', 'Talk', 'ReSet', 'OkSet', 'Lose', 'Exit']) {
      expect(capture).toMatch(new RegExp(`^Seq\\|[0-9a-f]{16}\\|\\d+\\|${words}\\|`, 'm'));
    }
    expect([host.chat, host.link]).toEqual([['😀'.repeat(500)], 'closed']);
    expect(capture).not.toContain('\ufffd');
    expect(Math.max(...sent.map(({ bytes }) => bytes.length))).toBeLessThanOrEqual(MAX_DATAGRAM_BYTES);
  });

  test('unknown verbs and extra fields are ignored', async () => {
    const scene = new Scene();
    scene.rewrite(
      /^(\d+\|[A-Z].*)/s,
      (said) => `${said.replace(/\|Talk\|odd/, '|Dance|odd').replace('{"', '{"new":1,"')}|extra|7`,
    );
    const [host, guest] = [await scene.person('Hana'), await scene.person('Gus')];
    await scene.meet(host, guest);
    await guest.say('odd');
    await guest.say('even');
    await play(FIVE, host, guest);
    expect([host.chat, guest.chat, guest.table.outcome?.reason]).toEqual([['even'], ['even'], 'five']);
  });

  test('stray, malformed and replayed datagrams change nothing', async () => {
    const scene = new Scene();
    const sent = scene.record();
    const [host, guest] = [await scene.person('Hana'), await scene.person('Gus')];
    await scene.meet(host, guest);
    await play('h8 h9', host, guest);
    await guest.start();
    await scene.together(host, guest);
    const before = agreed(host);
    const stranger = scene.host().raw();
    const junk = [
      '',
      'Exit|',
      'Put|2|50|50',
      'Seq|0123456789abcdef|1|Resign|2',
      'Gone|0123456789abcdef',
      '|'.repeat(2000),
    ];
    for (const { host: machine } of [host, guest]) {
      for (const content of junk) stranger.send(content, { host: machine.ip, port: 5888 });
    }
    for (const datagram of [...sent]) (datagram.to.host === host.host.ip ? host : guest).host.receive(datagram);
    await scene.time.pass(3000);
    await scene.together(host, guest);
    expect([agreed(host), agreed(guest)]).toEqual([before, before]);
  });

  test('a guest takes no move and no loss on trust', async () => {
    const { scene, host, guest } = await game();
    scene.rewrite(/Talk\|.*/, 'Lose|');
    await host.say('hello');
    await play('h8 h9', host, guest);
    expect(guest.table.outcome).toBeNull();
    scene.rewrite(/Put\|2\|50\|750/, 'Put|2|400|400');
    await host.move('a1');
    expect([guest.fault, guest.moves]).toEqual(['disagreement', ['h8', 'h9']]);
  });
});

describe('the classic program', () => {
  async function classic(wish: 'first' | 'second', auto = false) {
    const scene = new Scene();
    const ann = await scene.person('Ann', { wish });
    const far = scene.host();
    const { heard } = far.raw(5888);
    if (auto) await ann.do('invite', { address: far.ip });
    else await ann.do('playClassic', { address: far.ip, wish });
    const send = async (content: string, from = far): Promise<void> => {
      from.raw().send(codec.encode(content, 'gbk'), { host: ann.host.ip, port: 5888 });
      await scene.time.pass(30);
    };
    return { scene, ann, send, heard: () => heard.splice(0).map((bytes) => codec.decode(bytes, 'gbk')) };
  }

  test('hears only the six, in GBK, at its configured port, and is known by its address', async () => {
    const { scene, ann, send, heard } = await classic('first');
    await ann.move('h8');
    await send('Put|1|50|50', scene.host());
    await send('Put|1|230|400');
    await send('Talk|谢谢|再见');
    await ann.say('你好');
    await ann.offer('undo');
    await send('OkSet|');
    expect([ann.moves, ann.chat]).toEqual([['h8'], ['谢谢|再见', '你好']]);
    expect(await ann.refusal('act', { kind: 'offer', offer: 'draw' })).toBe('classic');
    expect(await ann.refusal('act', { kind: 'resign' })).toBe('classic');
    await ann.do('leave', 'adjourn');
    expect(heard()).toEqual(['Put|2|400|400', 'Talk|你好', 'ReSet|', 'Exit|']);
    expect(ann.state.unfinished).toEqual([]);
  });

  test('a bare message from the address being dialled switches to it, and is applied', async () => {
    const { scene, ann, send, heard } = await classic('second', true);
    await send('Put|2|50|50', scene.host());
    expect(ann.link).toBe('waiting');
    await send('Put|2|400|400');
    expect([ann.table.header.mode, ann.moves]).toEqual(['classic', ['h8']]);
    heard();
    await scene.time.pass(5000);
    expect(heard()).toEqual([]);
  });

  test('a false claim is no result; after a true win, Black’s next stone opens a new game', async () => {
    const { ann, send } = await classic('second');
    for (const x of [50, 100, 150, 200]) {
      await send(`Put|2|${x}|50`);
      await ann.move(`${'abcd'[x / 50 - 1]}1`);
    }
    await send('Lose|');
    expect([ann.table.outcome, ann.notices]).toEqual([null, ['false-claim']]);
    await send('Put|2|250|50');
    await send('Put|2|250|50');
    expect(ann.table.outcome).toEqual({ winners: [1], reason: 'five' });
    await send('Put|2|400|400');
    expect([ann.moves, ann.table.wins, ann.table.header.first]).toEqual([['h8'], [0, 1], 1]);
  });

  test('its undo request lapses at the next stone or after 30 s', async () => {
    const { scene, ann, send } = await classic('second');
    await send('Put|2|400|400');
    await send('ReSet|');
    expect(ann.table.offer).toMatchObject({ kind: 'undo', undoes: 1 });
    await scene.time.pass(30_000);
    expect(ann.table.offer).toBeNull();
    await send('ReSet|');
    await ann.move('a1');
    expect(ann.table.offer).toBeNull();
  });

  test('an undo request that it may still agree to cannot be withdrawn', async () => {
    const { ann, send } = await classic('first');
    await ann.move('h8');
    await ann.offer('undo');
    expect(await ann.refusal('act', { kind: 'withdraw', offer: 'undo' })).toBe('classic');
    await send('OkSet|');
    expect(ann.moves).toEqual([]);
  });
});

describe('spectators of a direct game', () => {
  async function watched() {
    const table = await game();
    await play('h8 h9', table.host, table.guest);
    await table.host.say('before');
    const cy = await table.scene.person('Cy');
    await cy.do('watch', { address: table.guest.address });
    return { ...table, cy };
  }

  test('come by either address, see all so far, only chat, and can be muted', async () => {
    const { host, guest, cy } = await watched();
    expect([cy.moves, cy.chat, guest.state.session?.watchers]).toEqual([['h8', 'h9'], ['before'], ['Cy']]);
    expect(await cy.refusal('act', { kind: 'move', text: 'a1' })).toBe('spectator');
    expect(await cy.refusal('act', { kind: 'resign' })).toBe('spectator');
    await cy.say('psst');
    await guest.do('muteSpectators', true);
    expect([host.chat, guest.chat]).toEqual([['before', 'psst'], ['before']]);
    await cy.do('leave', 'leave');
    expect([await cy.results(), host.table.over, host.state.session?.watchers]).toEqual([[], false, []]);
  });

  test.each(['host', 'guest'] as const)('are sent away and kept out when the %s turns watching off', async (who) => {
    const table = await watched();
    const { cy, host } = table;
    await table[who].do('prefer', { watchable: false });
    expect(cy.fault).toBe('not-watchable');
    await cy.do('watch', { address: host.address });
    expect([cy.fault, cy.moves]).toEqual(['not-watchable', []]);
  });

  test('stay through a restart of the host, though they are back before the guest', async () => {
    const { scene, host, guest, cy } = await watched();
    guest.machine.kill();
    await host.start();
    await scene.time.pass(3000);
    await guest.start();
    await scene.together(host, guest);
    await host.move('a1');
    expect(cy.moves).toEqual(['h8', 'h9', 'a1']);
  });
});

test('a finished game keeps no caller out, and its guest keeps the table until the host accepts', async () => {
  const { scene, host, guest } = await game();
  await guest.do('act', { kind: 'resign' });
  const next = await scene.person('Nia');
  await next.do('invite', { address: host.address });
  expect(host.state.invitations).toMatchObject([{ name: 'Nia' }]);
  expect(host.app.sessions.isIdle).toBe(false);
  guest.machine.kill();
  await scene.time.pass(5000);
  expect(host.app.sessions.isIdle).toBe(true);
  await host.do('answer', { id: host.state.invitations[0].id, accept: true });
  await scene.together(host, next);
  expect(host.table.header.players[1].name).toBe('Nia');
});

test.each(['host', 'guest'])('a rematch on new terms, from the %s, says that the other is away', async (who) => {
  const table = await game();
  await table.guest.do('act', { kind: 'resign' });
  const [asker, other] = who === 'host' ? [table.host, table.guest] : [table.guest, table.host];
  await other.start();
  other.machine.kill();
  await asker.start();
  const terms = { first: 0, settings: asker.table.header.settings };
  expect(await asker.refusal('act', { kind: 'offer', offer: 'rematch', terms })).toBe('away');
});
