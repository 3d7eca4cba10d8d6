import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import open from 'open';
import * as v from 'valibot';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Command } from '../../shared/app/bridge';
import { DONE, type Language, parseJson, text } from '../../shared/base';
import { servesOthers, type ToPage, windowCalls } from '../../shared/features/all';
import { MAX_FILE_BYTES } from '../../shared/games/gomoku/records/record';
import { LOOPBACK } from '../../shared/link/address';
import type { LeaveMode } from '../../shared/table/event';
import type { Instance } from '../instance';
import { giveUp, print } from '../io/output';
import { pageAt, reloadOnChange } from '../page';

/** How long the app outlives its last tab: enough to reload it, or to reopen one closed by mistake. */
const SHUTDOWN_DELAY_MS = 30_000;

const IN_BROWSER = text('Wuzi is in your browser (Ctrl+C ends it):', 'Wuzi 已在浏览器中打开（按 Ctrl+C 结束）：');

const BridgeCall = v.object({ id: v.number(), name: v.string(), argument: v.optional(v.unknown()) });

/** A failure to start a browser is ignored, as the address is printed too. */
async function openTab(url: string): Promise<void> {
  if (process.env.BROWSER === 'none') return;
  const child = await open(url).catch(() => null);
  child?.on('error', () => {});
}

/**
 * Serves the page on loopback, prints its address and opens it. Checking `Host` stops DNS rebinding, checking `Origin`
 * stops other sites' scripts, and the token in the address stops this machine's other users.
 */
export async function showInBrowser(instance: Instance, language: Language, first: Command | null): Promise<void> {
  const token = instance.machine.world.token(16);
  const server = http.createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const host = `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const pageUrl = `http://${host}/#${token}`;
  const tabs = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_FILE_BYTES });
  const send = (tab: WebSocket, message: ToPage): void => tab.send(JSON.stringify(message));
  let pendingCommand = first;
  let shutdownTimer: NodeJS.Timeout | undefined;

  function commandAll(command: Command): void {
    for (const tab of tabs.clients) send(tab, { command });
  }

  async function stop(how: LeaveMode): Promise<void> {
    const saved = await instance.stop(how);
    if (!saved.ok) giveUp(saved.problem, language);
    for (const tab of tabs.clients) tab.terminate();
    server.close().closeAllConnections();
  }

  const shellCalls = windowCalls({
    async secondWindow() {
      const second = await instance.startSecond();
      if (second.ok) await showInBrowser(second.value, language, null);
      return second.ok ? DONE : second;
    },
    pickEngine: async () => null,
    quit: stop,
  });

  function stopOnceUnused(): void {
    const stopIfUnused = (): unknown => (servesOthers(instance.app.state()) ? stopOnceUnused() : stop('adjourn'));
    shutdownTimer = setTimeout(stopIfUnused, SHUTDOWN_DELAY_MS).unref();
  }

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
      if (tabs.clients.size === 0) stopOnceUnused();
    });
  }

  async function showRecord(file: string): Promise<void> {
    const opened = await instance.openRecord(file);
    const hasTab = tabs.clients.size > 0;
    if (opened === 'study') {
      if (hasTab) commandAll({ kind: 'study' });
      else pendingCommand = { kind: 'study' };
    }
    if (opened && !hasTab) await openTab(pageUrl);
  }

  instance.machine.onRecord(showRecord);
  server.on('request', ({ headers, url = '' }, response) => {
    if (headers.host !== host) return void response.writeHead(403).end();
    const page = pageAt(url.split('?')[0], `ws://${host}`);
    response.writeHead(page.status, page.headers).end(page.body);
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
  reloadOnChange(commandAll);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop('adjourn'));
  print(`${IN_BROWSER[language]} ${pageUrl}`);
  await openTab(pageUrl);
}
