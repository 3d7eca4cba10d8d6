import dgram from 'node:dgram';
import DgramAsPromised from 'dgram-as-promised';
import { expect, onTestFinished, test, vi } from 'vitest';
import { need } from '../../tests/cli/fixtures';
import { freePort, Sandbox, uniqueName } from '../../tests/support/terminal';
import { Instance } from '../instance';
import { realNet, wrapSocket } from './net';

const host = '127.0.0.1';
const net = realNet(host);
const NO_LISTENER = { receive() {}, error() {} };

async function ear() {
  const heard = [];
  const { value: socket } = await net.open(0, { ...NO_LISTENER, receive: (bytes) => heard.push(String(bytes)) });
  onTestFinished(() => socket.close());
  return { heard, socket, address: { host, port: socket.port } };
}

test.for(['ECONNREFUSED', 'ECONNRESET'])('a socket reports %s, and still sends and receives', async (code) => {
  const [other, heard, errors] = [await ear(), [], []];
  const udp = DgramAsPromised.createSocket('udp4', (bytes) => heard.push(String(bytes)));
  await udp.bind({ port: 0, address: host });
  const socket = wrapSocket(udp, { ...NO_LISTENER, error: (...error) => errors.push(error) });
  onTestFinished(() => socket.close());
  udp.socket.emit('error', Object.assign(new Error(), { code }));
  socket.send(Buffer.from('out'), other.address);
  other.socket.send(Buffer.from('in'), { host, port: socket.port });
  await expect.poll(() => [other.heard, heard, errors]).toEqual([['out'], ['in'], [[code, null]]]);
});

test('a send that fails is reported with its address, and the next goes out', async () => {
  const [other, errors] = [await ear(), []];
  const { value: socket } = await net.open(0, { ...NO_LISTENER, error: (...error) => errors.push(error) });
  socket.send(Buffer.alloc(70_000), other.address);
  socket.send(Buffer.from('next'), other.address);
  await socket.close();
  await expect.poll(() => [other.heard, errors]).toEqual([['next'], [['EMSGSIZE', other.address]]]);
});

test('a burst arrives whole, though the sender closes at once', async () => {
  const other = await ear();
  const burst = Array.from({ length: 200 }, (_, index) => `Talk|${index}`);
  const { value: socket } = await net.open(0, NO_LISTENER);
  for (const line of burst) socket.send(Buffer.from(line), other.address);
  await socket.close();
  await expect.poll(() => other.heard).toEqual(burst);
});

test('a busy port is refused, and does not spoil the next attempt', async () => {
  const other = await ear();
  expect(await net.open(other.socket.port, NO_LISTENER)).toMatchObject({ ok: false, problem: { code: 'port-busy' } });
  const next = await net.open(0, NO_LISTENER);
  expect(next.ok).toBe(true);
  await next.value.close();
});

test('a system that refuses a large receive buffer still gives a working socket', async () => {
  const refusal = vi.spyOn(dgram.Socket.prototype, 'setRecvBufferSize').mockImplementation(() => {
    throw Object.assign(new Error(), { code: 'ERR_SOCKET_BUFFER_SIZE' });
  });
  onTestFinished(() => refusal.mockRestore());
  const { heard, socket, address } = await ear();
  socket.send(Buffer.from('in'), address);
  await expect.poll(() => heard).toEqual(['in']);
  expect(refusal).toHaveBeenCalled();
});

test('three instances on one machine find each other within 2 s, and miss one that goes', async ({ skip }) => {
  need(skip, process.platform === 'linux', 'broadcasts on the loopback adapter');
  const sandbox = new Sandbox();
  const names = ['a', 'b', 'c'].map(uniqueName);
  const instances = [];
  onTestFinished(() => Promise.all(instances.map((instance) => instance.stop('leave'))).then(() => sandbox.clear()));
  for (const name of names) {
    instances.push(
      await Instance.start({ bind: host, dataDir: sandbox.folder() }, { name, port: await freePort() }, 'en'),
    );
  }
  const seenBy = ({ app }) => app.state().neighbours.flatMap(({ name }) => (names.includes(name) ? name : []));
  const others = names.map((own) => names.filter((name) => name !== own));
  await expect.poll(() => instances.map(seenBy), { timeout: 2000 }).toEqual(others);
  await instances[2].stop('leave');
  await expect.poll(() => seenBy(instances[0]), { timeout: 2000 }).toEqual([names[1]]);
});
