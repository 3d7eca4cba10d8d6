import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, vi } from 'vitest';
import { test } from '../../tests/cli/fixtures';
import { lockAddress, lockFolder } from './lock';

test('a folder has one holder, by whatever link it is reached and before it exists', async ({ sandbox }) => {
  const [real, link] = [sandbox.folder(), path.join(sandbox.folder(), 'link')];
  fs.symlinkSync(real, link, 'junction');
  const release = await lockFolder(path.join(real, 'new'));
  fs.mkdirSync(path.join(real, 'new'));
  expect(await lockFolder(path.join(link, 'new'))).toBeNull();
  release();
  const again = await lockFolder(path.join(link, 'new'));
  expect(again).toBeTypeOf('function');
  again();
});

test('the holder is found whatever the temporary folder is', async ({ sandbox, onTestFinished }) => {
  const [folder, elsewhere] = [sandbox.folder(), sandbox.folder()];
  onTestFinished(await lockFolder(folder));
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('TMPDIR', elsewhere);
  expect(await lockFolder(folder)).toBeNull();
});

const listenAt = async (address) => {
  const server = net.createServer((connection) => connection.destroy()).listen(address);
  await once(server, 'listening');
  return server;
};

/** What a killed process leaves: a socket's file, with no listener. */
async function leaveDeadSocket(file) {
  const server = await listenAt(`${file}.bound`);
  fs.renameSync(`${file}.bound`, file);
  server.close();
}

const traces = (folder) => fs.readdirSync('/tmp').filter((name) => `/tmp/${name}`.startsWith(lockAddress(folder)));

/** Starts eight claims, `turns` of the event loop apart, and gives those that succeed. */
async function contend(folder, turns) {
  const claims = [];
  while (claims.length < 8) {
    claims.push(lockFolder(folder));
    for (let turn = 0; turn < turns; turn++) await nextTurn();
  }
  return (await Promise.all(claims)).filter(Boolean);
}

describe.skipIf(process.platform === 'win32')('where a crash leaves the socket’s file', () => {
  test.for([0, 1, 2, 5])('one of many claims, %i turns apart, takes a dead lock', async (turns, { sandbox }) => {
    const folder = sandbox.folder();
    await leaveDeadSocket(lockAddress(folder));
    const holders = await contend(folder, turns);
    for (const release of holders) release();
    expect(holders).toHaveLength(1);
    expect(traces(folder)).toEqual([]);
  });

  test('a crash inside the gate keeps nobody out, and lets only one in', async ({ sandbox }) => {
    const folder = sandbox.folder();
    fs.mkdirSync(`${lockAddress(folder)}.gate`);
    await leaveDeadSocket(`${lockAddress(folder)}.gate/crashed`);
    await leaveDeadSocket(lockAddress(folder));
    const holders = await contend(folder, 0);
    for (const release of holders) release();
    expect(holders).toHaveLength(1);
  });

  test('a second release does not free the next holder’s lock', async ({ sandbox, onTestFinished }) => {
    const folder = sandbox.folder();
    const release = await lockFolder(folder);
    release();
    onTestFinished(await lockFolder(folder));
    release();
    expect(await lockFolder(folder)).toBeNull();
  });
});
