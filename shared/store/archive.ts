import { refuse } from '../base/result';
import { parseJson } from '../base/schema';
import { gameId, type Header, MODE_RULES } from '../table/header';
import { GAMES_FOLDER, JOURNAL_SUFFIX, Journal, journalFile } from './journal';
import type { LocalState } from './local-state';
import { FORMAT, type Store } from './store';
import { Summary, summarize } from './summary';

/** A summary a line of every closed game, so that History need not read their journals. It is rebuilt if lost. */
const INDEX_FILE = 'index.jsonl';
const INDEX_HEAD = `${JSON.stringify({ format: FORMAT })}\n`;

export const NO_SUCH_GAME = refuse('no-such-game', 'That game is no longer there.', '找不到这盘棋了。');

const makeLine = (summary: Summary): string => `${JSON.stringify(summary)}\n`;

/** Every game of one profile or hall. Only the journals that may still be written to are kept in memory. */
export class Archive {
  /** Counts up with every write. */
  version = 0;
  private readonly closed = new Map<string, Summary>();
  private readonly unclosed = new Map<string, { journal: Journal; summary?: Summary }>();
  /** The index file ends with a whole line. */
  private indexWhole: boolean;
  /** Those that the disk has refused, which are neither indexed nor to be read from it. */
  private readonly unsaved = new Map<string, Journal>();
  /** A link that is closing may still write to it. */
  private lastClosed: Journal | undefined;

  constructor(private readonly store: Store) {
    const index = store.read(INDEX_FILE) ?? '';
    const [head, ...lines] = index.split('\n');
    const usable = store.isNewer(INDEX_FILE, head) ? [] : lines.flatMap((line) => parseJson(Summary, line) ?? []);
    const indexed = new Map(usable.map((summary) => [summary.id, summary]));
    this.indexWhole = index.startsWith(INDEX_HEAD) && index.endsWith('\n');
    let unindexed = 0;
    for (const name of store.list(GAMES_FOLDER).filter((file) => file.endsWith(JOURNAL_SUFFIX))) {
      const id = name.slice(0, -JOURNAL_SUFFIX.length);
      const summary = indexed.get(id);
      const journal = summary ? null : Journal.read(store, id);
      if (summary) this.closed.set(id, summary);
      if (journal && this.file(this.watch(journal))) unindexed++;
    }
    if (unindexed > 0) this.writeIndex();
    for (const { journal } of [...this.unclosed.values()]) {
      const { match, number, mode } = journal.header;
      // A crash in a rematch leaves both games open, and taking up the earlier would begin the later anew.
      const superseded = this.has(gameId({ match, number: number + 1 }));
      if (superseded || MODE_RULES[mode].classic) journal.note({ status: 'closed' });
    }
  }

  create(header: Header, own: LocalState): Journal {
    const journal = this.watch(Journal.create(this.store, header, own));
    journal.onWrite();
    return journal;
  }

  open(id: string): Journal | null {
    const held = this.held(id);
    if (held || !this.closed.has(id)) return held ?? null;
    const journal = Journal.read(this.store, id);
    return journal && this.watch(journal);
  }

  /** The last game of a match, or null if that has been deleted: the one before it must not take its place. */
  latest(match: string): Journal | null {
    const ids = [...this.unclosed.keys(), ...this.closed.keys()].filter((id) => id.startsWith(`${match}-`));
    const number = Math.max(0, ...ids.map((id) => Number(id.slice(match.length + 1))));
    const journal = this.open(gameId({ match, number }));
    const replaced = journal?.own.status === 'closed' && !journal.own.ended && journal.table.superseded;
    return replaced ? null : journal;
  }

  remove(id: string): void {
    if (!this.has(id) || !this.store.remove(journalFile(id))) return;
    this.held(id)?.discard();
    this.unclosed.delete(id);
    this.unsaved.delete(id);
    if (this.lastClosed?.id === id) this.lastClosed = undefined;
    this.version++;
    if (this.closed.delete(id)) this.writeIndex();
  }

  /** The games not yet closed, the newest first. */
  get current(): { journal: Journal; summary: Summary }[] {
    return [...this.unclosed.values()]
      .map((entry) => {
        entry.summary ??= summarize(entry.journal);
        return { journal: entry.journal, summary: entry.summary };
      })
      .sort((a, b) => b.summary.date - a.summary.date);
  }

  get summaries(): Summary[] {
    return [...this.closed.values(), ...this.current.map(({ summary }) => summary)];
  }

  private has(id: string): boolean {
    return this.closed.has(id) || this.unclosed.has(id);
  }

  private held(id: string): Journal | undefined {
    const { unclosed, unsaved, lastClosed } = this;
    return unclosed.get(id)?.journal ?? unsaved.get(id) ?? (lastClosed?.id === id ? lastClosed : undefined);
  }

  private watch(journal: Journal): Journal {
    journal.onWrite = () => {
      if (journal.isSaved) this.unsaved.delete(journal.id);
      else this.unsaved.set(journal.id, journal);
      const summary = this.file(journal);
      if (!summary || !journal.isSaved) return;
      if (this.indexWhole) this.indexWhole = this.store.append(INDEX_FILE, makeLine(summary));
      else this.writeIndex();
    };
    return journal;
  }

  /** Gives the summary if the game is closed. */
  private file(journal: Journal): Summary | null {
    this.version++;
    if (journal.own.status !== 'closed') {
      if (this.closed.delete(journal.id)) this.writeIndex();
      this.unclosed.set(journal.id, { journal });
      return null;
    }
    const summary = summarize(journal);
    if (this.unclosed.delete(journal.id)) this.lastClosed = journal;
    this.closed.set(journal.id, summary);
    return summary;
  }

  private writeIndex(): void {
    const saved = [...this.closed.values()].filter(({ id }) => !this.unsaved.has(id));
    this.indexWhole = this.store.write(INDEX_FILE, INDEX_HEAD + saved.map(makeLine).join(''));
  }
}
