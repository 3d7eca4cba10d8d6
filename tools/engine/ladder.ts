// Plays each level against the one below: tsx tools/engine/ladder.ts GAMES MS [LEVEL...]
import { seeded } from '../../shared/base/random';
import { chooseMove } from '../../shared/games/gomoku/engine/player';
import { evenOpenings, match, playerOf } from './games';

const [games, ms, ...levels] = process.argv.slice(2).map(Number);
const random = seeded(1);
const openings = evenOpenings(games / 2, random);
const player = (level: number) => playerOf(chooseMove, level, ms, random);

for (const level of levels.length > 0 ? levels : [2, 3, 4, 5, 6]) {
  console.log(`level ${level} against ${level - 1}: ${match(openings, player(level), player(level - 1))}`);
}
