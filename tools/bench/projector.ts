import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { LOOPBACK } from '../../shared/link/address';
import { PROJECTOR_PATH } from '../../shared/link/page-paths';
import { must } from '../../tests/support/must';
import { findBrowser } from '../../tests/support/shells';
import type { Sandbox } from '../../tests/support/terminal';
import { QUIET_BROWSER } from '../../tests/support/window';
import type { Figure } from './figure';
import { enterHall } from './hall-user';
import { quietGame, until } from './parts';

/* A projector's page in Chromium, with no GPU, while games with clocks are played in a real `wuzi hall`. */

const BOARDS = 30;
const THINKING_MS = 5000;
const MEASURED_MOVES = 4;
const SETTINGS = { ...USUAL_GOMOKU, clock: { minutes: 10, seconds: 0 } };

async function playIn(port: number, room: number): Promise<{ play(): Promise<void>; close(): Promise<unknown> }> {
  const enter = (seat: 0 | 1) =>
    enterHall(
      { host: LOOPBACK, port },
      `User ${room}.${seat}`,
      { room, seat, ready: true, settings: SETTINGS },
      () => {},
    );
  const users = [await enter(0), await enter(1)];
  await until('the game', () => users.every(({ hall }) => hall.client.table));
  const moves = quietGame(20 + MEASURED_MOVES, room);
  async function move(index: number): Promise<void> {
    must(users[index % 2].hall.act({ kind: 'move', text: moves[index] }));
    await until('a move', () => users.every(({ hall }) => hall.client.table?.plies.length === index + 1));
  }
  const opening = moves.length - MEASURED_MOVES;
  for (let index = 0; index < opening; index++) await move(index);
  // The boards' clocks and moves are spread evenly, as those of real games are.
  await sleep((room * 1000) / BOARDS);
  await move(opening);
  return {
    async play() {
      await sleep((room * THINKING_MS) / BOARDS);
      for (let index = opening + 1; index < moves.length; index++) await Promise.all([move(index), sleep(THINKING_MS)]);
    },
    close: () => Promise.all(users.map((user) => user.close())),
  };
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const hall = await sandbox.open('hall', ['--rooms', String(BOARDS), '--max-users', String(2 * BOARDS), '--phones']);
  const port = Number(hall.address.split(':')[1]);
  const games = await Promise.all(Array.from({ length: BOARDS }, (_, index) => playIn(port, index + 1)));
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(`http://${hall.address}${PROJECTOR_PATH}`);
  await page
    .locator('canvas.miniature')
    .nth(BOARDS - 1)
    .waitFor();
  await sleep(2000);

  const session = await browser.newBrowserCDPSession();
  async function cpuSeconds(): Promise<number> {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  }
  async function cpuDuring(run: () => Promise<unknown>): Promise<number> {
    const [before, began] = [await cpuSeconds(), performance.now()];
    await run();
    return (100_000 * ((await cpuSeconds()) - before)) / (performance.now() - began);
  }
  const baseline = { name: 'while nobody moves', value: await cpuDuring(() => sleep(THINKING_MS)) };
  const value = await cpuDuring(() => Promise.all(games.map((game) => game.play())));
  await browser.close();
  await Promise.all(games.map((game) => game.close()));
  return [{ name: `A projector with ${BOARDS} boards: CPU, of one core`, unit: '%', value, baseline }];
}
