import type { Context } from '../app/engine';
import { Replica } from '../client/replica';
import { type Link, NO_LISTENER } from '../link/link';
import type { GreetingOf } from '../protocol/greeting';
import { Referee } from '../server/referee';
import type { Journal } from '../store/journal';
import type { Ending } from '../store/local-state';
import { gameId, type Header } from '../table/header';
import { GUEST, HOST } from '../table/match';
import { isOver } from '../table/table';
import { seatLink } from './host';

/* How a host and a guest compare notes on a direct game that one of them is no longer at. */

/** Records what the guest did while out of touch. A claim counts only for the game in which it was made. */
export function concede(referee: Referee, ended: Ending | null | undefined, number: number): void {
  const { header, left } = referee.table;
  const stands = ended === 'leave' ? !left[GUEST] : number === header.number;
  if (ended && stands) referee.impose({ kind: ended }, GUEST);
}

/** Tells the guest the record from the game that it last saw, and then hangs up. */
export function tellRecord(
  referee: Referee,
  link: Link,
  lastSeen: Pick<Header, 'match' | 'number'>,
  told = (): void => {},
): void {
  const closeOnceTold = (): void => {
    if (!link.hasRoom && link.phase === 'open') return;
    told();
    link.close();
  };
  seatLink(link, referee.admit(link, GUEST, '', gameId(lastSeen)), closeOnceTold);
  closeOnceTold();
}

/** At the host: tells a returning guest how the game ended, and hears how it ended for them. */
export function tellEnding(context: Context, journal: Journal, link: Link, resume: GreetingOf<'Resume'>): void {
  const referee = new Referee(context.world, context.archive, journal);
  concede(referee, resume.ended, resume.number);
  if (isOver(referee.table)) journal.note({ status: 'closed' });
  if (isOver(referee.table) && !referee.table.left[HOST]) referee.impose({ kind: 'leave' }, HOST);
  tellRecord(referee, link, resume, () => referee.close());
}

/** At the guest: tells a calling host how we ended the game, and takes its record, which may have another result. */
export function askEnding(context: Context, journal: Journal, link: Link): void {
  const { secret = '', ended = 'leave' } = journal.own;
  const replica = new Replica(context.world, {
    caughtUp(header, _seat, events) {
      // Opened again, as the player may have deleted it meanwhile.
      if (gameId(header) === journal.id) context.archive.open(journal.id)?.adopt(header, events);
      link.close();
    },
    change: context.changed,
    refused() {},
  });
  link.listener = { ...NO_LISTENER, message: (message) => replica.receive(message) };
  link.send(['Ended', secret, ended, String(journal.header.number)]);
}
