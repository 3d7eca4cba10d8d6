import dgram from 'node:dgram';
import { once } from 'node:events';

/** Reserved for documentation by RFC 5737, so only a default route leads there. */
const UNASSIGNED_HOST = '203.0.113.1';
const DISCARD_PORT = 9;

/**
 * This machine's address on its default route, or null if it has none. Connecting a UDP socket sends nothing: the
 * system only looks up the route, and gives the socket that route's address.
 */
export async function defaultRouteAddress(): Promise<string | null> {
  const socket = dgram.createSocket('udp4');
  try {
    socket.connect(DISCARD_PORT, UNASSIGNED_HOST);
    await once(socket, 'connect');
    return socket.address().address;
  } catch {
    return null;
  } finally {
    socket.close();
  }
}
