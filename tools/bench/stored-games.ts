import fs from 'node:fs';
import path from 'node:path';
import { diskAt } from '../../electron/machine/disk';
import { realWorld } from '../../electron/machine/world';
import { type Seat, TWO_SEATS } from '../../shared/games/seat';
import type { Journal } from '../../shared/store/journal';
import { Store } from '../../shared/store/store';
import type { TableEvent } from '../../shared/table/event';
import { quietGame } from './parts';

const MOVES = 40;

/** Stores as the app does, less the syncing. */
export function quickStore(folder: string): Store {
  const disk = diskAt(folder);
  function write(name: string, content: string): void {
    fs.mkdirSync(path.dirname(disk.locate(name)), { recursive: true });
    fs.writeFileSync(disk.locate(name), content);
  }
  const append = (name: string, content: string): void => fs.appendFileSync(disk.locate(name), content);
  return new Store({ ...disk, write, append, sync: (_name, done) => done() }, realWorld, ({ en }) => {
    throw new Error(en);
  });
}

/** Plays a game of 40 moves that the `loser` resigns, and closes it. */
export function playOut(journal: Journal, variant: number, loser: Seat): void {
  const moves = quietGame(MOVES, variant).map(
    (text, index): TableEvent => ({ kind: 'move', text, seat: TWO_SEATS[index % 2], at: index }),
  );
  journal.adopt(journal.header, [...moves, { kind: 'resign', seat: loser, at: MOVES }]);
  journal.transition('close');
}
