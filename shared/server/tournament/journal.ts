import * as v from 'valibot';
import { ok, type Result } from '../../base/result';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import type { TournamentPlan } from '../../protocol/tournament';
import { LogFile, type LogKind, readLog } from '../../store/log';
import type { Store } from '../../store/store';
import { applyEvent } from './apply';
import { progressOf, SCORING, startTournament, type Tournament, TournamentEvent, TournamentHeader } from './tournament';

const FOLDER = 'tournaments';

/** Format 1 names no scoring. */
const StoredHeader = v.partial(TournamentHeader, ['scoring']);
const TournamentRecord = v.union([v.object({ event: TournamentEvent }), v.object({ header: StoredHeader })]);

const TOURNAMENT_LOG: LogKind<v.InferOutput<typeof TournamentRecord>> = { format: 2, schema: TournamentRecord };

const fileOf = (number: number): string => `${FOLDER}/${number}.journal`;

/** Applies the events up to the first that the reducer refuses. */
function replay(header: TournamentHeader, events: TournamentEvent[]): { state: Tournament; applied: number } {
  let state = startTournament(header);
  for (const [applied, event] of events.entries()) {
    const next = applyEvent(state, event);
    if (!next.ok) return { state, applied };
    state = next.value;
  }
  return { state, applied: events.length };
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
    this.events.push(event);
    this.file?.append([{ event }]);
    this.changed();
    return ok(null);
  }

  /** Events after damage are left out, as they name players by an index that a lost entry would shift. */
  private read(): void {
    const { store } = this;
    const stored = readLog(store, fileOf(this.number), TOURNAMENT_LOG);
    if (!stored) return;
    const first = stored.records.at(0);
    if (!first || !('header' in first)) {
      store.setAsideDamaged(fileOf(this.number));
      return;
    }
    const events = stored.records.flatMap((record) => ('event' in record ? record.event : []));
    const { state, applied } = replay({ ...first.header, scoring: SCORING }, events);
    const hasFinished = state.closed || progressOf(state).stage === 'finished';
    const scoring = first.header.scoring ?? (hasFinished ? 'plain' : SCORING);
    this.latest = { ...state, scoring };
    const file = this.takeFile({ ...first.header, scoring }, events.slice(0, applied));
    file.recover(stored, applied < events.length);
    if (!first.header.scoring) file.rewrite();
  }

  /** Each file keeps its own events, so that one which the disk has refused is still finished after the next begins. */
  private takeFile(header: TournamentHeader, events: TournamentEvent[]): LogFile {
    const records = (): object[] => [{ format: TOURNAMENT_LOG.format, header }, ...events.map((event) => ({ event }))];
    this.events = events;
    this.file = new LogFile(this.store, fileOf(this.number), records);
    return this.file;
  }
}
