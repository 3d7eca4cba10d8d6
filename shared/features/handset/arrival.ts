import * as v from 'valibot';
import { type Activity, statusOf } from '../../app/activity';
import type { Needs } from '../../app/app';
import { Id } from '../../base';
import type { Destination } from '../../client/connection';
import type { Neighbour } from '../../protocol/listing';
import type { Journal } from '../../store/journal';

/** What the player is doing in a tab, to be taken up again after a reload. `id` is who or what is at the far end. */
export const Intent = v.object({
  kind: v.picklist(['rest', 'play', 'watch', 'hall']),
  id: v.optional(Id),
  match: v.optional(Id),
});
export type Intent = v.InferOutput<typeof Intent>;

export interface TabMemory {
  /** null in a new tab, and after a scan. */
  recall(): Intent | null;
  remember(intent: Intent): void;
}

function intentOf(activity: Activity | null): Intent {
  if (!activity) return { kind: 'rest' };
  const id = activity.connection?.farId;
  if (activity.kind === 'hall') return activity.connection.isOver ? { kind: 'rest' } : { kind: 'hall', id };
  if (statusOf(activity).link === 'closed') return { kind: 'rest' };
  return { kind: activity.kind === 'spectator' ? 'watch' : 'play', id, match: activity.client.table?.header.match };
}

const destinationOf = ({ addresses, id }: Neighbour): Destination => ({ addresses, id });

/** Takes a phone where it belongs when its page opens: after a reload to what it was doing, and after a scan to a game. */
export class Arrival {
  private isSettled = false;
  /** What was begun without the player asking. If it finds the host busy, they see Home and no refusal. */
  private attempt: Activity | null = null;
  private readonly intent: Intent | null;

  constructor(
    private readonly app: Needs<'options' | 'profile' | 'archive' | 'network' | 'sessions'>,
    private readonly memory: TabMemory,
  ) {
    this.intent = memory.recall();
  }

  /** It is not yet known where the phone belongs, or the call that takes it there has yet to be answered. */
  get isUnderWay(): boolean {
    const { current } = this.app.sessions;
    return !this.isSettled || (current !== null && current === this.attempt && statusOf(current).link === 'waiting');
  }

  /** `host` is the player or hall whose link was opened, once it has been heard. */
  follow(host: Neighbour | undefined): void {
    const { sessions, profile } = this.app;
    const { current } = sessions;
    if (current && current === this.attempt && statusOf(current).fault?.code === 'busy') sessions.leave('leave');
    if (!profile.preferences.name) return;
    if (!this.isSettled && !current) {
      this.isSettled = this.intent ? this.takeUp(this.intent, host) : this.meet(host);
      this.attempt = sessions.current;
    }
    this.isSettled ||= current !== null;
    if (this.isSettled) this.memory.remember(intentOf(sessions.current));
  }

  /** Gives false while whom it needs has yet to be heard. A saved game needs nobody. */
  private takeUp({ kind, id, match }: Intent, host: Neighbour | undefined): boolean {
    const { sessions, archive, network } = this.app;
    const saved = kind === 'play' && match ? archive.latest(match) : null;
    if (saved) sessions.resume(saved);
    if (saved || !id) return true;
    const neighbour = network.neighbours.list.find((each) => each.id === id);
    if (!neighbour) return kind !== 'hall' && host !== undefined;
    if (kind === 'hall') sessions.enterHall(destinationOf(neighbour), {});
    else if (kind === 'watch') sessions.watch(destinationOf(neighbour));
    else this.invite(neighbour);
    return true;
  }

  /** The first phone goes straight into a game with a host who is waiting for it. Any other stays at Home. */
  private meet(host: Neighbour | undefined): boolean {
    const { sessions, network, options } = this.app;
    if (!host) return false;
    const awaited = network.neighbours.list.map((each) => this.gameAwaitingUs(each)).find(Boolean);
    if (host.kind === 'hall') {
      sessions.enterHall(destinationOf(host), {});
    } else if (awaited) {
      sessions.resume(awaited);
    } else {
      const isFirst = network.neighbours.list.every(({ addresses }) => !addresses[0].browser);
      // Home offers the choice between an adjourned game and a new one.
      const startsGame = host.awaitsPhone && options.scanned && isFirst && this.gamesWith(host).length === 0;
      // A host who is busy may have a seat for us: at an open table, or in a game that this phone has lost.
      const maySeatUs = host.table ? host.table.free > 0 : host.busy;
      if (startsGame || maySeatUs) this.invite(host);
    }
    return true;
  }

  private invite(neighbour: Neighbour): void {
    this.app.sessions.invite(destinationOf(neighbour), this.app.options.scanned);
  }

  /** Our unfinished games with that player, the newest first. */
  private gamesWith({ id }: Neighbour): Journal[] {
    return this.app.archive.current.flatMap(({ journal, summary }) =>
      summary.resumable && journal.header.players.some((player) => player.id === id) ? journal : [],
    );
  }

  /** Our game that they have open now. If they allow no spectators they name no match, so our newest is assumed. */
  private gameAwaitingUs(neighbour: Neighbour): Journal | undefined {
    if (neighbour.kind !== 'player' || !neighbour.busy || neighbour.table) return undefined;
    return this.gamesWith(neighbour).find(({ header }) => header.match === (neighbour.showing ?? header).match);
  }
}
