import { type Address, DISCOVERY_PORT } from './address';

const OFFLINE_CODES = ['ENETUNREACH', 'ENETDOWN', 'EADDRNOTAVAIL'];

/**
 * Whether a failure to send shows that this machine has no network, rather than that the far end is gone. A broadcast
 * does not count, as it also goes to adapters that nobody uses.
 */
export const meansOffline = (code: string, to: Address | null): boolean =>
  OFFLINE_CODES.includes(code) && to !== null && to.port !== DISCOVERY_PORT;
