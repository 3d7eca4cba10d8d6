import { expect, test } from 'vitest';
import { HEADER, HOSTING, storeOn } from '../../tests/simulation/samples';
import { PRESETS } from '../games/junqi/layout';
import { USUAL_JUNQI } from '../games/junqi/settings';
import { deployMove } from '../games/junqi/setup';
import { localChannels } from '../link/channel';
import { CAPABILITIES } from '../protocol/capabilities';
import { Archive } from '../store/archive';
import { Peer } from './peer';
import { TableHost } from './table-host';

function hosting(header = HEADER) {
  const { disk, store, time } = storeOn();
  const world = {
    now: () => time.now(),
    after: (ms, run) => time.after(ms, run),
    date: () => 0,
    wokeAt: () => -Infinity,
  };
  const archive = new Archive(store, time);
  const host = new TableHost(world, archive, archive.create(header, HOSTING));
  function join(seat, arrival) {
    const [near, far] = localChannels(CAPABILITIES);
    const heard = [];
    near.listener = { ...near.listener, message: ([verb]) => heard.push(verb) };
    host.seat(new Peer(far), seat, arrival);
    return { heard, send: (line) => near.send(line.split('|')) };
  }
  return { disk, time, host, join };
}

test('nothing is sent before its event is synced, and answers keep their order', async () => {
  const { disk, time, join } = hosting();
  const [black] = [join(0), join(1)];
  disk.wait = (then) => time.after(50, then);
  black.send('Move|h8|0');
  black.send('Move|h9|1');
  await time.pass(49);
  expect(black.heard).toEqual(['Table', 'Live']);
  await time.pass(2);
  expect(black.heard).toEqual(['Table', 'Live', 'Put', 'Refuse']);
});

test('a player’s earlier channel loses the seat', async () => {
  const { time, host, join } = hosting();
  const [earlier] = [join(0), join(1), join(0)];
  earlier.send('Move|h8|0');
  await time.pass(1);
  expect(host.table.plies).toEqual([]);
});

test('a claim is void from a player who was never lost', () => {
  const { host, join } = hosting();
  for (const seat of [0, 1]) join(seat);
  join(1, { lastSeen: HEADER, ended: 'claim' });
  expect(host.table.outcome).toBeNull();
});

test('the public table has no hidden rank', () => {
  const { host } = hosting({ ...HEADER, settings: USUAL_JUNQI });
  host.impose({ kind: 'move', text: deployMove(PRESETS[0].layout, '5'.repeat(32)) }, 0);
  expect(host.publicTable.plies[0].step.text).toMatch(/^sealed /);
});
