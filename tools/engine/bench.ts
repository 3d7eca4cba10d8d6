// Measures the search on middle games: tsx tools/engine/bench.ts

import { seeded } from '../../shared/base/random';
import { isDecided } from '../../shared/games/gomoku/engine/score';
import { findBestMove } from '../../shared/games/gomoku/engine/search';
import { nameOf, SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { persistentTable } from '../../shared/games/gomoku/engine/transposition-table';
import { type Position, place } from '../../shared/games/gomoku/position';
import { cpuMs } from '../matches';
import { evenOpenings } from './games';

const POSITIONS = 12;
const STONES = 16;
const NODES = 200_000;

const search = (position: Position, nodes: number) =>
  findBestMove(new SearchBoard(position), persistentTable(), { nodes });

function middleGame(position: Position): Position {
  if (position.moves.length === STONES) return position;
  return middleGame(place(position, nameOf(position.size, search(position, 10_000).move)));
}

const positions = evenOpenings(POSITIONS, seeded(1)).map(middleGame);
const began = cpuMs();
const results = positions.map((position) => search(position, NODES));
const seconds = (cpuMs() - began) / 1000;
const nodes = results.reduce((sum, result) => sum + result.nodes, 0);
const depths = results.filter(({ score }) => !isDecided(score)).map(({ depth }) => depth);
console.log(`${nodes} nodes, ${Math.round(nodes / seconds)} a second; depths ${depths.join(' ')}`);
