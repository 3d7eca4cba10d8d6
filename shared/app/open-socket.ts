import type { Result } from '../base/result';
import type { Ports } from '../link/address';
import type { Net, Socket, SocketListener } from './machine';

/** Takes the first of `ports` that is free. If none is, the problem is that of the last one tried. */
export async function openFirstFree(net: Net, ports: Ports, listener: SocketListener): Promise<Result<Socket>> {
  const [first, ...others] = new Set(ports);
  let opened = await net.open(first, listener);
  for (const port of others) if (!opened.ok) opened = await net.open(port, listener);
  return opened;
}
