import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const BROWSER_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];

const BROWSER_PLACES = [
  ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`),
  ...[process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap((root) => [
    `${root}\\Google\\Chrome\\Application\\chrome.exe`,
    `${root}\\Microsoft\\Edge\\Application\\msedge.exe`,
  ]),
];

export function findBrowser(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const onPath = BROWSER_NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return [...onPath, ...BROWSER_PLACES].find((file) => fs.existsSync(file));
}

/** Asking Electron's package for its path downloads it if need be. */
export function findElectron(): string | undefined {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  try {
    const printed = execFileSync(process.execPath, ['-p', 'require("electron")'], { encoding: 'utf8', stdio: 'pipe' });
    const file = printed.trim().split('\n').at(-1) ?? '';
    return fs.existsSync(file) ? file : undefined;
  } catch {
    return undefined;
  }
}

/** Vitest's global set-up: finds once what the window tests can run on. WUZI_NO_ELECTRON=1 leaves them only the browser. */
export function setup(): void {
  const wantsElectron = !process.env.WUZI_NO_ELECTRON;
  const electron = wantsElectron ? findElectron() : undefined;
  const browser = findBrowser();
  process.env.WUZI_TEST_ELECTRON = electron ?? '';
  process.env.WUZI_TEST_BROWSER = browser ?? '';
  if (browser && (electron || !wantsElectron)) return;
  const missing = electron
    ? 'No Chromium, Chrome or Edge is installed: the browser shell’s tests are skipped.'
    : `Electron cannot be downloaded, or has no display: ${browser ? 'the window tests use the browser shell, and the desktop’s own' : 'with no Chromium, Chrome or Edge either, all window tests'} are skipped.`;
  if (process.env.WUZI_STRICT) throw new Error(missing);
  console.warn(missing);
}
