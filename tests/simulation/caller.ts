import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { NO_LISTENER } from '../../shared/link/channel';
import type { Endpoint } from '../../shared/link/endpoint';
import type { Link } from '../../shared/link/link';
import type { Message } from '../../shared/link/message';
import type { EnterRequest } from '../../shared/protocol/hall';
import { diallingEndpoint } from '../support/endpoint';
import type { Club } from './club';
import type { Lan } from './lan';
import { Process } from './process';

export const WATCH = ['Go', JSON.stringify({ room: 1, seat: 'watch', ready: false, settings: USUAL_GOMOKU })];

/** An endpoint on a machine of its own. */
export async function stranger(lan: Lan): Promise<{ endpoint: Endpoint; machine: Process }> {
  const machine = new Process(lan.host(), 'Stranger');
  const socket = await machine.net.open(0, { receive: (bytes, from) => endpoint.receive(bytes, from), error() {} });
  if (!socket.ok) throw new Error(socket.problem.en);
  const endpoint = diallingEndpoint(machine.world, socket.value.send);
  return { endpoint, machine };
}

/** A client of the hall that says whatever the test likes. */
export async function caller(
  club: Club,
  name: string,
  more: Partial<EnterRequest> = {},
): Promise<{ link: Link; heard: Message[]; entry: EnterRequest }> {
  const {
    endpoint,
    machine: { world },
  } = await stranger(club);
  const link = endpoint.dial(() => [club.address]);
  const heard: Message[] = [];
  link.listener = { ...NO_LISTENER, message: (message) => heard.push(message) };
  await club.time.until(() => link.isUp);
  const entry = { player: { id: world.token(8), name }, nonce: world.token(16), ...more };
  link.send(['Enter', JSON.stringify(entry)]);
  await club.time.pass(30);
  return { link, heard, entry };
}

/** How many objects and strings `root` holds, at any depth: a measure of memory that does not vary from run to run. */
export function weigh(root: object, apart: object[]): number {
  const seen = new Set<unknown>(apart).add(root);
  for (const each of seen) {
    if (typeof each !== 'object' || !each || apart.includes(each)) continue;
    for (const part of each instanceof Map || each instanceof Set ? each.values() : Object.values(each)) seen.add(part);
  }
  return [...seen].filter((each) => typeof each !== 'number').length;
}
