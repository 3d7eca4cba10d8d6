import { ristretto255, ristretto255_hasher, ristretto255_oprf } from '@noble/curves/ed25519.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { orNull } from '../../../base';
import { type FightVerdict, fight, KINDS, type Kind, marches, VERDICTS } from '../piece';

/*
 * A fight as one oblivious transfer, from the OPRF of RFC 9497. The attacker learns the verdict for its own rank and no
 * other, and the defender learns nothing. Each `secret` is 64 hex digits that serve for one fight only.
 *
 * Neither side fails on a value that is no point of the group, as it would then be the one who seemed to stall. It goes
 * on with a fixed answer, and the check after the game names the other.
 */

/** The library's types leave out the RFC's `Evaluate`. */
const oprf = ristretto255_oprf.oprf as typeof ristretto255_oprf.oprf & {
  evaluate(key: Uint8Array, input: Uint8Array): Uint8Array;
};

const ATTACKERS = KINDS.filter(marches);

export interface FightAnswer {
  evaluation: string;
  /** One digit for each rank that can attack: its verdict, masked by that rank's output. */
  table: string;
}

const blind = (secret: string, attacker: Kind) =>
  oprf.blind(utf8ToBytes(attacker), (length = 0) => hkdf(sha256, hexToBytes(secret), undefined, undefined, length));

const maskOf = (output: Uint8Array): number => Number.parseInt(bytesToHex(output.subarray(0, 6)), 16) % VERDICTS.length;

/** The attacker's rank, blinded. */
export const ask = (secret: string, attacker: Kind): string => bytesToHex(blind(secret, attacker).blinded);

export function answer(secret: string, defender: Kind, question: string): FightAnswer {
  const key = ristretto255.Point.Fn.toBytes(ristretto255_hasher.hashToScalar(hexToBytes(secret)));
  const evaluated = orNull(() => oprf.blindEvaluate(key, hexToBytes(question)));
  const digits = ATTACKERS.map((attacker) => {
    const mask = maskOf(oprf.evaluate(key, utf8ToBytes(attacker)));
    return (VERDICTS.indexOf(fight(attacker, defender)) + mask) % VERDICTS.length;
  });
  return { evaluation: evaluated ? bytesToHex(evaluated) : question, table: digits.join('') };
}

export function open(secret: string, attacker: Kind, { evaluation, table }: FightAnswer): FightVerdict {
  const output = orNull(() =>
    oprf.finalize(utf8ToBytes(attacker), blind(secret, attacker).blind, hexToBytes(evaluation)),
  );
  if (!output) return 'win';
  const digit = Number(table[ATTACKERS.indexOf(attacker)]);
  return VERDICTS[(digit + VERDICTS.length - maskOf(output)) % VERDICTS.length];
}
