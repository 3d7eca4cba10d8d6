import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron, type Browser, chromium, type ElectronApplication, type Page } from 'playwright-core';
import { coordinates, parsePoint } from '../../shared/games/gomoku/board';
import { freePort, uniqueName } from './terminal';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const hasElectron = Boolean(process.env.WUZI_TEST_ELECTRON);
export const hasBrowser = Boolean(process.env.WUZI_TEST_BROWSER);
export const hasWindow = hasElectron || hasBrowser;

/**
 * For each context, Chromium loads the address bar's popups as two hidden pages, which cost more than Wuzi's own. This
 * list replaces Playwright's, so it repeats those of its entries that keep the browser off the network and steady.
 */
const UNUSED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'AimEnabled',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'msForceBrowserSignIn',
];

export const QUIET_BROWSER = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  `--disable-features=${UNUSED_FEATURES.join(',')}`,
];

interface WindowOptions {
  flags?: string[];
  dataDir?: string;
  shell?: 'desktop' | 'browser';
  scale?: number;
}

export interface AppWindow {
  page: Page;
  dataDir: string;
  process: ChildProcess;
  /** Only in the desktop shell. */
  electron?: ElectronApplication;
  /** What the page threw or logged as an error. */
  errors: string[];
  kill(): Promise<void>;
}

interface PlayerWindow extends AppWindow {
  name: string;
  address: string;
  /** Starts it again with the same flags and data. */
  restart(): Promise<AppWindow>;
}

const opened: AppWindow[] = [];
const folders: string[] = [];
let browser: Promise<Browser> | undefined;

export function scratchFolder(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wuzi-window-'));
  folders.push(folder);
  return folder;
}

/** Reads a process's output until the browser shell has printed its address. */
export async function printedUrl(child: ChildProcess): Promise<{ url: string; printed: string }> {
  let printed = '';
  for await (const chunk of child.stdout?.iterator({ destroyOnReturn: false }) ?? []) {
    printed += chunk;
    const url = /http:\S+(?=\n)/.exec(printed)?.[0];
    if (url) return { url, printed };
  }
  throw new Error(`No address was printed: ${printed}`);
}

/** One browser until `closeWindows`. */
export function sharedBrowser(): Promise<Browser> {
  browser ??= chromium.launch({ executablePath: process.env.WUZI_TEST_BROWSER, args: QUIET_BROWSER });
  return browser;
}

async function openTab(url: string, scale = 1): Promise<Page> {
  const page = await (await sharedBrowser()).newPage({
    viewport: { width: 1180, height: 780 },
    deviceScaleFactor: scale,
  });
  await page.goto(url);
  return page;
}

async function launch(
  flags: string[],
  { shell, scale }: WindowOptions,
): Promise<Pick<AppWindow, 'page' | 'process' | 'electron'>> {
  const env = { ...process.env, WUZI_BIND: process.env.WUZI_BIND ?? '127.0.0.1', BROWSER: 'none' };
  if (shell === 'browser' || !hasElectron) {
    const child = spawn(process.execPath, [path.join(ROOT, 'dist/wuzi.cjs'), '--browser', ...flags], { env });
    return { page: await openTab((await printedUrl(child)).url, scale), process: child };
  }
  const switches = ['--no-sandbox', '--disable-gpu', ...(scale ? [`--force-device-scale-factor=${scale}`] : [])];
  const args = [ROOT, ...flags, ...switches];
  const electron = await _electron.launch({
    executablePath: process.env.WUZI_TEST_ELECTRON,
    args,
    env,
    timeout: 30_000,
  });
  return { page: await electron.firstWindow(), process: electron.process(), electron };
}

/** `withGroup` also kills Electron's child processes, which would otherwise keep writing to the data folder. */
async function killProcess(child: ChildProcess, withGroup: boolean): Promise<void> {
  if (!child.pid || child.exitCode !== null || child.signalCode !== null) return;
  process.kill(withGroup && process.platform !== 'win32' ? -child.pid : child.pid, 'SIGKILL');
  await once(child, 'exit');
}

/** Starts a copy of the built app, in English and with a data folder of its own unless told otherwise. */
export async function openWindow(options: WindowOptions = {}): Promise<AppWindow> {
  const { dataDir = scratchFolder(), flags = [] } = options;
  const language = flags.includes('--lang') ? [] : ['--lang', 'en'];
  const launched = await launch(['--data-dir', dataDir, ...language, ...flags], options);
  const { page, process: child } = launched;
  const window: AppWindow = {
    ...launched,
    dataDir,
    errors: [],
    async kill() {
      await killProcess(child, launched.electron !== undefined);
      if (!launched.electron) await page.context().close();
    },
  };
  opened.push(window);
  page.setDefaultTimeout(20_000);
  page.on('pageerror', (error) => window.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && window.errors.push(message.text()));
  await page.getByRole('heading', { name: 'Wuzi', exact: true }).waitFor();
  return window;
}

/** Kills every opened window, removes the scratch folders, and returns the errors that the pages logged. */
export async function closeWindows(): Promise<string[]> {
  const errors = await closePages();
  await (await browser)?.close();
  browser = undefined;
  return errors;
}

/** Like `closeWindows`, but leaves the browser running, with no context, for the next test. */
export async function closePages(): Promise<string[]> {
  const windows = opened.splice(0);
  const errors = windows.flatMap((window) => window.errors);
  await Promise.all(windows.map((window) => window.kill()));
  await Promise.all((await browser)?.contexts().map((context) => context.close()) ?? []);
  for (const folder of folders.splice(0)) await fs.promises.rm(folder, { recursive: true, force: true, maxRetries: 5 });
  return errors;
}

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export const click = (page: Page, name: string | RegExp): Promise<void> => button(page, name).click();

export const choose = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('radio', { name, exact: true }).last().click();

export const startOnOneScreen = (page: Page): Promise<void> =>
  page.getByRole('region', { name: 'Same screen' }).getByRole('button').click();

/** Makes these choices in the chosen game's settings, from Home. */
export async function changeSettings(page: Page, ...names: string[]): Promise<void> {
  await click(page, 'Change');
  for (const name of names) await choose(page, name);
  await click(page, 'Done');
}

export const sees = (page: Page, words: string | RegExp): Promise<void> =>
  page.getByText(words).locator('visible=true').first().waitFor();

/** A review does the same work on any machine, however long that takes, so only the test's own limit applies. */
export async function reviewGame(page: Page): Promise<void> {
  await click(page, 'Review the game');
  await page.getByRole('img', { name: 'Who stood better' }).waitFor({ timeout: 0 });
}

/** Where a point is in a board's box, worked out without the board's own geometry: 1.05 cells of margin, centred. */
export function placeIn(
  box: Record<'x' | 'y' | 'width' | 'height', number>,
  move: string,
  size = 15,
): [x: number, y: number] {
  const cell = box.width / (size + 1.1);
  const [column, row] = coordinates(size, parsePoint(size, move) ?? 0).map((line) => (line - (size - 1) / 2) * cell);
  return [box.x + box.width / 2 + column, box.y + box.height / 2 + row];
}

export async function placeOf(page: Page, move: string, size = 15): Promise<[x: number, y: number]> {
  // A canvas has no width of its own until it is first painted.
  const box = await page.locator('canvas.board[width]').boundingBox();
  if (!box) throw new Error('There is no board on the screen');
  return placeIn(box, move, size);
}

/** The moves of a game, or the main line of a study. */
export const movesOn = (page: Page): Promise<string[]> =>
  page
    .locator('.moves button, .main-line [data-move]')
    .evaluateAll((items) => items.map((item) => item.dataset.move ?? item.lastChild?.textContent?.toLowerCase() ?? ''));

/** Clicks each point in the page whose turn it is, and waits until every page lists the move. */
export async function playMoves(pages: Page[], moves: string, size = 15): Promise<void> {
  for (const move of moves.split(' ')) {
    await Promise.all(pages.map((page) => page.locator('.player.awaited').first().waitFor()));
    const count = (await movesOn(pages[0])).length;
    const turns = await Promise.all(pages.map((page) => page.locator('.player.awaited.mine').count()));
    const mover = pages[turns.indexOf(1)] ?? pages[0];
    await mover.mouse.click(...(await placeOf(mover, move, size)));
    await Promise.all(pages.map((page) => page.locator('.moves button').nth(count).waitFor({ state: 'attached' })));
  }
}

/** A window on a free port, under a name that no other test's window has. */
export async function openPlayer(
  stem: string,
  flags: string[] = [],
  options: WindowOptions = {},
): Promise<PlayerWindow> {
  const [name, port] = [uniqueName(stem), await freePort()];
  const all = ['--name', name, '--port', String(port), ...flags];
  const window = await openWindow({ ...options, flags: all });
  return Object.assign(window, {
    name,
    address: `127.0.0.1:${port}`,
    restart: () => openWindow({ ...options, flags: all, dataDir: window.dataDir }),
  });
}

export async function dial(page: Page, address: string): Promise<void> {
  // Unlike a click, filling does not wait for a closing dialog, under which the text would be lost.
  await page.getByLabel('Their address').click();
  await page.getByLabel('Their address').fill(address);
  await click(page, 'Connect');
}

/** Two windows in a game. The first invites with these flags, and opens. */
export async function openGame(
  flags: string[] = [],
  options: WindowOptions = {},
): Promise<[PlayerWindow, PlayerWindow]> {
  const [one, two] = await Promise.all([
    openPlayer('Ann', ['--color', 'black', ...flags], options),
    openPlayer('Bo', [], options),
  ]);
  await dial(one.page, two.address);
  await click(two.page, 'Accept');
  await Promise.all([one, two].map(({ page }) => page.locator('.player.awaited').first().waitFor()));
  return [one, two];
}

type Electron = typeof import('electron');

/** Runs `use` in the main process. On Electron 25, the modules that Playwright passes in are an empty object. */
export async function inMain<T>(
  { electron }: Pick<AppWindow, 'electron'>,
  use: (modules: Electron, argument: string) => T,
  argument = '',
): Promise<T> {
  if (!electron) throw new Error('This is not the desktop shell');
  const modules = await electron.evaluateHandle(
    (given): Electron => (given.app ? given : process.mainModule?.require('electron')),
  );
  return modules.evaluate(use, argument);
}

/** Closes the window as its close button would. */
export const pressClose = (window: AppWindow): Promise<void> =>
  inMain(window, ({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

/** Clicks a button that saves a file, and returns the file's bytes. */
export async function saveByButton(
  { page, electron }: Pick<AppWindow, 'page' | 'electron'>,
  name: string,
): Promise<Buffer> {
  const file = path.join(scratchFolder(), 'saved');
  const done = electron
    ? inMain(
        { electron },
        ({ session }, to) =>
          new Promise((resolve) =>
            session.fromPartition('wuzi').once('will-download', (_event, item) => {
              item.setSavePath(to);
              item.once('done', (_done, state) => resolve(state));
            }),
          ),
        file,
      )
    : page.waitForEvent('download').then((download) => download.saveAs(file));
  await click(page, name);
  await done;
  return fs.readFileSync(file);
}

/** What the main window would print, as a PDF. */
export async function printWindow(window: Pick<AppWindow, 'electron'>): Promise<{ pdf: Buffer; pages: number }> {
  const bytes = await inMain(window, async ({ BrowserWindow }) => {
    const main = BrowserWindow.getAllWindows().find(({ webContents }) => webContents.getURL().startsWith('wuzi:'));
    return (await main?.webContents.printToPDF({}))?.toString('latin1') ?? '';
  });
  return { pdf: Buffer.from(bytes, 'latin1'), pages: bytes.match(/\/Type \/Page\b/g)?.length ?? 0 };
}

/** A window that has opened a hall, and pasted this class list into its Members. */
export async function openClub(classList: string): Promise<PlayerWindow> {
  const teacher = await openPlayer('Teacher');
  const { page } = teacher;
  await click(page, 'Open a hall');
  await click(page, 'Open the hall');
  await choose(page, 'Members');
  await click(page, 'Add names');
  await page.getByRole('textbox', { name: 'Names' }).fill(classList);
  await click(page, /^Add \d+ names?$/);
  await page.getByRole('table').waitFor();
  return teacher;
}

/** Reads the hall's address in the organiser's window. */
export async function hallAddress(page: Page): Promise<string> {
  await choose(page, 'How to join');
  return (await page.locator('.own-address b').textContent()) ?? '';
}

/** Opens the projector from a hall that phones cannot join yet, and gives its page. */
export async function openProjector({ page, errors }: AppWindow): Promise<Page> {
  await click(page, 'Projector');
  const [projector] = await Promise.all([page.context().waitForEvent('page'), click(page, 'Open the projector')]);
  projector.on('pageerror', (error) => errors.push(error.message));
  return projector;
}
