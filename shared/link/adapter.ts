import { type Address, DISCOVERY_PORT, isLoopback } from './address';

/** One IPv4 address of this machine. */
export interface Adapter {
  name: string;
  address: string;
  netmask: string;
  mac?: string;
  hasDefaultRoute?: boolean;
  /** The player has picked it as the one to show. */
  isChosen?: boolean;
}

const TUNNEL_NAME = /vpn|tailscale|zerotier|wireguard|wintun|clash|warp|^(zt|u?tun|tap|wg|ppp|ipsec)/i;
/**
 * Windows names most adapters “Ethernet N”, so a tunnel is also recognised by its MAC address. These are the prefixes for
 * no hardware, TAP, AnyConnect, Fortinet and GlobalProtect.
 */
const TUNNEL_MAC = /^(00:00:00:00:00:00|00:ff|00:05:9a|00:09:0f|02:50:41)/i;
const POINT_TO_POINT_MASK = /^255\.255\.255\.25[245]$/;

/** A network that this machine makes for its virtual machines or its hotspot. Windows puts a `*` in a hotspot's name. */
const OWN_NETWORK_NAME = /vethernet|wsl|virtual|vmnet|vmware|vbox|docker|virbr|^(br-|veth|bridge)|\*/i;
/** The host's end of VirtualBox's and VMware's networks. */
const OWN_NETWORK_MAC = /^(0a:00:27|00:50:56:c0)/i;

const octets = (address: string): number[] => address.split('.').map(Number);

export function broadcastAddress({ address, netmask }: Adapter): string {
  const mask = octets(netmask);
  return octets(address)
    .map((octet, index) => octet | (255 - mask[index]))
    .join('.');
}

export const reaches = (adapter: Adapter, host: string): boolean =>
  broadcastAddress({ ...adapter, address: host }) === broadcastAddress(adapter);

const isTunnel = ({ name, netmask, mac = '' }: Adapter): boolean =>
  TUNNEL_NAME.test(name) || TUNNEL_MAC.test(mac) || POINT_TO_POINT_MASK.test(netmask);

/** The tests that rank adapters, most important first. The default route does not count for a VPN, which often has it. */
const PREFERRED: ((adapter: Adapter) => boolean | undefined)[] = [
  ({ isChosen }) => isChosen,
  ({ address }) => !address.startsWith('169.254.'),
  (adapter) => adapter.hasDefaultRoute && !isTunnel(adapter),
  ({ name, mac = '' }) => !OWN_NETWORK_NAME.test(name) && !OWN_NETWORK_MAC.test(mac),
  (adapter) => !isTunnel(adapter),
  ({ address }) => /^(10|172|192\.168)\./.test(address),
  ({ address }) => address.startsWith('192.168.'),
];

function byPreference(one: Adapter, other: Adapter): number {
  const deciding = PREFERRED.find((holds) => Boolean(holds(one)) !== Boolean(holds(other)));
  if (!deciding) return 0;
  return deciding(one) ? -1 : 1;
}

/** The adapters to show and announce on, by how likely a neighbour shares them. Loopback only as a last resort. */
export function likeliestFirst(adapters: Adapter[]): Adapter[] {
  const outward = adapters.filter(({ address }) => !isLoopback(address));
  return [...(outward.length > 0 ? outward : adapters)].sort(byPreference);
}

const OFFLINE_CODES = ['ENETUNREACH', 'ENETDOWN', 'EADDRNOTAVAIL'];

/**
 * Whether a failure to send shows that this machine has no network, rather than that the far end is gone. A broadcast
 * does not count, as it also goes to adapters that nobody uses.
 */
export const meansOffline = (code: string, to: Address | null): boolean =>
  OFFLINE_CODES.includes(code) && to !== null && to.port !== DISCOVERY_PORT;
