import type { Result } from '../../../base';
import { parsePoint, USUAL_SIZE } from '../board';
import { PASS_POINT } from '../tree/nodes';
import type { ReadingBuilder } from './builder';
import type { GameDraft } from './draft';
import type { GameRecord } from './record';
import { atByte, failAt } from './wording';

/** The count is one byte. */
export const MAX_POS_MOVES = 255;
const PASS_BYTE = 240;

export const isPos = (bytes: Uint8Array): boolean => bytes.length === bytes[0] + 1;

/** A count, then a byte for each move: 15 × row + column from the top left, as RenLib has it, which is a `Point`. */
export function parsePos(builder: ReadingBuilder, bytes: Uint8Array): Result<GameDraft> {
  const draft = builder.start(USUAL_SIZE);
  for (const [index, byte] of bytes.subarray(1).entries()) {
    const point = byte < USUAL_SIZE ** 2 ? byte : null;
    const failure = draft.addMove(byte === PASS_BYTE ? PASS_POINT : point, String(byte));
    if (failure) return failAt(atByte(index + 2), failure);
  }
  return draft.finish();
}

export const makePos = ({ size, moves }: GameRecord): Uint8Array =>
  Uint8Array.of(moves.length, ...moves.map((move) => parsePoint(size, move) ?? PASS_BYTE));
