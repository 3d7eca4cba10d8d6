import type { Time } from '../base';
import type { FairMessage } from '../games/fair-play';
import type { Seat, Viewer } from '../games/seat';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import type { Checked } from '../store/local-state';
import { isDisclosing } from '../table/fair-play';
import { gameId } from '../table/header';
import type { Table } from '../table/table';
import type { TableView } from '../table/view';

/** The others' secrets come within moments of the end. A check that lacks one waits this long for it. */
const GRACE_MS = 1500;
/** Checking one fight takes some tens of milliseconds, so other work is let in after this long. */
const SLICE_MS = 10;

type Audit = Pick<TableView, 'audit' | 'liars'>;

/** The other seats whose secrets are disclosed. A viewer's own steps were checked as they came. */
function suspectsAt({ fair, seats }: Table, viewer: Viewer): Seat[] {
  return seats.filter((seat) => seat !== viewer && fair?.protocol.secrets?.isDisclosed(fair.ledger, seat));
}

function auditOf({ seats }: Table, viewer: Viewer, { disclosed, liars }: Checked): Audit {
  const isComplete = disclosed === seats.filter((seat) => seat !== viewer).length;
  if (liars.length > 0) return { audit: 'mismatch', liars };
  return { audit: isComplete ? 'sound' : 'unchecked', liars };
}

interface AuditJob {
  key: string;
  checked: Checked | null;
  finished: Promise<void>;
}

/** Checks every step of a finished game against its seat's disclosed secret, in the background. The journal keeps the result. */
export class Audits {
  private latest: AuditJob | null = null;

  constructor(
    private readonly time: Time,
    private readonly archive: Archive,
    private readonly changed: () => void,
  ) {}

  /** null if there is nothing to check, and while the check runs. Asking is what starts it. */
  of(table: Table, viewer: Viewer, journal: Journal | null): Audit | null {
    if (!isDisclosing(table)) return null;
    const checked = this.jobFor(table, viewer, journal).checked;
    return checked && auditOf(table, viewer, checked);
  }

  async finished(table: Table, viewer: Viewer, journal: Journal): Promise<Audit | null> {
    if (!isDisclosing(table)) return null;
    const job = this.jobFor(table, viewer, journal);
    await job.finished;
    return job.checked && auditOf(table, viewer, job.checked);
  }

  private jobFor(table: Table, viewer: Viewer, journal: Journal | null): AuditJob {
    const suspects = suspectsAt(table, viewer);
    const key = `${gameId(table.header)} ${suspects}`;
    const saved = journal && 'checked' in journal.local ? journal.local.checked : undefined;
    if (saved?.disclosed === suspects.length) return { key, checked: saved, finished: Promise.resolve() };
    if (this.latest?.key === key) return this.latest;
    const job: AuditJob = {
      key,
      checked: null,
      finished: this.check(table, viewer, () => this.isSuperseded(job)).then((liars) => {
        if (this.isSuperseded(job)) return;
        job.checked = { disclosed: suspects.length, liars };
        // Opened again, as the player may have left the game, or deleted it.
        if (journal) this.archive.open(gameId(table.header))?.update({ checked: job.checked });
        this.changed();
      }),
    };
    this.latest = job;
    return job;
  }

  /** A further secret of the same game has come since it began. */
  private isSuperseded(job: AuditJob): boolean {
    const gameIn = (key = ''): string => key.split(' ')[0];
    return this.latest !== job && gameIn(this.latest?.key) === gameIn(job.key);
  }

  private async check(table: Table, viewer: Viewer, isCancelled: () => boolean): Promise<Seat[]> {
    const { time } = this;
    const { fair, seats } = table;
    const pause = (ms: number): Promise<void> => new Promise((resolve) => time.after(ms, resolve));
    const suspects = suspectsAt(table, viewer);
    const isLie = (message: FairMessage): boolean => !fair?.protocol.secrets?.isHonest(message, fair.ledger);
    await pause(seats.every((seat) => seat === viewer || suspects.includes(seat)) ? 0 : GRACE_MS);
    const liars = new Set<Seat>();
    let sliceBeganAt = time.now();
    for (const message of fair?.messages ?? []) {
      if (isCancelled()) break;
      if (suspects.includes(message.seat) && !liars.has(message.seat) && isLie(message)) liars.add(message.seat);
      if (time.now() - sliceBeganAt < SLICE_MS) continue;
      await pause(0);
      sliceBeganAt = time.now();
    }
    return [...liars].sort();
  }
}
