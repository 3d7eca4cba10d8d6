import type { Store } from './store';
import { type Durable, Syncer } from './syncer';

/** A file that grows by a record at a time. Once a write or a sync has failed, it is written anew until that succeeds. */
export class LogFile implements Durable {
  /** Called after each write, and again once the file is synced. */
  onChange: () => void = () => {};
  /** The file ends with our last record, so that the next can be appended. */
  appendable = false;
  private discarded = false;
  private readonly syncer = new Syncer((done) => this.sync(done));

  constructor(
    private readonly store: Store,
    private readonly name: string,
    /** All that the file should hold, the latest records included. */
    private readonly wholeText: () => string,
  ) {}

  get isSynced(): boolean {
    return this.syncer.isSynced;
  }

  whenSynced(task: () => void): void {
    this.syncer.whenSynced(task);
  }

  append(records: string): void {
    if (this.discarded) return;
    const { store, name } = this;
    const written = this.appendable ? store.append(name, records) : store.write(name, this.wholeText());
    this.appendable = written;
    if (written) this.syncer.request();
    else this.retryLater();
    this.onChange();
  }

  rewrite(): void {
    this.appendable = false;
    this.append('');
  }

  /** The file has been removed, and nothing may create it again. */
  discard(): void {
    this.discarded = true;
  }

  private sync(done: () => void): void {
    this.store.sync(this.name, (synced) => {
      if (!synced && !this.discarded) this.retryLater();
      done();
      if (this.isSynced && !this.discarded) this.onChange();
    });
  }

  private retryLater(): void {
    this.appendable = false;
    this.store.retryLater(this.name, () => this.rewrite());
  }
}
