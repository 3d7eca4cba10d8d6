import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { freePort } from '../support/terminal';
import {
  closeWindows,
  hasBrowser,
  movesOn,
  openGame,
  playMoves,
  printedUrl,
  ROOT,
  scratchFolder,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

async function startWuzi(flags, env = {}) {
  const args = [
    path.join(ROOT, 'dist/wuzi.cjs'),
    '--lang',
    'en',
    '--data-dir',
    scratchFolder(),
    '--port',
    String(await freePort()),
  ];
  const child = spawn(process.execPath, [...args, ...flags], { env: { ...process.env, BROWSER: 'none', ...env } });
  onTestFinished(() => child.kill('SIGKILL'));
  return printedUrl(child);
}

describe('the browser shell', () => {
  test.skipIf(!hasBrowser)('plays a whole game, through a reload', async () => {
    const [ann, bo] = await openGame([], { shell: 'browser' });
    await playMoves([ann.page, bo.page], 'h8 a1 i8 a2');
    bo.page.on('dialog', (dialog) => dialog.accept());
    await bo.page.reload();
    await expect.poll(() => movesOn(bo.page)).toEqual(['h8', 'a1', 'i8', 'a2']);
    await playMoves([ann.page, bo.page], 'j8 a3 k8 a4 l8');
    await sees(bo.page, `${ann.name} wins`);
    ann.process.kill();
    await sees(ann.page, 'Wuzi has stopped');
  });

  test('is served, with the reason, when Electron cannot be started', async () => {
    const { url, printed } = await startWuzi([], { ELECTRON_OVERRIDE_DIST_PATH: scratchFolder() });
    expect(printed).toContain('Electron could not be started (ENOENT)');
    expect(await (await fetch(url)).text()).toContain('<title>Wuzi</title>');
  });

  test('lets in only its own page, and only with the token', async () => {
    const { origin, host, hash } = new URL((await startWuzi(['--browser'])).url);
    const get = async (pathname, headers) =>
      (await once(http.get(origin, { path: pathname, headers }), 'response'))[0].resume();
    const connect = (token, options) =>
      once(new WebSocket(`ws://${host}/${token}`, options), 'message').then(
        ([data]) => Object.keys(JSON.parse(data)),
        (error) => error.message,
      );
    const token = hash.slice(1);
    expect((await get('/')).headers['content-security-policy']).toContain("default-src 'none'");
    expect((await get('/', { host: 'rebound.invalid' })).statusCode).toBe(403);
    expect((await get('/../wuzi.cjs')).statusCode).toBe(404);
    expect(await connect(token, { origin })).toEqual(['state']);
    expect(await connect('0'.repeat(32), { origin })).toContain('403');
    expect(await connect(token, { origin: 'http://elsewhere.invalid' })).toContain('403');
    expect(await connect(token, { origin, headers: { host: 'rebound.invalid' } })).toContain('403');
  });
});
