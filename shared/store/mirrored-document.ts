import type * as v from 'valibot';
import type { DocumentKind, Store } from './store';
import { type Durable, Syncer } from './syncer';

/** A JSON document that is kept twice, so that damage to one copy loses nothing, and is saved in the background. */
export class MirroredDocument<Schema extends v.GenericSchema<unknown, object>> implements Durable {
  private readonly backup: DocumentKind<Schema>;
  private readonly saving = new Syncer((done) => this.write(done));

  constructor(
    private readonly store: Store,
    private readonly kind: DocumentKind<Schema>,
    private readonly content: () => v.InferOutput<Schema>,
  ) {
    this.backup = { ...kind, name: `${kind.name}.backup` };
  }

  get isSynced(): boolean {
    return this.saving.isSynced;
  }

  whenSynced(task: () => void): void {
    this.saving.whenSynced(task);
  }

  load(): v.InferOutput<Schema> | null {
    return this.store.load(this.kind) ?? this.store.load(this.backup);
  }

  save(): void {
    this.saving.request();
  }

  private write(done: () => void): void {
    const { store, kind, backup } = this;
    const document = this.content();
    const finish = (saved: boolean): void => {
      if (!saved) store.retryLater(kind.name, () => this.save());
      done();
    };
    store.saveInBackground(kind, document, (saved) => {
      if (saved) store.saveInBackground(backup, document, finish);
      else finish(false);
    });
  }
}
