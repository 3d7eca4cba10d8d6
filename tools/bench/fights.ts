import { chromium, type Page } from 'playwright-core';
import { pick, seeded } from '../../shared/base';
import type { WindowBridge } from '../../shared/features/all';
import { junqi, legalMoves } from '../../shared/games/junqi/junqi';
import { PRESETS } from '../../shared/games/junqi/layout';
import { USUAL_JUNQI } from '../../shared/games/junqi/settings';
import { deployMove } from '../../shared/games/junqi/setup';
import { stateOf } from '../../shared/games/replay';
import { newPhone, stateOn, visit } from '../../tests/support/phone';
import { findBrowser } from '../../tests/support/shells';
import type { Sandbox, Terminal } from '../../tests/support/terminal';
import { QUIET_BROWSER } from '../../tests/support/window';
import { type Figure, median, percentile, timed } from './figure';

const FIGHTS = 40;
const SLOWDOWN = 4;
const BLIND_GAME = ['--game', 'junqi', '--untimed'];

const random = seeded(1);

/** One side of a game. `shows` resolves once it shows that many moves. */
interface Contestant {
  legal(): Promise<string[]>;
  play(move: string): unknown;
  shows(moves: number): Promise<unknown>;
}

const atTerminal = (terminal: Terminal): Contestant => ({
  legal: async () => terminal.state?.legal as string[],
  play: (move) => terminal.type(move),
  shows: (count) => terminal.reaches(({ moves, turn, result }) => moves.length === count && (turn || result)),
});

const act = (page: Page, text: string): Promise<unknown> =>
  page.evaluate(
    (move) => (window as unknown as { wuzi: WindowBridge }).wuzi.call('act', { kind: 'move', text: move }),
    text,
  );

/** Resolves at the end of the first frame that shows that many steps. */
const painted = (page: Page, steps: number): Promise<unknown> =>
  page.evaluate(
    (wanted) =>
      new Promise((resolve) => {
        let isWaiting = true;
        (window as unknown as { wuzi: WindowBridge }).wuzi.onState(({ session }) => {
          if (!isWaiting || session?.table?.steps.length !== wanted) return;
          isWaiting = false;
          requestAnimationFrame(() => setTimeout(resolve));
        });
      }),
    steps,
  );

const onPhone = (page: Page): Contestant => ({
  async legal() {
    const table = (await stateOn(page)).session?.table;
    const history = table && { settings: USUAL_JUNQI, first: table.header.first, steps: table.steps };
    return history ? legalMoves(stateOf(junqi, history), table.seat ?? 0) : [];
  },
  play: (move) => void act(page, move),
  shows: (count) => painted(page, count + 2),
});

/** Plays a game that is fond of attacks, and times each move until both sides show it. */
async function play(
  host: Terminal,
  contestants: Contestant[],
  times: Record<'fights' | 'plain', number[]>,
): Promise<void> {
  await Promise.all(contestants.map((each) => each.shows(0)));
  for (let count = 1; !host.state?.result && times.fights.length < FIGHTS; count++) {
    const mover = contestants[host.state?.turn === host.state?.me ? 0 : 1];
    const moves = await mover.legal();
    const attacks = moves.filter((move) => move.split('-')[1] in ((host.state?.board ?? {}) as object));
    const move = pick(random, attacks.length > 0 ? attacks : moves);
    const ms = await timed(() => Promise.all([mover.play(move), ...contestants.map((each) => each.shows(count))]));
    times[attacks.length > 0 ? 'fights' : 'plain'].push(ms);
  }
}

function figuresOf(where: string, most: number, { fights, plain }: Record<'fights' | 'plain', number[]>): Figure[] {
  const baseline = { name: 'a plain move', value: median(plain) };
  return [
    { name: `A blind fight ${where}, median`, unit: 'ms', value: median(fights), baseline, aim: { most } },
    { name: `A blind fight ${where}, slowest`, unit: 'ms', value: percentile(fights, 100), baseline, aim: { most } },
  ];
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const direct = { fights: [], plain: [] };
  while (direct.fights.length < FIGHTS) {
    const { ann, bo } = await sandbox.pair(BLIND_GAME);
    for (const terminal of [ann, bo]) terminal.type('ready');
    await play(ann, [ann, bo].map(atTerminal), direct);
    await Promise.all([ann.kill(), bo.kill()]);
  }

  const slowed = { fights: [], plain: [] };
  const browser = await chromium.launch({ executablePath: findBrowser(), args: QUIET_BROWSER });
  while (slowed.fights.length < FIGHTS) {
    const host = await sandbox.play(['--phones', ...BLIND_GAME]);
    const phone = await newPhone(browser, []);
    const page = await visit(phone, String((await host.reaches(({ join }) => join)).join), 'Bo');
    await host.reaches(({ me }) => me);
    await page.waitForSelector('.board');
    await (await phone.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
    host.type('ready');
    await act(page, deployMove(PRESETS[0].layout, '0'.repeat(32)));
    await play(host, [atTerminal(host), onPhone(page)], slowed);
    await Promise.all([phone.close(), host.kill()]);
  }
  await browser.close();
  return [...figuresOf('on loopback', 150, direct), ...figuresOf('with a phone slowed four times', 600, slowed)];
}
