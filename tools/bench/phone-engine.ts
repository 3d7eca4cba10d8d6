import { spawn } from 'node:child_process';
import type { Browser, Page } from 'playwright-core';
import { seeded } from '../../shared/base';
import type { WindowBridge } from '../../shared/features/all';
import { makePoint, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { chooseMove } from '../../shared/games/gomoku/engine/player';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { legalMoves } from '../../shared/games/junqi/junqi';
import { PRESETS } from '../../shared/games/junqi/layout';
import { deployMove } from '../../shared/games/junqi/setup';
import type { JunqiState } from '../../shared/games/junqi/state';
import { GAME_NAMES, GAMES, gameOf } from '../../shared/games/registry';
import { stateOf } from '../../shared/games/replay';
import type { TableView } from '../../shared/table/view';
import { played } from '../../tests/support/gomoku-positions';
import { newPhone, stateOn, visit } from '../../tests/support/phone';
import type { Sandbox } from '../../tests/support/terminal';
import { playerOf } from '../engine/games';

const LEVEL = 5;
const MOVES = 8;

/** Chromium's own throttling leaves workers alone, so this stops the pages' processes for all but 1 ms in each few. */
const THROTTLE = `const [slowdown, ...pids] = process.argv.slice(1).map(Number);
const word = new Int32Array(new SharedArrayBuffer(4));
const signal = (name) => pids.forEach((pid) => { try { process.kill(pid, name); } catch {} });
process.stdin.on('end', () => process.exit()).resume();
(function cycle() {
  const began = performance.now();
  Atomics.wait(word, 0, 0, 1);
  signal('SIGSTOP');
  Atomics.wait(word, 0, 0, (slowdown - 1) * (performance.now() - began));
  signal('SIGCONT');
  setImmediate(cycle);
})()`;

async function throttle(browser: Browser, slowdown: number): Promise<() => void> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const pids = processInfo.flatMap(({ type, id }) => (type === 'renderer' && slowdown > 1 ? String(id) : []));
  const child = spawn(process.execPath, ['-e', THROTTLE, String(slowdown), ...pids]);
  return () => child.stdin.end();
}

function anyMove({ header, steps, seat }: TableView): string {
  if (header.settings.game !== 'gomoku') {
    const state = stateOf(gameOf(header.settings), { ...header, steps }) as JunqiState;
    const moves = legalMoves(state, seat ?? 0);
    return moves[Math.floor(Math.random() * moves.length)];
  }
  const central = Array.from({ length: 25 }, (_, at) =>
    makePoint(USUAL_SIZE, 80 + (at % 5) + USUAL_SIZE * Math.floor(at / 5)),
  );
  return central.filter((point) => !steps.some(({ text }) => text === point))[Math.floor(Math.random() * 8)];
}

/** Makes a move, and gives the time until the end of the first frame that shows the computer's answer. */
const answerTo = (page: Page, move: string): Promise<number> =>
  page.evaluate(async (text) => {
    const { wuzi } = window as unknown as { wuzi: WindowBridge };
    const began = performance.now();
    let wanted = 0;
    await new Promise((resolve) => {
      wuzi.onState(({ session }) => {
        const count = session?.table?.steps.length ?? 0;
        wanted ||= count + 2;
        if (count >= wanted || session?.table?.over) requestAnimationFrame(() => setTimeout(resolve));
      });
      void wuzi.call('act', { kind: 'move', text });
    });
    return performance.now() - began;
  }, move);

/** The table, once it is the player's turn or the game is over. */
async function ownTurn(page: Page): Promise<TableView> {
  for (;;) {
    const table = (await stateOn(page)).session?.table;
    if (table && (table.over || table.turn === table.seat)) return table;
    await page.waitForTimeout(100);
  }
}

/** A phone at Home that has not had the engine before, with its page slowed from now on. */
async function slowedPhone(sandbox: Sandbox, browser: Browser, slowdown: number) {
  const host = await sandbox.play(['--phones']);
  await host.reaches(({ join }) => join);
  const phone = await newPhone(browser, []);
  const page = await visit(phone, `http://${host.address}`, 'Bo');
  const stop = await throttle(browser, slowdown);
  return {
    page,
    call: (name: string, argument: unknown) => page.evaluate(`wuzi.call('${name}', ${JSON.stringify(argument)})`),
    async close(): Promise<void> {
      stop();
      await Promise.all([phone.close(), host.kill()]);
    },
  };
}

/** How long level 5 takes to answer in each game. */
export async function answerTimes(sandbox: Sandbox, browser: Browser, slowdown: number): Promise<number[]> {
  const { page, call, close } = await slowedPhone(sandbox, browser, slowdown);
  const times: number[] = [];
  for (const name of GAME_NAMES) {
    const { rules, usual } = GAMES[name];
    await call('playComputer', { settings: rules.forComputer?.(usual) ?? usual, wish: 'first', bot: { level: LEVEL } });
    await page.locator('canvas.board').waitFor();
    if (name.startsWith('junqi'))
      await call('act', { kind: 'move', text: deployMove(PRESETS[0].layout, '5'.repeat(32)) });
    for (let moves = 0; moves < MOVES; moves++) {
      const table = await ownTurn(page);
      // A person looks at the board before moving.
      await page.waitForTimeout(1000);
      if (!table.over) times.push(await answerTo(page, anyMove(table)));
    }
    await call('leave', 'leave');
  }
  await close();
  return times;
}

const EXPLAINED_GAMES = 8;
/** Longer than any search for the losing move. A game in which none is named by then is not timed. */
const SILENCE_MS = 5000;

/** From the result's card to the card that names the losing move, or null if none comes. */
const explanationOn = (page: Page): Promise<number | null> =>
  page.evaluate(
    `new Promise((resolve) => {
      let began = 0;
      new MutationObserver((_, observer) => {
        if (!began && document.querySelector('.result')) {
          began = performance.now();
          setTimeout(() => resolve(null), ${SILENCE_MS});
        }
        if (!document.querySelector('.turning-point')) return;
        observer.disconnect();
        resolve(performance.now() - began);
      }).observe(document, { subtree: true, childList: true });
    })`,
  );

/** How long the board takes to go back, in games that level 1 loses to level 3. */
export async function explanationTimes(sandbox: Sandbox, browser: Browser, slowdown: number): Promise<number[]> {
  const { page, call, close } = await slowedPhone(sandbox, browser, slowdown);
  const beginner = playerOf(chooseMove, 1, 100, seeded(1));
  const times: number[] = [];
  while (times.length < EXPLAINED_GAMES) {
    await call('playComputer', { settings: USUAL_GOMOKU, wish: 'first', bot: { level: 3 } });
    await page.locator('.player.awaited').waitFor();
    const explained = explanationOn(page);
    for (let table = await ownTurn(page); !table.over; table = await ownTurn(page)) {
      const text = beginner(played(table.steps.map((step) => step.text).join(' ')));
      await call('act', { kind: 'move', text });
      await page.locator('.moves button').nth(table.steps.length).waitFor({ state: 'attached' });
    }
    const ms = await explained;
    if (ms !== null) times.push(ms);
  }
  await close();
  return times;
}
