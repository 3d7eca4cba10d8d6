import * as v from 'valibot';
import { type Activity, statusOf } from '../../app/activity';
import type { Needs } from '../../app/app';
import { OwnersChoices } from '../../app/open-table';
import { Id } from '../../base';
import type { Neighbour } from '../../protocol/listing';
import type { Journal } from '../../store/journal';
import { isResumable } from '../../table/table';
import { openTable } from '../play';

/** A scan goes on with the game that was on the screen, if something happened in it this lately. */
const RECENT_MS = 30 * 60_000;
/** How long whom a reloaded tab was with is waited for, once the computer has been heard. */
const SEEKING_MS = 2000;

export type StartUpNeeds = Needs<'options' | 'world' | 'profile' | 'archive' | 'network' | 'sessions' | 'changed'>;

/** What the player is doing in a tab, to be taken up again after a reload. `id` is who or what is at the far end. */
export const Intent = v.object({
  kind: v.picklist(['rest', 'play', 'watch', 'hall']),
  id: v.optional(Id),
  match: v.optional(Id),
  /** Our own open table. */
  table: v.optional(OwnersChoices),
});
export type Intent = v.InferOutput<typeof Intent>;

export interface TabMemory {
  /** null in a new tab, and after a scan. */
  recall(): Intent | null;
  remember(intent: Intent): void;
}

function intentOf(activity: Activity | null): Intent {
  if (!activity) return { kind: 'rest' };
  if (activity.kind === 'open-table') return { kind: 'play', table: activity.choices };
  const id = activity.connection?.farId;
  if (activity.kind === 'hall') return activity.connection.isOver ? { kind: 'rest' } : { kind: 'hall', id };
  if (statusOf(activity).link === 'closed') return { kind: 'rest' };
  return { kind: activity.kind === 'spectator' ? 'watch' : 'play', id, match: activity.client.table?.header.match };
}

/** Takes a phone where it belongs when its page opens: after a reload to what it was doing, and after a scan to a game. */
export class StartUpRouter {
  private isSettled = false;
  /** What was begun without the player asking. If it finds the host busy, they see Home and no refusal. */
  private attempt: Activity | null = null;
  private isSeeking = false;
  private readonly intent: Intent | null;

  constructor(
    private readonly app: StartUpNeeds,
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
  follow(host: Neighbour | null): void {
    const { sessions, profile } = this.app;
    const { current } = sessions;
    if (current && current === this.attempt && statusOf(current).fault?.code === 'busy') sessions.leave('leave');
    const picksName = host?.kind === 'hall' && host.hasMembers;
    if (!profile.preferences.name && !picksName) return;
    if (!this.isSettled && !current) {
      this.isSettled = this.intent ? this.takeUp(this.intent, host) : this.meet(host);
      this.attempt = sessions.current;
    }
    this.isSettled ||= current !== null;
    if (this.isSettled) this.memory.remember(intentOf(sessions.current));
  }

  /** Gives false while whom it needs has yet to be heard. A saved game needs nobody. */
  private takeUp({ kind, id, match, table }: Intent, host: Neighbour | null): boolean {
    const { sessions, archive, network } = this.app;
    const saved = kind === 'play' && match ? archive.latest(match) : null;
    if (saved) sessions.resume(saved);
    if (table) openTable(sessions, table);
    if (saved || !id) return true;
    const neighbour = network.neighbours.list.find((each) => each.id === id);
    if (!neighbour) {
      if (host) this.giveUpSoon();
      return false;
    }
    if (kind === 'hall') sessions.enterHall(neighbour, {});
    else if (kind === 'watch') sessions.watch(neighbour);
    else sessions.invite(neighbour);
    return true;
  }

  private giveUpSoon(): void {
    if (this.isSeeking) return;
    this.isSeeking = true;
    this.app.world.after(SEEKING_MS, () => {
      this.isSettled = true;
      this.app.changed();
    });
  }

  /** The first phone goes straight into a game with a host who is waiting for it. Any other stays at Home. */
  private meet(host: Neighbour | null): boolean {
    const { sessions, network, options } = this.app;
    if (!host) return false;
    const game = network.neighbours.list.map((each) => this.gameAwaitingUs(each)).find(Boolean) ?? this.recentGame;
    if (host.kind === 'hall') {
      sessions.enterHall(host, {});
    } else if (game) {
      sessions.resume(game);
    } else {
      const isFirst = network.neighbours.list.every(({ addresses }) => !addresses[0].browser);
      // Home offers the choice between an adjourned game and a new one.
      const startsGame = host.awaitsPhone && options.scanned && isFirst && this.gamesWith(host).length === 0;
      // A host who is busy may have a seat for us: at an open table, or in a game that this phone has lost.
      const maySeatUs = host.table ? host.table.free > 0 : host.busy;
      if (startsGame || maySeatUs) sessions.invite(host, options.scanned);
    }
    return true;
  }

  /** The game that was on the screen when its tab went. The other player may be asleep, and so not listed. */
  private get recentGame(): Journal | undefined {
    const { sessions, world } = this.app;
    const game = sessions.interrupted;
    const isRecent = game && world.date() - (game.header.date + game.table.at) < RECENT_MS;
    return isRecent && isResumable(game.table) ? game : undefined;
  }

  /** Our unfinished games with that player, the newest first. */
  private gamesWith({ id }: Neighbour): Journal[] {
    return this.app.archive.current.flatMap(({ journal, summary }) =>
      summary.resumable && journal.header.players.some((player) => player.id === id) ? journal : [],
    );
  }

  /** Our game that they have open now. If they allow no spectators they name no match, so any that we have open counts. */
  private gameAwaitingUs(neighbour: Neighbour): Journal | undefined {
    if (neighbour.kind !== 'player' || !neighbour.busy || neighbour.table) return undefined;
    const { showing } = neighbour;
    return this.gamesWith(neighbour).find(({ header, local }) =>
      showing ? header.match === showing.match : local.status === 'open',
    );
  }
}
