import { ristretto255, ristretto255_hasher, ristretto255_oprf } from '@noble/curves/ed25519.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { orNull } from '../../../base';
import { BOMB, type FightVerdict, fight, isMobile, KINDS, type Kind, VERDICTS } from '../piece';

/*
 * A fight as one oblivious transfer, from the OPRF of RFC 9497. The attacker learns the verdict for its own rank and no
 * other, and the defender learns nothing. Each `secret` is 64 hex digits that serve for one fight only.
 *
 * Neither side fails on a value that is no point of the group, as it would then be the one who seemed to stall. It goes
 * on with a fixed answer, and the check after the game names the other.
 */

const { oprf } = ristretto255_oprf;

const ATTACKERS = KINDS.filter(isMobile);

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

const HASH_TO_GROUP = 'HashToGroup-OPRFV1-\0-ristretto255-SHA512';

let rankPoints: InstanceType<typeof ristretto255.Point>[] | undefined;

const withLength = (bytes: Uint8Array): Uint8Array => Uint8Array.of(0, bytes.length, ...bytes);

/** The RFC's `Evaluate` for every rank. The library's own keeps no tables for its inputs, and takes four times as long. */
function outputsUnder(key: bigint): Uint8Array[] {
  rankPoints ??= ATTACKERS.map((attacker) =>
    ristretto255_hasher.hashToCurve(utf8ToBytes(attacker), { DST: HASH_TO_GROUP }).precompute(4),
  );
  return rankPoints.map((point, index) => {
    const parts = [utf8ToBytes(ATTACKERS[index]), point.multiply(key).toBytes()].map(withLength);
    return sha512(concatBytes(...parts, utf8ToBytes('Finalize')));
  });
}

/** Fights once for practice, which builds the tables and compiles the code, so that the first real fight is quick too. */
export function prepareFights(): void {
  const secret = '00'.repeat(32);
  if (!rankPoints) open(secret, BOMB, answer(secret, BOMB, ask(secret, BOMB)));
}

export function answer(secret: string, defender: Kind, question: string): FightAnswer {
  const key = ristretto255_hasher.hashToScalar(hexToBytes(secret));
  const evaluated = orNull(() => oprf.blindEvaluate(ristretto255.Point.Fn.toBytes(key), hexToBytes(question)));
  const digits = outputsUnder(key).map(
    (output, index) => (VERDICTS.indexOf(fight(ATTACKERS[index], defender)) + maskOf(output)) % VERDICTS.length,
  );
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
