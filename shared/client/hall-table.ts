import type { RoomPlace } from '../protocol/hall';
import { makeClientMessage } from '../protocol/messages';
import { UNKNOWN_GAME } from '../protocol/refusals';
import type { Journal } from '../store/journal';
import { offlineEndingOf } from '../store/local-state';
import { type GameRef, gameId, gameRef, MODE_RULES } from '../table/header';
import { hasBegun, isDeserted, isOver, type Table } from '../table/table';
import type { Connection } from './connection';
import { Recorder } from './recorder';
import { TableClient, type TableClientOptions } from './table-client';

/** Where a user is in a hall, and their client of the table there. Each new table gets a new client. */
export class HallTable {
  place: RoomPlace = null;
  recorder: Recorder;
  client: TableClient;

  constructor(
    private readonly options: TableClientOptions,
    private readonly connection: Connection,
  ) {
    [this.recorder, this.client] = this.newClient();
  }

  /** Our own game, unless it is closed and the hall knows that we have left. */
  get journal(): Journal | null {
    const { journal } = this.recorder;
    return journal && (journal.local.status !== 'closed' || this.hasLeftUnheard) ? journal : null;
  }

  get isUnfinished(): boolean {
    return this.journal !== null && !isOver(this.journal.table);
  }

  /** The game to name on entering, so that the hall tells it to its end. */
  get lastSeen(): GameRef | undefined {
    const header = this.journal?.header ?? this.client.table?.header;
    return header && gameRef(header);
  }

  /** We have left the game, and the hall still has us in it. */
  get hasLeftUnheard(): boolean {
    const { journal } = this.recorder;
    const { table, seat } = this.client.replica;
    if (!journal || !table || seat === null) return false;
    return !!offlineEndingOf(journal.local) && !isDeserted(table) && !table.left[seat];
  }

  /** Takes up our unfinished game in that hall, if we are not at it already. */
  resumeUnfinished(hall: string): void {
    const isHere = ({ local }: Journal): boolean => local.role === 'hall-player' && local.hall === hall;
    const unfinished = this.options.archive.unclosedJournals.find(isHere);
    if (!unfinished || this.journal) return;
    this.leave();
    this.connection.resume(unfinished);
  }

  /** Tells the hall that we give up our place. */
  stand(): void {
    const match = this.place?.match ?? this.journal?.header.match;
    this.connection.send(makeClientMessage({ verb: 'Stand', match }));
  }

  /** Shows a result that the organiser has corrected, if that game is on the screen and the hall no longer feeds it. */
  showCorrected(journal: Journal): void {
    const { table, seat } = this.client.replica;
    const isOutdated = table && gameId(table.header) === journal.id && table.eventCount < journal.table.eventCount;
    if (!isOutdated) return;
    this.recorder.journal = journal;
    this.client.restore(journal.table, seat);
  }

  /** The hall has said where we are. */
  moveTo(place: RoomPlace): void {
    const { table } = this.client;
    const hasMoved = !place || (this.place !== null && this.place.room !== place.room);
    const hasSatDownAgain = place?.seat != null && table !== null && isDeserted(table) && !this.hasLeftUnheard;
    const isNextRound = !!place?.match && table !== null && table.header.match !== place.match;
    this.place = place;
    if (!hasMoved && !hasSatDownAgain && !isNextRound) return;
    if (table && !isDeserted(table)) this.giveUp(table, isNextRound);
    this.leave();
  }

  /** The hall has moved us from a game whose end we have not heard. */
  private giveUp(table: Table, isNextRound: boolean): void {
    const { journal } = this;
    // Marking it as left makes `ResultSync` ask the hall for its result.
    if (isNextRound && !isOver(table) && hasBegun(table)) journal?.transition('leave');
    const hallLostOurGame = journal && !isNextRound && !MODE_RULES[table.header.mode].competitive;
    if (hallLostOurGame) this.options.refused(UNKNOWN_GAME);
  }

  private leave(): void {
    this.recorder.journal?.transition('close');
    this.client.abandonRequests();
    [this.recorder, this.client] = this.newClient();
  }

  private newClient(): [Recorder, TableClient] {
    const recorder = new Recorder(this.options.archive, (seat) => {
      const { farId: hall, route } = this.connection;
      return hall ? { role: 'hall-player', seat, status: 'open', hall, ...route } : null;
    });
    return [recorder, new TableClient(this.options, this.connection.send, recorder)];
  }
}
