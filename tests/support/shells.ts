import { execFileSync } from 'node:child_process';
import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { obtainElectron, printProgress } from '../../electron/download/obtain-electron';

const ELECTRON_PACKAGE = fileURLToPath(new URL('../../node_modules/electron', import.meta.url));

const LOOPBACK_BROADCAST = '127.255.255.255';

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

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
  if (!hasDisplay) return undefined;
  try {
    const printed = execFileSync(process.execPath, ['-p', 'require("electron")'], { encoding: 'utf8', stdio: 'pipe' });
    const file = printed.trim().split('\n').at(-1) ?? '';
    return fs.existsSync(file) ? file : undefined;
  } catch {
    return undefined;
  }
}

/** Like `findElectron`, but a download shows its progress, and is given up if it stalls. */
async function downloadElectron(): Promise<string | undefined> {
  if (!hasDisplay) return undefined;
  const obtained = await obtainElectron(ELECTRON_PACKAGE, { progress: printProgress('en') });
  if (!obtained.ok) console.warn(obtained.problem.en);
  return obtained.ok ? findElectron() : undefined;
}

/** Whether copies that are bound to 127.0.0.1 can discover each other. On macOS they cannot. */
async function hearsLoopbackBroadcast(): Promise<boolean> {
  const [listener, sender] = [dgram.createSocket('udp4'), dgram.createSocket('udp4')];
  try {
    await once(listener.bind(0, LOOPBACK_BROADCAST), 'listening');
    await once(sender.bind(0, '127.0.0.1'), 'listening');
    sender.setBroadcast(true);
    sender.send('?', listener.address().port, LOOPBACK_BROADCAST, () => {});
    await once(listener, 'message', { signal: AbortSignal.timeout(1000) });
    return true;
  } catch {
    return false;
  } finally {
    listener.close();
    sender.close();
  }
}

/**
 * Vitest's global set-up: finds once what the window tests can run on. WUZI_NO_ELECTRON=1 leaves them only the browser,
 * and WUZI_NEED_ELECTRON=1 fails the run if that is all they have.
 */
export async function setup(): Promise<void> {
  const wantsElectron = !process.env.WUZI_NO_ELECTRON;
  const electron = wantsElectron ? await downloadElectron() : undefined;
  const browser = findBrowser();
  process.env.WUZI_TEST_ELECTRON = electron ?? '';
  process.env.WUZI_TEST_BROWSER = browser ?? '';
  process.env.WUZI_TEST_DISCOVERY = (await hearsLoopbackBroadcast()) ? '1' : '';
  if (browser && (electron || !wantsElectron)) return;
  const missing = electron
    ? 'No Chromium, Chrome or Edge is installed: the browser shell’s tests are skipped.'
    : `Electron cannot be downloaded, or has no display: ${browser ? 'the window tests use the browser shell, and the desktop’s own' : 'with no Chromium, Chrome or Edge either, all window tests'} are skipped.`;
  const lacksNeeded = process.env.WUZI_NEED_ELECTRON && !electron;
  if (process.env.WUZI_STRICT || lacksNeeded) throw new Error(missing);
  console.warn(missing);
}

/** In a test, whether windows list each other. Where they do not, it types the address. */
export const hasDiscovery = (): boolean => Boolean(process.env.WUZI_TEST_DISCOVERY);
