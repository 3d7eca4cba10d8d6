import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { hash } from '../../../base/hash';
import { decrypt, encrypt } from '../../../link/noise';
import { derive, type Keyring } from '../../fair-play';
import type { Seat } from '../../seat';
import { checkLayout, type Layout } from '../layout';
import { piecesOf } from '../setup';
import { type JunqiState, sideOf } from '../state';

/* An army that only its own machine can read: `army NONCE COMMITMENT LAYOUT`, and for a partner who may see it, `SEED`. */

const ARMY = /^army ([0-9a-f]{32}) ([0-9a-f]{64}) ([0-9a-f]{92})(?: ([0-9a-f]{96}))?$/;
const NO_DATA = new Uint8Array();

export interface SealedArmy {
  nonce: string;
  /** The hash of the seed. */
  commitment: string;
  /** Sealed under the seed. */
  layout: string;
  /** The seed, sealed to the partner's key. */
  forPartner?: string;
  /** The seed, once its owner has disclosed it. */
  seed?: string;
}

/** An army as its owner has it. */
export interface OpenArmy {
  seat: Seat;
  seed: string;
  layout: Layout;
}

/** Each key seals one text only, so the counter is always 0. */
const lock = (key: string, content: Uint8Array): string => bytesToHex(encrypt(hexToBytes(key), 0, NO_DATA, content));
const unlock = (key: string, sealed: string): Uint8Array | null =>
  decrypt(hexToBytes(key), 0, NO_DATA, hexToBytes(sealed));

const partnersKey = (keyring: Keyring, other: Seat, nonce: string): string =>
  derive(keyring.sharedWith(other), `seed ${nonce}`);

export function sealArmy(keyring: Keyring, layout: Layout, partner: Seat | null): string {
  const nonce = keyring.nonce();
  const seed = keyring.seedFrom(nonce);
  const forPartner = partner === null ? [] : [lock(partnersKey(keyring, partner, nonce), hexToBytes(seed))];
  return ['army', nonce, hash(seed), lock(derive(seed, 'layout'), utf8ToBytes(layout)), ...forPartner].join(' ');
}

export function parseArmy(message: string): SealedArmy | null {
  const match = ARMY.exec(message);
  return match && { nonce: match[1], commitment: match[2], layout: match[3], forPartner: match[4] };
}

/** null unless that is its seed, and the layout is a legal one. */
export function openArmy(army: SealedArmy | undefined, seat: Seat, seed: string | undefined): OpenArmy | null {
  if (!army || !seed || hash(seed) !== army.commitment) return null;
  const bytes = unlock(derive(seed, 'layout'), army.layout);
  const layout = checkLayout(String.fromCharCode(...(bytes ?? [])));
  return layout.ok ? { seat, seed, layout: layout.value } : null;
}

/** The army in that seat, if it is the keyring's own or was sealed to it. */
export function readArmy(army: SealedArmy | undefined, seat: Seat, keyring: Keyring): OpenArmy | null {
  if (!army) return null;
  if (seat === keyring.seat) return openArmy(army, seat, keyring.seedFrom(army.nonce));
  const seed = army.forPartner && unlock(partnersKey(keyring, seat, army.nonce), army.forPartner);
  return seed ? openArmy(army, seat, bytesToHex(seed)) : null;
}

/** The state with this army's ranks filled in, and held to them. */
export function withRanks(state: JunqiState, { seat, layout }: OpenArmy): JunqiState {
  const started = piecesOf(state, sideOf(state, seat), layout);
  const pieces = Object.entries(state.pieces).map(([station, piece]) => [station, started[piece.id] ?? piece]);
  return { ...state, onTrust: false, pieces: Object.fromEntries(pieces) };
}
