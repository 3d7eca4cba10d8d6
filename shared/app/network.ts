import * as v from 'valibot';
import { type Cancel, every, fail, Id, ok, type Problem, type Result, refuse, type World } from '../base';
import type { Destination } from '../client/connection';
import { likeliestFirst, meansOffline } from '../link/adapter';
import type { Address, Ports } from '../link/address';
import { DISCOVERY_PORT, GAME_PORT, isIp, isLoopback, makeAddress, parseAddress, SECOND_PORT } from '../link/address';
import { broadcastAddresses, Neighbours } from '../link/discovery';
import type { Send } from '../link/endpoint';
import { Listing } from '../protocol/listing';
import { Typed } from './feature';
import type { Net, Socket, SocketListener } from './machine';

/** Takes the first of `ports` that is free. If none is, the problem is that of the last one tried. */
export async function openFirstFree(net: Net, ports: Ports, listener: SocketListener): Promise<Result<Socket>> {
  const [first, ...others] = new Set(ports);
  let opened = await net.open(first, listener);
  for (const port of others) if (!opened.ok) opened = await net.open(port, listener);
  return opened;
}

const SURVEY_MS = 1000;
const ERROR_SHOWN_MS = 5000;

export interface NetworkView {
  /** null when no port could be opened, and `problem` says why. */
  port: number | null;
  problem: Problem | null;
  /** The first is the one to show: the player's choice, or else the likeliest. */
  addresses: string[];
  broadcasts: string[];
  discoveryProblem: Problem | null;
  /** What the system has just said of a datagram that it would not send. */
  sendError: { code: string; host: string | null } | null;
}

/** `net` with the player's chosen address marked, which puts it first wherever addresses are listed. */
export const withChosenAddress = <Given extends Net>(net: Given, chosen: () => string | null): Given => ({
  ...net,
  adapters: () => net.adapters().map((adapter) => ({ ...adapter, isChosen: adapter.address === chosen() })),
});

/** Where others find a port of this machine, the address to show first. */
export const ownAddresses = (net: Net, port: number): string[] =>
  likeliestFirst(net.adapters()).map(({ address }) => makeAddress({ host: address, port }));

/** An address as it was typed, or someone in the network list. */
export const Target = v.union([v.object({ address: Typed }), v.object({ node: Id })]);
export type Target = v.InferOutput<typeof Target>;

export const NEIGHBOUR_GONE = refuse('neighbour-gone', 'They have just gone.', '对方刚刚离开了。');

/** This copy's place on the network: its socket, its addresses, its neighbours, and the meaning of what people type. */
export class Network {
  /** When this machine last had no network to send on. */
  offlineAt = -Infinity;
  readonly neighbours: Neighbours<Listing>;
  /** Set by a feature that is on a switch, by which phones are reached. */
  sendToBrowser: Send = () => {};
  private socket: Socket | null = null;
  private discoverySocket: Socket | null = null;
  private problem: Problem | null = null;
  private discoveryProblem: Problem | null = null;
  private error: { code: string; host: string | null; at: number } | null = null;
  private stopSurvey: Cancel = () => {};

  constructor(
    private readonly world: World,
    readonly net: Net,
    node: string,
    private readonly listener: Omit<SocketListener, 'error'> & { changed(): void },
  ) {
    this.neighbours = new Neighbours(world, node, Listing, listener.changed);
  }

  readonly send: Send = (bytes, to) => (to.browser ? this.sendToBrowser(bytes, to) : this.socket?.send(bytes, to));

  get port(): number | null {
    return this.socket?.port ?? null;
  }

  /** Fails if a port that the user `named` is taken. Otherwise it tries both usual ports, and then any free one. */
  async listen(port: number, named: boolean): Promise<Result<number>> {
    if (port === this.port) return ok(port);
    const listener = { ...this.listener, error: (code: string, to: Address | null) => this.noteError(code, to) };
    const opened = await openFirstFree(this.net, named ? [port] : [port, GAME_PORT, SECOND_PORT, 0], listener);
    const former = this.socket;
    if (opened.ok) this.socket = opened.value;
    this.problem = opened.ok || former ? null : opened.problem;
    if (opened.ok) await former?.close();
    this.listener.changed();
    return opened.ok ? ok(opened.value.port) : opened;
  }

  /** Listens for neighbours, and watches them and our own adapters come and go. `surveyed` is called once a second. */
  async survey(surveyed: () => void): Promise<void> {
    const { neighbours } = this;
    const opened = await this.net.openShared(DISCOVERY_PORT, {
      receive: (bytes, from) => neighbours.receive(bytes, from),
      error() {},
      cut: () => neighbours.forgetAll(),
    });
    if (opened.ok) this.discoverySocket = opened.value;
    else this.discoveryProblem = opened.problem;
    let shown = '';
    this.stopSurvey = every(this.world, SURVEY_MS, () => {
      neighbours.forgetSilent();
      surveyed();
      const current = JSON.stringify(this.view());
      if (current !== shown) this.listener.changed();
      shown = current;
    });
  }

  /** `usualPort` is for an address typed without one, unless that would be this very socket. */
  async locate(target: Target, usualPort: number): Promise<Result<Destination>> {
    if (this.problem) return fail(this.problem);
    if ('node' in target) {
      const neighbour = this.neighbours.list.find(({ node }) => node === target.node);
      return neighbour ? ok({ addresses: neighbour.addresses, id: neighbour.id }) : NEIGHBOUR_GONE;
    }
    const listed = this.neighbours.list.flatMap(({ addresses }) => addresses);
    const phone = listed.find((address) => address.browser && makeAddress(address) === target.address.trim());
    if (phone) return ok({ addresses: [phone] });
    const address = await this.resolve(target.address, usualPort);
    return address.ok ? ok({ addresses: [address.value] }) : address;
  }

  private async resolve(typed: string, usualPort: number): Promise<Result<Address>> {
    const parsed = parseAddress(typed);
    if (!parsed.ok) return parsed;
    const { host: name, port } = parsed.value;
    const { bind } = this.net;
    const local = isIp(name) ? isLoopback(name) : name === 'localhost';
    if (bind && isLoopback(bind) && !local) {
      return refuse(
        'bound-to-loopback',
        `This copy is bound to ${bind}, so it reaches only this machine.`,
        `本程序绑定在 ${bind}，只能连接本机。`,
      );
    }
    const found = isIp(name) ? ok(name) : await this.net.lookUp(name);
    if (!found.ok) return found;
    const host = found.value;
    const otherPort = this.port === SECOND_PORT ? GAME_PORT : SECOND_PORT;
    const isOwnSocket = isLoopback(host) && usualPort === this.port && (!bind || bind === host);
    return ok({ host, port: port ?? (isOwnSocket ? otherPort : usualPort) });
  }

  view(): NetworkView {
    const { port, problem, discoveryProblem, error } = this;
    const adapters = this.net.adapters();
    const fresh = error && this.world.now() - error.at < ERROR_SHOWN_MS;
    return {
      port,
      problem,
      addresses: likeliestFirst(adapters).map(({ address }) => address),
      broadcasts: broadcastAddresses(adapters),
      discoveryProblem,
      sendError: fresh ? { code: error.code, host: error.host } : null,
    };
  }

  noteOffline(): void {
    this.offlineAt = this.world.now();
  }

  async close(): Promise<void> {
    this.stopSurvey();
    await Promise.all([this.socket?.close(), this.discoverySocket?.close()]);
    this.socket = null;
  }

  private noteError(code: string, to: Address | null): void {
    this.error = { code, host: to?.host ?? null, at: this.world.now() };
    if (meansOffline(code, to)) this.noteOffline();
  }
}
