import { refuse } from '../base/result';
import { parseJson } from '../base/schema';
import { Alarm, type Time } from '../base/world';
import { gameId, type Header, MODE_RULES } from '../table/header';
import { GAMES_FOLDER, JOURNAL_SUFFIX, Journal, journalFile, seemsClosed } from './journal';
import { type LocalState, offlineEndingOf } from './local-state';
import type { Store } from './store';
import { Summary, summarize } from './summary';

const FILE = 'index.jsonl';
const FORMAT = 1;
const HEAD = `${JSON.stringify({ format: FORMAT })}\n`;

const makeLine = (summary: Summary): string => `${JSON.stringify(summary)}\n`;

/**
 * A summary a line of every closed game, so that History need not read their journals. A later line replaces an
 * earlier one. Whatever is lost from it is rebuilt, so appending to it is not synced.
 */
class IndexFile {
  /** The file ends with a whole line. */
  private appendable = false;

  constructor(
    private readonly store: Store,
    private readonly summaries: () => Summary[],
  ) {}

  read(): Map<string, Summary> {
    const text = this.store.read(FILE) ?? '';
    const [head, ...lines] = text.split('\n');
    this.appendable = text.startsWith(HEAD) && text.endsWith('\n');
    if (this.store.isNewer(FILE, head, FORMAT)) return new Map();
    const summaries = lines.flatMap((line) => parseJson(Summary, line) ?? []);
    return new Map(summaries.map((summary) => [summary.id, summary]));
  }

  add(summaries: Summary[]): void {
    if (this.appendable) this.appendable = this.store.append(FILE, summaries.map(makeLine).join(''));
    else this.rewrite();
  }

  rewrite(): void {
    this.appendable = this.store.write(FILE, HEAD + this.summaries().map(makeLine).join(''));
  }
}

/** Closed games that the index lacks are read this many at a time, so that nothing else waits long. */
const INDEXED_AT_ONCE = 8;
const INDEXING_PAUSE_MS = 1;

export const NO_SUCH_GAME = refuse('no-such-game', 'That game is no longer there.', '找不到这盘棋了。');

export interface IndexProgress {
  done: number;
  total: number;
}

/** Every game of one profile or hall. Only the journals that may still be written to are kept in memory. */
export class Archive {
  /** Counts up with every change. */
  version = 0;
  private readonly closed = new Map<string, Summary>();
  private readonly unclosed = new Map<string, Journal>();
  private readonly freshSummaries = new WeakMap<Journal, Summary>();
  /** Those that the disk has refused or has yet to sync. They are neither indexed nor to be read from it. */
  private readonly unsaved = new Map<string, Journal>();
  /** A link that is closing may still write to it. */
  private lastClosed: Journal | undefined;
  /** Closed games that have no summary yet. */
  private readonly unindexed = new Set<string>();
  /** By closed game: who can confirm its result. */
  private readonly unconfirmed = new Map<string, string>();
  private readonly unindexedAtStart: number;
  private readonly index: IndexFile;
  private readonly indexing: Alarm;

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    /** Told of each step in rebuilding the index. */
    private readonly progressed: () => void = () => {},
  ) {
    this.index = new IndexFile(store, () => [...this.closed.values()].filter(({ id }) => !this.unsaved.has(id)));
    this.indexing = new Alarm(time, () => this.indexSome());
    this.scan();
    this.unindexedAtStart = this.unindexed.size;
    this.indexSome();
    this.closeUnresumable();
  }

  /** null unless the index is being rebuilt. */
  get progress(): IndexProgress | null {
    const total = this.unindexedAtStart;
    return this.unindexed.size > 0 ? { done: total - this.unindexed.size, total } : null;
  }

  /** The games not yet closed, the newest first. */
  get unclosedJournals(): Journal[] {
    return [...this.unclosed.values()].sort((a, b) => b.header.date - a.header.date);
  }

  /** The same with their summaries. Each that has changed since it was last asked for is replayed. */
  get current(): { journal: Journal; summary: Summary }[] {
    return this.unclosedJournals.map((journal) => {
      const summary = this.freshSummaries.get(journal) ?? summarize(journal);
      this.freshSummaries.set(journal, summary);
      return { journal, summary };
    });
  }

  get summaries(): Summary[] {
    return [...this.closed.values(), ...this.current.map(({ summary }) => summary)];
  }

  /** The closed games whose result that player or hall has yet to confirm. */
  unconfirmedWith(refereeId: string): string[] {
    return [...this.unconfirmed].flatMap(([id, referee]) => (referee === refereeId ? id : []));
  }

  create(header: Header, local: LocalState): Journal {
    const journal = this.watch(Journal.create(this.store, header, local));
    journal.onChange();
    return journal;
  }

  open(id: string): Journal | null {
    const held = this.held(id);
    if (held || !this.has(id)) return held ?? null;
    const journal = Journal.read(this.store, id);
    return journal && this.watch(journal);
  }

  /** The last game of a match, or null if that has been deleted: the one before it must not take its place. */
  latest(match: string): Journal | null {
    const everyId = [...this.unclosed.keys(), ...this.closed.keys(), ...this.unindexed];
    const numbers = everyId.filter((id) => id.startsWith(`${match}-`)).map((id) => Number(id.slice(match.length + 1)));
    const journal = this.open(gameId({ match, number: Math.max(0, ...numbers) }));
    if (!journal) return null;
    const wasClosedForRematch =
      journal.local.status === 'closed' && !offlineEndingOf(journal.local) && journal.table.superseded;
    return wasClosedForRematch ? null : journal;
  }

  remove(id: string): void {
    if (!this.has(id) || !this.store.remove(journalFile(id))) return;
    this.held(id)?.discard();
    for (const games of [this.unclosed, this.unsaved, this.unindexed, this.unconfirmed]) games.delete(id);
    if (this.lastClosed?.id === id) this.lastClosed = undefined;
    this.version++;
    if (this.closed.delete(id)) this.index.rewrite();
  }

  /** Rebuilds what is left of a lost index now, and not in the background. */
  finishIndexing(): void {
    while (this.unindexed.size > 0) this.indexSome();
  }

  stop(): void {
    this.indexing.stop();
  }

  private has(id: string): boolean {
    return this.closed.has(id) || this.unclosed.has(id) || this.unindexed.has(id);
  }

  private held(id: string): Journal | undefined {
    const { unclosed, unsaved, lastClosed } = this;
    return unclosed.get(id) ?? unsaved.get(id) ?? (lastClosed?.id === id ? lastClosed : undefined);
  }

  private scan(): void {
    const indexed = this.index.read();
    for (const name of this.store.list(GAMES_FOLDER).filter((file) => file.endsWith(JOURNAL_SUFFIX))) {
      const id = name.slice(0, -JOURNAL_SUFFIX.length);
      const summary = indexed.get(id);
      if (summary) this.fileClosed(summary);
      else if (seemsClosed(this.store.read(journalFile(id)) ?? '')) this.unindexed.add(id);
      else this.load(id);
    }
  }

  /** Gives the summary if the game is closed. */
  private load(id: string): Summary | null {
    const journal = Journal.read(this.store, id);
    return journal && this.file(this.watch(journal));
  }

  private indexSome(): void {
    const ids: string[] = [];
    for (const id of this.unindexed) if (ids.push(id) === INDEXED_AT_ONCE) break;
    if (ids.length === 0) return;
    for (const id of ids) this.unindexed.delete(id);
    this.index.add(ids.flatMap((id) => this.load(id) ?? []));
    this.indexing.set(this.unindexed.size > 0 ? this.time.now() + INDEXING_PAUSE_MS : Infinity);
    this.progressed();
  }

  /** A crash in a rematch leaves both games open, and resuming the earlier would begin the later anew. */
  private closeUnresumable(): void {
    for (const journal of [...this.unclosed.values()]) {
      const { match, number, mode } = journal.header;
      const hasRematch = this.has(gameId({ match, number: number + 1 }));
      if (hasRematch || MODE_RULES[mode].classic) journal.transition('close');
    }
  }

  private watch(journal: Journal): Journal {
    journal.onChange = () => {
      if (journal.isSaved) this.unsaved.delete(journal.id);
      else this.unsaved.set(journal.id, journal);
      const summary = this.file(journal);
      if (summary && journal.isSaved) this.index.add([summary]);
    };
    return journal;
  }

  /** Files the journal under its status. Gives the summary if the game is closed. */
  private file(journal: Journal): Summary | null {
    this.version++;
    this.unindexed.delete(journal.id);
    if (journal.local.status !== 'closed') {
      if (this.closed.delete(journal.id)) this.index.rewrite();
      this.unconfirmed.delete(journal.id);
      this.unclosed.set(journal.id, journal);
      this.freshSummaries.delete(journal);
      return null;
    }
    const summary = summarize(journal);
    if (this.unclosed.delete(journal.id)) this.lastClosed = journal;
    this.fileClosed(summary);
    return summary;
  }

  private fileClosed(summary: Summary): void {
    this.closed.set(summary.id, summary);
    if (summary.unconfirmed) this.unconfirmed.set(summary.id, summary.unconfirmed);
    else this.unconfirmed.delete(summary.id);
  }
}
