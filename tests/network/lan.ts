import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { type Sandbox, type Terminal, uniqueName } from '../support/terminal';

const DEVICE = 'eth0';

const ip = (...args: string[]) => promisify(execFile)('ip', args);

/** A Linux network namespace. It begins with no adapter, so nothing in it can reach the real network. */
export class NetworkNamespace {
  private constructor(
    private readonly sandbox: Sandbox,
    readonly namespace: string,
  ) {}

  static async create(sandbox: Sandbox): Promise<NetworkNamespace> {
    const host = new NetworkNamespace(sandbox, uniqueName('wuzi'));
    await ip('netns', 'add', host.namespace);
    return host;
  }

  /** Joins two hosts by a cable that is made inside them, and never exists outside. */
  async connect(other: NetworkNamespace): Promise<void> {
    await this.ip(`link add ${DEVICE} type veth peer name ${DEVICE} netns ${other.namespace}`);
    for (const host of [this, other]) {
      await host.ip('link set lo up');
      await host.ip(`link set ${DEVICE} up`);
    }
  }

  async moveTo(address: string | null): Promise<void> {
    await this.ip(`address flush dev ${DEVICE}`);
    if (address) await this.ip(`address add ${address}/24 broadcast + dev ${DEVICE}`);
  }

  /** Adds an adapter that leads nowhere. */
  async addAdapter(name: string, address: string): Promise<void> {
    await this.ip(`link add ${name} type veth peer name ${name}-end`);
    await this.ip(`link set ${name}-end up`);
    await this.ip(`link set ${name} up`);
    await this.ip('link set lo up');
    await this.ip(`address add ${address}/24 broadcast + dev ${name}`);
  }

  async routeAllThrough(name: string): Promise<void> {
    await this.ip(`route replace default dev ${name}`);
  }

  /** Counts, from now on, the packets that are sent to anything but a subnet's broadcast address. */
  async countUnicasts(): Promise<() => Promise<number>> {
    const rule = 'ip daddr & 0.0.0.255 != 0.0.0.255 counter';
    await this.nft(`table ip sent { chain output { type filter hook output priority 0; ${rule}; }; }`);
    return () => this.counted('sent');
  }

  /** Replaces the nftables rules for what arrives. With none, everything may. */
  async filter(...rules: string[]): Promise<void> {
    const chain = ['type filter hook input priority 0', ...rules].map((line) => `${line};`).join(' ');
    await this.nft(`flush ruleset; table ip wuzi { chain input { ${chain} }; }`);
  }

  /** The packets that the first `counter` rule of a table has counted. The rules of `filter` are in `wuzi`. */
  async counted(table = 'wuzi'): Promise<number> {
    return Number(/packets (\d+)/.exec((await this.nft(`list table ip ${table}`)).stdout)?.[1]);
  }

  /** On the default port and every adapter, as a player would run it. */
  play(...flags: string[]): Terminal {
    return this.start('play', ...flags);
  }

  start(command: string, ...flags: string[]): Terminal {
    const launch = { through: ['ip', 'netns', 'exec', this.namespace], env: { WUZI_BIND: undefined, BROWSER: 'none' } };
    return this.sandbox.start([command, '--data-dir', this.sandbox.folder(), ...flags], launch);
  }

  /** A script that runs `program` here, for a library that starts the program itself. Its process id goes to `SCRIPT.pid`. */
  wrap(program: string): string {
    const script = path.join(this.sandbox.folder(), 'run');
    fs.writeFileSync(
      script,
      `#!/bin/sh\necho $$ > "$0.pid"\nexec ip netns exec ${this.namespace} '${program}' "$@"\n`,
      { mode: 0o755 },
    );
    return script;
  }

  /** Signals every process in this namespace, each of which the test has started. */
  async signalAll(signal: NodeJS.Signals): Promise<void> {
    const pids = (await ip('netns', 'pids', this.namespace)).stdout.split('\n').filter(Boolean);
    for (const pid of pids) {
      try {
        process.kill(Number(pid), signal);
      } catch {
        // It has ended since it was listed.
      }
    }
  }

  async remove(): Promise<void> {
    await ip('netns', 'delete', this.namespace);
  }

  private nft(rules: string) {
    return ip('netns', 'exec', this.namespace, 'nft', rules);
  }

  private ip(command: string) {
    return ip('-n', this.namespace, ...command.split(' '));
  }
}

/** Whether iproute2 and nftables are there, and the kernel lets us use them. */
export async function hasNamespaces(sandbox: Sandbox): Promise<boolean> {
  try {
    const host = await NetworkNamespace.create(sandbox);
    await host.filter().finally(() => host.remove());
    return true;
  } catch {
    return false;
  }
}
