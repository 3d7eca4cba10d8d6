import * as v from 'valibot';
import { DONE, type Result } from '../../base';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import type { TournamentPlan } from '../../protocol/tournament';
import { LogFile, type LogKind, readLog, type StoredLog } from '../../store/log';
import type { Store } from '../../store/store';
import type { Tournament } from './tournament';
import {
  applyTournamentEvent,
  isFinished,
  SCORING,
  startTournament,
  TournamentEvent,
  TournamentHeader,
} from './tournament';

const FOLDER = 'tournaments';

/** Format 1 names no scoring. */
const StoredHeader = v.partial(TournamentHeader, ['scoring']);
const TournamentRecord = v.union([
  v.object({ event: TournamentEvent, basis: v.optional(v.number()) }),
  v.object({ format: v.number(), header: StoredHeader }),
]);
type TournamentRecord = v.InferOutput<typeof TournamentRecord>;

const TOURNAMENT_LOG: LogKind<TournamentRecord> = { format: 3, schema: TournamentRecord };

export const tournamentFile = (number: number): string => `${FOLDER}/${number}.journal`;

/** The numbers of a hall's tournaments, in order. */
export function tournamentNumbers(store: Store): number[] {
  const numbers = store.list(FOLDER).flatMap((name) => Number.parseInt(name, 10) || []);
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/**
 * Events refer to players and boards by number, so they are valid only after the same entries and pairings. Each record
 * stores how many of those came before it, as its `basis`.
 */
interface EventRecord {
  event: TournamentEvent;
  basis: number;
}

function nextBasis(records: EventRecord[]): number {
  const last = records.at(-1);
  return last ? last.basis + Number(last.event.kind === 'enter' || last.event.kind === 'pair') : 0;
}

/** Applies the events up to the first that the reducer refuses, or that follows a lost entry or pairing. */
function replay(header: TournamentHeader, stored: StoredLog<TournamentRecord>): [Tournament, EventRecord[]] {
  let state = startTournament(header);
  const events: EventRecord[] = [];
  for (const [index, record] of stored.records.entries()) {
    if (!('event' in record)) continue;
    const basis = nextBasis(events);
    const isAfterDamage = index >= stored.beforeDamage.length;
    if (isAfterDamage && record.basis !== basis) break;
    const event =
      isAfterDamage && record.event.kind === 'pair' ? { ...record.event, restored: true as const } : record.event;
    const next = applyTournamentEvent(state, event);
    if (!next.ok) break;
    state = next.value;
    events.push({ event, basis });
  }
  return [state, events];
}

/** A hall's tournament on disk: its header, then each event. Each has a file of its own. */
export class TournamentJournal {
  /** The tournament, even if it is closed. */
  latest: Tournament | null = null;
  private events: EventRecord[] = [];
  private file: LogFile | null = null;

  constructor(
    private readonly store: Store,
    private readonly changed: () => void,
    /** By default the latest tournament's, even if its journal cannot be read. */
    public number = tournamentNumbers(store).at(-1) ?? 0,
  ) {
    this.read();
  }

  get tournament(): Tournament | null {
    return this.latest?.closed ? null : this.latest;
  }

  /** Runs `task` once everything recorded so far is synced, unless the next tournament has begun by then. */
  whenSynced(task: () => void): void {
    const { file } = this;
    if (file) file.syncer.whenSynced(() => file === this.file && task());
    else task();
  }

  begin(plan: TournamentPlan, date: number, number = this.number + 1): void {
    const header = { number, date, plan, scoring: SCORING } as const;
    this.number = number;
    this.latest = startTournament(header);
    this.openFile(header, []).rewrite();
    this.changed();
  }

  /** Applies the event and appends it, if the reducer allows it. A closed tournament takes only corrections. */
  record(event: TournamentEvent): Result<null> {
    const tournament = event.kind === 'result' ? this.latest : this.tournament;
    const next = tournament ? applyTournamentEvent(tournament, event) : NO_TOURNAMENT;
    if (!next.ok) return next;
    this.latest = next.value;
    const record = { event, basis: nextBasis(this.events) };
    this.events.push(record);
    this.file?.append([record]);
    this.changed();
    return DONE;
  }

  private read(): void {
    const { store } = this;
    const stored = readLog(store, tournamentFile(this.number), TOURNAMENT_LOG);
    if (!stored) return;
    const first = stored.beforeDamage.at(0);
    if (!first || !('header' in first)) {
      store.setAsideDamaged(tournamentFile(this.number));
      return;
    }
    const [state, events] = replay({ ...first.header, scoring: SCORING }, stored);
    const hasFinished = state.closed || isFinished(state);
    const scoring = first.header.scoring ?? (hasFinished ? 'plain' : SCORING);
    this.latest = { ...state, scoring };
    const file = this.openFile({ ...first.header, scoring }, events);
    file.recover(stored, events.length < stored.beforeDamage.length - 1);
    if (first.format !== TOURNAMENT_LOG.format) file.rewrite();
  }

  /** Each file has its own list of events, so that a failed write can be retried after the next tournament begins. */
  private openFile(header: TournamentHeader, events: EventRecord[]): LogFile {
    const records = (): object[] => [{ format: TOURNAMENT_LOG.format, header }, ...events];
    this.events = events;
    this.file = new LogFile(this.store, tournamentFile(this.number), records);
    return this.file;
  }
}
