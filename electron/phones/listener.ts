import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { TokenBucket } from '../../shared/base/limits';
import { causeOf, type Failure, ok, type Result, refuse } from '../../shared/base/result';
import type { Time } from '../../shared/base/world';
import type { PhoneListener, PhoneServer } from '../../shared/features/phones';
import { type Address, isLoopback, makeAddress } from '../../shared/link/address';
import { MAX_DATAGRAM_BYTES } from '../../shared/link/message';
import { CLOSE_CODES, type CloseReason, EXTRAS_PATH, PROJECTOR_PATH, SOCKET_PATH } from '../../shared/link/web-socket';
import { Connections, LIMITS, type Limits } from './limits';
import { ServedPage } from './page';

/** How long the phones get to hear why the listener closes. */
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

/** Whether the request names the address that it came to. Another name may be a site's, rebound to this machine. */
function isForUs({ headers, socket: { localAddress = '', localPort } }: IncomingMessage): boolean {
  const names = isLoopback(localAddress) ? [localAddress, 'localhost'] : [localAddress];
  return names.some((name) => headers.host === (localPort === 80 ? name : `${name}:${localPort}`));
}

const pathOf = ({ url = '' }: IncomingMessage): string => url.split('?')[0];

/**
 * All that the network can reach over TCP: two pages, and a WebSocket whose frames are datagrams for one endpoint.
 * It has no way to the bridge, to a file or to another address.
 */
class Listener implements PhoneServer {
  readonly http = http.createServer();
  private readonly upgrades = new WebSocketServer({ noServer: true, maxPayload: MAX_DATAGRAM_BYTES });
  private readonly pages = new Map([
    ['/', new ServedPage('phone')],
    [EXTRAS_PATH, new ServedPage('phone', 'extras.js')],
    [PROJECTOR_PATH, new ServedPage('projector')],
  ]);
  private readonly phones = new Map<string, WebSocket>();
  private readonly connections: Connections;
  /** Each ends its connection unless a frame restarts it. A request that trickles in does not. */
  private readonly deadlines = new WeakMap<Socket, NodeJS.Timeout>();

  constructor(
    private readonly time: Time,
    private readonly listener: PhoneListener,
    private readonly limits: Limits,
  ) {
    this.connections = new Connections(time, limits);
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

  send(bytes: Uint8Array, to: Address): void {
    const phone = this.phones.get(makeAddress(to));
    if (phone && phone.bufferedAmount < this.limits.unsentBytes) phone.send(bytes);
  }

  async close(reason: CloseReason): Promise<void> {
    const phones = [...this.phones.values()];
    const closed = phones.map((phone) => new Promise((resolve) => phone.once('close', resolve)));
    this.http.close();
    this.upgrades.close();
    for (const phone of phones) phone.close(CLOSE_CODES[reason]);
    const cancel = this.time.after(CLOSING_MS, () => this.connections.destroyAll());
    await Promise.all(closed);
    cancel();
    this.connections.destroyAll();
  }

  private connect(socket: Socket): void {
    socket.on('error', () => socket.destroy());
    if (!this.connections.admit(socket)) {
      socket.destroy();
      return;
    }
    const deadline = setTimeout(() => socket.destroy(), this.limits.idleMs);
    this.deadlines.set(socket, deadline);
    socket.once('close', () => clearTimeout(deadline));
  }

  private answer(request: IncomingMessage, response: http.ServerResponse): void {
    const page = this.pages.get(pathOf(request));
    response.setHeader('Connection', 'close');
    if (!isForUs(request)) response.writeHead(403).end();
    else if (!page) response.writeHead(404).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else page.send(request, response);
  }

  private upgrade(request: IncomingMessage, head: Buffer): void {
    const { socket, headers } = request;
    const isOurPage = isForUs(request) && headers.origin === `http://${headers.host}`;
    if (isOurPage && pathOf(request) === SOCKET_PATH) {
      this.upgrades.handleUpgrade(request, socket, head, (phone) => this.carry(phone, socket));
    } else {
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  }

  private carry(phone: WebSocket, socket: Socket): void {
    const address: Address = { host: socket.remoteAddress ?? '', port: socket.remotePort ?? 0, browser: true };
    const frames = new TokenBucket(this.time, this.limits.frames);
    const isWithinRate = (): boolean => {
      if (!frames.take()) phone.terminate();
      return phone.readyState === phone.OPEN;
    };
    phone.on('error', () => phone.terminate());
    // One source port can reach two addresses of this machine at once, and must not pass for the earlier phone.
    if (this.phones.has(makeAddress(address))) {
      phone.terminate();
      return;
    }
    phone.on('ping', isWithinRate).on('pong', isWithinRate);
    phone.on('message', (bytes: Buffer) => {
      if (!isWithinRate()) return;
      this.deadlines.get(socket)?.refresh();
      if (bytes.length > 0) this.listener.receive(bytes, address);
    });
    phone.on('close', () => {
      this.phones.delete(makeAddress(address));
      this.listener.left(address);
    });
    this.phones.set(makeAddress(address), phone);
    this.listener.arrived(address);
  }
}

export async function listen(
  time: Time,
  { port, bind }: { port: number; bind: string | null },
  listener: PhoneListener,
  limits = LIMITS,
): Promise<Result<PhoneServer>> {
  const server = new Listener(time, listener, limits);
  try {
    await once(server.http.listen(port, bind ?? '0.0.0.0'), 'listening');
    return ok(server);
  } catch (error) {
    return listenFailure(causeOf(error), port);
  }
}
