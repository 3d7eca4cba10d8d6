import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Sandbox } from '../../tests/support/terminal';
import type { Figure } from './figure';
import { makeDatabase, makeLibrary } from './record-files';
import type { OpeningCost } from './record-opener';

const OPENER = fileURLToPath(new URL('record-opener.ts', import.meta.url));
const LIBRARY_MOVES = 11_000_000;
const LABELLED_MOVES = 3_700_000;
const GAMES = 200_000;

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const file = path.join(sandbox.folder(), 'record');

  /** Opens the file at its size and at a tenth. It must give at least `count` moves. */
  function compare(count: number, make: (count: number) => Uint8Array) {
    const [full, tenth] = [count, count / 10].map((each): OpeningCost => {
      fs.writeFileSync(file, make(each));
      const cost = JSON.parse(
        execFileSync(process.execPath, [...process.execArgv, OPENER, file], { encoding: 'utf8' }),
      );
      if (cost.moves < each) throw new Error('The reader has lost moves.');
      return cost;
    });
    return (name: string, key: keyof OpeningCost, most?: number): Figure => ({
      name,
      unit: key === 'megabytes' ? 'MB' : 'ms',
      value: full[key],
      baseline: { name: 'a tenth of the size', value: tenth[key] },
      aim: most === undefined ? undefined : { most },
    });
  }

  const library = compare(LIBRARY_MOVES, (moves) => makeLibrary(moves, false));
  const labelled = compare(LABELLED_MOVES, (moves) => makeLibrary(moves, true));
  const database = compare(GAMES, makeDatabase);
  return [
    library('Opening a library of 22 MB and 11 million moves', 'open', 5000),
    library('Library: peak memory', 'megabytes', 500),
    library('Library: one step', 'step', 1),
    labelled('Opening 22 MB with a label on every move', 'open', 5000),
    labelled('With labels: peak memory', 'megabytes', 500),
    database('Opening a database of 200,000 games', 'open'),
    database('Database: peak memory', 'megabytes'),
    database('Database: a position that every game has', 'search', 100),
  ];
}
