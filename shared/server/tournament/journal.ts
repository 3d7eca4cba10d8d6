import * as v from 'valibot';
import { ok, type Result } from '../../base/result';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import type { TournamentPlan } from '../../protocol/tournament';
import { LogFile, type LogKind, readLog, type StoredLog } from '../../store/log';
import type { Store } from '../../store/store';
import { applyEvent } from './apply';
import { progressOf, SCORING, startTournament, type Tournament, TournamentEvent, TournamentHeader } from './tournament';

const FOLDER = 'tournaments';

/** Format 1 names no scoring. */
const StoredHeader = v.partial(TournamentHeader, ['scoring']);
const TournamentRecord = v.union([
  v.object({ event: TournamentEvent, basis: v.optional(v.number()) }),
  v.object({ header: StoredHeader }),
]);
type TournamentRecord = v.InferOutput<typeof TournamentRecord>;

const TOURNAMENT_LOG: LogKind<TournamentRecord> = { format: 2, schema: TournamentRecord };

const fileOf = (number: number): string => `${FOLDER}/${number}.journal`;

/**
 * Events name players and boards by number, so they mean the same only after the same entries and pairings. Each record
 * has the count of those before it as its `basis`.
 */
const basisAfter = (basis: number, { kind }: TournamentEvent): number =>
  basis + (kind === 'enter' || kind === 'pair' ? 1 : 0);

function eventRecords(events: TournamentEvent[]): object[] {
  let next = 0;
  return events.map((event) => {
    const basis = next;
    next = basisAfter(basis, event);
    return { event, basis };
  });
}

/** Applies the events up to the first that the reducer refuses, or that follows a lost entry or pairing. */
function replay(
  header: TournamentHeader,
  stored: StoredLog<TournamentRecord>,
): { state: Tournament; events: TournamentEvent[] } {
  let state = startTournament(header);
  let basis = 0;
  const events: TournamentEvent[] = [];
  for (const [index, record] of stored.records.entries()) {
    if (!('event' in record)) continue;
    const isAfterDamage = index >= stored.beforeDamage.length;
    if (isAfterDamage && record.basis !== basis) break;
    const event =
      isAfterDamage && record.event.kind === 'pair' ? { ...record.event, restored: true as const } : record.event;
    const next = applyEvent(state, event);
    if (!next.ok) break;
    state = next.value;
    basis = basisAfter(basis, event);
    events.push(event);
  }
  return { state, events };
}

/** A hall's latest tournament on disk: its header, then each event. Earlier ones stay in their files. */
export class TournamentJournal {
  /** The latest tournament's, even if its journal cannot be read. */
  number: number;
  /** Closed or not. */
  latest: Tournament | null = null;
  private events: TournamentEvent[] = [];
  private file: LogFile | null = null;

  constructor(
    private readonly store: Store,
    private readonly changed: () => void,
  ) {
    this.number = Math.max(0, ...store.list(FOLDER).map((name) => Number.parseInt(name, 10) || 0));
    this.read();
  }

  get tournament(): Tournament | null {
    return this.latest?.closed ? null : this.latest;
  }

  /** Where a person finds the file. */
  get place(): string {
    return this.store.locate(fileOf(this.number));
  }

  /** Runs `task` once all so far is synced, unless the next tournament has begun by then. */
  whenSynced(task: () => void): void {
    const { file } = this;
    if (file) file.whenSynced(() => file === this.file && task());
    else task();
  }

  begin(plan: TournamentPlan, date: number, number = this.number + 1): void {
    const header = { number, date, plan, scoring: SCORING } as const;
    this.number = number;
    this.latest = startTournament(header);
    this.takeFile(header, []).rewrite();
    this.changed();
  }

  /** Applies the event and appends it, if the reducer allows it. */
  record(event: TournamentEvent): Result<null> {
    const next = this.tournament ? applyEvent(this.tournament, event) : NO_TOURNAMENT;
    if (!next.ok) return next;
    this.latest = next.value;
    const basis = this.events.reduce(basisAfter, 0);
    this.events.push(event);
    this.file?.append([{ event, basis }]);
    this.changed();
    return ok(null);
  }

  private read(): void {
    const { store } = this;
    const stored = readLog(store, fileOf(this.number), TOURNAMENT_LOG);
    if (!stored) return;
    const first = stored.beforeDamage.at(0);
    if (!first || !('header' in first)) {
      store.setAsideDamaged(fileOf(this.number));
      return;
    }
    const { state, events } = replay({ ...first.header, scoring: SCORING }, stored);
    const hasFinished = state.closed || progressOf(state).stage === 'finished';
    const scoring = first.header.scoring ?? (hasFinished ? 'plain' : SCORING);
    this.latest = { ...state, scoring };
    const file = this.takeFile({ ...first.header, scoring }, events);
    file.recover(stored, events.length < stored.beforeDamage.length - 1);
    if (!first.header.scoring) file.rewrite();
  }

  /** Each file keeps its own events, so that one which the disk has refused is still finished after the next begins. */
  private takeFile(header: TournamentHeader, events: TournamentEvent[]): LogFile {
    const records = (): object[] => [{ format: TOURNAMENT_LOG.format, header }, ...eventRecords(events)];
    this.events = events;
    this.file = new LogFile(this.store, fileOf(this.number), records);
    return this.file;
  }
}
