import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { test } from '../tests/cli/fixtures';
import { copyTree } from './files.mjs';

/** A clone with nothing to build, and an npm that only makes the folder. Gives a way to set it up as any Node. */
function cloneIn(root) {
  const write = (name, content) => fs.writeFileSync(path.join(root, name), content);
  for (const name of ['package.json', 'package-lock.json', 'build/setup.mjs', 'build/node-version.mjs']) {
    copyTree(fileURLToPath(new URL(`../${name}`, import.meta.url)), path.join(root, name));
  }
  write('build/bundle.mjs', 'export const bundle = () => console.log("built");');
  write(
    'npm.cjs',
    `const fs = require('fs');
    fs.mkdirSync('node_modules', { recursive: true });
    fs.writeFileSync('node_modules/.package-lock.json', '{}');`,
  );
  return (version) => {
    write(
      'version.cjs',
      `Object.defineProperty(process.versions, 'node', { value: '${version}' });
      Object.defineProperty(process, 'version', { value: 'v${version}' });`,
    );
    const env = { ...process.env, npm_execpath: path.join(root, 'npm.cjs'), NODE_PATH: '' };
    return spawnSync(process.execPath, ['-r', './version.cjs', 'build/setup.mjs'], {
      cwd: root,
      env,
      encoding: 'utf8',
    });
  };
}

const INSTALLED = 'Installing dependencies…\nbuilt\n';

test.for(['18.20.4', '20.18.3', '21.7.3', '22.11.0'])('Node %s is told which it needs', (version, { sandbox }) => {
  const { status, stdout, stderr } = cloneIn(sandbox.folder())(version);
  expect(status).toBe(1);
  expect(stdout).toBe('');
  expect(stderr).toContain(`needs Node 22.12 or later, or Node 20 from 20.19 on, and this is Node ${version}.`);
});

test('the dependencies are installed once for each Node', ({ sandbox }) => {
  const setUp = cloneIn(sandbox.folder());
  const printed = ['20.19.0', '20.19.0', '22.12.0', '24.0.0'].map((version) => setUp(version).stdout);
  expect(printed).toEqual([INSTALLED, 'built\n', INSTALLED, INSTALLED]);
});

test('an install made by hand is made again if its bundler does not load', ({ sandbox }) => {
  const root = sandbox.folder();
  const setUp = cloneIn(root);
  spawnSync(process.execPath, ['npm.cjs'], { cwd: root });
  expect(setUp('22.12.0').stdout).toBe(INSTALLED);
});
