import type { KeyPair } from '../../shared/base/world';
import { decrypt, encrypt, initiate, respond } from '../../shared/link/noise';
import { makeHeader, PROTOCOL_VERSION, parsePacket, type SealedPacket } from '../../shared/link/packet';

const fromBase64 = (base64: string): Buffer => Buffer.from(base64, 'base64');

/**
 * Reads sealed datagrams with the private keys of every simulated machine, which nobody on a real network has. So a test
 * can see what one copy tells another, and can have a copy lie.
 */
export class Wiretap {
  private readonly pairs = new Map<string, KeyPair>();
  /** By link. */
  private readonly handshakes = new Map<
    string,
    { seconds: Set<string>; first?: string; third?: string; keys?: Uint8Array[] }
  >();

  register(pair: KeyPair): KeyPair {
    this.pairs.set(Buffer.from(pair.publicKey).toString('base64'), pair);
    return pair;
  }

  observe(wire: string): void {
    const packet = /^(Hi|Key)\|/.test(wire) ? parsePacket(wire) : null;
    if (!packet) return;
    const handshake = this.handshakes.get(packet.link) ?? { seconds: new Set() };
    this.handshakes.set(packet.link, handshake);
    if (packet.verb === 'Hi') handshake.seconds.add(packet.second);
    if (packet.verb === 'Key') Object.assign(handshake, packet);
  }

  /** A sealed datagram as `Verb|link|what is sealed`, and any other as it is. */
  read(wire: string): string {
    const opened = this.open(wire);
    return opened ? `${opened.packet.verb}|${opened.packet.link}|${opened.content}` : wire;
  }

  /** The datagram as its sender would have sealed it, had it said something else. */
  alter(wire: string, change: (content: string) => string): string {
    const opened = this.open(wire);
    if (!opened) return wire;
    const { packet, key, content } = opened;
    const header = makeHeader(packet);
    const sealed = encrypt(key, packet.counter, Buffer.from(header), Buffer.from(change(content)));
    return header + Buffer.from(sealed).toString('base64');
  }

  private open(wire: string): { packet: SealedPacket; key: Uint8Array; content: string } | null {
    const packet = parsePacket(wire);
    if (!packet || !('sealed' in packet)) return null;
    for (const key of this.keysOf(packet.link)) {
      const content = decrypt(key, packet.counter, Buffer.from(makeHeader(packet)), fromBase64(packet.sealed));
      if (content) return { packet, key, content: Buffer.from(content).toString() };
    }
    throw new Error(`The wiretap cannot open ${wire}`);
  }

  private pairOf(publicKey: Uint8Array): KeyPair {
    return this.pairs.get(Buffer.from(publicKey).toString('base64')) as KeyPair;
  }

  /** Goes through the handshake as its dialler, which names the other's key, and then as that other. */
  private keysOf(link: string): Uint8Array[] {
    const handshake = this.handshakes.get(link);
    if (!handshake?.first || !handshake.third) return [];
    const [first, third] = [handshake.first, handshake.third].map(fromBase64);
    const prologue = Buffer.from(`Wuzi|${link}|${PROTOCOL_VERSION}`);
    const ephemeral = this.pairOf(first);
    handshake.keys ??= [...handshake.seconds].map(fromBase64).flatMap((second) => {
      const heard = initiate({ prologue, ephemeral, staticKeys: ephemeral }).finish(second, new Uint8Array());
      if (!heard) return [];
      const keys = {
        prologue,
        staticKeys: this.pairOf(heard.remoteKey),
        ephemeral: this.pairOf(second.subarray(0, 32)),
      };
      const agreed = respond(keys, first, heard.payload)?.finish(third);
      return agreed ? [agreed.sendingKey, agreed.receivingKey] : [];
    });
    return handshake.keys;
  }
}
