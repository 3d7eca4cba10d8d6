import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { emptyLine } from '../../shared/games/gomoku/position';
import { newPhone, touchMove, visit } from '../support/phone';
import { freePort } from '../support/terminal';
import { closeWindows, hasBrowser, printedUrl, ROOT, scratchFolder, sharedBrowser } from '../support/window';

afterEach(closeWindows);

const npm = (cwd, ...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--loglevel=error'], { cwd, encoding: 'utf8' });

const SOURCES = {
  'npm pack': (folder) => path.join(folder, npm(ROOT, 'pack', '--ignore-scripts', '--pack-destination', folder).trim()),
  'a git URL': () => `git+${pathToFileURL(ROOT)}`,
};

test.each(Object.keys(SOURCES))('installed from %s, wuzi plays, analyses and serves a phone', async (source) => {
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

  const play = async (...args) => {
    const { stdin, stdout } = await start('play', '--json', ...args);
    const game = { stdin, output: '' };
    stdout.on('data', (chunk) => {
      game.output += chunk;
    });
    return game;
  };
  const game = await play('--computer', '1', '--color', 'black');
  game.stdin.write('h8\n');
  await expect.poll(() => game.output).toMatch(/"moves":\["h8","[a-o]\d+"\]/);
  if (!hasBrowser) return;

  const page = await (await sharedBrowser()).newPage();
  await page.goto(url);
  const line = { ...emptyLine(15, 'freestyle'), moves: 'h8 g8 i8 a1 j8 a3 k8'.split(' ') };
  const message = await page.evaluate(
    (line) => new Promise((resolve) => [wuzi.onAnalysis(resolve), wuzi.call('analyse', { line })]),
    line,
  );
  expect(message.figures.best[0]).toBe('l8');

  const host = await play('--phones', '--color', 'white');
  const link = () => /"join":"([^"]+)"/.exec(host.output)?.[1];
  await expect.poll(link).toBeDefined();
  await touchMove(await visit(await newPhone(await sharedBrowser(), []), link(), 'Bo'), 'j10');
  await expect.poll(() => host.output).toContain('"moves":["j10"]');
});
