import type { Time } from '../base/world';
import type { Seat } from '../games/seat';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { type GameRef, gameId } from '../table/header';
import { EventLog } from './event-log';
import { Feed } from './feed';
import type { Peer } from './peer';

/** Where to begin telling a match. Someone who last saw the game before this one hears that to its end first. */
export function firstLogFor(time: Time, archive: Archive, log: EventLog, lastSeen: GameRef | undefined): EventLog {
  const { match, number } = log.table.header;
  const sawPrevious = lastSeen?.match === match && lastSeen.number === number - 1;
  const journal = sawPrevious && archive.open(gameId(lastSeen));
  if (!journal) return log;
  const previous = new EventLog(journal, time.now());
  previous.next = log;
  return previous;
}

export interface RecordRequest {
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
