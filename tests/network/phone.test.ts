import { spawn } from 'node:child_process';
import { chromium } from 'playwright-core';
import { describe, expect } from 'vitest';
import { need, test as sandboxTest } from '../cli/fixtures';
import {
  newPhone,
  PHONE as PHONE_OPTIONS,
  scanWindow,
  stateOn,
  stepsOn,
  tap,
  touchMove,
  visit,
} from '../support/phone';
import { changeSettings, click, hasBrowser, hasElectron, placeOf, QUIET_BROWSER, ROOT, sees } from '../support/window';
import { hasNamespaces, NetworkNamespace } from './lan';

const [LAPTOP, PHONE, PHONE_LATER] = ['10.77.0.1', '10.77.0.2', '10.77.0.3'];
const ON_ITS_SIDE = { ...PHONE_OPTIONS, viewport: { width: 844, height: 390 } };

const isRoot = process.platform === 'linux' && process.getuid() === 0;

const test = sandboxTest.extend({
  hosts: async ({ sandbox, skip }, use) => {
    need(skip, await hasNamespaces(sandbox), 'iproute2, nftables and leave to make network namespaces');
    const [laptop, phone] = [await NetworkNamespace.create(sandbox), await NetworkNamespace.create(sandbox)];
    await laptop.connect(phone);
    await Promise.all([laptop.moveTo(LAPTOP), phone.moveTo(PHONE)]);
    await use({ laptop, phone });
    for (const host of [laptop, phone]) await host.signalAll('SIGKILL').then(() => host.remove());
  },
});

/** Playwright's own launcher drives Electron over TCP, which cannot reach into a namespace. A pipe can. */
async function openWindowOn(host, sandbox) {
  const { WUZI_BIND: _, ...env } = process.env;
  const flags = ['--data-dir', sandbox.folder(), '--lang', 'en', '--name', 'Ann', '--no-sandbox', '--disable-gpu'];
  const stdio = ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'];
  const child = spawn(host.wrap(process.env.WUZI_TEST_ELECTRON), [ROOT, ...flags, '--remote-debugging-pipe'], {
    env,
    stdio,
  });
  const [input, output] = child.stdio.slice(3).map((pipe) => pipe.on('error', () => {}));
  const transport = { send: (message) => input.write(`${JSON.stringify(message)}\0`), close: () => input.end() };
  let unread = '';
  output.setEncoding('utf8').on('data', (chunk) => {
    const messages = (unread + chunk).split('\0');
    unread = messages.pop();
    for (const message of messages) setImmediate(() => transport.onmessage(JSON.parse(message)));
  });
  const [context] = (await chromium.connectOverCDP(transport, { noDefaults: true })).contexts();
  context.setDefaultTimeout(20_000);
  return context.pages()[0] ?? context.waitForEvent('page');
}

describe.runIf(isRoot && hasElectron && hasBrowser)('a phone on a network of its own', () => {
  test('scans the window’s code, and plays through an undo, a sleep, a new address and a reload to five', async ({
    sandbox,
    hosts,
  }) => {
    const errors = [];
    const executablePath = hosts.phone.wrap(process.env.WUZI_TEST_BROWSER);
    const [laptop, browser] = await Promise.all([
      openWindowOn(hosts.laptop, sandbox),
      chromium.launch({ executablePath, args: QUIET_BROWSER }),
    ]);
    async function reply(move) {
      await laptop.locator('.player.awaited.mine').waitFor();
      await laptop.mouse.click(...(await placeOf(laptop, move)));
    }
    const hasSteps = (steps) => expect.poll(() => stepsOn(phone)).toEqual(steps.split(' '));

    await changeSettings(laptop, 'White');
    await click(laptop, 'Show the code');
    const url = await scanWindow(laptop);
    expect(url).toMatch(/^http:\/\/10\.77\.0\.1:5888\/#key=[0-9a-f]{32}&code=[0-9a-f]{16}$/);
    const phone = await visit(await newPhone(browser, errors, ON_ITS_SIDE), url, 'Bo');
    expect(await phone.evaluate(() => isSecureContext)).toBe(false);

    await touchMove(phone, 'h8');
    await reply('a1');
    await touchMove(phone, 'c12');
    await hasSteps('h8 a1 c12');
    await tap(phone, /undo/i);
    await click(laptop, 'Allow');
    await hasSteps('h8 a1');
    await touchMove(phone, 'i8');
    await hasSteps('h8 a1 i8');

    await hosts.phone.signalAll('SIGSTOP');
    await hosts.phone.filter('drop');
    await reply('a2');
    await sees(laptop, /is away|Reconnecting/);
    // It sleeps through half of the minute after which it could lose, and so past the listener's idle limit.
    await laptop.getByText(/Claim the win \((30|[12]\d)\)/).waitFor({ timeout: 60_000 });
    await hosts.phone.filter();
    await hosts.phone.signalAll('SIGCONT');
    await hasSteps('h8 a1 i8 a2');

    await hosts.phone.moveTo(PHONE_LATER);
    await touchMove(phone, 'j8');
    await hasSteps('h8 a1 i8 a2 j8');
    await reply('a3');
    await hasSteps('h8 a1 i8 a2 j8 a3');

    await phone.reload();
    await expect.poll(async () => (await stateOn(phone)).session?.link).toBe('connected');
    await touchMove(phone, 'k8');
    await reply('a4');
    await touchMove(phone, 'l8');
    await sees(phone, 'You win');
    await sees(laptop, 'Five in a row');
    expect(errors).toEqual([]);
  }, 150_000);
});
