import { isLoopback } from './address';

/** One IPv4 address of this machine. */
export interface Adapter {
  name: string;
  address: string;
  netmask: string;
}

const VIRTUAL =
  /vethernet|wsl|virtual|vmnet|vmware|vbox|docker|^br-|^veth|virbr|tailscale|zerotier|^zt|^u?tun|^tap|^wg|vpn/i;

const octets = (address: string): number[] => address.split('.').map(Number);

export function broadcastAddress({ address, netmask }: Adapter): string {
  const mask = octets(netmask);
  return octets(address)
    .map((octet, index) => octet | (255 - mask[index]))
    .join('.');
}

export const reaches = (adapter: Adapter, host: string): boolean =>
  broadcastAddress({ ...adapter, address: host }) === broadcastAddress(adapter);

function unlikelihood({ name, address }: Adapter): number {
  if (isLoopback(address)) return 9;
  if (address.startsWith('169.254.')) return 8;
  const home = address.startsWith('192.168.') ? 0 : 1;
  return (VIRTUAL.test(name) ? 4 : 0) + (/^(10|172|192\.168)\./.test(address) ? home : 2);
}

/** The adapters to show and announce on, by how likely a neighbour shares them. Loopback only as a last resort. */
export function likeliestFirst(adapters: Adapter[]): Adapter[] {
  const outward = adapters.filter(({ address }) => !isLoopback(address));
  return [...(outward.length > 0 ? outward : adapters)].sort((a, b) => unlikelihood(a) - unlikelihood(b));
}
