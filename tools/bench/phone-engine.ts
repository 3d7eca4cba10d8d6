import { spawn } from 'node:child_process';
import type { Browser, Page } from 'playwright-core';
import type { WindowBridge } from '../../shared/features/all';
import { makePoint, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { legalMoves } from '../../shared/games/junqi/junqi';
import { PRESETS } from '../../shared/games/junqi/layout';
import { deployMove } from '../../shared/games/junqi/setup';
import type { JunqiState } from '../../shared/games/junqi/state';
import { GAME_NAMES, GAMES, gameOf } from '../../shared/games/registry';
import { stateOf } from '../../shared/games/replay';
import type { TableView } from '../../shared/table/view';
import { newPhone, stateOn, visit } from '../../tests/support/phone';
import type { Sandbox } from '../../tests/support/terminal';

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

/** How long level 5 takes to answer in each game, on a phone that has not had the engine before. */
export async function answerTimes(sandbox: Sandbox, browser: Browser, slowdown: number): Promise<number[]> {
  const host = await sandbox.play(['--phones']);
  await host.reaches(({ join }) => join);
  const phone = await newPhone(browser, []);
  const page = await visit(phone, `http://${host.address}`, 'Bo');
  const call = (name: string, argument: unknown) => page.evaluate(`wuzi.call('${name}', ${JSON.stringify(argument)})`);
  const stop = await throttle(browser, slowdown);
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
  stop();
  await Promise.all([phone.close(), host.kill()]);
  return times;
}
