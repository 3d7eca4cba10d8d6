import dgram from 'node:dgram';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { gunzipSync } from 'node:zlib';
import jsQR from 'jsqr';
import { describe } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { LIMITS } from '../../electron/phones/limits';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { MAX_FRAME_BYTES } from '../../shared/link/web-socket';
import { makeGreeting } from '../../shared/protocol/greeting';
import { diallingEndpoint } from '../support/endpoint';
import { openAsPhone, openPhoneSocket } from '../support/raw-phone';
import { freePort } from '../support/terminal';
import { test as sandboxTest } from './fixtures';

const test = sandboxTest.extend({
  host: async ({ sandbox }, use) => {
    const host = await sandbox.play(['--phones', '--name', 'Ann', '--color', 'black', '--rule', 'renju']);
    const { join } = await host.reaches((state) => state.join);
    await use(Object.assign(host, { join, port: Number(new URL(join).port) }));
  },
});

async function get(port, options = {}) {
  const [response] = await once(http.request({ host: '127.0.0.1', port, agent: false, ...options }).end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: Buffer.concat(await response.toArray()) };
}

const MESSAGE_TOO_BIG = 1009;

const closing = (socket) => new Promise((resolve) => socket.on('error', () => {}).once('close', resolve));

/** Opens a link over a phone's socket and sends one greeting. Gives the messages that come back. */
async function greet(url, greeting) {
  const { send, webSocket: socket } = await openAsPhone(url, { receive: (bytes, from) => link.receive(bytes, from) });
  const far = { host: '127.0.0.1', port: Number(new URL(url).port) };
  const link = diallingEndpoint(realWorld, send, { id: greeting.player?.id });
  const dialled = link.dial(() => [far]);
  const messages = [];
  socket.on('close', () => dialled.end());
  await new Promise((change) => {
    dialled.listener = { message: (message) => messages.push(message), change, closed() {} };
  });
  dialled.send(makeGreeting({ code: /code=(\w+)/.exec(url)?.[1], ...greeting }));
  return { socket, messages };
}

const invitation = (name) => ({
  verb: 'Invite',
  player: { id: realWorld.token(8), name },
  node: realWorld.token(8),
  settings: USUAL_GOMOKU,
  wish: 'first',
  watchable: true,
  unfinished: [],
});

/** Reads a code that is drawn in half blocks, light on dark. */
function scan(rows) {
  const scale = 4;
  const lights = rows.flatMap((row) => ['█▀', '█▄'].map((lit) => [...row].map((cell) => lit.includes(cell))));
  const [width, height] = [lights[0].length * scale, lights.length * scale];
  const pixels = Uint8ClampedArray.from({ length: width * height * 4 }, (_, at) => {
    const [x, y] = [(at >> 2) % width, Math.floor((at >> 2) / width)];
    return lights[Math.floor(y / scale)][Math.floor(x / scale)] ? 255 : 0;
  });
  return jsQR(pixels, width, height, { inversionAttempts: 'dontInvert' })?.data;
}

// It waits out the idle limit, so it comes first and the others run meanwhile.
test.concurrent('the listener closes idle and trickling connections, and keeps one that shows life', async ({
  host,
  expect,
}) => {
  const live = await openPhoneSocket(host.join);
  const [silent, trickling] = [0, 1].map(() => net.connect(host.port, '127.0.0.1').resume());
  const idle = await openPhoneSocket(host.join);
  trickling.write('GET / HTTP/1.1\r\nSlow: ');
  const ticking = setInterval(() => [live.send(''), trickling.write('a')], 500);
  await Promise.all([silent, trickling, idle].map(closing));
  clearInterval(ticking);
  expect(live.readyState).toBe(live.OPEN);
});

describe.concurrent('--phones', () => {
  test('is off unless it is given', async ({ sandbox, expect }) => {
    const player = await sandbox.play();
    await expect(get(Number(player.address.split(':')[1]))).rejects.toThrow('ECONNREFUSED');
    expect(player.state).not.toHaveProperty('join');
  });

  test.for(['play', 'hall'])('has `wuzi %s` print a link and its QR code', async (command, { sandbox, expect }) => {
    const terminal = await sandbox.open(command, ['--phones']);
    const [url] = /http:\S+/.exec(await terminal.prints(/On a phone/));
    expect(url).toContain(`http://${terminal.address}/`);
    expect(scan(terminal.lines.filter((line) => /^[█▀▄ ]+$/.test(line)))).toBe(url);
  });

  test.for(['play', 'hall'])('has `wuzi %s` say that the TCP port is busy', async (command, { sandbox, expect }) => {
    const port = await freePort();
    const other = net.createServer().listen(port, '127.0.0.1');
    await once(other, 'listening');
    const { code, stderr } = await sandbox.run([
      command,
      '--phones',
      '--port',
      `${port}`,
      '--data-dir',
      sandbox.folder(),
    ]);
    other.close();
    expect(stderr).toContain(`another program has TCP port ${port}`);
    expect(code).toBe(1);
  });

  test('keeps its code through a restart', async ({ sandbox, host, expect }) => {
    await host.kill();
    expect((await sandbox.again(host).reaches((state) => state.join)).join).toBe(host.join);
  });

  test('gives a phone the host’s settings and the other side, whatever it asks for', async ({ host, expect }) => {
    const { messages } = await greet(host.join, invitation('Bo'));
    await host.reaches({ link: 'connected', me: 'black' });
    await expect.poll(() => messages.find(([verb]) => verb === 'Table')?.[1]).toContain('"rule":"renju"');
  });
});

describe.concurrent('a phone with the code', () => {
  test('rings, and does not interrupt a game against the computer', async ({ sandbox, expect }) => {
    const host = await sandbox.play(['--phones', '--computer', '1', '--color', 'black', '--size', '9']);
    await greet((await host.reaches((state) => state.join)).join, invitation('Bo'));
    const state = await host.reaches(({ invitation }) => invitation);
    expect(state.invitation).toMatchObject({ from: 'Bo', settings: { size: 9 } });
  });

  test('is let in unasked, where one with an old code rings', async ({ sandbox, expect }) => {
    const host = await sandbox.play(['--phones', '--computer', '1', '--color', 'black']);
    const { join } = await host.reaches((state) => state.join && state.turn);
    host.type('resign');
    await host.reaches(({ result }) => result);
    await greet(join.replace(/code=\w+/, `code=${'0'.repeat(16)}`), invitation('Cy'));
    await host.reaches(({ invitation }) => invitation?.from === 'Cy');
    const { messages } = await greet(join, invitation('Bo'));
    await expect.poll(() => messages.map(([verb]) => verb)).toContain('Table');
  });

  test('is not told the address of another computer to watch', async ({ sandbox, expect }) => {
    const { bo: guest } = await sandbox.pair(['--phones']);
    const { messages } = await greet(guest.state.join, { verb: 'Watch', name: 'Cy' });
    await expect.poll(() => messages[0]?.[0]).toBe('Elsewhere');
    expect(Object.keys(JSON.parse(messages[0][1]))).toEqual(['id']);
  });
});

describe.concurrent('the listener', () => {
  test('serves a phone’s page of under 200 KB, which may talk only to it', async ({ host, expect }) => {
    const { headers, body } = await get(host.port, { headers: { 'accept-encoding': 'gzip' } });
    const scripts = [...String(gunzipSync(body)).matchAll(/<script[^>]* src="([^"]+)"/g)].map(([, path]) => path);
    expect(scripts).toHaveLength(1);
    const script = await get(host.port, { path: scripts[0], headers: { 'accept-encoding': 'gzip' } });
    expect(String(gunzipSync(script.body))).not.toMatch(/^import\b/);
    expect(body.length + script.body.length).toBeLessThan(200_000);
    expect(gunzipSync(body).equals((await get(host.port)).body)).toBe(true);
    expect(headers['content-security-policy']).toMatch(
      new RegExp(`^default-src 'none'.*connect-src 'self' ws://${host.address}$`),
    );
  });

  test('lets the projector’s page, which has no engine, run no code but its own files', async ({ host, expect }) => {
    const { headers } = await get(host.port, { path: '/projector' });
    expect(headers['content-security-policy']).toMatch(/script-src 'sha256-[^']+' 'self';/);
  });

  test('serves nothing but its two pages and their scripts', async ({ host, expect }) => {
    const paths = ['/index.html', '/../index.html', '/%2e%2e/wuzi.cjs', '/settings.json', '//', 'http://127.0.0.1/'];
    expect((await get(host.port, { path: '/extras.js' })).headers['content-type']).toMatch(/^text\/javascript/);
    for (const path of paths) expect((await get(host.port, { path })).status, path).toBe(404);
    expect((await get(host.port, { method: 'POST' })).status).toBe(405);
  });

  test('refuses another Host', async ({ host, expect }) => {
    for (const name of [`rebound.test:${host.port}`, '127.0.0.1', `127.0.0.2:${host.port}`]) {
      const headers = { host: name };
      expect((await get(host.port, { headers })).status, name).toBe(403);
      await expect(openPhoneSocket(host.join, { headers, origin: `http://${name}` })).rejects.toThrow('403');
    }
  });

  test('refuses another Origin, or none', async ({ host, expect }) => {
    for (const origin of ['http://other.test', 'http://127.0.0.1:1', `https://${host.address}`, 'null', undefined]) {
      await expect(openPhoneSocket(host.join, { origin })).rejects.toThrow('403');
    }
  });

  test('answers neither a call of the bridge nor a classic message', async ({ host, expect }) => {
    const socket = await openPhoneSocket(host.join);
    const verbs = [];
    socket.on('message', (bytes) => verbs.push(String(bytes).split('|')[1]));
    for (const frame of ['{"id":1,"name":"quit","argument":"leave"}', 'Put|7|7', Buffer.from([255, 0])])
      for (const label of ['', `${host.port}|`]) socket.send(Buffer.concat([Buffer.from(label), Buffer.from(frame)]));
    socket.send(`${host.port}|Ping|${'a'.repeat(16)}|1|${'A'.repeat(24)}`);
    await expect.poll(() => verbs.filter((verb) => verb !== 'Here')).toEqual(['Gone']);
    expect(host.state.link).toBe('waiting');
  });

  test('gives a seat to nobody without its secret', async ({ host, expect }) => {
    const { messages } = await greet(host.join, invitation('Bo'));
    await expect.poll(() => messages.map(([verb]) => verb)).toContain('Table');
    const { match, number } = JSON.parse(messages.find(([verb]) => verb === 'Table')[1]);
    const thief = await greet(host.join, { verb: 'Resume', match, number, proof: '0'.repeat(64), watchable: true });
    const third = await greet(host.join, invitation('Cy'));
    await expect.poll(() => thief.messages[0]?.slice(0, 2)).toEqual(['Deny', 'unknown-game']);
    await expect.poll(() => third.messages[0]?.slice(0, 2)).toEqual(['Deny', 'busy']);
  });

  test('sends nothing by UDP to where a phone was, even after a restart', async ({ sandbox, host, expect }) => {
    const { socket } = await greet(host.join, invitation('Bo'));
    await host.reaches({ link: 'connected' });
    const heard = [];
    const udp = dgram.createSocket('udp4', (bytes) => heard.push(String(bytes)));
    await once(udp.bind(socket._socket.localPort, '127.0.0.1'), 'listening');
    socket.terminate();
    await host.reaches({ link: 'reconnecting' });
    await host.kill();
    const { join } = await sandbox.again(host).reaches((state) => state.link === 'reconnecting' && state.join);
    // Three announcements to another phone span several of the host's turns to dial again.
    const announcements = [];
    (await openPhoneSocket(join)).on('message', (bytes) => announcements.push(bytes));
    await expect.poll(() => announcements.length).toBeGreaterThanOrEqual(3);
    udp.close();
    expect(heard).toEqual([]);
  });

  test('closes a socket for a frame larger than a datagram', async ({ host, expect }) => {
    const socket = await openPhoneSocket(host.join);
    socket.send(Buffer.alloc(MAX_FRAME_BYTES + 1));
    expect(await closing(socket)).toBe(MESSAGE_TOO_BIG);
  });

  test.for(['send', 'ping'])(
    'closes a socket that floods by %s, and serves the next',
    async (how, { host, expect }) => {
      const socket = await openPhoneSocket(host.join);
      const keptAlive = setInterval(() => socket.send(''), 500);
      for (let count = 0; count < 5 * LIMITS.frames.burst; count++) socket[how]('');
      await closing(socket);
      clearInterval(keptAlive);
      expect((await get(host.port)).status).toBe(200);
    },
  );

  test('bounds one machine’s connections, and still serves another', async ({ host, expect }) => {
    const open = () => openPhoneSocket(host.join);
    await Promise.all(Array.from({ length: LIMITS.connectionsPerHost }, open));
    await expect(open()).rejects.toThrow();
    if (process.platform !== 'darwin') expect((await get(host.port, { localAddress: '127.0.0.2' })).status).toBe(200);
  });
});
