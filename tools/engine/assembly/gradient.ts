// The loss of the network on one sample, and its derivative by every weight.
import { nearnessRow, patternRow } from '../../../shared/games/gomoku/engine/assembly/features';
import {
  addScaled,
  at,
  context,
  dot,
  fill,
  findContext,
  hidden,
  inputs,
  value,
  weights,
} from '../../../shared/games/gomoku/engine/assembly/head';
import {
  CONTEXT_WEIGHTS,
  HIDDEN,
  HIDDEN_BIASES,
  HIDDEN_WEIGHTS,
  INPUTS,
  LINE_WEIGHTS,
  LINK,
  MOVE,
  MOVE_TERMS,
  POLICY_WEIGHTS,
  VALUE_WEIGHTS,
} from '../../../shared/games/gomoku/engine/network/layout';
import { cellOf, MAX_POINTS, moveCount, outlook, recent, roleFor, sample } from './sample';
import {
  add,
  addToRows,
  get,
  inputSlopes,
  lineAt,
  lineSlopes,
  lines,
  selectRows,
  slopes,
  sumOfRows,
  sumsBackward,
  sumsForward,
} from './sums';

export { sample, slopes, weights };

/** Those of the last sample. */
export let valueLoss: f32 = 0;
export let policyLoss: f32 = 0;

/** How much the policy's loss counts beside the value's. */
const POLICY_SHARE: f32 = 0.05;
/** A move whose chance is wrong by less than this is not worth the way back. */
const NEGLIGIBLE: f32 = 0.002;

/** Smaller odds would become denormal numbers, which are slow. */
const LEAST_LOGIT: f32 = -30;

const moveLayers = memory.data(4 * MAX_POINTS * MOVE, 16);
const odds = memory.data(4 * MAX_POINTS, 16);
const contextSlopes = memory.data(4 * MOVE, 16);
const hiddenSlopes = memory.data(4 * HIDDEN, 16);

/** That of the side to move. */
let role = 0;

function nearness(move: i32, ago: i32): i32 {
  return role + nearnessRow(cellOf(move), recent(ago), ago);
}

function lineWeights(move: i32, direction: i32): i32 {
  return role + patternRow(outlook(move, 0), outlook(move, 1), direction) + LINE_WEIGHTS;
}

function moveForward(move: i32): f32 {
  const layer = at(moveLayers, move * MOVE);
  const last = nearness(move, 1);
  const before = nearness(move, 2);
  selectRows(move, 0);
  for (let index = 0; index < MOVE; index += 4) {
    const near = f32x4.add(get(weights, last + index), get(weights, before + index));
    const sum = f32x4.add(f32x4.add(sumOfRows(MOVE_TERMS + index), near), get(context, index));
    v128.store(at(layer, index), f32x4.pmax(sum, f32x4.splat(0)));
  }
  let logit = dot(layer, at(weights, role + POLICY_WEIGHTS), MOVE);
  for (let direction = 0; direction < 4; direction++) {
    logit += dot(at(lines, lineAt(move, direction, 0)), at(weights, lineWeights(move, direction)), 2 * LINK);
  }
  return logit;
}

function moveBackward(move: i32, error: f32): void {
  const layer = at(moveLayers, move * MOVE);
  addScaled(at(slopes, role + POLICY_WEIGHTS), layer, error, MOVE);
  selectRows(move, 0);
  for (let index = 0; index < MOVE; index += 4) {
    const isOn = f32x4.gt(get(layer, index), f32x4.splat(0));
    const slope = v128.and(f32x4.mul(get(weights, role + POLICY_WEIGHTS + index), f32x4.splat(error)), isOn);
    addToRows(MOVE_TERMS + index, slope);
    add(slopes, nearness(move, 1) + index, slope);
    add(slopes, nearness(move, 2) + index, slope);
    add(contextSlopes, index, slope);
  }
  for (let direction = 0; direction < 4; direction++) {
    const line = lineAt(move, direction, 0);
    addScaled(at(slopes, lineWeights(move, direction)), at(lines, line), error, 2 * LINK);
    addScaled(at(lineSlopes, line), at(weights, lineWeights(move, direction)), error, 2 * LINK);
  }
}

/** Softmax over the candidates, against the chosen one. */
function learnPolicy(): f32 {
  findContext(role);
  let top = -f32.MAX_VALUE;
  for (let move = 0; move < moveCount(); move++) {
    store<f32>(at(odds, move), moveForward(move));
    top = max(top, load<f32>(at(odds, move)));
  }
  const chosen = load<f32>(odds) - top;
  let total: f32 = 0;
  for (let move = 0; move < moveCount(); move++) {
    store<f32>(at(odds, move), Mathf.exp(max(LEAST_LOGIT, load<f32>(at(odds, move)) - top)));
    total += load<f32>(at(odds, move));
  }
  // The errors must sum to 0 without those that are left out, or every score would drift upwards.
  let others: f32 = 0;
  for (let move = moveCount() - 1; move >= 0; move--) {
    const error = move > 0 ? load<f32>(at(odds, move)) / total : -others;
    if (abs(error) < NEGLIGIBLE) continue;
    moveBackward(move, POLICY_SHARE * error);
    others += error;
  }
  return Mathf.log(total) - chosen;
}

function headBackward(error: f32): void {
  addScaled(at(slopes, role + VALUE_WEIGHTS), hidden, error, HIDDEN);
  for (let unit = 0; unit < HIDDEN; unit++) {
    const row = role + CONTEXT_WEIGHTS + unit * MOVE;
    const output = load<f32>(at(hidden, unit));
    const slope =
      error * load<f32>(at(weights, role + VALUE_WEIGHTS + unit)) + dot(contextSlopes, at(weights, row), MOVE);
    addScaled(at(slopes, row), contextSlopes, output, MOVE);
    store<f32>(at(hiddenSlopes, unit), output > 0 ? slope : 0);
  }
  addScaled(at(slopes, role + HIDDEN_BIASES), hiddenSlopes, 1, HIDDEN);
  for (let index = 0; index < INPUTS; index++) {
    const row = role + HIDDEN_WEIGHTS + index * HIDDEN;
    const input = load<f32>(at(inputs, index));
    addScaled(at(slopes, row), hiddenSlopes, input, HIDDEN);
    // The divisor is the derivative of the sum by its root.
    store<f32>(at(inputSlopes, index), dot(hiddenSlopes, at(weights, row), HIDDEN) / (2 * input + 1));
  }
}

/** Adds to `slopes`, and gives the log odds. `chance` is the one to be learnt, for the side to move. */
export function learn(chance: f32): f32 {
  role = roleFor(0);
  sumsForward();
  const logit = value(role);
  valueLoss = Mathf.log1p(Mathf.exp(logit)) - chance * logit;
  fill(contextSlopes, 0, MOVE);
  policyLoss = moveCount() > 0 ? learnPolicy() : 0;
  headBackward(1 / (1 + Mathf.exp(-logit)) - chance);
  sumsBackward();
  return logit;
}
