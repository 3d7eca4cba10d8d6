import { realNet } from '../../electron/machine/net';
import { realWorld as world } from '../../electron/machine/world';
import { type Address, LOOPBACK } from '../../shared/link/address';
import { NO_LISTENER } from '../../shared/link/channel';
import type { Endpoint } from '../../shared/link/endpoint';
import { makeGreeting } from '../../shared/protocol/greeting';
import type { BatchedPost } from '../../shared/protocol/hall';
import { diallingEndpoint } from '../../tests/support/endpoint';
import { must } from '../../tests/support/must';

/*
 * A process of the `rush` benchmark: many users enter a hall at once. It sends back how long the whole lobby took.
 * It stands for that many machines, so each user is a real link that only counts what it is sent.
 */

const [port, count] = process.argv.slice(2).map(Number);
const PLAYERS = 2;

async function openEndpoint(): Promise<Endpoint> {
  const endpoint = diallingEndpoint(world, (bytes, to) => socket.send(bytes, to));
  const receive = (bytes: Uint8Array, from: Address): boolean => endpoint.receive(bytes, from);
  const socket = must(await realNet(LOOPBACK).open(0, { receive, error() {} }));
  return endpoint;
}

/** Enters, and resolves once every user has been listed. The rooms and the ladder are posted before the users. */
function readLobby(endpoint: Endpoint, index: number): Promise<void> {
  const player = { id: endpoint.node, name: `user${index}` };
  const link = endpoint.dial(() => [{ host: LOOPBACK, port }]);
  let entered = false;
  let listed = 0;
  return new Promise((resolve) => {
    link.listener = {
      ...NO_LISTENER,
      change() {
        if (!entered)
          link.send(makeGreeting({ verb: 'Enter', player, secret: world.token(32), nonce: world.token(16) }));
        entered = link.phase === 'open';
      },
      message([verb, json]) {
        if (verb === 'Posts') listed += (JSON.parse(json) as BatchedPost[]).filter(Array.isArray).length;
        if (listed >= count + PLAYERS) resolve();
      },
    };
  });
}

const endpoints = await Promise.all(Array.from({ length: count }, openEndpoint));
const start = performance.now();
await Promise.all(endpoints.map(readLobby));
process.send?.(performance.now() - start, () => process.exit());
