import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Result } from '../base';
import type { Seat, Step } from './seat';

/** 64 hex digits that follow from a secret and a purpose, and tell nothing of the secret. */
export const derive = (secret: string, purpose: string): string =>
  bytesToHex(hmac(sha256, utf8ToBytes(secret), utf8ToBytes(purpose)));

const TAGGED = /^(.+) [0-9a-f]{32}$/;

/** Ends a message with a tag that only the seed's owner can make, and only for this `place` in the record. */
export const withTag = (seed: string, place: string, body: string): string =>
  `${body} ${derive(seed, `tag ${place} ${body}`).slice(0, 32)}`;

/** Empty for a message that has no tag. */
export const withoutTag = (message: string): string => TAGGED.exec(message)?.[1] ?? '';

/** What only one seat's own machine has, for one game. */
export interface Keyring {
  seat: Seat;
  /** 32 fresh hex digits. */
  nonce(): string;
  /** The same nonce always gives the same seed, so the record alone gives a player their secrets back. */
  seedFrom(nonce: string): string;
  /** A secret that only this seat and the other can work out. */
  sharedWith(other: Seat): string;
}

/** What everyone knows: the game's state with no secret in it, and what the messages so far have left open. */
export interface Common<State, Ledger> {
  state: State;
  ledger: Ledger;
}

/** A recorded message, with what everyone knew just before it. A reply is one that a machine sends by itself. */
export interface FairMessage<State = unknown, Ledger = unknown> extends Step, Common<State, Ledger> {
  kind: 'move' | 'reply';
}

/**
 * How the players at a direct table settle among themselves what a referee would have to know. The referee only puts
 * their messages in order. A move may call for replies, and then becomes one ordinary step of the game.
 */
export interface FairPlay<State, Ledger> {
  /** `terms` tells this game from every other. */
  start(terms: string): Ledger;
  receive(message: FairMessage<State, Ledger>): Result<Ledger>;
  /** A seat has just dropped out, perhaps while a move was being settled. */
  interrupt?(common: Common<State, Ledger>): Ledger;
  /** The step that the messages have come to, if they have. */
  settle(common: Common<State, Ledger>): { ledger: Ledger; step: Step } | null;
  /** The move that is being settled, as it was typed. */
  underWay(ledger: Ledger): Step | null;
  /** Those whose reply the game waits for. */
  owing(common: Common<State, Ledger>): Seat[];

  /** The message for a typed move. It checks what only the seat's own secrets decide. */
  seal(common: Common<State, Ledger>, keyring: Keyring, move: string): Result<string>;
  /** The reply that the seat owes. */
  reply(common: Common<State, Ledger>, keyring: Keyring): string;
  /** Whether a message in this seat's name really came from it. */
  isOwn(message: FairMessage<State, Ledger>, keyring: Keyring): boolean;
  secrets?: HiddenSecrets<State, Ledger>;
}

/** For a game in which each seat keeps a secret until the end. */
interface HiddenSecrets<State, Ledger> {
  /** The state with what this seat knows of itself. */
  ownState(common: Common<State, Ledger>, keyring: Keyring): State;
  /** A step's text with all that the viewer may know. Disclosed secrets count only once the game is over. */
  unveil(ledger: Ledger, step: Step, keyring: Keyring | null, isOver: boolean): string;
  /** The reply that discloses this seat's secret, unless it has none or has done so. */
  disclosure(ledger: Ledger, keyring: Keyring): string | null;
  isDisclosure(text: string): boolean;
  isDisclosed(ledger: Ledger, seat: Seat): boolean;
  /** Whether a message is just what its seat had to send. `ledger` is the final one, and has that seat's secret. */
  isHonest(message: FairMessage<State, Ledger>, ledger: Ledger): boolean;
}
