import { type Codec, type Failure, MAX_NAME, ok, type Result, refuse, type Text, text, tidy } from '../../base';
import { SLOTS, type Station, stationAt } from './board';
import { layoutOfCodes } from './jql';
import { SIDE_NAMES } from './junqi';
import type { Layout } from './layout';
import { type FightVerdict, SIDES, type Side, VERDICTS } from './piece';

/* The bytes of QQ Games' replay file. Whether they make a legal game is for `jgs-game.ts` to say. */

export const JGS_HEADER = 'QQGame JQS';
/** The format counts at most 65,535 records, which leaves a third of this for the comments that follow them. */
export const MAX_JGS_BYTES = 2 ** 20;

const PLAYERS_AT = 25;
const COUNT_AT = 26;
const SEATS_AT = 32;
const RECORDS_AT = 412;
const SEAT = { bytes: 88, nameAt: 8, layoutAt: 28, empty: 0xff };
const RECORD = { bytes: 10, move: 0x5f, event: 0xf5 };
const EVENT = { timeout: 2, out: 3, leaveTable: 4, end: 5 };

const OUT_REASONS: Partial<Record<number, string>> = { 1: 'flag', 2: 'no-move', 3: 'timeouts', 4: 'resign', 6: 'left' };
const DRAWN = [1, 2];

export type JgsRecord =
  | { kind: 'move'; from: Station; to: Station; verdict: FightVerdict | null }
  | { kind: 'timeout' | 'leave-table'; side: Side }
  | { kind: 'out'; side: Side; reason: string }
  | { kind: 'end'; isDraw: boolean };

export interface JgsPlayer {
  side: Side;
  /** Empty where the file gives none. */
  name: string;
  layout: Layout;
}

export interface JgsFile {
  /** Two or four, in the order of play. */
  players: JgsPlayer[];
  records: JgsRecord[];
}

interface Seating {
  /** The side of each colour: yellow, blue, green, purple. */
  sides: (Side | null)[];
  station(u: number, v: number): Station;
}

const yellowSouth = (u: number, v: number): Station => stationAt(17 - v, u + 1);

/** Whoever has the first turn is South: yellow, or with no yellow, purple. */
const SEATINGS: Seating[] = [
  { sides: ['south', 'west', 'north', 'east'], station: yellowSouth },
  { sides: ['south', null, 'north', null], station: yellowSouth },
  { sides: [null, 'north', null, 'south'], station: (u, v) => stationAt(17 - u, 17 - v) },
];

export const brokenJgs = (code: string, cause: Text): Failure =>
  refuse(code, `This QQ replay cannot be read. ${cause.en}`, `无法读取这个 QQ 复盘文件。${cause.zh}`);

/** `index` counts from 0. */
export const badRecord = (index: number, fault: Text): Failure =>
  brokenJgs('bad-record', text(`Record ${index + 1}: ${fault.en}`, `第 ${index + 1} 条记录：${fault.zh}`));

export const JGS_TOO_LARGE = brokenJgs(
  'too-large',
  text('It is larger than 1 MB, the limit for a replay.', '文件超过了复盘文件的大小上限 1 MB。'),
);
const EMPTY = brokenJgs('empty', text('The file is empty.', '文件是空的。'));
const WRONG_HEADER = brokenJgs(
  'header',
  text(`Its header is wrong: it must begin with “${JGS_HEADER}”.`, `文件头不对：应以“${JGS_HEADER}”开头。`),
);
const WRONG_SEATS = brokenJgs(
  'seats',
  text('Its seats do not make a game for two or for four.', '其中的座位既不是两人对局，也不是四人对局。'),
);
const UNKNOWN_RECORD = text('It is not a known move or event.', '不是可识别的着法或事件。');

const cutShort = (length: number, needed: number): Failure =>
  brokenJgs(
    'cut-short',
    text(
      `It is cut short: it has ${length} bytes, and needs at least ${needed}.`,
      `文件不完整：只有 ${length} 字节，至少应有 ${needed} 字节。`,
    ),
  );

const hasHeader = (bytes: Uint8Array): boolean =>
  String.fromCharCode(...bytes.subarray(0, JGS_HEADER.length)) === JGS_HEADER;

/** Whether a file is meant as a replay. Its name counts too, so that a broken one is refused as what it is. */
export const isJgs = (name: string, start: Uint8Array): boolean => hasHeader(start) || /\.jgs$/i.test(name);

/** As much of a nickname as is valid GBK. QQ cuts a long one by bytes, which can leave half a character at its end. */
function nameOf(field: Uint8Array, codec: Codec): string {
  for (let end = field.includes(0) ? field.indexOf(0) : field.length; end > 0; end--) {
    const name = codec.decode(field.subarray(0, end), 'gbk');
    if (name !== null) return tidy(name, MAX_NAME);
  }
  return '';
}

function playerOf(seat: Uint8Array, side: Side, codec: Codec): Result<JgsPlayer> {
  const layout = layoutOfCodes(seat.subarray(SEAT.layoutAt, SEAT.layoutAt + SLOTS.length));
  if (layout.ok)
    return ok({ side, name: nameOf(seat.subarray(SEAT.nameAt, SEAT.layoutAt), codec), layout: layout.value });
  const [name, fault] = [SIDE_NAMES[side], layout.problem];
  return brokenJgs('layout', text(`${name.en}’s layout: ${fault.en}`, `${name.zh}的布局：${fault.zh}`));
}

function moveOf([, flags, ...places]: Uint8Array, { station }: Seating): JgsRecord | null {
  const [fromU, fromV, toU, toV] = places;
  if (Math.max(fromU, fromV, toU, toV) > 16) return null;
  const verdict = [null, ...VERDICTS][flags & 3];
  return { kind: 'move', from: station(fromU, fromV), to: station(toU, toV), verdict };
}

function eventOf([, kind, colour, detail]: Uint8Array, { sides }: Seating): JgsRecord | null {
  if (kind === EVENT.end) return { kind: 'end', isDraw: DRAWN.includes(detail) };
  const side = sides[colour];
  if (!side) return null;
  if (kind === EVENT.timeout) return { kind: 'timeout', side };
  if (kind === EVENT.leaveTable) return { kind: 'leave-table', side };
  const reason = OUT_REASONS[detail];
  return kind === EVENT.out && reason ? { kind: 'out', side, reason } : null;
}

function recordOf(bytes: Uint8Array, seating: Seating): JgsRecord | null {
  if (bytes[0] === RECORD.move) return moveOf(bytes, seating);
  return bytes[0] === RECORD.event ? eventOf(bytes, seating) : null;
}

export function parseJgs(bytes: Uint8Array, codec: Codec): Result<JgsFile> {
  if (bytes.length === 0) return EMPTY;
  if (!hasHeader(bytes)) return WRONG_HEADER;
  if (bytes.length > MAX_JGS_BYTES) return JGS_TOO_LARGE;
  if (bytes.length < RECORDS_AT) return cutShort(bytes.length, RECORDS_AT);
  const count = bytes[COUNT_AT] + 256 * bytes[COUNT_AT + 1];
  const end = RECORDS_AT + count * RECORD.bytes;
  if (bytes.length < end) return cutShort(bytes.length, end);

  const seatOf = (colour: number): Uint8Array => bytes.subarray(SEATS_AT + colour * SEAT.bytes);
  const seating = SEATINGS.find(({ sides }) =>
    sides.every((side, colour) => seatOf(colour)[0] === (side ? colour : SEAT.empty)),
  );
  const seated = SIDES.filter((side) => seating?.sides.includes(side));
  if (!seating || seated.length !== bytes[PLAYERS_AT]) return WRONG_SEATS;

  const players: JgsPlayer[] = [];
  for (const side of seated) {
    const player = playerOf(seatOf(seating.sides.indexOf(side)), side, codec);
    if (!player.ok) return player;
    players.push(player.value);
  }
  const records: JgsRecord[] = [];
  for (let at = RECORDS_AT; at < end; at += RECORD.bytes) {
    const record = recordOf(bytes.subarray(at, at + RECORD.bytes), seating);
    if (!record) return badRecord(records.length, UNKNOWN_RECORD);
    records.push(record);
  }
  return ok({ players, records });
}
