import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chromium } from 'playwright-core';
import { afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { newPhone, scanWindow, stepsOn, tap, visit } from '../support/phone';
import { freePort } from '../support/terminal';
import {
  click,
  closeWindows,
  dial,
  hasElectron,
  movesOn,
  openPlayer,
  placeOf,
  playMoves,
  ROOT,
  sees,
  sharedBrowser,
} from '../support/window';

const RELEASE = path.join(ROOT, 'release');
const NOBODY = 65534;

/** Chromium refuses its sandbox to root, so root runs the app as nobody. */
const USER = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** The user's home, with the archive unpacked in it. */
let home: string;
const unpacked = (name) => path.join(home, 'wuzi', name);

afterEach(async () => expect(await closeWindows()).toEqual([]));

function launch(args) {
  const env = { ...process.env, HOME: home, XAUTHORITY: path.join(home, '.Xauthority') };
  const flags = ['--data-dir', path.join(home, 'data'), '--lang', 'en', '--disable-gpu'];
  const child = spawn(unpacked('wuzi-desktop'), [...args, ...flags], { ...USER, cwd: home, env, stdio: 'ignore' });
  onTestFinished(() => child.kill('SIGKILL'));
  return child;
}

function saveRecord(name, moves) {
  const file = path.join(home, name);
  fs.writeFileSync(file, ['Piskvorky 15x15, 0:0, 0', ...moves, '-1', ''].join('\r\n'));
  return file;
}

/** What the kernel says of the process that runs the page. */
async function pageProcessStatus(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  return fs.readFileSync(`/proc/${processInfo.find(({ type }) => type === 'renderer').id}/status`, 'utf8');
}

/** Its fuses keep Playwright out of the main process, so the page is driven over Chromium's own protocol. */
async function openPackaged(args) {
  const [port, debugging] = [await freePort(), await freePort()];
  const child = launch([...args, '--port', port, '--color', 'black', `--remote-debugging-port=${debugging}`]);
  const connect = async () =>
    (await chromium.connectOverCDP(`http://127.0.0.1:${debugging}`, { noDefaults: true })).contexts()[0].pages()[0];
  await expect.poll(async () => (await connect())?.url()).toBe('wuzi://app/');
  const page = await connect();
  return { page, child };
}

describe.skipIf(!hasElectron || process.platform !== 'linux')(
  'the app unpacked from its tar.gz, by a user who is not root',
  () => {
    beforeAll(() => {
      const dist = process.env.ELECTRON_OVERRIDE_DIST_PATH ?? path.dirname(process.env.WUZI_TEST_ELECTRON);
      const version = fs.readFileSync(path.join(dist, 'version'), 'utf8').trim();
      const builder = [
        path.join(ROOT, 'node_modules/electron-builder/cli.js'),
        '--config',
        'build/electron-builder.yml',
      ];
      execFileSync(
        process.execPath,
        [
          ...builder,
          '--linux',
          'tar.gz',
          '--publish=never',
          '-c.artifactName=wuzi.tar.gz',
          '-c.compression=store',
          `-c.electronDist=${dist}`,
          `-c.electronVersion=${version}`,
        ],
        { cwd: ROOT },
      );

      home = fs.mkdtempSync(path.join(os.tmpdir(), 'wuzi-user-'));
      fs.mkdirSync(unpacked(''));
      execFileSync('tar', ['-xzf', path.join(RELEASE, 'wuzi.tar.gz'), '--strip-components=1', '-C', unpacked('')]);
      if (process.env.XAUTHORITY) fs.copyFileSync(process.env.XAUTHORITY, path.join(home, '.Xauthority'));
      if (USER.uid) execFileSync('chown', ['-R', `${NOBODY}:${NOBODY}`, home]);
      return () => fs.promises.rm(home, { recursive: true, maxRetries: 5 });
    }, 300_000);

    test('holds only what it runs, with its fuses set', async () => {
      const files = listPackage(unpacked('resources/app.asar'));
      const chunks = fs.readdirSync(path.join(ROOT, 'dist')).filter((name) => /^desktop-.*\.cjs$/.test(name));
      const phoneScripts = fs.readdirSync(path.join(ROOT, 'dist/page/phone')).filter((name) => name.endsWith('.js'));
      expect(files.filter((name) => !name.endsWith('licences.md')).sort()).toEqual(
        [
          'LICENSE',
          'dist',
          ...chunks.map((name) => `dist/${name}`),
          'dist/desktop.cjs',
          'dist/icon.png',
          'dist/page',
          'dist/page/index.html',
          'dist/page/phone',
          ...phoneScripts.map((name) => `dist/page/phone/${name}`),
          'dist/page/phone/index.html',
          'dist/page/projector',
          'dist/page/projector/index.html',
          'dist/preload.cjs',
          'dist/worker-helper.cjs',
          'dist/worker-reader.cjs',
          'dist/worker.cjs',
          'package.json',
        ]
          .map((name) => `/${name}`)
          .sort(),
      );
      const wire = await getCurrentFuseWire(unpacked('wuzi-desktop'));
      const fuses = [
        'RunAsNode',
        'EnableNodeOptionsEnvironmentVariable',
        'EnableNodeCliInspectArguments',
        'OnlyLoadAppFromAsar',
      ];
      expect(fuses.map((name) => String.fromCharCode(wire[FuseV1Options[name]])).join('')).toBe('0001');
    });

    test('runs in Chromium’s sandbox, opens and analyses records, plays the computer, serves a phone its engine, and plays over UDP', async () => {
      const { page, child } = await openPackaged([saveRecord('first.psq', ['1,1,0'])]);
      await expect.poll(() => movesOn(page)).toEqual(['a15']);
      const status = await pageProcessStatus(page);
      expect(status).toMatch(/^Seccomp:\s+2$/m);
      expect(status).toMatch(/^NSpid:(\s+\d+){2,}$/m);
      expect(status).not.toMatch(/^Uid:\s+0\s/m);

      const doubleClick = launch([saveRecord('second.psq', ['8,8,0', '9,7,0'])]);
      expect(await once(doubleClick, 'exit')).toEqual([0, null]);
      await expect.poll(() => movesOn(page)).toEqual(['h8', 'i9']);
      await page.getByRole('checkbox', { name: 'Analysis' }).check();
      await sees(page, /depth \d+/);

      await click(page, 'Play from here');
      await click(page, 'Against the computer');
      await click(page.getByRole('dialog'), 'Start');
      await sees(page, 'Your move');
      await page.mouse.click(...(await placeOf(page, 'g9')));
      await expect.poll(() => movesOn(page)).toHaveLength(4);
      await click(page, 'Leave');
      await click(page, 'Leave the game');

      await click(page, 'Show the code');
      const phone = await visit(
        await newPhone(await sharedBrowser(), []),
        new URL(await scanWindow(page)).origin,
        'Cy',
      );
      await phone.evaluate(() => wuzi.call('prefer', { wish: 'second' }));
      await tap(phone, 'Play level 1');
      await expect.poll(() => stepsOn(phone)).toHaveLength(1);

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
  },
);
