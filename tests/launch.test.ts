import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect } from 'vitest';
import { need, test } from './cli/fixtures';
import { freePort } from './support/terminal';
import { closeWindows, hasBrowser, hasElectron, movesOn, openPlayer } from './support/window';

afterEach(closeWindows);

const env = { BROWSER: 'none' };

function recordIn(folder) {
  const record = path.join(folder, '棋谱 1.psq');
  fs.writeFileSync(record, 'Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n-1\r\n');
  return record;
}

test.for(['desktop', 'browser'])('a launch gives its record to the running %s', async (shell, { sandbox, skip }) => {
  skip(shell === 'desktop' ? !hasElectron : !hasBrowser);
  const { page, dataDir } = await openPlayer('Ann', [], { shell });
  const record = path.relative('.', recordIn(sandbox.folder()));
  const second = await sandbox.run([record, '--data-dir', dataDir]);
  expect(second).toEqual({ code: 0, stdout: 'The record is open in the running Wuzi.', stderr: '' });
  await expect.poll(() => movesOn(page)).toEqual(['h8', 'i9']);
  expect(fs.readdirSync(dataDir)).not.toContain('copy-2');
});

test('a terminal takes no record, so the launch opens its own window', async ({ sandbox }) => {
  const dataDir = sandbox.folder();
  await sandbox.play(['--data-dir', dataDir]);
  const flags = ['--browser', '--data-dir', dataDir, '--port', String(await freePort())];
  await sandbox.start([recordIn(sandbox.folder()), ...flags], { env }).prints(/in your browser/);
  expect(fs.readdirSync(dataDir)).toContain('copy-2');
});

test('a plain second launch is a second player', async ({ sandbox }) => {
  const dataDir = sandbox.folder();
  for (const port of [await freePort(), await freePort()]) {
    await sandbox
      .start(['--browser', '--data-dir', dataDir, '--port', String(port)], { env })
      .prints(/in your browser/);
  }
  expect(fs.readdirSync(dataDir)).toContain('copy-2');
});

test('a record on standard input reaches the desktop app as a file', async ({ sandbox, skip }) => {
  need(skip, process.platform === 'linux', 'Linux');
  const dist = sandbox.folder();
  const script = `#!/bin/sh\nfor last; do :; done\ncp "$last" '${dist}/given'\n`;
  fs.writeFileSync(path.join(dist, 'electron'), script, { mode: 0o755 });
  const wuzi = sandbox.start(['-', '--data-dir', sandbox.folder()], { env: { ELECTRON_OVERRIDE_DIST_PATH: dist } });
  wuzi.child.stdin.end('h8i9');
  await wuzi.exited;
  expect(fs.readFileSync(path.join(dist, 'given'), 'utf8')).toBe('h8i9');
});

test('where Chromium’s sandbox cannot start, the browser opens with what to do', async ({ sandbox, skip }) => {
  need(skip, process.platform === 'linux', 'Linux');
  const dist = sandbox.folder();
  const complaint = '[1:FATAL:setuid_sandbox_host.cc(158)] The SUID sandbox helper binary was found, but is not';
  fs.writeFileSync(path.join(dist, 'electron'), `#!/bin/sh\necho '${complaint}' >&2\nexit 133\n`, { mode: 0o755 });
  const flags = ['--data-dir', sandbox.folder(), '--port', String(await freePort())];
  const wuzi = sandbox.start(flags, { env: { ...env, ELECTRON_OVERRIDE_DIST_PATH: dist } });
  await wuzi.prints(/in your browser/);
  expect(wuzi.lines[0]).toContain('Ubuntu 24.04');
  expect(wuzi.lines[1]).toContain(`sudo chmod 4755 '${dist}/chrome-sandbox'`);
});
