import { describe } from 'vitest';
import { need, test as sandboxTest } from '../cli/fixtures';
import { playMoves } from '../support/terminal';
import { hasNamespaces, NetworkNamespace } from './lan';

const [ANN, BO] = ['10.77.0.1', '10.77.0.2'];

const isRoot = process.platform === 'linux' && process.getuid() === 0;
if (!isRoot) console.warn('Skipped: the network tests make network namespaces, which takes root on Linux.');

const test = sandboxTest.extend({
  hosts: async ({ sandbox, skip }, use) => {
    need(skip, await hasNamespaces(sandbox), 'iproute2, nftables and leave to make network namespaces');
    const hosts = [await NetworkNamespace.create(sandbox), await NetworkNamespace.create(sandbox)];
    await use(hosts);
    await Promise.all(hosts.map((host) => host.remove()));
  },
});

async function wire([here, there]) {
  await here.connect(there);
  await Promise.all([here.moveTo(ANN), there.moveTo(BO)]);
}

const all = (players, wanted) => Promise.all(players.map((each) => each.reaches(wanted)));

/** Ann hosts. Bo dials her bare IP address, and has Black. */
async function begin([here, there], ...settings) {
  const players = [here.play('--json'), there.play('--json', '--peer', ANN, '--color', 'black', ...settings)];
  await all(players, { link: 'connected' });
  await playMoves(players, 'h8 a1');
  return players;
}

describe.runIf(isRoot).concurrent('two hosts on a network', () => {
  test('find each other once there is an adapter, and play a whole game', async ({ hosts, expect }) => {
    const players = ['Ann', 'Bo'].map((name, index) => hosts[index].play('--json', '--name', name));
    const [ann, bo] = players;
    await all(players, { neighbours: [] });
    await wire(hosts);
    await ann.reaches({ neighbours: [{ name: 'Bo', address: `${BO}:5888`, kind: 'player', busy: false }] });
    await bo.reaches({ neighbours: [{ name: 'Ann', address: `${ANN}:5888`, kind: 'player', busy: false }] });
    bo.type('invite Ann');
    await all(players, { link: 'connected' });
    await playMoves(players, 'h8 a1 i8 a2 j8 a3 k8 a4 l8');
    for (const { state } of players) expect(state.result).toEqual({ winner: 'black', reason: 'five' });
  });

  test('outlast a partition of 20 s, with the clocks stopped', async ({ hosts, sandbox, expect }) => {
    await wire(hosts);
    const players = await begin(hosts, '--clock', '0.25+0');
    await Promise.all(hosts.map((host) => host.filter('drop')));
    players[1].type('i8');
    await all(players, { link: 'reconnecting', moves: ['h8', 'a1'] });
    // The partition lasts until a connected game with longer clocks, begun later, has been lost on time.
    const { ann, bo } = await sandbox.pair(['--clock', '0.34+0']);
    await playMoves([ann, bo], 'h8 a1');
    await ann.reaches(({ result }) => result?.reason === 'time', 60_000);
    await Promise.all(hosts.map((host) => host.filter()));
    await all(players, { link: 'connected', moves: ['h8', 'a1', 'i8'] });
    await playMoves(players, 'a2');
    for (const { state, errors } of players) expect([state.result, errors]).toEqual([null, []]);
  });

  test('behind a firewall one can still dial out, and the other is told to check it', async ({ hosts, expect }) => {
    await wire(hosts);
    await hosts[0].filter('ct state established accept', 'drop');
    const ann = hosts[0].play('--json');
    const bo = hosts[1].play('--peer', ANN, '--color', 'white');
    await bo.prints(/No answer from 10\.77\.0\.1:5888 yet.*firewall/);
    expect(ann.state).toMatchObject({ link: 'waiting', neighbours: [] });
    ann.type(`invite ${BO}`);
    await ann.reaches({ link: 'connected' });
    ann.type('h8');
    await bo.prints(/Your move/);
    bo.type('h9');
    await ann.reaches({ moves: ['h8', 'h9'] });
  });

  test('both notice a path that works only one way, and go on when it is mended', async ({ hosts, expect }) => {
    await wire(hosts);
    const players = await begin(hosts);
    await hosts[1].filter('drop');
    players[1].type('i8');
    await all(players, { link: 'reconnecting' });
    expect(players.map(({ state }) => state.moves.length)).toEqual([3, 2]);
    await hosts[1].filter();
    await all(players, { link: 'connected', moves: ['h8', 'a1', 'i8'] });
  });

  test('without broadcast play by a typed address, and follow one that changes', async ({ hosts, expect }) => {
    await wire(hosts);
    const dropBroadcasts = 'meta pkttype { broadcast, multicast } drop';
    await hosts[0].filter(`ip saddr ${BO} counter`, dropBroadcasts);
    await hosts[1].filter(`ip saddr ${ANN} counter`, dropBroadcasts);
    const ann = hosts[0].play('--json');
    const bo = hosts[1].play('--json');
    const players = [ann, bo];
    await all(players, { link: 'waiting' });
    // Each has been sent three of the other's announcements.
    for (const host of hosts) await expect.poll(() => host.counted()).toBeGreaterThanOrEqual(3);
    expect(players.map(({ state }) => state.neighbours)).toEqual([[], []]);
    bo.type(`invite ${ANN}`);
    await all(players, { link: 'connected' });
    await playMoves(players, 'h8 a1');
    await hosts[0].moveTo('10.77.0.11');
    await playMoves(players, 'i8 a2');
    await hosts[1].moveTo('10.77.0.12');
    await playMoves(players, 'j8 a3');
  });

  test('find each other again when both lose their address and get another', async ({ hosts, expect }) => {
    await wire(hosts);
    const players = await begin(hosts);
    await Promise.all(hosts.map((host) => host.moveTo(null)));
    await all(players, { link: 'reconnecting' });
    await Promise.all(hosts.map((host, index) => host.moveTo(`10.78.0.${index + 1}`)));
    await all(players, { link: 'connected' });
    await playMoves(players, 'i8 a2');
    for (const { errors, stderr } of players) expect([errors, stderr]).toEqual([[], '']);
  });
});
