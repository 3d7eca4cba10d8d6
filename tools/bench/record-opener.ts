import fs from 'node:fs';
import { emptyLine } from '../../shared/games/gomoku/position';
import { buffersOf, treeAt } from '../../shared/games/gomoku/tree/collection';
import { annotationOf } from '../../shared/games/gomoku/tree/details';
import { searchGames } from '../../shared/games/gomoku/tree/search';
import { transpositionsOf } from '../../shared/games/gomoku/tree/transpositions';
import { childrenOf, lineTo, mainLine } from '../../shared/games/gomoku/tree/walk';
import { must } from '../../tests/support/must';
import { median, timed } from './figure';

/* Opens one file in a process of its own, so that the peak memory is that file's, and prints what it cost. */

export interface OpeningCost {
  moves: number;
  open: number;
  megabytes: number;
  step: number;
  search: number;
}

const start = performance.now();
const { read } = await import('../../electron/games/gomoku/reader');
const reading = must(read(fs.readFileSync(process.argv[2])));
const { collection } = structuredClone(reading, { transfer: buffersOf(reading.collection) });
const open = performance.now() - start;

const tree = treeAt(collection, 0);
const steps: number[] = [];
for (const node of mainLine(tree)) {
  steps.push(
    await timed(() => [
      lineTo(tree, node),
      childrenOf(tree, node),
      annotationOf(tree, node),
      transpositionsOf(tree, node),
    ]),
  );
}
const position = { ...emptyLine(tree.size, 'renju'), moves: ['h8'] };
const searches: number[] = [];
for (let run = 0; run < 3; run++) searches.push(await timed(() => searchGames(collection, { position })));

const cost: OpeningCost = {
  moves: collection.nodes.count - 1 - collection.games.count,
  open,
  megabytes: process.resourceUsage().maxRSS / 1024,
  step: median(steps),
  search: median(searches),
};
console.log(JSON.stringify(cost));
