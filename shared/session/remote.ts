import type { Context } from '../app/engine';
import type { Connection } from '../app/session-view';
import { hash } from '../base/hash';
import { type Problem, problem } from '../base/result';
import { parseValue } from '../base/schema';
import { sameAddress } from '../link/address';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import { ReconnectingLink } from '../link/reconnecting-link';
import { type GreetingOf, makeGreeting } from '../protocol/greeting';
import type { Attendee, Referee } from '../server/referee';
import { Ending } from '../store/local-state';
import { gameId } from '../table/header';
import { GUEST } from '../table/match';
import { isDeserted } from '../table/table';
import { concede, tellRecord } from './ending';
import { type Opponent, seatLink } from './host';

export const UNKNOWN_GAME = problem(
  'unknown-game',
  'The other side no longer has this game.',
  '对方那里已经没有这盘棋了。',
);

export const NOT_RESUMED = problem(
  'not-resumed',
  'They have not opened this game again yet.',
  '对方还没有重新打开这盘棋。',
);

/**
 * The guest of a direct game. The game always travels on a link that the guest dialled; while there is none, the host
 * calls to say where it now is.
 */
export class RemoteOpponent implements Opponent {
  private seated: { link: Link; attendee: Attendee } | null = null;
  private recall: ReconnectingLink | null = null;
  private fault: Problem | null = null;
  private closed = false;

  constructor(
    private readonly context: Context,
    private readonly referee: Referee,
  ) {}

  get connection(): Connection {
    const link = this.seated?.link;
    return link?.isUp
      ? { link: 'connected', roundTripMs: link.roundTripMs }
      : { link: 'reconnecting', fault: this.fault };
  }

  get watchable(): boolean {
    return this.referee.journal.own.watchable ?? false;
  }

  /** A live link gives way only to another from the same address, which shows that its owner has restarted. */
  mayBeReplacedBy({ address }: Link): boolean {
    const link = this.seated?.link;
    return !link?.isUp || sameAddress(link.address, address);
  }

  admit(link: Link, { watchable, ended, number }: Omit<GreetingOf<'Resume'>, 'match' | 'secret'>): void {
    const { referee, seated } = this;
    this.stopRecalling();
    this.seated = null;
    seated?.attendee.dismiss();
    seated?.link.end();
    // A claim is void if we never lost touch.
    if (ended === 'leave' || !seated || referee.table.away[GUEST] !== null) concede(referee, ended, number);
    this.fault = null;
    const { match, players } = referee.table.header;
    link.elsewhere = () => this.context.neighbours.addressesOf(players[GUEST].id);
    link.send(['Welcome', referee.journal.own.secret ?? '']);
    referee.journal.note({ address: link.address, watchable });
    const attendee = referee.admit(link, GUEST, players[GUEST].name, gameId({ match, number }));
    seatLink(link, { ...attendee, receive: (message) => this.receive(message, attendee) }, () => this.follow(link));
    this.seated = { link, attendee };
    this.context.changed();
  }

  /** Calls the guest, until it has dialled us again. */
  startRecalling(): void {
    const { context, referee } = this;
    const { address, secret = '' } = referee.journal.own;
    const { match, players } = referee.table.header;
    if (this.closed || this.recall || !address || isDeserted(referee.table)) return;
    this.recall = new ReconnectingLink(context.world, context.endpoint, {
      addresses: () => [address, ...context.neighbours.addressesOf(players[GUEST].id)],
      greeting: () => makeGreeting({ verb: 'Recall', match, proof: hash(secret) }),
      message: (message) => this.hearEnding(message),
      change: () => {},
      denied: (reason) => {
        this.fault = reason.code === UNKNOWN_GAME.code ? reason : null;
        context.changed();
      },
    });
  }

  close(): void {
    this.closed = true;
    this.stopRecalling();
    this.seated?.link.close();
  }

  private receive(message: Message, attendee: Attendee): void {
    if (message[0] === 'Watchable') this.referee.journal.note({ watchable: message[1] === '1' });
    else attendee.receive(message);
    this.context.changed();
  }

  private follow(link: Link): void {
    if (link !== this.seated?.link || this.closed) return;
    this.referee.journal.note({ address: link.address });
    if (link.phase === 'closed') this.startRecalling();
    this.context.changed();
  }

  private hearEnding([verb, secret, ended, number]: Message): void {
    const { referee, recall } = this;
    if (verb !== 'Ended' || secret !== referee.journal.own.secret || !recall) return;
    this.recall = null;
    concede(referee, parseValue(Ending, ended), Number(number));
    concede(referee, 'leave', Number(number));
    tellRecord(referee, recall.link, { match: referee.table.header.match, number: Number(number) });
  }

  private stopRecalling(): void {
    this.recall?.close();
    this.recall = null;
  }
}
