import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import * as v from 'valibot';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Command } from '../../shared/app/feature';
import { DONE } from '../../shared/base/result';
import { parseJson } from '../../shared/base/schema';
import { type ToPage, windowCalls } from '../../shared/features/all';
import { MAX_FILE_BYTES } from '../../shared/games/registry';
import { LOOPBACK } from '../../shared/link/address';
import type { LeaveMode } from '../../shared/table/event';
import type { Instance } from '../instance';
import { pageAt, reloadOnChange } from '../page';

/** Long enough to reload a tab, or to reopen one closed by mistake. */
const SHUTDOWN_DELAY_MS = 30_000;

const BridgeCall = v.object({ id: v.number(), name: v.string(), argument: v.optional(v.unknown()) });

/** Where there is no browser to be found, the printed address is enough. */
export async function openTab(url: string): Promise<void> {
  if (process.env.BROWSER === 'none') return;
  const child = await open(url).catch(() => null);
  child?.on('error', () => {});
}

/**
 * Serves the page to a browser on this machine, and gives its URL. The Host check keeps out other sites that rebind
 * their name to 127.0.0.1, the Origin check keeps out their scripts, and the token this machine's other users.
 */
export async function serve(
  instance: Instance,
  show: (instance: Instance) => Promise<void>,
  firstCommand: Command | null,
): Promise<string> {
  const token = instance.machine.world.token(16);
  const server = http.createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const pageUrl = `http://${host}/#${token}`;
  const tabs = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_FILE_BYTES });
  const send = (tab: WebSocket, message: ToPage): void => tab.send(JSON.stringify(message));
  let pendingCommand = firstCommand;
  let shutdownTimer: NodeJS.Timeout | undefined;

  async function stop(how: LeaveMode): Promise<void> {
    await instance.stop(how);
    for (const tab of tabs.clients) tab.terminate();
    server.close().closeAllConnections();
  }

  const shellCalls = windowCalls({
    async secondWindow() {
      const second = await instance.startSecond();
      if (second.ok) await show(second.value);
      return second.ok ? DONE : second;
    },
    pickEngine: async () => null,
    quit: stop,
  });

  function connectTab(tab: WebSocket): void {
    clearTimeout(shutdownTimer);
    const unsubscribe = instance.app.subscribe((state) => send(tab, { state }));
    const stopAnalysis = instance.app.features.analysis.stream.subscribe((analysis) => send(tab, { analysis }));
    if (pendingCommand) send(tab, { command: pendingCommand });
    pendingCommand = null;
    tab.on('error', () => tab.terminate());
    tab.on('message', async (data) => {
      const call = parseJson(BridgeCall, data.toString());
      if (call) send(tab, { id: call.id, answer: await instance.app.dispatch(call.name, call.argument, shellCalls) });
    });
    tab.on('close', () => {
      unsubscribe();
      stopAnalysis();
      const isUnused = tabs.clients.size === 0 && !instance.app.state().organiser;
      if (isUnused) shutdownTimer = setTimeout(stop, SHUTDOWN_DELAY_MS, 'adjourn').unref();
    });
  }

  async function showRecord(file: string): Promise<void> {
    if (!(await instance.openRecord(file))) return;
    const command: Command = { kind: 'study' };
    for (const tab of tabs.clients) send(tab, { command });
    if (tabs.clients.size > 0) return;
    pendingCommand = command;
    await openTab(pageUrl);
  }

  instance.machine.onRecord(showRecord);
  server.on('request', ({ headers, url = '' }, response) => {
    const file =
      headers.host === host ? pageAt(url.split('?')[0], `ws://${host}`) : { status: 403, headers: {}, body: '' };
    response.writeHead(file.status, file.headers).end(file.body);
  });
  server.on('upgrade', (request, socket, head) => {
    const [given, wanted] = [request.url ?? '', `/${token}`].map((path) => Buffer.from(path));
    const hasToken = given.length === wanted.length && timingSafeEqual(given, wanted);
    socket.on('error', () => socket.destroy());
    const isOurPage = request.headers.host === host && request.headers.origin === `http://${host}`;
    if (hasToken && isOurPage) {
      tabs.handleUpgrade(request, socket, head, connectTab);
    } else {
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    }
  });
  reloadOnChange((command) => {
    for (const tab of tabs.clients) send(tab, { command });
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop('adjourn'));
  return pageUrl;
}
