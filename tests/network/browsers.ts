import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { newPhone } from '../support/phone';
import { QUIET_BROWSER } from '../support/window';
import type { NetworkNamespace } from './lan';

/* A phone's browser in a namespace: Chromium by Playwright, and WebKit and Firefox by WebDriver. Each is a process group. */

export interface PhoneBrowser {
  open(url: string): Promise<unknown>;
  /** The value of an expression in the page, which may be a promise. */
  evaluate(expression: string): Promise<unknown>;
  /** A finger, or where the browser has no touch, the mouse. */
  press(x: number, y: number): Promise<unknown>;
  readonly hasTouch: boolean;
  /** Freezes or wakes all its processes. */
  signal(signal: 'SIGSTOP' | 'SIGCONT'): void;
}

async function openChromium(host: NetworkNamespace): Promise<PhoneBrowser> {
  const executablePath = host.wrap(process.env.WUZI_TEST_BROWSER);
  const page = await (await newPhone(await chromium.launch({ executablePath, args: QUIET_BROWSER }), [])).newPage();
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    press: (x, y) => page.touchscreen.tap(x, y),
    hasTouch: true,
    signal: (signal) => process.kill(-Number(fs.readFileSync(`${executablePath}.pid`, 'utf8')), signal),
  };
}

/** A driver listens on the namespace's loopback, which a socket in the file system reaches from outside. */
const RELAY = `const net = require('net'), [, file, port] = process.argv;
  net.createServer((near) => {
    const far = net.connect(Number(port), '127.0.0.1').on('error', () => near.destroy());
    near.on('error', () => {}).pipe(far).pipe(near);
  }).listen(file)`;

let lastPort = 4400;

async function openByDriver(host: NetworkNamespace, driver: string, capabilities: object): Promise<PhoneBrowser> {
  lastPort += 10;
  const [script, port] = [host.wrap(driver), lastPort];
  const socketPath = `${script}.socket`;
  const flags = driver === 'geckodriver' ? [`--websocket-port=${port + 1}`] : [];
  const { pid } = spawn(script, [`--port=${port}`, ...flags], { detached: true, stdio: 'ignore' });
  spawn(host.wrap(process.execPath), ['-e', RELAY, socketPath, String(port)], { stdio: 'ignore' });

  async function request(method: string, path: string, body?: object) {
    const headers = { host: `127.0.0.1:${port}`, 'content-type': 'application/json' };
    const sent = http.request({ socketPath, method, path, headers, agent: false }).end(body && JSON.stringify(body));
    const [response] = await once(sent, 'response');
    const { value } = JSON.parse(Buffer.concat(await response.toArray()).toString());
    if (response.statusCode !== 200) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await expect.poll(() => request('GET', '/status')).toBeTruthy();
  const { sessionId } = await request('POST', '/session', { capabilities: { alwaysMatch: capabilities } });
  const command = (name: string, body: object) => request('POST', `/session/${sessionId}/${name}`, body);
  await command('window/rect', { width: 500, height: 900 });
  return {
    open: (url) => command('url', { url }),
    evaluate: (expression) => command('execute/sync', { script: `return ${expression}`, args: [] }),
    press(x, y) {
      const move = { type: 'pointerMove', x: Math.round(x), y: Math.round(y) };
      // Without the pause, Firefox 91 takes two clicks on different buttons for a double click.
      const actions = [
        { type: 'pause', duration: 700 },
        move,
        ...['pointerDown', 'pointerUp'].map((type) => ({ type, button: 0 })),
      ];
      return command('actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
    },
    hasTouch: false,
    signal: (signal) => process.kill(-pid, signal),
  };
}

const isOnPath = (program: string): boolean => spawnSync('which', [program]).status === 0;

export const BROWSERS = [
  { name: 'Chromium', isInstalled: Boolean(process.env.WUZI_TEST_BROWSER), launch: openChromium },
  {
    name: 'WebKit',
    isInstalled: isOnPath('WebKitWebDriver'),
    launch: (host: NetworkNamespace) => openByDriver(host, 'WebKitWebDriver', {}),
  },
  {
    name: 'Firefox',
    isInstalled: isOnPath('geckodriver'),
    launch: (host: NetworkNamespace) =>
      openByDriver(host, 'geckodriver', { 'moz:firefoxOptions': { args: ['-headless'] } }),
  },
];
