import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/terminal';
import {
  choose,
  click,
  closeWindows,
  dial,
  hasElectron,
  movesOn,
  openPlayer,
  placeOf,
  playMoves,
  ROOT,
  scratchFolder,
  sees,
} from '../support/window';

const UNPACKED = path.join(ROOT, 'release/linux-unpacked');
const PROGRAM = path.join(UNPACKED, 'wuzi-desktop');

afterEach(async () => expect(await closeWindows()).toEqual([]));

/** Its fuses keep Playwright out of the main process, so the page is driven over Chromium's own protocol. */
async function openPackaged(args) {
  const [port, debugging] = [await freePort(), await freePort()];
  const flags = ['--data-dir', scratchFolder(), '--port', port, '--lang', 'en', '--color', 'black'];
  const child = spawn(PROGRAM, [
    ...args,
    ...flags,
    '--no-sandbox',
    '--disable-gpu',
    `--remote-debugging-port=${debugging}`,
  ]);
  onTestFinished(() => child.kill('SIGKILL'));
  const connect = async () =>
    (await chromium.connectOverCDP(`http://127.0.0.1:${debugging}`, { noDefaults: true })).contexts()[0].pages()[0];
  await expect.poll(async () => (await connect())?.url()).toBe('wuzi://app/');
  const page = await connect();
  return { page, child };
}

describe.skipIf(!hasElectron || process.platform !== 'linux')('the packaged app', () => {
  beforeAll(() => {
    const dist = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? path.dirname(process.env.WUZI_TEST_ELECTRON);
    const version = fs.readFileSync(path.join(dist, 'version'), 'utf8').trim();
    const builder = [path.join(ROOT, 'node_modules/electron-builder/cli.js'), '--config', 'build/electron-builder.yml'];
    execFileSync(
      process.execPath,
      [...builder, '--linux', 'dir', `-c.electronDist=${dist}`, `-c.electronVersion=${version}`],
      { cwd: ROOT },
    );
  });

  test('holds only what it runs, with its fuses set', async () => {
    const files = listPackage(path.join(UNPACKED, 'resources/app.asar'));
    expect(files.filter((name) => !name.endsWith('licences.md')).sort()).toEqual(
      [
        'LICENSE',
        'dist',
        'dist/desktop.cjs',
        'dist/icon.png',
        'dist/page',
        'dist/page/index.html',
        'dist/preload.cjs',
        'dist/worker.cjs',
        'package.json',
      ].map((name) => `/${name}`),
    );
    const wire = await getCurrentFuseWire(PROGRAM);
    const fuses = [
      'RunAsNode',
      'EnableNodeOptionsEnvironmentVariable',
      'EnableNodeCliInspectArguments',
      'OnlyLoadAppFromAsar',
    ];
    expect(fuses.map((name) => String.fromCharCode(wire[FuseV1Options[name]])).join('')).toBe('0001');
  });

  test('opens a record, plays the computer, and plays over UDP', async () => {
    const record = path.join(scratchFolder(), 'game.psq');
    fs.writeFileSync(record, 'Piskvorky 15x15, 0:0, 0\r\n8,8,0\r\n9,7,0\r\n-1\r\n');
    const { page, child } = await openPackaged([record]);
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'i9']);

    await choose(page, 'Play or save');
    await click(page, 'Against the computer');
    await sees(page, 'Your move');
    await page.mouse.click(...(await placeOf(page, 'g9')));
    await expect.poll(() => movesOn(page)).toHaveLength(4);
    await click(page, 'Leave');
    await click(page, 'Leave the game');

    const other = await openPlayer('Bo');
    await dial(page, other.address);
    await click(other.page, 'Accept');
    await sees(page, 'Your move');
    await playMoves([page, other.page], 'h8 a1 i8 a2 j8 a3 k8 a4 l8');
    await sees(page, 'You win');
    child.kill();
    await sees(other.page, /left\.$/);
    await expect.poll(() => child.exitCode).toBe(0);
  });
});
