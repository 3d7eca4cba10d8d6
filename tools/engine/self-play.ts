// Prints one game a line, for the trainer: tsx tools/engine/self-play.ts SECONDS NODES SEED [RULE...]
import { pick, seeded } from '../../shared/base/random';
import { RULES } from '../../shared/games/gomoku/board';
import { evenOpening } from './games';
import { playForTraining } from './training-games';

const [seconds, nodes, seed] = process.argv.slice(2).map(Number);
const named = RULES.filter((rule) => process.argv.includes(rule));
const random = seeded(seed);

while (performance.now() < 1000 * seconds) {
  const opening = evenOpening(random, pick(random, named.length > 0 ? named : RULES), 150, 500);
  console.log(JSON.stringify(playForTraining(opening, nodes, random)));
}
