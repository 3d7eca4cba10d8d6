import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterEach, expect, onTestFinished, vi } from 'vitest';
import { test } from '../../tests/cli/fixtures';
import { obtainElectron } from './obtain-electron';

const ARCHIVE = Buffer.alloc(8000, 'z');

afterEach(() => vi.unstubAllEnvs());

/** An Electron package that has not downloaded its program, and a mirror on this machine that runs `respond`. */
async function packageWithMirror(sandbox, respond) {
  const requests = [];
  const mirror = http.createServer((request, response) => {
    requests.push(request.url);
    respond(response);
  });
  await once(mirror.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => mirror.close().closeAllConnections());
  const url = `http://127.0.0.1:${mirror.address().port}/`;
  for (const name of ['ELECTRON_MIRROR', 'npm_config_electron_mirror']) vi.stubEnv(name, url);
  vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', undefined);
  vi.stubEnv('electron_config_cache', sandbox.folder());

  const folder = sandbox.folder();
  const archiveName = `electron-v45.0.0-${process.platform}-${process.arch}.zip`;
  const checksums = { [archiveName]: createHash('sha256').update(ARCHIVE).digest('hex') };
  fs.writeFileSync(path.join(folder, 'package.json'), '{"version":"45.0.0"}');
  fs.writeFileSync(path.join(folder, 'checksums.json'), JSON.stringify(checksums));
  fs.writeFileSync(path.join(folder, 'index.js'), 'module.exports = "the program";');
  return { folder, requests, url };
}

test('a download that is slow but steady shows its progress, and is not given up', async ({ sandbox }) => {
  const download = new EventEmitter();
  const { folder } = await packageWithMirror(sandbox, async (response) => {
    response.setHeader('Content-Length', ARCHIVE.length);
    for (let sent = 0; sent < ARCHIVE.length; sent += 400) {
      response.write(ARCHIVE.subarray(sent, sent + 400));
      await once(download, `has ${sent + 400}`);
    }
    response.end();
  });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const shown = [];
  /** Each piece takes a fifth of the time allowed for a stall, so the whole takes four times that. */
  function progress(bytes, total) {
    shown.push([bytes, total]);
    vi.advanceTimersByTime(300);
    download.emit(`has ${bytes}`);
  }
  const found = await obtainElectron(folder, { stallMs: 1500, progress });
  expect(found).toEqual({ ok: true, value: 'the program' });
  expect(shown[0]).toEqual([0, null]);
  expect(shown.at(-1)).toEqual([8000, 8000]);
});

test.for([
  ['never answers', () => {}, 'nothing arrived for 0.3 s', 300],
  ['stops part-way', (response) => response.write('z'), 'nothing arrived for 0.3 s', 300],
  ['lacks the file', (response) => response.writeHead(404).end(), '404', 15_000],
  ['hangs up', (response) => response.destroy(), 'UND_ERR_SOCKET', 15_000],
  ['sends another file', (response) => response.end('other'), 'checksum', 15_000],
])('a mirror that %s is named as the cause, with the ways on', async ([, respond, cause, stallMs], { sandbox }) => {
  const { folder } = await packageWithMirror(sandbox, respond);
  const { problem } = await obtainElectron(folder, { stallMs });
  expect(problem.en).toContain(cause);
  expect(problem.en).toMatch(/ELECTRON_MIRROR.*ELECTRON_GET_USE_PROXY.*--browser/s);
});

test('a failed download is not tried again until the mirror changes', async ({ sandbox }) => {
  const { folder, requests, url } = await packageWithMirror(sandbox, (response) => response.writeHead(404).end());
  const first = await obtainElectron(folder);
  expect(await obtainElectron(folder)).toEqual(first);
  expect(requests).toHaveLength(1);
  vi.stubEnv('ELECTRON_MIRROR', `${url}other/`);
  await obtainElectron(folder);
  expect(requests).toHaveLength(2);
});
