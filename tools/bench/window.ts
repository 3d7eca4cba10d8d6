import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { freePort, type Sandbox } from '../../tests/support/terminal';
import { click, closeWindows, inMain, openGame, placeOf, ROOT } from '../../tests/support/window';
import { type Figure, median } from './figure';

const STARTS = 15;
const IDLE_MS = 10_000;
/** Long enough for the sound of the last stone to have been put to rest. */
const SETTLE_MS = 5000;

/** As many points as can be played without a five. */
const POINTS = [...'acegikmo'].flatMap((column) => [3, 5, 7, 9, 11].map((row) => `${column}${row}`));

const EMPTY_APP = `
const { app, BrowserWindow } = require('electron');
app.setPath('userData', __dirname);
app.whenReady().then(() => new BrowserWindow({ width: 1180, height: 780, useContentSize: true }).loadURL('data:text/html,<h1>Empty</h1>'));
`;

/** Calendar times, so that two windows can be compared. */
interface Probe {
  clickedAt: number;
  paints: number[];
}
declare const probe: Probe;

const PROBE = `{
  const now = () => performance.timeOrigin + performance.now();
  const { drawImage } = CanvasRenderingContext2D.prototype;
  globalThis.probe = { clickedAt: 0, paints: [] };
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (args[0].width === this.canvas.width) queueMicrotask(() => probe.paints.push(now()));
  };
  addEventListener('click', (event) => { probe.clickedAt = performance.timeOrigin + event.timeStamp; }, true);
}`;

const metricsOf = (electron: ElectronApplication | undefined) => inMain({ electron }, ({ app }) => app.getAppMetrics());

/** Of all its processes, once it has settled: the resident memory, and the share of one core that they use. */
async function idle(electron: ElectronApplication | undefined): Promise<{ megabytes: number; cpu: number }> {
  await sleep(SETTLE_MS);
  await metricsOf(electron);
  await sleep(IDLE_MS);
  const metrics = await metricsOf(electron);
  return {
    megabytes: metrics.reduce((sum, { memory }) => sum + memory.workingSetSize / 1024, 0),
    // Electron gives it as a share of all the cores.
    cpu: metrics.reduce((sum, { cpu }) => sum + cpu.percentCPUUsage * os.availableParallelism(), 0),
  };
}

/** From starting the process to the first content on the screen. */
async function start(args: string[]): Promise<{ electron: ElectronApplication; ms: number }> {
  const began = Date.now();
  const executablePath = process.env.WUZI_TEST_ELECTRON;
  const electron = await _electron.launch({ executablePath, args: [...args, '--no-sandbox', '--disable-gpu'] });
  const page = await electron.firstWindow();
  await page.locator('h1').waitFor();
  const painted = await page.waitForFunction(() => {
    const [paint] = performance.getEntriesByName('first-contentful-paint');
    return paint ? performance.timeOrigin + paint.startTime : 0;
  });
  return { electron, ms: (await painted.jsonValue()) - began };
}

/** Playwright's own `close` can wait for ever on Electron 25, where it may not be given the `app` to quit. */
async function quit(electron: ElectronApplication): Promise<void> {
  await inMain({ electron }, ({ app }) => void setTimeout(() => app.quit()));
  await electron.close();
}

async function startAndIdle(sandbox: Sandbox): Promise<{ ms: number; megabytes: number; cpu: number }[]> {
  const empty = path.join(sandbox.folder(), 'main.cjs');
  fs.writeFileSync(empty, EMPTY_APP);
  const apps = [
    [ROOT, '--data-dir', sandbox.folder(), '--port', String(await freePort()), '--bind', '127.0.0.1'],
    [empty],
  ];
  const results = apps.map(() => ({ starts: [] as number[], megabytes: 0, cpu: 0 }));
  for (let round = 1; round <= STARTS; round++) {
    for (const [index, args] of apps.entries()) {
      const { electron, ms } = await start(args);
      results[index].starts.push(ms);
      if (round === STARTS) Object.assign(results[index], await idle(electron));
      // Not killed: a start after a crash first makes sure that the profile's lock is dead.
      await quit(electron);
    }
  }
  return results.map(({ starts, ...rest }) => ({ ms: median(starts), ...rest }));
}

const frameMs = (page: Page): Promise<number> =>
  page.evaluate(`(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const first = await frame();
    for (let count = 1; count < 30; count++) await frame();
    return ((await frame()) - first) / 30;
  })()`);

async function inPlay(): Promise<{ here: number; there: number; frame: number; cpu: number; paints: number }> {
  const players = await openGame();
  const pages = players.map(({ page }) => page);
  const reset = () => Promise.all(pages.map((page) => page.evaluate(() => probe.paints.splice(0))));
  const [here, there]: number[][] = [[], []];
  for (const page of pages) await page.evaluate(PROBE);
  await click(pages[0], 'Nice move');
  for (const [index, point] of POINTS.entries()) {
    const [mover, other] = index % 2 ? pages.toReversed() : pages;
    await mover.mouse.move(...(await placeOf(mover, point)));
    await sleep(200);
    await reset();
    await mover.mouse.down();
    await mover.mouse.up();
    await sleep(200);
    const [near, far] = await Promise.all([mover, other].map((page) => page.evaluate(() => probe)));
    here.push(near.paints[0] - near.clickedAt);
    there.push(far.paints[0] - near.clickedAt);
  }
  const frame = await frameMs(pages[0]);
  await reset();
  const { cpu } = await idle(players[0].electron);
  return { here: median(here), there: median(there), frame, cpu, paints: (await reset()).flat().length };
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  if (!process.env.WUZI_TEST_ELECTRON) {
    console.error('Electron cannot be had, or has no display, so the window is not measured.');
    return [];
  }
  const [wuzi, empty] = await startAndIdle(sandbox);
  const play = await inPlay().finally(closeWindows);
  const frame = { name: 'one frame', value: play.frame };
  const bare = (value: number): Figure['baseline'] => ({ name: 'an empty window', value });
  return [
    { name: 'Click to stone painted here', unit: 'ms', value: play.here, baseline: frame, aim: { times: 1 } },
    { name: 'Click to stone painted there', unit: 'ms', value: play.there, baseline: frame, aim: { times: 2 } },
    { name: 'Start-up to Home', unit: 'ms', value: wuzi.ms, baseline: bare(empty.ms), aim: { times: 1.25 } },
    {
      name: 'Idle memory at Home',
      unit: 'MB',
      value: wuzi.megabytes,
      baseline: bare(empty.megabytes),
      aim: { times: 1.25 },
    },
    { name: 'Idle CPU at Home', unit: '%', value: wuzi.cpu, baseline: bare(empty.cpu) },
    { name: 'Idle CPU in a game', unit: '%', value: play.cpu, baseline: bare(empty.cpu) },
    { name: 'Drawing in an idle game', unit: 'paints', value: play.paints, baseline: bare(0), aim: { most: 0 } },
  ];
}
