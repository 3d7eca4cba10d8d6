import type { Time } from '../base';
import type { Seat, Viewer } from '../games/seat';
import type { Message } from '../link/message';
import { canPlay, YOURS_TOO_OLD } from '../protocol/capabilities';
import { makeServerMessage, type ServerReply } from '../protocol/messages';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { type GameRef, gameId } from '../table/header';
import { EventLog } from './event-log';
import type { Peer } from './peer';

/** Further replies are dropped. Only a client that floods without reading can reach this. */
const MAX_REPLIES = 128;

/**
 * Tells one viewer the game from its start: `Table`, the events so far, `Live`, then each event as it comes. It holds
 * only a position in the log, so a viewer who is slow to listen costs no memory.
 */
export class Feed {
  /** How many events have been sent, or null before `Table`. */
  private position: number | null = null;
  private live = false;
  /** The match has come to a game that this viewer's copy does not know. */
  private stopped = false;
  private watchersSent: readonly string[] = [];
  private readonly replies: ServerReply[] = [];

  constructor(
    private log: EventLog,
    readonly viewer: Viewer,
    readonly peer: Peer,
  ) {}

  /** Queues a message behind the events so far, so that answers arrive in the order of their requests. */
  reply(reply: ServerReply): void {
    if (this.replies.length < MAX_REPLIES) this.replies.push(reply);
  }

  /** Sends as much as there is room for. `watchers` is a new array whenever it changes. */
  flush(now: number, watchers: readonly string[]): void {
    while (this.peer.hasRoom) {
      const message = this.nextMessage(now, watchers);
      if (!message) return;
      this.peer.holdUntilSynced(this.log.journal);
      this.peer.sendEncoded(message);
    }
  }

  private nextMessage(now: number, watchers: readonly string[]): Message | null {
    const { log, viewer } = this;
    if (this.stopped) return null;
    if (this.position === null) {
      this.stopped = !canPlay(this.peer.channel, log.journal.header.settings);
      if (this.stopped) return makeServerMessage({ verb: 'Refuse', problem: YOURS_TOO_OLD });
      this.position = 0;
      return makeServerMessage({ verb: 'Table', header: log.journal.header, seat: viewer });
    }
    const events = log.messagesFor(viewer);
    if (this.position < events.length) return events[this.position++];
    if (!this.live) {
      this.live = true;
      return makeServerMessage({ verb: 'Live', at: log.timeAt(now) });
    }
    const reply = this.replies.shift();
    if (reply) return makeServerMessage(reply);
    if (log.next) {
      this.log = log.next;
      this.position = null;
      this.live = false;
      return this.nextMessage(now, watchers);
    }
    const isUnchanged = watchers === this.watchersSent || watchers.length + this.watchersSent.length === 0;
    if (isUnchanged) return null;
    this.watchersSent = watchers;
    return makeServerMessage({ verb: 'Watching', names: [...watchers] });
  }
}

/** The game with which a feed starts. A viewer who last saw the previous game is sent the end of that first. */
export function firstLogFor(time: Time, archive: Archive, log: EventLog, lastSeen: GameRef | undefined): EventLog {
  const { match, number } = log.table.header;
  const sawPrevious = lastSeen?.match === match && lastSeen.number === number - 1;
  const journal = sawPrevious && archive.open(gameId(lastSeen));
  if (!journal) return log;
  const previous = new EventLog(journal, time.now());
  previous.next = log;
  return previous;
}

interface RecordRequest {
  peer: Peer;
  seat: Seat;
  lastSeen: GameRef | undefined;
  /** Whether to close the channel once all is told. */
  hangUp: boolean;
}

/** Tells a player a game as its journal has it now, without seating them. Nothing is written. */
export function tellRecord(time: Time, archive: Archive, journal: Journal, request: RecordRequest): void {
  const { peer, seat, lastSeen, hangUp } = request;
  const feed = new Feed(firstLogFor(time, archive, new EventLog(journal, time.now()), lastSeen), seat, peer);
  const flush = (): void => {
    feed.flush(time.now(), []);
    if (hangUp && peer.hasRoom) peer.close();
  };
  peer.attend({ receive: () => false, refresh: flush, leave() {} });
  flush();
}
