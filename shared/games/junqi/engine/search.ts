import { type Random, seeded } from '../../../base';
import { Battle } from './battle';
import type { Brain } from './brain';
import { NONE } from './geometry';
import type { Knowledge } from './knowledge';
import { Policy } from './policy';
import { Sampler } from './sampler';
import { Evaluator, resultFor } from './value';

/*
 * Improves on the policy by short rollouts. Each round draws the hidden armies, and plays every candidate move on in them,
 * with every side following the policy from what it would know there. So no side is taken to see what it cannot.
 */

const CANDIDATES = 8;
/** How far below the best score a candidate's may be. */
const SPREAD = 7;
/** Our team's turns in a rollout. */
const TURNS = 4;
const ROLLOUT_TEMPERATURE = 0.7;
/** The worth of one unit of the policy's score, against the rollouts' mean. */
const TRUST = 0.004;
/** How far the policy's score is expected to miss a move's true worth. */
const DOUBT = 0.04;
/** A candidate is dropped once it is this many standard errors behind. */
const CONFIDENCE = 2.5;
/** Rounds between two looks for candidates that can be dropped. */
const BATCH = 8;

interface Candidate {
  move: number;
  score: number;
  /** By round. */
  values: number[];
}

/** How much better one candidate seems than another, and the standard error of that. Few rounds leave it to the policy. */
function compare(one: Candidate, other: Candidate): { lead: number; error: number } {
  const expected = TRUST * (one.score - other.score);
  const rounds = Math.min(one.values.length, other.values.length);
  let [sum, squares] = [0, 0];
  for (let round = 0; round < rounds; round++) {
    const difference = one.values[round] - other.values[round];
    sum += difference;
    squares += difference ** 2;
  }
  if (rounds === 0) return { lead: expected, error: Infinity };
  const variance = (squares - sum ** 2 / rounds + 0.1) / rounds ** 2;
  const weight = DOUBT ** 2 / (DOUBT ** 2 + variance);
  return { lead: expected + (weight * sum) / rounds, error: Math.sqrt(weight * variance) };
}

const bestOf = (candidates: Candidate[]): Candidate =>
  candidates.reduce((best, each) => (compare(each, best).lead > 0 ? each : best));

export class RolloutSearch {
  private readonly policy: Policy;
  private readonly evaluator: Evaluator;
  private readonly world: Battle;
  private readonly line: Battle;

  constructor(
    private readonly knowledge: Knowledge,
    brain: Brain,
    private readonly random: Random,
  ) {
    const { geometry, battle } = knowledge;
    this.policy = new Policy(geometry, brain.policy);
    this.evaluator = new Evaluator(geometry, brain.value);
    this.world = new Battle(geometry, battle.sight);
    this.line = new Battle(geometry, battle.sight);
  }

  /** A move by the policy alone, or `NONE` if there is no move. */
  guess(temperature: number): number {
    const { policy } = this;
    policy.score(this.knowledge.battle);
    const index = policy.draw(temperature, this.random());
    return index === NONE ? NONE : policy.moves[index];
  }

  /** The best move that it finds while it has time, or `NONE` if there is no move. */
  search(hasTime: () => boolean): number {
    let candidates = this.candidates();
    if (candidates.length < 2) return candidates.at(0)?.move ?? NONE;
    const sampler = new Sampler(this.knowledge, this.random);
    for (let round = 1; candidates.length > 1 && hasTime(); round++) {
      this.enter(sampler.next());
      const seed = this.random() * 2 ** 32;
      for (const { move, values } of candidates) values.push(this.rollOut(move, seeded(seed)));
      if (round % BATCH !== 0) continue;
      const best = bestOf(candidates);
      candidates = candidates.filter((each) => {
        const { lead, error } = compare(best, each);
        return lead <= CONFIDENCE * error;
      });
    }
    return bestOf(candidates).move;
  }

  private candidates(): Candidate[] {
    const { policy } = this;
    policy.score(this.knowledge.battle);
    const all = Array.from({ length: policy.count }, (_, index) => ({
      move: policy.moves[index],
      score: policy.scores[index],
      values: [],
    }));
    const best = all.sort((a, b) => b.score - a.score).slice(0, CANDIDATES);
    return best.filter(({ score }) => score > best[0].score - SPREAD);
  }

  private enter(kinds: Uint8Array): void {
    const { world } = this;
    this.knowledge.replay(world, kinds);
    for (let observer = 0; observer < world.sides; observer++)
      for (let side = 1 - (observer & 1); side < world.sides; side += 2) world.beliefs.refresh(observer, side);
  }

  /** The candidates of one round get the same lots, so that luck shows less in their differences. */
  private rollOut(move: number, lots: Random): number {
    const { line, policy } = this;
    const team = this.knowledge.side & 1;
    let [total, turns] = [0, 0];
    line.copyFrom(this.world);
    line.play(move);
    while (line.winner === NONE) {
      if ((line.toMove & 1) === team) {
        total += this.evaluator.evaluate(line);
        if (++turns === TURNS) return total / turns;
      }
      policy.score(line);
      const index = policy.draw(ROLLOUT_TEMPERATURE, lots());
      line.play(index === NONE ? NONE : policy.moves[index]);
    }
    return (total + (TURNS - turns) * resultFor(team, line.winner)) / TURNS;
  }
}
