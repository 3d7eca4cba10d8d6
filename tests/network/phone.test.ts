import { chromium } from 'playwright-core';
import { describe, expect } from 'vitest';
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
import { changeSettings, click, hasBrowser, placeOf, QUIET_BROWSER, sees } from '../support/window';
import { canRun, openWindowOn, test } from './household';

const PHONE_LATER = '10.77.0.3';
const ON_ITS_SIDE = { ...PHONE_OPTIONS, viewport: { width: 844, height: 390 } };

describe.runIf(canRun && hasBrowser)('a phone on a network of its own', () => {
  test('scans the window’s code, and plays through an undo, a sleep, a new address and a reload to five', async ({
    sandbox,
    hosts,
  }) => {
    const errors = [];
    const executablePath = hosts.phone.wrap(process.env.WUZI_TEST_BROWSER);
    const [laptop, browser] = await Promise.all([
      openWindowOn(hosts.laptop, sandbox.folder()),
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
