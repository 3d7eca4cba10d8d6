import dgram from 'node:dgram';
import { once } from 'node:events';
import { describe } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { LIMITS } from '../../electron/phones/limits';
import { hash } from '../../shared/base/hash';
import { openPhoneSocket } from '../support/raw-phone';
import { test as sandboxTest } from './fixtures';

const test = sandboxTest.extend({
  host: async ({ sandbox }, use) => {
    const host = await sandbox.play(['--phones', '--name', 'Olga']);
    const { join } = await host.reaches((state) => state.join);
    await use(Object.assign(host, { join, port: new URL(join).port }));
  },
});

const listingOf = (name, id) => JSON.stringify({ kind: 'player', id, name, busy: false, showing: null });

/** A phone's socket that has given its listing. `heard` are its frames, and `label` is its address on the switch. */
async function connect(url, name, id = realWorld.token(8)) {
  const heard = [];
  const socket = await openPhoneSocket(url, {}, (frame) => heard.push(String(frame)));
  socket.send(`listing|${listingOf(name, id)}`);
  return Object.assign(socket, { id, heard, label: hash(socket.url.split('pass=')[1]).slice(0, 16) });
}

const isAnnouncement = (frame) => /^[^|]+\|(Here|Left)\|/.test(frame);
const announced = ({ heard }) => heard.filter(isAnnouncement);
const passed = ({ heard }) => heard.filter((frame) => !isAnnouncement(frame));
const PING = `Ping|${'a'.repeat(16)}|1|${'A'.repeat(24)}`;

/** The switch has dealt with all that the phone has sent, once the station on `port` has answered what it sends now. */
async function settled(phone, port, expect) {
  const answers = () => passed(phone).filter((frame) => frame.startsWith(`${port}|Gone`)).length;
  const before = answers();
  phone.send(`${port}|${PING}`);
  await expect.poll(answers).toBe(before + 1);
}

describe.concurrent('the switch', () => {
  test('passes a datagram to another phone unchanged, under the label of the socket that it came by', async ({
    host,
    expect,
  }) => {
    const [ann, bo, cy] = await Promise.all(['Ann', 'Bo', 'Cy'].map((name) => connect(host.join, name)));
    cy.send(`${bo.label}|hello`);
    cy.send(`${bo.label}|${ann.label}|as Ann`);
    cy.send(`${bo.label}|${host.port}|as the computer`);
    await expect
      .poll(() => passed(bo))
      .toEqual(['hello', `${ann.label}|as Ann`, `${host.port}|as the computer`].map((rest) => `${cy.label}|${rest}`));
  });

  test('sends nothing to any other address', async ({ host, expect }) => {
    const heard = [];
    const udp = dgram.createSocket('udp4', (bytes) => heard.push(String(bytes)));
    await once(udp.bind(0, '127.0.0.1'), 'listening');
    const { port } = udp.address();
    const ann = await connect(host.join, 'Ann');
    for (const label of [`127.0.0.1:${port}`, `localhost:${port}`, `${port}`, `127.0.0.1:${host.port}`, '']) {
      ann.send(`${label}|${PING}`);
    }
    await settled(ann, host.port, expect);
    udp.send('last', port, '127.0.0.1');
    await expect.poll(() => heard).toEqual(['last']);
    udp.close();
    expect(passed(ann)).toHaveLength(1);
  });

  test('lists no phone under the id of another phone or of the computer, even once that phone has gone', async ({
    host,
    expect,
  }) => {
    const [ann, bo] = [await connect(host.join, 'Ann'), await connect(host.join, 'Bo')];
    await settled(bo, host.port, expect);
    const [, computersId] = /"id":"(\w+)"/.exec(announced(bo).find((frame) => frame.startsWith(`${host.port}|`)));
    const cy = await connect(host.join, 'Cy');
    cy.send(`listing|${listingOf('False', ann.id)}`);
    ann.close();
    await expect.poll(() => announced(bo).join()).toContain(`${ann.label}|Left`);
    for (const id of [ann.id, computersId]) await settled(await connect(host.join, 'False', id), host.port, expect);
    cy.send(`listing|${listingOf('Last', cy.id)}`);
    await expect.poll(() => announced(bo).join()).toContain('Last');
    expect(announced(bo).join()).not.toContain('False');
  });

  test('does not pass on an announcement as a datagram', async ({ host, expect }) => {
    const [bo, cy] = [await connect(host.join, 'Bo'), await connect(host.join, 'Cy')];
    const node = realWorld.token(8);
    cy.send(`${bo.label}|Here|${node}|${listingOf('False', realWorld.token(8))}`);
    cy.send(`${bo.label}|Left|${node}`);
    cy.send(`${bo.label}|last`);
    await expect.poll(() => passed(bo)).toEqual([`${cy.label}|last`]);
    expect(bo.heard.join()).not.toContain(node);
  });

  test('cuts off a phone that floods another, and not one that only answers several such', async ({ host, expect }) => {
    const bo = await connect(host.join, 'Bo');
    bo.on('message', (frame) => String(frame).endsWith('|ask') && bo.send(String(frame).replace('ask', 'answer')));
    for (const name of ['Cy', 'Di', 'Ed']) {
      const flooder = await connect(host.join, name);
      const count = 0.75 * LIMITS.frames.burst;
      for (let sent = 0; sent < count; sent++) flooder.send(`${bo.label}|ask`);
      await expect.poll(() => flooder.heard.filter((frame) => frame.endsWith('|answer')).length).toBe(count);
      for (let sent = 0; sent < 5 * LIMITS.frames.burst; sent++) flooder.send(`${bo.label}|more`);
      await once(flooder, 'close');
    }
    await settled(bo, host.port, expect);
  });

  test('keeps phones out of the neighbours in `--json`, whose addresses suit `--peer`', async ({ host, expect }) => {
    const phone = await connect(host.join, 'Phone');
    await expect.poll(() => announced(phone).length).toBeGreaterThan(2);
    host.type('invite Phone');
    await expect.poll(() => passed(phone).join()).toContain('|Hello|');
    expect(host.lines.join()).not.toContain('"Phone"');
  });

  test('on a hall’s own port joins a phone to the hall alone', async ({ sandbox, expect }) => {
    const hall = await sandbox.open('hall', ['--phones']);
    const [url] = /http:\S+/.exec(await hall.prints(/On a phone/));
    const { port } = new URL(url);
    const [ann, bo] = [await connect(url, 'Ann'), await connect(url, 'Bo')];
    ann.send(`${bo.label}|hello`);
    for (const phone of [ann, bo]) await settled(phone, port, expect);
    expect([ann, bo].flatMap(({ heard }) => heard.filter((frame) => !frame.startsWith(`${port}|`)))).toEqual([]);
  });
});
