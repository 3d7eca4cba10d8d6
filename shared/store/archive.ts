import * as v from 'valibot';
import { Alarm, Bilingual, Id, parseJson, refuse, type Time, whole } from '../base';
import { isDraw } from '../games/game';
import { isPractice, teamsOf, titleOf } from '../games/registry';
import { gameId, type Header, MODE_RULES, MODES, Player } from '../table/header';
import { isGone, isOut, isOver, isResumable } from '../table/table';
import { GAMES_FOLDER, JOURNAL_SUFFIX, Journal, journalFile, seemsClosed } from './journal';
import { farIdOf, type LocalState, offlineEndingOf, withOfflineEnding } from './local-state';
import type { Store } from './store';

/** What History shows of one game, and what the index stores of it. */
export const Summary = v.object({
  id: v.string(),
  date: whole(0),
  mode: v.picklist(MODES),
  /** The game and its rules in short: "Gomoku · Renju · 15×15". */
  title: Bilingual,
  /** The player in the next seat. */
  opponent: Player,
  /** In a game of partners: ours, and the other team. */
  partner: v.optional(Player),
  opponents: v.optional(v.array(Player)),
  side: Bilingual,
  /** `out`: this player was out when they left, and the game went on. */
  result: v.picklist(['won', 'lost', 'drawn', 'out', 'unfinished']),
  /** The side that won, for games in which both players used this screen. */
  winner: v.nullable(Bilingual),
  moves: whole(0),
  resumable: v.boolean(),
  /** Played on from a given position, and so left out of the player's record. */
  practice: v.optional(v.literal(true)),
  /** A tournament's organiser has given or changed its result. */
  hasVerdict: v.optional(v.literal(true)),
  /** Set if this player ended the game while disconnected: the id of the player or hall that can confirm it. */
  unconfirmed: v.optional(Id),
});
export type Summary = v.InferOutput<typeof Summary>;

function summarize({ id, header, local, hasVerdict, table: recorded }: Journal): Summary {
  const table = withOfflineEnding(recorded, local);
  const { game, state, outcome } = table;
  const seat = local.seat ?? 0;
  const winner = outcome?.winners.at(0) ?? null;
  const decided = outcome?.winners.includes(seat) ? 'won' : 'lost';
  const undecided = isGone(table, seat) && isOut(table, seat) ? 'out' : 'unfinished';
  const team = teamsOf(header.settings).find((each) => each.includes(seat)) ?? [];
  const partner = header.players.find((_, each) => each !== seat && team.includes(each));
  return {
    id,
    date: header.date,
    mode: header.mode,
    title: titleOf(header.settings),
    opponent: header.players[(seat + 1) % table.seats.length],
    ...(partner && { partner, opponents: header.players.filter((_, each) => !team.includes(each)) }),
    side: game.sides[game.sideOf(state, seat)],
    result: outcome ? (isDraw(outcome) ? 'drawn' : decided) : undecided,
    winner: winner === null ? null : game.sides[game.sideOf(state, winner)],
    moves: game.moves(state).length,
    resumable: local.status !== 'closed' && isResumable(table),
    ...(isPractice(header.settings) && { practice: true as const }),
    ...(hasVerdict && { hasVerdict: true as const }),
    ...(outcome && !isOver(recorded) && { unconfirmed: farIdOf(header, local) }),
  };
}

/*
 * The index has one line for each closed game, its summary, so that History need not read their journals. A later line
 * replaces an earlier one. Whatever is lost from it is rebuilt, so it is not synced.
 */
const INDEX = 'index.jsonl';
const INDEX_FORMAT = 1;
const INDEX_HEAD = `${JSON.stringify({ format: INDEX_FORMAT })}\n`;

const indexLines = (summaries: Summary[]): string => summaries.map((each) => `${JSON.stringify(each)}\n`).join('');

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
  /** Journals whose last write failed or is not yet synced. They are not indexed, and not read back from the disk. */
  private readonly unsaved = new Map<string, Journal>();
  /** The journal that was closed last stays in memory, as a link that is closing may still write to it. */
  private lastClosed: Journal | undefined;
  /** Closed games that have no summary yet. */
  private readonly unindexed = new Set<string>();
  /** By closed game: the id of the player or hall that can confirm its result. */
  private readonly unconfirmed = new Map<string, string>();
  private readonly unindexedAtStart: number;
  /** The index file ends with a whole line. */
  private isIndexAppendable = false;
  private readonly indexing: Alarm;

  constructor(
    private readonly store: Store,
    private readonly time: Time,
    /** Called after each step of rebuilding the index. */
    private readonly progressed: () => void = () => {},
  ) {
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

  /** `unclosedJournals` with their summaries. A summary is computed again only if its journal has changed. */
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

  /** The last game of a match. If that was deleted, returns null rather than the game before it. */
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
    if (this.closed.delete(id)) this.rewriteIndex();
  }

  /** Finishes rebuilding the index at once, instead of in the background. */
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

  private readIndex(): Map<string, Summary> {
    const text = this.store.read(INDEX) ?? '';
    const [head, ...lines] = text.split('\n');
    this.isIndexAppendable = text.startsWith(INDEX_HEAD) && text.endsWith('\n');
    if (this.store.isNewer(INDEX, head, INDEX_FORMAT)) return new Map();
    const summaries = lines.flatMap((line) => parseJson(Summary, line) ?? []);
    return new Map(summaries.map((summary) => [summary.id, summary]));
  }

  private addToIndex(summaries: Summary[]): void {
    if (this.isIndexAppendable) this.isIndexAppendable = this.store.append(INDEX, indexLines(summaries));
    else this.rewriteIndex();
  }

  private rewriteIndex(): void {
    const saved = [...this.closed.values()].filter(({ id }) => !this.unsaved.has(id));
    this.isIndexAppendable = this.store.write(INDEX, INDEX_HEAD + indexLines(saved));
  }

  private scan(): void {
    const indexed = this.readIndex();
    for (const name of this.store.list(GAMES_FOLDER).filter((file) => file.endsWith(JOURNAL_SUFFIX))) {
      const id = name.slice(0, -JOURNAL_SUFFIX.length);
      const summary = indexed.get(id);
      if (summary) this.fileClosed(summary);
      else if (seemsClosed(this.store.read(journalFile(id)) ?? '')) this.unindexed.add(id);
      else this.load(id);
    }
  }

  /** Returns the summary if the game is closed. */
  private load(id: string): Summary | null {
    const journal = Journal.read(this.store, id);
    return journal && this.file(this.watch(journal));
  }

  private indexSome(): void {
    const ids: string[] = [];
    for (const id of this.unindexed) if (ids.push(id) === INDEXED_AT_ONCE) break;
    if (ids.length === 0) return;
    for (const id of ids) this.unindexed.delete(id);
    this.addToIndex(ids.flatMap((id) => this.load(id) ?? []));
    this.indexing.set(this.unindexed.size > 0 ? this.time.now() + INDEXING_PAUSE_MS : Infinity);
    this.progressed();
  }

  /** Closes classic games, which cannot resume, and games that a crash left open although their rematch had begun. */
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
      if (summary && journal.isSaved) this.addToIndex([summary]);
    };
    return journal;
  }

  /** Lists the journal as closed or unclosed. Returns the summary if the game is closed. */
  private file(journal: Journal): Summary | null {
    this.version++;
    this.unindexed.delete(journal.id);
    if (journal.local.status !== 'closed') {
      if (this.closed.delete(journal.id)) this.rewriteIndex();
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
