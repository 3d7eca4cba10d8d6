import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Failure, Result, Time } from '../../shared/base';
import { causeOf, Id, ok, parseValue, refuse, TokenBucket, TokenBuckets } from '../../shared/base';
import type { PhoneListener, PhoneServer, PhoneSocket } from '../../shared/features/phones';
import { isLoopback } from '../../shared/link/address';
import { CLOSE_CODES, type CloseReason, MAX_FRAME_BYTES, SOCKET_PATH } from '../../shared/link/web-socket';
import { SERVED_FILES } from './files';
import { LIMITS } from './limits';

/** How long the phones get to receive the close code before their connections are destroyed. */
const CLOSING_MS = 1000;

function listenFailure(code: string, port: number): Failure {
  if (code === 'EADDRINUSE') {
    return refuse(
      'tcp-port-busy',
      `Phones cannot join: another program has TCP port ${port}. Close it, or give Wuzi another port.`,
      `手机无法加入：TCP 端口 ${port} 已被其他程序占用。请关闭该程序，或给 Wuzi 换一个端口。`,
    );
  }
  return refuse(
    'tcp-port-refused',
    `Phones cannot join: the system refused TCP port ${port} (${code}). Give Wuzi another port.`,
    `手机无法加入：系统拒绝使用 TCP 端口 ${port}（${code}）。请给 Wuzi 换一个端口。`,
  );
}

/** Whether the request's `Host` is the address that it came to. Any other name could be a DNS rebinding attack. */
function isForUs({ headers, socket: { localAddress = '', localPort } }: IncomingMessage): boolean {
  const names = isLoopback(localAddress) ? [localAddress, 'localhost'] : [localAddress];
  return names.some((name) => headers.host === (localPort === 80 ? name : `${name}:${localPort}`));
}

const asPhoneSocket = (phone: WebSocket): PhoneSocket => ({
  send(frame) {
    const isBehind = phone.bufferedAmount >= LIMITS.unsentBytes;
    if (!isBehind) phone.send(frame);
    return !isBehind;
  },
  // No more of its frames are taken, so its connection is destroyed at the idle limit if it does not close.
  hangUp: (reason) => phone.close(CLOSE_CODES[reason]),
});

const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0];

/**
 * All that the network can reach over TCP: two pages, and a WebSocket whose frames go to one switch.
 * It gives no access to the window's bridge, to other files or to other addresses.
 */
class Listener implements PhoneServer {
  readonly http = http.createServer();
  private readonly upgrades = new WebSocketServer({ noServer: true, maxPayload: MAX_FRAME_BYTES });
  private readonly phones = new Set<WebSocket>();
  /** Each connection is destroyed at its `deadline`, which only a WebSocket frame restarts. */
  private readonly connections = new Map<Socket, { host: string; deadline: NodeJS.Timeout }>();
  private readonly connectionRates: TokenBuckets;

  constructor(
    private readonly time: Time,
    private readonly listener: PhoneListener,
  ) {
    this.connectionRates = new TokenBuckets(time, LIMITS.newConnectionsPerHost);
    this.http.maxRequestsPerSocket = 1;
    this.http.on('connection', (socket) => this.connect(socket));
    this.http.on('request', (request, response) => this.answer(request, response));
    this.http.on('upgrade', (request, _socket, head) => this.upgrade(request, head));
    // A failure to accept one connection must not end the process.
    this.http.on('error', () => {});
  }

  get port(): number {
    return (this.http.address() as AddressInfo).port;
  }

  async close(reason: CloseReason): Promise<void> {
    const phones = [...this.phones];
    const closed = phones.map((phone) => new Promise((resolve) => phone.once('close', resolve)));
    this.http.close();
    this.upgrades.close();
    for (const phone of phones) phone.close(CLOSE_CODES[reason]);
    const destroyAll = (): void => {
      for (const socket of this.connections.keys()) socket.destroy();
    };
    const cancel = this.time.after(CLOSING_MS, destroyAll);
    await Promise.all(closed);
    cancel();
    destroyAll();
  }

  private admits(host: string, { localAddress }: Socket): boolean {
    if (!this.connectionRates.of(host).take()) return false;
    const fromHost = [...this.connections.values()].filter((other) => other.host === host).length;
    // This machine is exempt from the total, so that others cannot keep out the organiser's own projector.
    const isFull = this.connections.size >= LIMITS.connections && host !== localAddress;
    return !isFull && fromHost < LIMITS.connectionsPerHost;
  }

  private connect(socket: Socket): void {
    const host = socket.remoteAddress;
    socket.on('error', () => socket.destroy());
    if (!host || !this.admits(host, socket)) return void socket.destroy();
    const deadline = setTimeout(() => socket.destroy(), LIMITS.idleMs);
    this.connections.set(socket, { host, deadline });
    socket.once('close', () => {
      clearTimeout(deadline);
      this.connections.delete(socket);
    });
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    const page = SERVED_FILES.get(pathOf(request));
    response.setHeader('Connection', 'close');
    if (!isForUs(request)) response.writeHead(403).end();
    else if (!page) response.writeHead(404).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else page(request, response);
  }

  private upgrade(request: IncomingMessage, head: Buffer): void {
    const { socket, headers } = request;
    const isOurPage = isForUs(request) && headers.origin === `http://${headers.host}`;
    const pass = parseValue(Id, request.url?.split('?pass=')[1]);
    if (isOurPage && pass && pathOf(request) === SOCKET_PATH) {
      this.upgrades.handleUpgrade(request, socket, head, (phone) => this.relayFrames(phone, socket, pass));
    } else {
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  }

  private relayFrames(phone: WebSocket, socket: Socket, pass: string): void {
    const frames = new TokenBucket(this.time, LIMITS.frames);
    const isWithinRate = (): boolean => {
      if (!frames.take()) phone.terminate();
      return phone.readyState === phone.OPEN;
    };
    phone.on('error', () => phone.terminate());
    phone.on('ping', isWithinRate).on('pong', isWithinRate);
    this.phones.add(phone);
    const listener = this.listener(asPhoneSocket(phone), socket.remoteAddress ?? '', pass);
    phone.on('message', (bytes: Buffer) => {
      if (!isWithinRate()) return;
      this.connections.get(socket)?.deadline.refresh();
      if (listener?.receive(bytes)) frames.giveBack();
    });
    phone.on('close', () => {
      this.phones.delete(phone);
      listener?.closed();
    });
  }
}

export async function listen(
  time: Time,
  port: number,
  bind: string | null,
  listener: PhoneListener,
): Promise<Result<PhoneServer>> {
  const server = new Listener(time, listener);
  try {
    await once(server.http.listen(port, bind ?? '0.0.0.0'), 'listening');
    return ok(server);
  } catch (error) {
    return listenFailure(causeOf(error), port);
  }
}
