// Trains the Junqi computer's two networks by self-play: npx tsx tools/junqi/train.ts FILE MINUTES RATE [GAMES] [SEED]
// It goes on from FILE if that exists. GAMES is `two`, `four` or `all`. The rate falls to a tenth by the end.
import { pick, seeded } from '../../shared/base';
import { Battle, DRAWN, fromOf, toOf } from '../../shared/games/junqi/engine/battle';
import { geometryOf, NONE } from '../../shared/games/junqi/engine/geometry';
import { kindsOf } from '../../shared/games/junqi/engine/knowledge';
import { Policy } from '../../shared/games/junqi/engine/policy';
import { ENGINEER } from '../../shared/games/junqi/engine/ranks';
import { Evaluator, PIECE, resultFor } from '../../shared/games/junqi/engine/value';
import { shuffleLayout } from '../../shared/games/junqi/layout';
import { SIDES } from '../../shared/games/junqi/piece';
import type { Sight } from '../../shared/games/junqi/settings';
import { Learner, loadBrain, saveBrain, startNetwork, startValue, trainFor } from './learner';

/*
 * An actor and a critic. The policy sees only what its side knows, and the value sees every rank. A move is reinforced by
 * how much better the game went, over the next few turns, than the value had expected.
 */

const GAMES_A_STEP = 24;
/** For each turn of a team. It makes a quick win better than a slow one. */
const DISCOUNT = 0.998;
const ADVANTAGE_DECAY = 0.65;
const VALUE_DECAY = 0.92;
const ENTROPY = 0.004;
/** A move that is less likely than this is not worth its share of the gradient. */
const NEGLIGIBLE = 0.01;
/** In this share of the games one team is pushed to rush, by up to this much. Otherwise nobody would learn to stop a rush. */
const RUSHED_SHARE = 0.6;
const MOST_HASTE = 12;
/** What the policy pays for a move with no fight, so that it does not shuffle. */
const IDLE_COST = 0.002;

interface Turn {
  team: number;
  value: number;
  valueInputs: Uint16Array;
  inputs: Uint16Array;
  bounds: Uint16Array;
  odds: Float32Array;
  chosen: number;
  isRushed: boolean;
  isFight: boolean;
}

const [file, minutes, rate, games = 'all', seed = '1'] = process.argv.slice(2);

const random = seeded(Number(seed));
const brain = loadBrain(file);
if (brain.policy.weights.every((weight) => weight === 0)) {
  startNetwork(brain.policy, 0.2, random);
  startValue(brain.value, PIECE, random);
}
const [actor, critic] = [new Learner(brain.policy), new Learner(brain.value)];

function arena(board: 'standard' | 'cross', sides: number, sight: Sight) {
  const geometry = geometryOf(board, sides === 4 ? SIDES : ['south', 'north']);
  return {
    battle: new Battle(geometry, sight),
    policy: new Policy(geometry, brain.policy),
    evaluator: new Evaluator(geometry, brain.value),
  };
}

const times = <T>(count: number, item: T): T[] => Array(count).fill(item);
const FOR_TWO = [
  ...times(5, arena('standard', 2, 'hidden')),
  ...times(3, arena('cross', 2, 'hidden')),
  arena('standard', 2, 'open'),
];
const FOR_FOUR = [
  ...times(3, arena('cross', 4, 'partner')),
  ...times(2, arena('cross', 4, 'hidden')),
  arena('cross', 4, 'open'),
];
const ARENAS = { two: FOR_TWO, four: FOR_FOUR }[games] ?? [...FOR_TWO, ...FOR_FOUR];

const totals = { games: 0, turns: 0, fights: 0, draws: 0, entropy: 0, error: 0 };

/** Favours attacks, and bringing any piece but an engineer nearer to a flag. */
function rush({ at, kinds, geometry }: Battle, { count, moves, scores, survey }: Policy, haste: number): void {
  for (let index = 0; index < count; index++) {
    const [from, to] = [fromOf(moves[index]), toOf(moves[index])];
    const nearer = survey.toNearestGoal(geometry.steps, from) - survey.toNearestGoal(geometry.steps, to);
    const advance = kinds[at[from]] === ENGINEER ? -1 : Math.sign(nearer);
    scores[index] += haste * (0.5 * advance + (at[to] === NONE ? 0 : 0.7));
  }
}

function playGame(): { turns: Turn[]; winner: number } {
  const { battle, policy, evaluator } = pick(random, ARENAS);
  const turns: Turn[] = [];
  const rushedTeam = random() < RUSHED_SHARE ? pick(random, [0, 1]) : NONE;
  const haste = random() * MOST_HASTE;
  battle.setUp(kindsOf(battle.geometry.sides.map(() => shuffleLayout(random))));
  while (battle.winner === NONE) {
    const team = battle.toMove & 1;
    const isRushed = team === rushedTeam;
    policy.score(battle);
    if (isRushed) rush(battle, policy, haste);
    const chosen = policy.draw(1, random());
    if (chosen !== NONE) {
      const value = evaluator.evaluate(battle);
      const bounds = policy.bounds.slice(0, 4 * policy.count);
      const [inputs, odds] = [policy.inputs.slice(0, bounds.at(-1)), policy.odds(1).slice(0, policy.count)];
      const valueInputs = evaluator.inputs.slice(0, evaluator.count);
      const isFight = battle.at[toOf(policy.moves[chosen])] !== NONE;
      turns.push({ team, value, valueInputs, inputs, bounds, odds, chosen, isRushed, isFight });
      totals.fights += Number(isFight);
    }
    battle.play(chosen === NONE ? NONE : policy.moves[chosen]);
  }
  return { turns, winner: battle.winner };
}

function reinforce({ inputs, bounds, odds, chosen }: Turn, advantage: number): void {
  const entropy = odds.reduce((sum, chance) => (chance > 0 ? sum - chance * Math.log(chance) : sum), 0);
  totals.entropy += entropy;
  if (odds[chosen] > 1 - NEGLIGIBLE) return;
  const weighed = [...odds.keys()].filter((move) => odds[move] > NEGLIGIBLE || move === chosen);
  const share = weighed.reduce((sum, move) => sum + odds[move], 0);
  const slopes = weighed.map(
    (move) =>
      advantage * (Number(move === chosen) - odds[move] / share) -
      ENTROPY * odds[move] * (Math.log(odds[move]) + entropy),
  );
  // The moves that are left out take no part, so the slopes must add up to nothing among the rest.
  const excess = slopes.reduce((sum, slope) => sum + slope, 0) / share;
  for (const [index, move] of weighed.entries())
    actor.push(inputs, [0, bounds[0], ...bounds.subarray(4 * move, 4 * move + 4)], slopes[index] - excess * odds[move]);
}

function learnFrom({ turns, winner }: ReturnType<typeof playGame>): void {
  for (const team of [0, 1]) {
    let next = resultFor(team, winner);
    let [advantage, error] = [0, 0];
    for (const turn of turns.filter((each) => each.team === team).reverse()) {
      const surprise = DISCOUNT * next - turn.value;
      advantage = surprise - (turn.isFight ? 0 : IDLE_COST) + DISCOUNT * ADVANTAGE_DECAY * advantage;
      error = surprise + DISCOUNT * VALUE_DECAY * error;
      next = turn.value;
      if (!turn.isRushed) reinforce(turn, advantage);
      critic.push(turn.valueInputs, [0, turn.valueInputs.length], error * (1.1 - turn.value ** 2));
      totals.error += (resultFor(team, winner) - turn.value) ** 2;
    }
  }
  totals.games++;
  totals.turns += turns.length;
  totals.draws += Number(winner === DRAWN);
}

function report(): void {
  const { games: played, turns, fights, draws, entropy, error } = totals;
  const figures = {
    turns: turns / played,
    fights: fights / played,
    draws: draws / played,
    entropy: entropy / turns,
    error: error / turns,
  };
  console.log(
    `${played} games: ${Object.entries(figures)
      .map(([name, value]) => `${name} ${value.toFixed(2)}`)
      .join(', ')}`,
  );
  Object.assign(totals, { games: 0, turns: 0, fights: 0, draws: 0, entropy: 0, error: 0 });
  saveBrain(file, { policy: brain.policy, value: brain.value });
}

trainFor(Number(minutes), {
  step(share) {
    for (let game = 0; game < GAMES_A_STEP; game++) learnFrom(playGame());
    actor.step(Number(rate) * share);
    critic.step((Number(rate) * share) / 12);
  },
  report,
});
