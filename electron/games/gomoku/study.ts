import { createHash } from 'node:crypto';
import type { App } from '../../../shared/app/app';
import { type StartedStudies, startStudies } from '../../../shared/app/gomoku/study/handlers';
import type { RecordReader } from '../../../shared/app/gomoku/study/studies';
import { openHallGame } from '../../../shared/app/hall-games';
import { chosenGomoku } from './chosen';
import { readInWorker } from './read-in-worker';

/** Joins Study to an app. The app itself holds only what Study publishes, so that it starts without this code. */
export function attachStudy(app: App, reader: RecordReader = readInWorker): StartedStudies {
  return startStudies({
    world: app.world,
    store: app.store,
    reader,
    hash: (text) => createHash('sha256').update(text).digest('hex'),
    tableOf(id) {
      const atTable = app.state().session?.table;
      if (atTable?.id === id) return atTable;
      const own = app.history.open(id);
      const hall = app.organiser.hall?.hall;
      const past = own.ok || !hall ? own : openHallGame(hall.archive, id);
      return past.ok ? past.value : null;
    },
    chosen: () => chosenGomoku(app),
    publish(state) {
      app.study = state;
      app.changed();
    },
  });
}
