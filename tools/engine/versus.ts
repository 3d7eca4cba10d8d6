// Plays two copies of player.ts against each other: tsx tools/engine/versus.ts NEW OLD GAMES MS [SEED]
import { pathToFileURL } from 'node:url';
import { seeded } from '../../shared/base/random';
import type { chooseMove } from '../../shared/games/gomoku/engine/player';
import { evenOpenings, match, playerOf } from './games';

const paths = process.argv.slice(2, 4);
const [games, ms, seed = 1] = process.argv.slice(4).map(Number);
const random = seeded(seed);

const [first, second] = await Promise.all(
  paths.map(async (path) => {
    const engine: { chooseMove: typeof chooseMove } = await import(pathToFileURL(path).href);
    return playerOf(engine.chooseMove, 6, ms, random);
  }),
);
console.log(match(evenOpenings(games / 2, random), first, second));
