// Trains the flip game's evaluation by self-play: npx tsx tools/junqi/train-flip.ts FILE MINUTES RATE [DEPTH] [SEED]
// It goes on from FILE if that exists. The rate falls to a tenth by the end.
import { seeded } from '../../shared/base';
import { fromOf, toOf } from '../../shared/games/junqi/engine/battle';
import { FACE_DOWN, FlipBoard } from '../../shared/games/junqi/engine/flip-board';
import { FlipSearch } from '../../shared/games/junqi/engine/flip-search';
import { ALIVE, FlipEvaluator, HUNT, MINES, STEPS } from '../../shared/games/junqi/engine/flip-value';
import { WIDTH } from '../../shared/games/junqi/engine/network';
import { KIND_COUNT, MOBILE_CLASSES, WORTH } from '../../shared/games/junqi/engine/ranks';
import { judgeFlip } from '../../shared/games/junqi/flip';
import { flipJunqi } from '../../shared/games/junqi/junqi';
import { USUAL_FLIP } from '../../shared/games/junqi/settings';
import { stateOf } from '../../shared/games/replay';
import { Learner, loadBrain, saveBrain, startValue, trainFor } from './learner';

/* Each position in which nothing can be taken is moved towards what the next few of them were worth. */

const GAMES_A_STEP = 4;
const DECAY = 0.93;
/** It makes a quick win better than a slow one. */
const DISCOUNT = 0.999;

const [file, minutes, rate, depth = '1', seed = '1'] = process.argv.slice(2);
const random = seeded(Number(seed));
const { flip: network } = loadBrain(file);
if (network.weights.every((weight) => weight === 0)) startFlipValue();
const learner = new Learner(network);
const effort = { depth: Number(depth), flips: 3, noise: 0.02, hasTime: () => true };
const START = flipJunqi.start(USUAL_FLIP, 0);
const scratch = new Int32Array(400);

/** Besides counting material, it begins by liking to near its prey and to clear mines, or no game would be won. */
function startFlipValue(): void {
  const like = (block: number, index: number, worth: number): void => {
    for (const theirs of [0, 1]) network.weights[(block + 2 * index + theirs) * WIDTH] = (1 - 2 * theirs) * worth;
  };
  startValue(network, ALIVE, random);
  for (let index = 0; index < MOBILE_CLASSES * (STEPS.length + 1); index++)
    like(HUNT, index, 0.002 * (STEPS.length - Math.floor(index / MOBILE_CLASSES)));
  for (let index = 0; index < 16; index++) like(MINES, index, 0.1 * Math.floor(index / 4));
}

/** A draw counts a little for the side with more left, as a better player would have won more of them. */
function drawnResult({ alive }: FlipBoard): number {
  const lead = alive.reduce(
    (sum, count, piece) => sum + (piece < KIND_COUNT ? count : -count) * WORTH[piece % KIND_COUNT],
    0,
  );
  return 0.4 * Math.tanh(lead / 120);
}

interface Seen {
  side: number;
  value: number;
  inputs: Uint16Array;
}

function newBoard(): FlipBoard {
  const first = judgeFlip(START, START.faceDown[Math.floor(random() * START.faceDown.length)], random);
  return new FlipBoard(
    stateOf(flipJunqi, { settings: USUAL_FLIP, first: 0, steps: first.ok ? [{ seat: 0, text: first.value }] : [] }),
  );
}

function drawPiece({ unseen, faceDown }: FlipBoard): number {
  let left = random() * faceDown;
  return unseen.findIndex((count) => {
    left -= count;
    return left < 0;
  });
}

/** The positions, and the result for the first side. */
function playGame(): [Seen[], number] {
  const board = newBoard();
  const search = new FlipSearch(board, network, effort, random);
  const evaluator = new FlipEvaluator(board, network);
  const seen: Seen[] = [];
  for (;;) {
    const isStuck = board.faceDown === 0 && board.listMoves(scratch, 0, false) === 0;
    const lost = [0, 1].map((side) => Number(board.hasLost(side)));
    if (lost.includes(1)) return [seen, lost[1] - lost[0]];
    if (isStuck || board.quiet >= 70) return [seen, isStuck ? 2 * board.toMove - 1 : drawnResult(board)];
    const move = search.bestMove();
    const [from, to] = [fromOf(move), toOf(move)];
    const isAttack = from !== to && board.at[to] >= 0;
    if (!isAttack)
      seen.push({
        side: board.toMove,
        value: evaluator.evaluate(),
        inputs: evaluator.describe(),
      });
    if (board.at[from] === FACE_DOWN) board.flip(from, drawPiece(board));
    else board.move(from, to, board.at[from], board.at[to]);
  }
}

const totals = { games: 0, draws: 0, positions: 0, error: 0 };

function learnFrom([seen, result]: [Seen[], number]): void {
  let target = result;
  for (const { side, value, inputs } of seen.reverse()) {
    const sign = 1 - 2 * side;
    learner.push(inputs, [0, inputs.length], (sign * target - value) * (1.1 - value ** 2));
    target = DISCOUNT * (DECAY * target + (1 - DECAY) * sign * value);
    totals.error += (sign * result - value) ** 2;
  }
  totals.games++;
  totals.draws += Number(Math.abs(result) < 1);
  totals.positions += seen.length;
}

trainFor(Number(minutes), {
  step(share) {
    for (let game = 0; game < GAMES_A_STEP; game++) learnFrom(playGame());
    learner.step(Number(rate) * share);
  },
  report() {
    const { games, draws, positions, error } = totals;
    console.log(`${games} games: draws ${(draws / games).toFixed(2)}, error ${(error / positions).toFixed(2)}`);
    Object.assign(totals, { games: 0, draws: 0, positions: 0, error: 0 });
    saveBrain(file, { flip: network });
  },
});
