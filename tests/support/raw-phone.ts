import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { Socket, SocketListener } from '../../shared/app/machine';
import { SwitchedNet } from '../../shared/features/handset';
import { addressOf, labelOf, makeLabelled, parseLabelled, SOCKET_PATH } from '../../shared/link/web-socket';

function connect(url: string, pass: string, options: WebSocket.ClientOptions = {}): WebSocket {
  const { host, origin } = new URL(url);
  return new WebSocket(`ws://${host}${SOCKET_PATH}?pass=${pass}`, { origin, ...options }).on('error', () => {});
}

/** The WebSocket that the page at `url` would open, without a browser. */
export async function openPhoneSocket(
  url: string,
  options: WebSocket.ClientOptions = {},
  receive = (_frame: Buffer): void => {},
): Promise<WebSocket> {
  const socket = connect(url, randomBytes(8).toString('hex'), options).on('message', receive);
  await once(socket, 'open');
  return socket;
}

/** The same, as a socket for datagrams. */
export async function openAsPhone(
  url: string,
  listener: Pick<SocketListener, 'receive'>,
): Promise<Socket & { webSocket: WebSocket }> {
  const webSocket = await openPhoneSocket(url);
  webSocket.on('message', (frame: Buffer) => {
    const labelled = parseLabelled(frame);
    const from = labelled && addressOf(labelled.label, new URL(url).hostname);
    if (from) listener.receive(labelled.datagram, from);
  });
  const send: Socket['send'] = (bytes, to) => webSocket.send(makeLabelled(labelOf(to), bytes));
  return { webSocket, port: 0, send, close: async () => webSocket.close() };
}

/** A phone's network for an app in this process. Its socket lasts as long as the computer's. */
export function phoneNet(url: string): SwitchedNet {
  const { hostname, port } = new URL(url);
  return new SwitchedNet({ host: hostname, port: Number(port) }, (pass, listener) => {
    const webSocket = connect(url, pass);
    const socket = {
      isOpen: false,
      isOffline: false,
      send: (frame: Uint8Array) => socket.isOpen && webSocket.send(frame),
    };
    webSocket.once('message', () => {
      socket.isOpen = true;
      listener.opened();
    });
    const keepingAlive = setInterval(() => socket.send(new Uint8Array()), 2000);
    webSocket.on('message', (frame: Buffer) => listener.receive(frame)).on('close', () => clearInterval(keepingAlive));
    return socket;
  });
}
