import type { Address } from '../link/address';
import { NO_LISTENER } from '../link/channel';
import type { Link } from '../link/link';
import { type Greeting, makeGreeting, secretProof } from '../protocol/greeting';
import { hallSecret } from '../protocol/hall';
import { makeClientMessage, parseServerMessage } from '../protocol/messages';
import { resultOf, type Verdicts } from '../protocol/tournament';
import type { Journal } from '../store/journal';
import { farIdOf, farKindOf, offlineEndingOf } from '../store/local-state';
import { firstGameId, gameId, gameRef } from '../table/header';
import { isOver } from '../table/table';
import type { ClientOptions, Destination } from './connection';
import { Replica } from './replica';

const ATTEMPT_MS = 10_000;
const RETRY_MS = 30_000;

/**
 * Brings the referee's result to the journals of games that this player is no longer at: those ended out of touch,
 * adjourned in a hall, or decided by its organiser.
 */
export class ResultSync {
  /** By referee: when it was last asked. */
  private readonly askedAt = new Map<string, number>();

  constructor(private readonly options: ClientOptions) {}

  /** That player or hall is within reach at these addresses. */
  contact(refereeId: string, addresses: Address[]): void {
    const now = this.options.world.now();
    const wasAskedLately = now - (this.askedAt.get(refereeId) ?? -Infinity) < RETRY_MS;
    if (wasAskedLately) return;
    const adjourned = this.options.archive.unclosedJournals.filter(
      ({ local }) => local.role === 'hall-player' && local.status === 'adjourned' && local.hall === refereeId,
    );
    const games = [...this.options.archive.unconfirmedWith(refereeId), ...adjourned.map(({ id }) => id)];
    if (games.length === 0) return;
    this.askedAt.set(refereeId, now);
    for (const id of games) this.ask(id, addresses);
  }

  /** Asks the hall for the record of each game whose result here is not the organiser's. */
  takeVerdicts(verdicts: Verdicts, hall: Destination, taken: (journal: Journal) => void): void {
    for (const [match, result] of verdicts) {
      const journal = this.options.archive.open(firstGameId(match));
      if (journal?.local.role !== 'hall-player' || journal.local.hall !== hall.id) continue;
      const isOutdated = journal.local.status !== 'open' && resultOf(journal.table.outcome) !== result;
      if (isOutdated) this.ask(journal.id, hall.addresses, taken);
    }
  }

  /** Answers a host's `Recall` about a game that we are no longer at, and takes its record. */
  answerRecall(link: Link, journal: Journal): void {
    const { local, header } = journal;
    if (local.role !== 'guest') return;
    this.takeRecord(link, journal.id, null);
    link.send(
      makeClientMessage({ verb: 'Ended', secret: local.secret, how: local.ended ?? 'leave', number: header.number }),
    );
  }

  private ask(id: string, addresses: Address[], taken?: (journal: Journal) => void): void {
    const link = this.options.endpoint.dial(() => addresses);
    this.options.world.after(ATTEMPT_MS, () => link.close());
    link.listener = {
      ...NO_LISTENER,
      change: () => {
        const journal = link.isUp ? this.options.archive.open(id) : null;
        const greeting = journal && this.greetingFor(journal, link);
        if (!journal || !greeting) return;
        this.takeRecord(link, id, journal.local.role === 'guest' ? journal.local.secret : null, taken);
        link.send(makeGreeting(greeting));
      },
    };
  }

  private greetingFor({ local, header }: Journal, link: Link): Greeting | null {
    if (local.status === 'open' || (local.role !== 'guest' && local.role !== 'hall-player')) return null;
    const [pins, id] = [this.options.pins[farKindOf(local)], farIdOf(header, local)];
    // Anyone's announcement can trigger this, so an unknown hall is not trusted. A host can prove the match's secret.
    const isKnown = pins.has(id) || local.role === 'guest';
    if (!isKnown || !pins.trusts(link, id)) return null;
    const game = { ...gameRef(header), ended: local.ended };
    const { watchable } = this.options.profile.preferences;
    if (local.role === 'guest')
      return { verb: 'Resume', ...game, proof: secretProof(local.secret, link.farEnd), watchable };
    return { verb: 'Report', ...game, secret: hallSecret(this.options.profile.secret, local.hall) };
  }

  /** With a `secret`, messages are ignored until the far end has sent that secret. */
  private takeRecord(link: Link, id: string, secret: string | null, taken?: (journal: Journal) => void): void {
    let isProven = secret === null;
    const replica = new Replica(this.options.world);
    link.listener = {
      ...NO_LISTENER,
      message: (fields) => {
        const message = parseServerMessage(fields);
        isProven ||= message.verb === 'Welcome' && message.secret === secret;
        const update = isProven ? replica.receive(message) : null;
        if (update?.kind !== 'caught-up') return;
        const { header } = update.table;
        // Opened again, as the player may have deleted it meanwhile.
        const journal = gameId(header) === id ? this.options.archive.open(id) : null;
        if (journal && journal.local.status !== 'open') {
          journal.adopt(header, update.events);
          journal.transition('hear-verdict');
          journal.transition(isOver(update.table) || offlineEndingOf(journal.local) ? 'close' : 'adjourn');
          taken?.(journal);
        }
        link.close();
        this.options.changed();
      },
    };
  }
}
