import type { Problem } from '../base';
import type { Channel } from '../link/channel';
import { type Message, makeProblem } from '../link/message';
import { WINDOW } from '../link/queues';
import { type ClientMessage, makeServerMessage, parseClientMessage, type ServerReply } from '../protocol/messages';
import type { Durable } from '../store/syncer';

interface PeerListener {
  /** `played` is whether the table took it as a legal move. */
  message?(message: ClientMessage, played: boolean): void;
  change?(): void;
  closed?(): void;
}

/** A peer's place at a table. */
interface Attendance {
  /** Whether it was a legal move. */
  receive(message: ClientMessage): boolean;
  /** The peer has room again, or has lost or regained touch. */
  refresh(): void;
  leave(): void;
}

/** Holds back everything behind it in the queue until it is open. */
interface Gate {
  open: boolean;
}

/**
 * The server's end of one client's channel. It parses what arrives, hands the table's share to the table that the
 * client attends, and holds back what leaves until the events before it are on the disk.
 */
export class Peer<C extends Channel = Channel> {
  listener: PeerListener = {};
  private attendance: Attendance | null = null;
  private readonly queue: (Message | Gate | 'close')[] = [];
  private closing = false;

  constructor(readonly channel: C) {
    channel.listener = {
      message: (message) => this.receive(parseClientMessage(message)),
      change: () => this.changed(),
      isHolding: () => this.queue.length > 0,
      closed: () => {
        this.closing = true;
        this.attend(null);
        this.listener.closed?.();
      },
    };
  }

  get isOpen(): boolean {
    return !this.closing;
  }

  get isAtTable(): boolean {
    return this.attendance !== null;
  }

  get hasRoom(): boolean {
    return this.isOpen && this.channel.hasRoom && this.queue.length < WINDOW;
  }

  /** Leaves the table that it was at, if any. */
  attend(attendance: Attendance | null): void {
    const former = this.attendance;
    this.attendance = attendance;
    former?.leave();
  }

  send(reply: ServerReply): void {
    this.sendEncoded(makeServerMessage(reply));
  }

  sendEncoded(message: Message): void {
    this.enqueue(message);
  }

  /** Whatever is sent from now on waits until `durable` has synced what it has so far. */
  holdUntilSynced(durable: Durable): void {
    if (durable.isSynced) return;
    const gate = { open: false };
    this.enqueue(gate);
    durable.whenSynced(() => {
      const wasFull = !this.hasRoom;
      gate.open = true;
      this.drain();
      if (wasFull && this.hasRoom) this.changed();
    });
  }

  /** Tells the client why it is not wanted, and closes. */
  deny(reason: Problem): void {
    this.enqueue(makeProblem('Deny', reason));
    this.listener = {};
    this.attend(null);
    this.close();
  }

  /** Closes once everything sent has arrived. */
  close(): void {
    this.enqueue('close');
    this.closing = true;
  }

  private receive(message: ClientMessage): void {
    const played = this.attendance?.receive(message) ?? false;
    this.listener.message?.(message, played);
  }

  private changed(): void {
    this.attendance?.refresh();
    this.listener.change?.();
  }

  private enqueue(item: Message | Gate | 'close'): void {
    if (this.closing) return;
    this.queue.push(item);
    this.drain();
  }

  private drain(): void {
    for (let next = this.queue.at(0); next; next = this.queue.at(0)) {
      if (next === 'close') this.channel.close();
      else if (Array.isArray(next)) this.channel.send(next);
      else if (!next.open) return;
      this.queue.shift();
    }
  }
}
