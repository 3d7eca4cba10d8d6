import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { Socket, SocketListener } from '../../shared/app/machine';
import { SOCKET_PATH } from '../../shared/link/web-socket';

/** The WebSocket that the page at `url` would open, without a browser. */
export async function openPhoneSocket(url: string, options: WebSocket.ClientOptions = {}): Promise<WebSocket> {
  const { host, origin } = new URL(url);
  const socket = new WebSocket(`ws://${host}${SOCKET_PATH}`, { origin, ...options });
  socket.on('error', () => {});
  await once(socket, 'open');
  return socket;
}

/** The same, as a socket for datagrams. */
export async function openAsPhone(url: string, listener: Pick<SocketListener, 'receive'>): Promise<Socket> {
  const { hostname, port } = new URL(url);
  const socket = await openPhoneSocket(url);
  socket.on('message', (bytes: Buffer) => listener.receive(bytes, { host: hostname, port: Number(port) }));
  return { port: 0, send: (bytes) => socket.send(bytes), close: async () => socket.close() };
}
