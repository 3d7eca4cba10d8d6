import * as v from 'valibot';
import { ok, type Result } from '../../base/result';
import { parseJson } from '../../base/schema';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import type { TournamentPlan } from '../../protocol/tournament';
import { firstJsonOf, makeRecord, parseRecords } from '../../store/records';
import type { Store } from '../../store/store';
import { type Durable, Syncer } from '../../store/syncer';
import { applyEvent } from './apply';
import { startTournament, type Tournament, TournamentEvent, TournamentHeader } from './tournament';

const FOLDER = 'tournaments';
const FORMAT = 1;

const FirstRecord = v.object({ header: TournamentHeader });
const LaterRecord = v.object({ event: TournamentEvent });

const fileOf = (number: number): string => `${FOLDER}/${number}.journal`;

/** A hall's latest tournament on disk: its header, then each event. Earlier ones stay in their files. */
export class TournamentJournal implements Durable {
  private state: Tournament | null = null;
  private number: number;
  private records: string[] = [];
  /** The file ends with our last record. If not, it is written anew. */
  private appendable = false;
  private readonly syncer = new Syncer((done) =>
    this.store.sync(fileOf(this.number), (synced) => {
      if (!synced) this.noteOutcome(false);
      done();
    }),
  );

  constructor(
    private readonly store: Store,
    private readonly changed: () => void,
  ) {
    this.number = Math.max(0, ...store.list(FOLDER).map((name) => Number.parseInt(name, 10) || 0));
    this.read();
  }

  get tournament(): Tournament | null {
    return this.state?.closed ? null : this.state;
  }

  get isSynced(): boolean {
    return this.syncer.isSynced;
  }

  whenSynced(task: () => void): void {
    this.syncer.whenSynced(task);
  }

  begin(plan: TournamentPlan, date: number): void {
    const header = { number: ++this.number, date, plan };
    this.state = startTournament(header);
    this.records = [];
    this.appendable = false;
    this.add({ format: FORMAT, header });
  }

  /** Applies the event and appends it, if the reducer allows it. */
  record(event: TournamentEvent): Result<null> {
    const next = this.tournament ? applyEvent(this.tournament, event) : NO_TOURNAMENT;
    if (!next.ok) return next;
    this.state = next.value;
    this.add({ event });
    return ok(null);
  }

  /** As with a game: a torn last record is dropped, and other damage sets the file aside and keeps what precedes it. */
  private read(): void {
    const { store } = this;
    const file = fileOf(this.number);
    const text = store.read(file);
    if (text === null || store.isNewer(file, firstJsonOf(text), FORMAT)) return;
    const { records, ending } = parseRecords(text);
    const header = parseJson(FirstRecord, records[0])?.header;
    const events = records.slice(1).flatMap((json) => parseJson(LaterRecord, json)?.event ?? []);
    if (records.length > 0 && (!header || events.length < records.length - 1)) {
      store.leaveAloneAsNewer(file);
      return;
    }
    const isLegal = !!header && this.replay(header, events);
    const isDamaged = !isLegal || ending === 'damaged';
    this.appendable = isLegal && ending === 'whole';
    if (isDamaged) store.setAsideDamaged(file);
    if (isDamaged && header) this.save();
  }

  /** Applies the events up to the first illegal one, and gives whether that was all of them. */
  private replay(header: TournamentHeader, events: TournamentEvent[]): boolean {
    this.state = startTournament(header);
    this.records = [makeRecord({ format: FORMAT, header })];
    for (const event of events) {
      const next: Result<Tournament> = applyEvent(this.state, event);
      if (!next.ok) return false;
      this.state = next.value;
      this.records.push(makeRecord({ event }));
    }
    return true;
  }

  private add(record: object): void {
    const line = makeRecord(record);
    this.records.push(line);
    this.save(line);
    this.changed();
  }

  private save(line = ''): void {
    const { store } = this;
    const file = fileOf(this.number);
    const written = this.appendable ? store.append(file, line) : store.write(file, this.records.join(''));
    this.noteOutcome(written);
    if (written) this.syncer.request();
  }

  private noteOutcome(succeeded: boolean): void {
    this.appendable = succeeded;
    if (!succeeded) this.store.retryLater(fileOf(this.number), () => this.save());
  }
}
