import type { World } from '../../base';
import type { Line } from '../../games/gomoku/position';
import { treeOfRecord } from '../../games/gomoku/records/projection';
import { recordOfTable } from '../../games/gomoku/records/table-record';
import { type Collection, treeAt } from '../../games/gomoku/tree/collection';
import { PositionFinder } from '../../games/gomoku/tree/position-finder';
import { Continuations } from '../../games/gomoku/tree/search';
import type { Summary } from '../../store/archive';
import type { TableView } from '../../table/view';
import { countResult, isScored, noGames } from '../history';
import type { StudySource } from './requests';
import type { StudySummary } from './study-store';
import { type GameHeading, headingOf } from './view';

/** A game of the player's, or a game in one of their studies, that has had the position. */
interface Precedent extends GameHeading {
  source: StudySource;
  game: number;
  /** The study's, or null for a game from History. */
  title: string | null;
  /** How the player did, in a game of their own against someone else. */
  result: Summary['result'] | null;
  isVariation: boolean;
}

export type PrecedentsFound = NonNullable<Awaited<ReturnType<Precedents['find']>>>;

/** A study's games with all its edits, and the game in History that it was opened from. */
export interface StudiedGames {
  collection: Collection;
  origin?: string;
}

export interface PrecedentSources {
  world: World;
  /** The games in History, the newest first. */
  games(): Summary[];
  tableOf(id: string): TableView | null;
  studies(): StudySummary[];
  /** null if the study cannot be read. */
  read(id: string): Promise<StudiedGames | null>;
}

const LISTED = 100;
/** Journals and studies are read for this long at a time, so that a hall or a game on this machine is not held up. */
const SLICE_MS = 8;
/** Studies stay in memory between searches while they have no more nodes than this in all: about 260 MB. */
const MAX_HELD_NODES = 12_000_000;

/** Searches all of the player's games and studies for a position. What it has read is kept for the next search. */
export class Precedents {
  /** By game, with a version that changes if the game does. null for one that is not Gomoku. */
  private readonly games = new Map<string, { version: string; collection: Collection | null }>();
  private readonly studies = new Map<string, Promise<StudiedGames | null>>();
  private readonly heldNodes = new Map<string, number>();
  private searches = 0;
  private pauseAt = 0;

  constructor(private readonly sources: PrecedentSources) {}

  /** The study has been changed or deleted, or has been open and may have been. */
  forget(id: string): void {
    this.studies.delete(id);
    this.heldNodes.delete(id);
  }

  /** Leaves out the open study, and the game that it is of. A search that a later one has overtaken gives null. */
  async find(position: Line, open: { id: string; origin?: string }) {
    const search = ++this.searches;
    const isOvertaken = (): boolean => search !== this.searches;
    const finder = new PositionFinder(position);
    const continuations = new Continuations(position.size);
    const listed: Precedent[] = [];
    const tally = noGames();
    let found = 0;
    function list(collection: Collection, game: number, rest: Omit<Precedent, keyof GameHeading | 'game'>): void {
      if (++found <= LISTED) listed.push({ ...headingOf(treeAt(collection, game)), game, ...rest });
    }

    const games = this.sources.games().filter(({ id }) => id !== open.origin);
    await this.readGames(games, isOvertaken);
    const counted = new Set<string>();
    for (const summary of games) {
      const { id } = summary;
      const collection = this.games.get(id)?.collection;
      const occurrence = collection && finder.onMainLine(treeAt(collection, 0));
      if (!collection || !occurrence) continue;
      continuations.add(collection, 0, occurrence);
      counted.add(id);
      countResult(tally, summary);
      const result = isScored(summary) ? summary.result : null;
      list(collection, 0, { source: { game: id }, title: null, result, isVariation: false });
    }

    for (const { id, title } of this.sources.studies()) {
      await this.pause();
      const study = id === open.id || isOvertaken() ? null : await this.studyOf(id);
      if (!study || counted.has(study.origin ?? '')) continue;
      const { collection } = study;
      for (let game = 0; game < collection.games.count; game++) {
        const main = finder.onMainLine(treeAt(collection, game));
        if (main) continuations.add(collection, game, main);
        if (!main && finder.inTree(treeAt(collection, game), 1).length === 0) continue;
        list(collection, game, { source: { saved: id }, title, result: null, isVariation: !main });
      }
    }
    return isOvertaken() ? null : { found, listed, tally, next: continuations.next };
  }

  private async readGames(games: Summary[], isOvertaken: () => boolean): Promise<void> {
    const { tableOf } = this.sources;
    for (const { id, moves, result } of games) {
      const version = `${moves} ${result}`;
      if (this.games.get(id)?.version === version) continue;
      const table = tableOf(id);
      const record = table && recordOfTable(table);
      this.games.set(id, { version, collection: record && treeOfRecord(record).collection });
      await this.pause();
      if (isOvertaken()) return;
    }
  }

  private async pause(): Promise<void> {
    const { world } = this.sources;
    if (world.now() < this.pauseAt) return;
    await new Promise<void>((resume) => world.after(0, resume));
    this.pauseAt = world.now() + SLICE_MS;
  }

  private async studyOf(id: string): Promise<StudiedGames | null> {
    const reading = this.studies.get(id) ?? this.sources.read(id);
    this.studies.set(id, reading);
    const study = await reading;
    if (this.studies.get(id) !== reading) return study;
    this.heldNodes.set(id, study?.collection.nodes.count ?? 0);
    if ([...this.heldNodes.values()].reduce((sum, nodes) => sum + nodes) > MAX_HELD_NODES) this.forget(id);
    return study;
  }
}
