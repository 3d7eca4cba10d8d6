import { placeOf } from '../../shared/games/junqi/board';
import { makeJql } from '../../shared/games/junqi/jql';
import { PRESETS } from '../../shared/games/junqi/layout';

/* Builds the bytes of QQ's replays. */

/** The colour of each side's letter. */
const COLOURS = { four: { S: 0, W: 1, N: 2, E: 3 }, two: { S: 0, N: 2 }, purple: { S: 3, N: 1 } };
const OUT_DETAILS = { flag: 1, 'no-move': 2, timeouts: 3, resign: 4, left: 6 };
const END_DETAILS = { won: 4, drawn: 2, fled: 6, 'broken-off': 7 };

/** 张三 in GBK. */
export const ZHANG_SAN = [0xd5, 0xc5, 0xc8, 0xfd];

export const ascii = (words: string): number[] => [...words].map((letter) => letter.charCodeAt(0));

interface JgsPlan {
  seating?: keyof typeof COLOURS;
  names?: Record<string, number[]>;
  /** The first preset, unless it is given. */
  layouts?: Record<string, string>;
}

/** A record is written as `g12-g6 win`, `S:timeout`, `S:resign`, `S:leave-table` or `end:won`. */
function recordBytes(record: string, seating: keyof typeof COLOURS): number[] {
  const [who, what] = record.split(':');
  const colour = (COLOURS[seating] as Record<string, number>)[who];
  if (who === 'end') return [0xf5, 5, 0, END_DETAILS[what as keyof typeof END_DETAILS]];
  if (what === 'timeout' || what === 'leave-table') return [0xf5, what === 'timeout' ? 2 : 4, colour];
  if (what) return [0xf5, 3, colour, OUT_DETAILS[what as keyof typeof OUT_DETAILS]];
  const [from, to, verdict = ''] = record.split(/[- ]/);
  const places = [from, to]
    .map(placeOf)
    .flatMap(({ x, y }) => (seating === 'purple' ? [17 - x, 17 - y] : [y - 1, 17 - x]));
  return [0x5f, ['', 'win', 'lose', 'both'].indexOf(verdict), ...places];
}

export function makeJgs(records: string[], { seating = 'four', names = {}, layouts = {} }: JgsPlan = {}): Uint8Array {
  const bytes = new Uint8Array(412 + 10 * records.length);
  const seats = Object.entries(COLOURS[seating]);
  bytes.set(ascii('QQGame JQS'));
  bytes.set([seats.length, records.length % 256, records.length >> 8], 25);
  for (const colour of [0, 1, 2, 3]) bytes[32 + 88 * colour] = 0xff;
  for (const [letter, colour] of seats) {
    const at = 32 + 88 * colour;
    bytes[at] = colour;
    bytes.set(names[letter] ?? [], at + 8);
    bytes.set(makeJql(layouts[letter] ?? PRESETS[0].layout).subarray(20), at + 28);
  }
  for (const [index, record] of records.entries()) bytes.set(recordBytes(record, seating), 412 + 10 * index);
  return bytes;
}

/** South's division falls to North's general, and South resigns. */
export const SHORT_FOR_TWO = ['g12-g6 lose', 'i6-i7', 'S:resign', 'end:won'];
/** West leaves out of turn, and East resigns. */
export const SHORT_FOR_FOUR = ['k12-l11 win', 'l9-k9', 'W:left', 'i6-i7', 'i12-i11', 'E:resign', 'end:won'];
