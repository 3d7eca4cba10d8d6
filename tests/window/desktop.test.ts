import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, onTestFinished, test } from 'vitest';
import {
  changeSettings,
  choose,
  click,
  closeWindows,
  dial,
  hasElectron,
  hasWindow,
  inMain,
  movesOn,
  openPlayer,
  openWindow,
  placeOf,
  scratchFolder,
  sees,
} from '../support/window';

afterEach(async () => expect(await closeWindows()).toEqual([]));

async function plainSocket() {
  const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => socket.close());
  await once(socket, 'listening');
  return socket;
}

describe.skipIf(!hasWindow)('Home', () => {
  test('explains a damaged settings file, bad addresses and silence, and goes on with a classic peer', async () => {
    const dataDir = scratchFolder();
    fs.writeFileSync(path.join(dataDir, 'settings.json'), '{"format": 1, "id"');
    const { page, address } = await openPlayer('Ann', [], { dataDir });
    await sees(page, 'A damaged file was set aside');
    await click(page, 'Dismiss');

    await dial(page, '192.168.1');
    await sees(page, '“192.168.1” is not an address');
    await dial(page, address);
    await sees(page, 'That is this window’s own address');
    await click(page, 'Close');

    const classic = await plainSocket();
    const received = [];
    classic.on('message', (datagram) => received.push(String(datagram)));
    await dial(page, `127.0.0.1:${classic.address().port}`);
    await sees(page, 'firewall');
    await click(page, 'Trouble connecting?');
    await sees(page, '127.255.255.255');
    await click(page, 'Close');
    classic.send('Put|2|400|400', Number(address.split(':')[1]), '127.0.0.1');
    await expect.poll(() => movesOn(page)).toEqual(['h8']);
    await page.mouse.click(...(await placeOf(page, 'a15')));
    await expect.poll(() => received.at(-1)).toBe('Put|1|50|50');
    expect(await page.locator('.actions button').allTextContents()).toEqual(['Ask to undo']);
  });
});

describe.skipIf(!hasElectron)('the desktop shell', () => {
  test('says that its port is busy, takes another, and keeps its settings', async () => {
    const [busy, free] = [await plainSocket(), dgram.createSocket('udp4').bind(0, '127.0.0.1')];
    await once(free, 'listening');
    const { port } = free.address();
    free.close();
    const first = await openWindow({ flags: ['--port', String(busy.address().port)] });
    const { page } = first;
    await sees(page, 'is in use by another program');
    await click(page, 'Ports');
    await page.getByLabel('Listen on').fill(String(port));
    await page.keyboard.press('Enter');
    await sees(page, `127.0.0.1:${port}`);
    await changeSettings(page, 'Renju');
    await choose(page, 'Junqi');
    await click(page, 'Settings');
    await choose(page, 'Dark');
    await page.getByLabel('Quick phrases').fill('加油');
    await choose(page, '简体中文');
    await click(page, '完成');
    await first.kill();

    const second = await openWindow({ dataDir: first.dataDir });
    await sees(second.page, `127.0.0.1:${port}`);
    expect(await second.page.locator('html').getAttribute('data-theme')).toBe('dark');
    await choose(second.page, 'Gomoku');
    await sees(second.page, /^Renju · /);
    await click(second.page, 'Settings');
    expect(await second.page.getByLabel('Quick phrases').inputValue()).toBe('加油');
  });

  test('keeps the page in its sandbox, and checks what it is asked', async () => {
    const window = await openPlayer('Ann');
    const { page, electron } = window;
    expect(await page.evaluate(() => typeof require)).toBe('undefined');
    expect(await page.evaluate(() => typeof process)).toBe('undefined');
    expect(await page.evaluate(() => open('wuzi://app/'))).toBeNull();
    for (const call of [['constructor'], ['act', { kind: 'flag' }], ['prefer', { port: 0 }]]) {
      expect(await page.evaluate((args) => wuzi.call(...args), call)).toMatchObject({
        ok: false,
        problem: { code: 'bad-value' },
      });
    }
    await page.evaluate(() =>
      document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' })),
    );
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await expect.poll(() => window.errors.join()).toContain('Content Security Policy');
    window.errors.length = 0;

    const stopped = await inMain({ electron }, ({ BrowserWindow }) => {
      const [{ webContents }] = BrowserWindow.getAllWindows();
      void webContents.executeJavaScript('location.href = "wuzi://app/elsewhere"');
      return new Promise((resolve) => webContents.once('will-navigate', (event) => resolve(event.defaultPrevented)));
    });
    expect(stopped).toBe(true);
  });

  test('has a menu that follows the language and controls the page', async () => {
    const { page, electron } = await openPlayer('Ann');
    await inMain({ electron }, ({ Menu }) => {
      const build = Menu.buildFromTemplate;
      Menu.buildFromTemplate = (template) => {
        globalThis.lastMenu = build(template);
        return globalThis.lastMenu;
      };
    });
    await page.evaluate(() => wuzi.call('prefer', { language: 'zh' }));
    await sees(page, '用第二个窗口试玩');
    const chooseItem = (label) =>
      inMain(
        { electron },
        (_modules, wanted) =>
          globalThis.lastMenu.items
            .flatMap((item) => item.submenu.items)
            .find((item) => item.label === wanted)
            .click(),
        label,
      );
    await chooseItem('棋谱');
    await sees(page, '战绩');

    const record = path.join(scratchFolder(), 'game.txt');
    fs.writeFileSync(record, 'h8i9');
    const stubOpenDialog = ({ dialog }, file) => {
      dialog.showOpenDialog = async (_window, { defaultPath }) => {
        globalThis.openedIn = defaultPath;
        return { filePaths: [file] };
      };
    };
    await inMain({ electron }, stubOpenDialog, record);
    await chooseItem('打开棋谱…');
    await expect.poll(() => movesOn(page)).toEqual(['h8', 'i9']);
    await chooseItem('打开棋谱…');
    expect(await inMain({ electron }, () => globalThis.openedIn)).toBe(path.dirname(record));
    expect(await page.locator('html').getAttribute('lang')).toBe('zh-CN');
  });
});
