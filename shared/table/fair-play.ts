import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { orNull, type World } from '../base';
import { type Common, derive, type Keyring } from '../games/fair-play';
import type { Seat, Step } from '../games/seat';
import { keysOf } from '../link/handshake';
import { gameId, type Header } from './header';
import { allStepped, type FairRecord, isOver, type Table } from './table';

/* What a seat's own machine adds to a table whose referee holds no secrets. See `FairPlay`. */

/** `secret` is the profile's. The computer's seats have the keyrings of the machine that runs them. */
export function keyringOf(world: World, secret: string, header: Header, seat: Seat): Keyring {
  const shared = new Map<Seat, string>();
  function agree(other: Seat): string {
    const agreed = orNull(() => keysOf(world, secret).agree(hexToBytes(header.keys?.[other] ?? '')));
    // The seats are named, as the computer's have the host's key. Nobody can open what is sealed to an unusable key.
    return agreed ? derive(bytesToHex(agreed), `partners ${gameId(header)} ${[seat, other].sort()}`) : world.token(32);
  }
  return {
    seat,
    nonce: () => world.token(16),
    seedFrom: (nonce) => derive(secret, `seed ${gameId(header)} ${seat} ${nonce}`),
    sharedWith(other) {
      const known = shared.get(other) ?? agree(other);
      shared.set(other, known);
      return known;
    },
  };
}

export const commonOf = ({ state }: Table, { ledger }: FairRecord): Common<unknown, unknown> => ({ state, ledger });

/** Secrets are disclosed only after a game with a result that was really played, as players keep their set-ups. */
export const isDisclosing = (table: Table): boolean =>
  table.fair?.protocol.secrets !== undefined && table.outcome !== null && allStepped(table);

/** The reply with which the keyring's seat should now disclose its secret, if any. */
export const disclosureOf = (table: Table, keyring: Keyring): string | null =>
  (isDisclosing(table) && table.fair?.protocol.secrets?.disclosure(table.fair.ledger, keyring)) || null;

/** The table with its steps as this viewer may know them. Its `state` is still the one that everyone knows. */
export function unveiled(table: Table, keyring: Keyring | null): Table {
  const { fair } = table;
  const secrets = fair?.protocol.secrets;
  if (!secrets) return table;
  const unveil = (step: Step): Step => ({ ...step, text: secrets.unveil(fair.ledger, step, keyring, isOver(table)) });
  return { ...table, plies: table.plies.map((ply) => ({ ...ply, step: unveil(ply.step) })) };
}
