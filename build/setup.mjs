/* Makes a fresh clone ready to run: installs the dependencies if they are missing or out of date, then builds. */
import './node-version.mjs';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** npm leaves out the native packages that do not suit the Node that runs it, so an install is for one Node. */
const NODE = `${process.version} ${process.platform} ${process.arch}`;
const NODE_FILE = `${root}/node_modules/.installed-for`;

/** @param {string} name */
function changedAt(name) {
  const file = `${root}/${name}`;
  return fs.existsSync(file) ? fs.statSync(file).mtimeMs : 0;
}

function suitsThisNode() {
  if (fs.existsSync(NODE_FILE)) return fs.readFileSync(NODE_FILE, 'utf8') === NODE;
  // Installed by hand, with who knows which Node.
  return spawnSync(process.execPath, ['--eval', 'import("vite")'], { cwd: root }).status === 0;
}

function install() {
  console.log('Installing dependencies…');
  const npm = process.env.npm_execpath;
  if (!npm) throw new Error('Run this through npm, as in `npm start`.');
  const flags = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const { status } = spawnSync(process.execPath, [npm, ...flags], { cwd: root, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const hasLockChanged = changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json');
if (hasLockChanged || !suitsThisNode()) install();
fs.writeFileSync(NODE_FILE, NODE);

await (await import('./bundle.mjs')).bundle();
