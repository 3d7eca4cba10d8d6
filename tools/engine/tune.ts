// Fits shared/games/gomoku/engine/weights.json to games from self-play.ts: tsx tools/engine/tune.ts FILE...
import { readFileSync, writeFileSync } from 'node:fs';
import { parsePoint, USUAL_SIZE } from '../../shared/games/gomoku/board';
import { Budget } from '../../shared/games/gomoku/engine/budget';
import { THREAT_COUNT_TERMS, threatCountTerm } from '../../shared/games/gomoku/engine/evaluation';
import { type Cell, cellOf } from '../../shared/games/gomoku/engine/grid';
import { candidates, legalMoves } from '../../shared/games/gomoku/engine/moves';
import {
  NEARNESS_TERMS,
  nearnessTerm,
  POLICY_LOGIT,
  pressureOn,
  THREAT_PAIR_TERMS,
  threatPairTerm,
} from '../../shared/games/gomoku/engine/policy';
import { chanceOf, isLoss, LOGIT } from '../../shared/games/gomoku/engine/score';
import { SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { Threat } from '../../shared/games/gomoku/engine/shapes';
import { staticResult, winByFours } from '../../shared/games/gomoku/engine/threat-search';
import { SHAPE_TERMS, TEMPO_TERMS, TERMS, WEIGHT_SCALE } from '../../shared/games/gomoku/engine/weights';
import { emptyLine, positionOf } from '../../shared/games/gomoku/position';
import { descend, WeightSet } from './descent';
import type { PlayedGame } from './self-play';

/** How much of a position's target comes from the target of the next one, as in TD(λ), rather than its own search. */
const LAMBDA = 0.7;

interface ValueSample {
  /** Triples: a kind, and at how many points the mover and the other side have it. */
  kinds: Int16Array;
  threatCount: Int16Array;
  chance: number;
}

/** Five numbers for each candidate, the chosen one first: two kinds, a threat-pair term and two nearness terms. */
type PolicySample = Int16Array;

const values: ValueSample[] = [];
const choices: PolicySample[] = [];

function valueSample(board: SearchBoard, chance: number): ValueSample {
  const counts = new Map<number, number[]>();
  for (const cell of legalMoves(board)) {
    for (let whose = 0; whose < 2; whose++) {
      const kind = board.kind(board.side ^ whose, cell);
      const entry = counts.get(kind) ?? [kind, 0, 0];
      entry[1 + whose]++;
      counts.set(kind, entry);
    }
  }
  const threatCount: number[] = [];
  for (let threat = Threat.TwoLeads; threat < Threat.Five; threat++) {
    threatCount.push(threatCountTerm(board, 0, threat), threatCountTerm(board, 1, threat));
  }
  const kinds = new Int16Array(3 * counts.size);
  let index = 0;
  for (const entry of counts.values()) kinds.set(entry, 3 * index++);
  return { kinds, threatCount: Int16Array.from(threatCount), chance };
}

function policySample(board: SearchBoard, best: Cell): PolicySample {
  const cells = [best, ...candidates(board).filter((cell) => cell !== best)];
  const sample = new Int16Array(5 * cells.length);
  cells.forEach((cell, index) => {
    sample[5 * index] = board.kind(board.side, cell);
    sample[5 * index + 1] = board.kind(board.side ^ 1, cell);
    sample[5 * index + 2] = threatPairTerm(board, cell, pressureOn(board));
    sample[5 * index + 3] = nearnessTerm(board, cell, 1);
    sample[5 * index + 4] = nearnessTerm(board, cell, 2);
  });
  return sample;
}

function collect({ opening, turns }: PlayedGame): void {
  const chances = turns.map(([, , score]) => chanceOf(score));
  for (let turn = turns.length - 2; turn >= 0; turn--) {
    const [played, best] = turns[turn];
    if (played === best) chances[turn] += LAMBDA * (1 - chances[turn + 1] - chances[turn]);
  }
  const cell = (name: string) => cellOf(USUAL_SIZE, parsePoint(USUAL_SIZE, name) ?? 0);
  const board = new SearchBoard(positionOf({ ...emptyLine(USUAL_SIZE, 'freestyle'), moves: opening }));
  turns.forEach(([played, best, score], turn) => {
    // The search never consults the weights where the threats alone settle the matter.
    const isForced =
      staticResult(board, 0) || board.count(board.side ^ 1, Threat.Five) || winByFours(board, new Budget({}), 0);
    if (!isForced) {
      values.push(valueSample(board, chances[turn]));
      if (!isLoss(score)) choices.push(policySample(board, cell(best)));
    }
    board.play(cell(played));
  });
}

const worth = new WeightSet(SHAPE_TERMS, TERMS);
const tempo = new WeightSet(SHAPE_TERMS, TEMPO_TERMS);
const threatCount = new WeightSet(THREAT_COUNT_TERMS);
const [attack, defence] = [new WeightSet(SHAPE_TERMS, TERMS), new WeightSet(SHAPE_TERMS, TERMS)];
const [threatPair, nearness] = [new WeightSet(THREAT_PAIR_TERMS), new WeightSet(NEARNESS_TERMS)];

/** Logistic regression of the winning chance on the features of `evaluate`. */
function valueLoss({ kinds, threatCount: terms, chance }: ValueSample): number {
  let logit = 0;
  for (const term of terms) logit += threatCount.values[term];
  for (let at = 0; at < kinds.length; at += 3) {
    logit += worth.values[kinds[at]] * (kinds[at + 1] - kinds[at + 2]);
    logit += tempo.values[kinds[at]] * (kinds[at + 1] + kinds[at + 2]);
  }
  const error = 1 / (1 + Math.exp(-logit)) - chance;
  for (const term of terms) threatCount.slopes[term] += error;
  for (let at = 0; at < kinds.length; at += 3) {
    worth.slopes[kinds[at]] += error * (kinds[at + 1] - kinds[at + 2]);
    tempo.slopes[kinds[at]] += error * (kinds[at + 1] + kinds[at + 2]);
  }
  return Math.log1p(Math.exp(logit)) - chance * logit;
}

const policyParts = [attack, defence, threatPair, nearness, nearness];
const odds = new Float64Array(USUAL_SIZE ** 2);

/** Softmax regression of the chosen move on the features of `policyScore`. */
function policyLoss(sample: PolicySample): number {
  const moves = sample.length / 5;
  let total = 0;
  for (let move = 0; move < moves; move++) {
    let logit = 0;
    for (let part = 0; part < 5; part++) logit += policyParts[part].values[sample[5 * move + part]];
    odds[move] = Math.exp(logit);
    total += odds[move];
  }
  for (let move = 0; move < moves; move++) {
    const error = odds[move] / total - Number(move === 0);
    for (let part = 0; part < 5; part++) policyParts[part].slopes[sample[5 * move + part]] += error;
  }
  return Math.log(total / odds[0]);
}

for (const file of process.argv.slice(2)) {
  for (const line of readFileSync(file, 'utf8').trim().split('\n')) collect(JSON.parse(line));
}
console.log('evaluation:', descend(values, valueLoss, [worth, tempo, threatCount], { epochs: 16, rate: 0.003 }));
console.log(
  'policy:',
  descend(choices, policyLoss, [attack, defence, threatPair, nearness], { epochs: 4, rate: 0.02 }),
);

const weights = {
  worth: worth.scaled(LOGIT * WEIGHT_SCALE),
  tempo: tempo.scaled(LOGIT * WEIGHT_SCALE),
  threatCount: threatCount.scaled(LOGIT * WEIGHT_SCALE),
  attack: attack.scaled(POLICY_LOGIT),
  defence: defence.scaled(POLICY_LOGIT),
  threatPair: threatPair.scaled(POLICY_LOGIT),
  nearness: nearness.scaled(POLICY_LOGIT),
};
writeFileSync(new URL('../../shared/games/gomoku/engine/weights.json', import.meta.url), JSON.stringify(weights));
