import * as v from 'valibot';
import { ok, type Result } from '../../base/result';
import { parseJson } from '../../base/schema';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import type { TournamentPlan } from '../../protocol/tournament';
import { LogFile } from '../../store/log-file';
import { firstJsonOf, makeRecord, parseRecords } from '../../store/records';
import type { Store } from '../../store/store';
import { applyEvent } from './apply';
import { startTournament, type Tournament, TournamentEvent, TournamentHeader } from './tournament';

const FOLDER = 'tournaments';
const FORMAT = 1;

const FirstRecord = v.object({ header: TournamentHeader });
const LaterRecord = v.object({ event: TournamentEvent });

const fileOf = (number: number): string => `${FOLDER}/${number}.journal`;

/** A hall's latest tournament on disk: its header, then each event. Earlier ones stay in their files. */
export class TournamentJournal {
  private state: Tournament | null = null;
  private number: number;
  private records: string[] = [];
  private file: LogFile | null = null;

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

  /** Runs `task` once all so far is synced, unless the next tournament has begun by then. */
  whenSynced(task: () => void): void {
    const { file } = this;
    if (file) file.whenSynced(() => file === this.file && task());
    else task();
  }

  begin(plan: TournamentPlan, date: number): void {
    this.start({ number: ++this.number, date, plan }).rewrite();
    this.changed();
  }

  /** Applies the event and appends it, if the reducer allows it. */
  record(event: TournamentEvent): Result<null> {
    const line = this.apply(event);
    if (!line.ok) return line;
    this.file?.append(line.value);
    this.changed();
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
    const log = header && this.start(header);
    const isDamaged = !log || !events.every((event) => this.apply(event).ok) || ending === 'damaged';
    if (isDamaged) {
      store.setAsideDamaged(file);
      log?.rewrite();
    } else {
      log.appendable = ending === 'whole';
    }
  }

  /** Each file keeps its own records, so that one which the disk has refused is still finished after the next begins. */
  private start(header: TournamentHeader): LogFile {
    const records = [makeRecord({ format: FORMAT, header })];
    this.state = startTournament(header);
    this.records = records;
    this.file = new LogFile(this.store, fileOf(this.number), () => records.join(''));
    return this.file;
  }

  /** Gives the event's record. */
  private apply(event: TournamentEvent): Result<string> {
    const next = this.tournament ? applyEvent(this.tournament, event) : NO_TOURNAMENT;
    if (!next.ok) return next;
    const line = makeRecord({ event });
    this.state = next.value;
    this.records.push(line);
    return ok(line);
  }
}
