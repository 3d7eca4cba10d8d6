import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/terminal';
import { closeWindows, printedUrl, ROOT, scratchFolder } from '../support/window';

afterEach(closeWindows);

const npm = (cwd, ...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--loglevel=error'], { cwd, encoding: 'utf8' });

const SOURCES = {
  'npm pack': (folder) => path.join(folder, npm(ROOT, 'pack', '--ignore-scripts', '--pack-destination', folder).trim()),
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

test.each(Object.keys(SOURCES))('installed from %s, wuzi opens the browser shell and plays', async (source) => {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  npm(folder, 'install', SOURCES[source](folder));
  expect(fs.readdirSync(path.join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(['wuzi']);

  const start = async (...args) => {
    const flags = ['--lang', 'en', '--data-dir', path.join(folder, 'data'), '--port', await freePort()];
    const child = spawn(path.join(folder, 'node_modules/.bin/wuzi'), [...args, ...flags], {
      env: { ...process.env, BROWSER: 'none' },
      shell: process.platform === 'win32',
    });
    onTestFinished(() => child.kill('SIGKILL'));
    return child;
  };
  const { url, printed } = await printedUrl(await start());
  expect(printed).toContain('For the desktop app');
  expect(await (await fetch(url)).text()).toContain('<title>Wuzi</title>');

  const brain = execFileSync(path.join(folder, 'node_modules/.bin/pbrain-wuzi'), {
    input: 'START 15\r\nEND\r\n',
    shell: process.platform === 'win32',
  });
  expect(String(brain)).toBe('OK\r\n');

  const game = await start('play', '--json', '--computer', '1', '--color', 'black');
  let output = '';
  game.stdout.on('data', (chunk) => {
    output += chunk;
  });
  game.stdin.write('h8\n');
  await expect.poll(() => output).toMatch(/"moves":\["h8","[a-o]\d+"\]/);
});
