import type * as v from 'valibot';
import type { DocumentKind, Store } from './store';
import { Syncer } from './syncer';

/** Saves a document that changes often, without blocking on the disk. Each request writes it to every file in turn. */
export function backgroundSaver(store: Store, files: DocumentKind<v.GenericSchema>[], content: () => object): Syncer {
  const saver = new Syncer((done) => {
    const document = content();
    const saveTo = ([file, ...others]: typeof files): void =>
      store.saveInBackground(file, document, (saved) => {
        if (!saved) store.retryLater(files[0].name, () => saver.request());
        if (saved && others.length > 0) saveTo(others);
        else done();
      });
    saveTo(files);
  });
  return saver;
}
