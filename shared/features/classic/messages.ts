import type { Codec, Encoding } from '../../base';
import { type Color, USUAL_SIZE } from '../../games/gomoku/board';
import { makePut, parsePut } from '../../games/gomoku/gomoku';
import { MAX_DATAGRAM_BYTES, splitText } from '../../link/message';

const SIGNALS = ['Lose', 'ReSet', 'OkSet', 'Exit'] as const;

/** The classic program knows no limit, so a longer line than we would send is still read. */
const MAX_RECEIVED_BYTES = 4096;

export interface ClassicStone {
  verb: 'Put';
  color: Color;
  move: string;
}

/** One of the six bare messages. */
export type ClassicMessage = ClassicStone | { verb: 'Talk'; text: string } | { verb: (typeof SIGNALS)[number] };

export function parseClassic(bytes: Uint8Array, codec: Codec, encoding: Encoding): ClassicMessage | null {
  const datagram = bytes.length <= MAX_RECEIVED_BYTES ? codec.decode(bytes, encoding) : null;
  const [verb, ...fields] = datagram?.replace(/[\0\r\n]+$/, '').split('|') ?? [];
  if (fields.length === 0) return null;
  if (verb === 'Talk') return { verb, text: fields.join('|') };
  if (verb === 'Put') {
    const stone = parsePut(USUAL_SIZE, fields);
    return stone && { verb, ...stone };
  }
  const signal = SIGNALS.find((each) => each === verb);
  return signal ? { verb: signal } : null;
}

/** A long chat line becomes several. */
export function makeClassic(message: ClassicMessage): string[] {
  if (message.verb === 'Put') return [['Put', ...(makePut(USUAL_SIZE, message.color, message.move) ?? [])].join('|')];
  if (message.verb !== 'Talk') return [`${message.verb}|`];
  return splitText(message.text, MAX_DATAGRAM_BYTES - 'Talk|'.length).map((piece) => `Talk|${piece}`);
}
