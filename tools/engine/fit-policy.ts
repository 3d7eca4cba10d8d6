// Fits the linear policy to games from self-play.ts, and rewrites its weights: tsx tools/engine/fit-policy.ts FILE...
import { writeFileSync } from 'node:fs';
import { THREATS } from '../../shared/games/gomoku/engine/patterns';
import { nearnessTerm, OFFSETS, pressureOn, TERMS, threatPairTerm } from '../../shared/games/gomoku/engine/policy';
import { POLICY_LOGIT } from '../../shared/games/gomoku/engine/score';
import { descend, WeightSet } from './descent';
import { lessonsOf, readGames, type TrainingPosition } from './samples';

const OUTPUT = new URL('../../shared/games/gomoku/engine/policy-weights.json', import.meta.url);

const NEARNESS_TERMS = 2 * OFFSETS;
const THREAT_PAIR_TERMS = 4 * THREATS * THREATS;

const setOf = (terms: number[][]): WeightSet =>
  new WeightSet(
    { values: new Float32Array(terms.length), slopes: new Float32Array(terms.length) },
    { terms, decay: 0.01, scale: POLICY_LOGIT },
  );
const singly = (length: number): number[][] => Array.from({ length }, (_, term) => [term]);

const sets = {
  attack: setOf(TERMS),
  defence: setOf(TERMS),
  threatPair: setOf(singly(THREAT_PAIR_TERMS)),
  nearness: setOf(singly(NEARNESS_TERMS)),
};
const PARTS = [sets.attack, sets.defence, sets.threatPair, sets.nearness, sets.nearness].map(({ model }) => model);

/** For each candidate, the chosen one first: its index in each of `PARTS`. */
const sampleOf = ({ board, moves }: TrainingPosition): Int16Array =>
  Int16Array.from(
    moves.flatMap((cell) => [
      board.kind(board.side, cell),
      board.kind(board.side ^ 1, cell),
      threatPairTerm(board, cell, pressureOn(board)),
      nearnessTerm(board, cell, 1),
      nearnessTerm(board, cell, 2),
    ]),
  );

/** Softmax regression of the chosen move. */
function learn(sample: Int16Array): { policy: number } {
  const odds: number[] = [];
  for (let at = 0; at < sample.length; at += PARTS.length) {
    odds.push(Math.exp(PARTS.reduce((logit, { values }, part) => logit + values[sample[at + part]], 0)));
  }
  const total = odds.reduce((sum, each) => sum + each);
  for (let at = 0; at < sample.length; at++) {
    const move = Math.floor(at / PARTS.length);
    PARTS[at % PARTS.length].slopes[sample[at]] += odds[move] / total - Number(move === 0);
  }
  return { policy: Math.log(total / odds[0]) };
}

const samples: Int16Array[] = [];
for (const game of readGames(process.argv.slice(2))) {
  for (const lesson of lessonsOf(game)) if (lesson.moves.length > 0) samples.push(sampleOf(lesson));
}
console.log(descend(samples, learn, Object.values(sets), { epochs: 4, rate: 0.02 }));

const rounded = ({ weights }: WeightSet): number[] =>
  Array.from(weights, (weight) => Math.round(10 * POLICY_LOGIT * weight) / 10);
const fitted = Object.entries(sets).map(([name, set]) => [name, rounded(set)]);
writeFileSync(OUTPUT, JSON.stringify(Object.fromEntries(fitted)));
