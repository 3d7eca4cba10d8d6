import { ok, type Result, refuse } from '../../../base/result';
import { text } from '../../../base/text';
import { PASS, pointAt, USUAL_SIZE } from '../board';
import { addMove, addNote, finish, startDraft } from './draft';
import type { GameRecord } from './record';
import { atByte, failAt, placed, VARIATIONS_LEFT_OUT } from './wording';

const MAGIC = [...'\xffRenLib\xff'].map((character) => character.charCodeAt(0));
const HEADER_BYTES = 20;
const CENTRE = 0x78;

const SIBLING = 0x80;
const NO_CHILD = 0x40;
/** In the old style or the new. */
const COMMENT = 0x20 | 0x08;
const NO_MOVE = 0x02;
const EXTENDED = 0x01;
/** In the second of the two extension bytes. */
const LABEL = 0x01;

const CUT_SHORT = refuse('cut-short', 'The RenLib library is cut short.', 'RenLib 棋库不完整。');
const LEFT_OVER = text('What follows the end of the library was left out.', '棋库结束之后的内容已略去。');

export const isRenlib = (bytes: Uint8Array): boolean => MAGIC.every((byte, index) => bytes[index] === byte);

/** The oldest libraries have no header, and open on the centre. So does any text that begins with x. */
export const mayBeOldRenlib = (bytes: Uint8Array): boolean => bytes[0] === CENTRE && bytes.includes(0);

/** Text ends with a zero and is padded to an even length. */
function afterText(bytes: Uint8Array, start: number): number {
  const zero = bytes.indexOf(0, start);
  return zero < 0 ? Infinity : Math.min(zero + 2 - ((zero - start) % 2), bytes.length);
}

function afterNode(bytes: Uint8Array, start: number): number {
  const flags = bytes[start + 1];
  let end = start + (flags & EXTENDED ? 4 : 2);
  if (flags & COMMENT) end = afterText(bytes, end);
  return flags & EXTENDED && bytes[start + 3] & LABEL ? afterText(bytes, end) : end;
}

/** Reads the first child at each node. The rest of the tree is walked only to see that it is all there. */
export function parseRenlib(bytes: Uint8Array): Result<GameRecord> {
  const draft = startDraft(USUAL_SIZE);
  const root = isRenlib(bytes) ? HEADER_BYTES : 0;
  let offset = root;
  let onMainLine = true;
  let branches = false;
  let pendingSiblings = 0;
  // Some files never mark their last node as childless, so the end of the bytes may end the tree too.
  while (offset < bytes.length && pendingSiblings >= 0) {
    const code = bytes[offset];
    const flags = bytes[offset + 1];
    const next = afterNode(bytes, offset);
    if (next > bytes.length) return failAt(atByte(offset + 1), CUT_SHORT);
    const isEmptyRoot = code === 0 && offset === root;
    const hasMove = !(flags & NO_MOVE) && !isEmptyRoot;
    if (onMainLine && hasMove) {
      const point = code === 0 ? PASS : pointAt(USUAL_SIZE, (code - 1) % 16, (code - 1) >> 4);
      const failure = addMove(draft, point, String(code));
      if (failure) return failAt(atByte(offset + 1), failure);
    }
    if (flags & SIBLING) {
      branches = true;
      pendingSiblings++;
    }
    if (flags & NO_CHILD) {
      onMainLine = false;
      pendingSiblings--;
      if (next === bytes.length && pendingSiblings >= 0) return failAt(atByte(bytes.length), CUT_SHORT);
    }
    offset = next;
  }
  if (offset === root || pendingSiblings > 0) return failAt(atByte(bytes.length), CUT_SHORT);
  if (branches) addNote(draft, VARIATIONS_LEFT_OUT);
  // An editor may have added a line ending.
  if (bytes.length - offset > 2) addNote(draft, placed(atByte(offset + 1), LEFT_OVER));
  return ok(finish(draft));
}
