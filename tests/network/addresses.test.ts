import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { describe } from 'vitest';
import { need, test as sandboxTest } from '../cli/fixtures';
import { scanWindow } from '../support/phone';
import { click, hasBrowser } from '../support/window';
import { hasNamespaces, NetworkNamespace } from './lan';

const [HOST_ONLY, VPN, LAN] = ['192.168.56.1', '10.8.0.6', '10.20.3.7'];

const test = sandboxTest.extend({
  host: async ({ sandbox, skip }, use) => {
    need(skip, await hasNamespaces(sandbox), 'iproute2, nftables and leave to make network namespaces');
    const host = await NetworkNamespace.create(sandbox);
    await host.addAdapter('tun0', VPN);
    await host.addAdapter('eth2', HOST_ONLY);
    await host.addAdapter('wlan0', LAN);
    await host.routeAllThrough('wlan0');
    await use(host);
    await host.remove();
  },
});

const shownBy = async (terminal) => (await terminal.prints(/\d+\.\d+:\d+/)).match(/[\d.]+(?=:5\d{3})/g);

function profileChoosing(sandbox, address) {
  const folder = sandbox.folder();
  const settings = { format: 1, id: 'a'.repeat(16), secret: 'b'.repeat(32), preferences: { address } };
  fs.writeFileSync(path.join(folder, 'settings.json'), JSON.stringify(settings));
  return folder;
}

/** Opens Wuzi in a browser that runs on the host too. */
async function openPage(host, onTestFinished) {
  const [url] = (await host.start('--browser').prints(/http:/)).match(/http:\S+/);
  const executablePath = host.wrap(process.env.WUZI_TEST_BROWSER);
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

describe.runIf(process.platform === 'linux' && process.getuid() === 0).concurrent('a host with three adapters', () => {
  test.for(['play', 'hall'])('%s shows the default route’s address first', async (command, { host, expect }) => {
    const unicasts = await host.countUnicasts();
    expect(await shownBy(host.start(command))).toEqual([LAN, HOST_ONLY, VPN]);
    expect(await unicasts()).toBe(0);
  });

  test('a VPN that takes the default route stays last', async ({ host, expect }) => {
    await host.routeAllThrough('tun0');
    expect((await shownBy(host.play())).at(-1)).toBe(VPN);
  });

  test('a chosen address comes first while the machine has it', async ({ host, sandbox, expect }) => {
    const choosing = (address) => shownBy(host.play('--data-dir', profileChoosing(sandbox, address)));
    expect(await choosing(VPN)).toEqual([VPN, LAN, HOST_ONLY]);
    expect(await choosing('10.9.9.9')).toEqual([LAN, HOST_ONLY, VPN]);
  });

  test.runIf(hasBrowser)('a choice on Home holds for the hall', async ({ host, expect, onTestFinished }) => {
    const page = await openPage(host, onTestFinished);
    const shown = page.getByLabel('Which of your addresses to show');
    expect(await shown.inputValue()).toBe(`${LAN}:5888`);
    await shown.selectOption(`${VPN}:5888`);
    await click(page, 'Open a hall');
    await click(page, 'Open the hall');
    await click(page, 'Invite people');
    await expect.poll(() => shown.inputValue()).toBe(`${VPN}:5238`);
    await shown.selectOption(`${HOST_ONLY}:5238`);
    await click(page, 'Stop the hall');
    await click(page.getByRole('dialog'), 'Stop the hall');
    await expect.poll(() => shown.inputValue()).toBe(`${HOST_ONLY}:5888`);
  });

  test.runIf(hasBrowser)('the phones’ code has that address, or another', async ({ host, expect, onTestFinished }) => {
    const page = await openPage(host, onTestFinished);
    await click(page, 'Show the code');
    expect(await scanWindow(page)).toContain(`http://${LAN}:5888/`);
    await click(page, 'Enlarge');
    await page.locator('.phone-card select').selectOption(`${VPN}:5888`);
    await expect.poll(() => scanWindow(page)).toContain(`http://${VPN}:5888/`);
  });

  test('--bind leaves only its own', async ({ host, expect }) => {
    expect(await shownBy(host.play('--bind', HOST_ONLY))).toEqual([HOST_ONLY]);
  });
});
