import { spawn } from 'node:child_process';
import { chromium } from 'playwright-core';
import { need, test as sandboxTest } from '../cli/fixtures';
import { hasElectron, ROOT } from '../support/window';
import { hasNamespaces, NetworkNamespace } from './lan';

/* A laptop and its phones, in two namespaces. */

const [LAPTOP, PHONE] = ['10.77.0.1', '10.77.0.2'];

export const canRun = process.platform === 'linux' && process.getuid() === 0 && hasElectron;

export const test = sandboxTest.extend({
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
export async function openWindowOn(host, dataDir) {
  const { WUZI_BIND: _, ...env } = process.env;
  const flags = ['--data-dir', dataDir, '--lang', 'en', '--name', 'Ann', '--no-sandbox', '--disable-gpu'];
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
