/* Makes a fresh clone ready to run: installs the dependencies if they are missing or out of date, then builds. */
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} name */
const changedAt = (name) => fs.statSync(`${root}/${name}`, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.log('Installing dependencies…');
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm, as in `npm start`.');
  const flags = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const { status } = spawnSync(process.execPath, [npm, ...flags], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

await (await import('./bundle.mjs')).bundle();
