import type { World } from '../base';
import { type Agreement, decrypt, encrypt } from './noise';
import { type Frame, makeFrame, makeHeader, parseFrame, type SealedPacket } from './packet';

/** A datagram whose counter is this far below the highest one received is dropped. */
export const REPLAY_WINDOW = 128;

/** Seals one link's frames, and opens each of the far end's once. It knows nothing of sockets or resending. */
export class Seal {
  /** The highest counter of an authentic packet so far. */
  highest = -1;
  private sent = 0;
  /** At each counter's remainder by the window: the highest such counter that has been opened. */
  private readonly opened = new Float64Array(REPLAY_WINDOW).fill(-1);

  constructor(
    private readonly world: Pick<World, 'encode' | 'decode' | 'toBase64' | 'fromBase64'>,
    private readonly link: string,
    private readonly keys: Pick<Agreement, 'sendingKey' | 'receivingKey'>,
  ) {}

  close(frame: Frame): SealedPacket {
    const { world, link, keys } = this;
    const label = 'text' in frame ? (frame.label ?? '') : undefined;
    const packet = { verb: frame.verb, link, counter: this.sent++, label, sealed: '' };
    const [header, content] = [makeHeader(packet), makeFrame(frame)].map((part) => world.encode(part, 'utf8'));
    packet.sealed = world.toBase64(encrypt(keys.sendingKey, packet.counter, header, content));
    return packet;
  }

  /** null if it is forged, altered or replayed. Only an authentic packet moves the window. */
  open(packet: SealedPacket): Frame | null {
    const { world, keys, opened } = this;
    const { counter } = packet;
    const slot = counter % REPLAY_WINDOW;
    if (counter <= this.highest - REPLAY_WINDOW || counter <= opened[slot]) return null;
    const header = world.encode(makeHeader(packet), 'utf8');
    const content = decrypt(keys.receivingKey, counter, header, world.fromBase64(packet.sealed));
    if (!content) return null;
    opened[slot] = counter;
    this.highest = Math.max(this.highest, counter);
    return parseFrame(packet.verb, world.decode(content, 'utf8') ?? '');
  }
}
