import type { App } from '../../../shared/app/app';
import { type PuzzleParts, type StartedPuzzles, startPuzzles } from '../../../shared/app/gomoku/puzzles/handlers';
import type { RecordReader } from '../../../shared/app/gomoku/study/studies';
import { chosenGomoku } from './chosen';
import { readInWorker } from './read-in-worker';

/** Joins the puzzles to an app, which starts without this code. */
export const attachPuzzles = (
  app: App,
  openStudy: PuzzleParts['openStudy'],
  reader: RecordReader = readInWorker,
): StartedPuzzles =>
  startPuzzles({
    store: app.store,
    analyst: app.machine.engine,
    reader,
    openStudy,
    inNetworkGame: () => app.sessions.inNetworkGame,
    chosenRule: () => chosenGomoku(app).rule,
  });
