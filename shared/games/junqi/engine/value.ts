import { SIGHTS } from '../settings';
import { type Battle, DRAWN, sideOfPiece } from './battle';
import { ARMY, type Geometry, NONE, Reach, ZONES } from './geometry';
import { bucket, Inputs, type Network, NOTHING, WIDTH } from './network';
import { BOMB, bit, CLASS_OF, ENGINEER, KIND_COUNT, MINE, MOBILE_CLASSES } from './ranks';

/* How good a position is for the team to move, from -1 to 1, given every rank. Most inputs come once for each team. */

/** A draw counts as a little worse than an even game, so that the computer tries to win one. */
const DRAW_VALUE = -0.15;

const QUIETS = [8, 20, 36, 48, 56, 62, 67];
const STEPS = [2, 3, 4, 5, 7, 10, 14];
const BETTERS = [1, 2, 3, 5, 8, 12];
const COUNTS = [2, 3, 4, 6, 8, 11, 15];
const DOUBTS = [2, 3, 5, 8];

const inputs = new Inputs();
const eachTeam = (size: number): number => inputs.block(2 * size);

const GAME = inputs.block(3 * SIGHTS.length);
const QUIET = inputs.block(QUIETS.length + 1);
export const PIECE = eachTeam(BOMB + 1);
const STRENGTH = eachTeam((BOMB + 1) * (BETTERS.length + 1) * 3);
const PLACE = eachTeam(ZONES * 3);
const ATTACK = eachTeam(MOBILE_CLASSES * (STEPS.length + 1));
const DEFENCE = eachTeam(MOBILE_CLASSES * (STEPS.length + 1));
const SECRECY = eachTeam(MOBILE_CLASSES * (DOUBTS.length + 1));
const MINES = eachTeam(3 * 3);
const GUARD = eachTeam(2 * (MOBILE_CLASSES + 4));
const GATE = eachTeam(3 * 3 * 2);
const HANGING = eachTeam(MOBILE_CLASSES * 2 * 2);
const INTRUDER = eachTeam(2 * (STEPS.length + 1));
const MOBILE = eachTeam(COUNTS.length + 1);
const OUT = eachTeam(1);

export const VALUE_INPUTS = inputs.count;

const BITS_SET = Uint8Array.from({ length: bit(KIND_COUNT) }, (_, mask) => mask.toString(2).replaceAll('0', '').length);

export const resultFor = (team: number, winner: number): number =>
  winner === DRAWN ? DRAW_VALUE : winner === team ? 1 : -1;

export class Evaluator {
  /** Those of the last position. */
  readonly inputs = new Uint16Array(4 * (7 * ARMY + 16));
  count = 0;
  private readonly sum = new Float32Array(WIDTH);
  /** By team, then kind: its mobile pieces. */
  private readonly counts = new Uint8Array(2 * KIND_COUNT);
  /** By side: the steps from its flag to the nearest enemy. */
  private readonly intruders = new Uint8Array(4);

  private readonly reach: Reach;
  /** Set by `findStrikers`: the strongest kind of each team that could move there. */
  private readonly strikers = new Int8Array(2);

  constructor(
    geometry: Geometry,
    private readonly network: Network,
  ) {
    this.reach = new Reach(geometry);
  }

  evaluate(battle: Battle): number {
    const { sides, geometry } = battle;
    const { counts } = this;
    this.count = 0;
    counts.fill(0);
    this.intruders.fill(30);
    for (let piece = 0; piece < sides * ARMY; piece++)
      if (battle.isMobile(piece)) counts[(sideOfPiece(piece) & 1) * KIND_COUNT + battle.kinds[piece]]++;
    const game = sides === 4 ? 2 : Number(geometry.size > 60);
    this.inputs[this.count++] = GAME + game * SIGHTS.length + SIGHTS.indexOf(battle.sight);
    this.inputs[this.count++] = QUIET + bucket(battle.quiet, QUIETS);
    for (let piece = 0; piece < sides * ARMY; piece++) if (battle.isMobile(piece)) this.describePiece(battle, piece);
    for (let side = 0; side < sides; side++) this.describeSide(battle, side);
    this.network.add(this.sum, NOTHING, this.inputs, 0, this.count);
    return Math.tanh(this.network.output(this.sum));
  }

  /** A bomb counts as the strongest. */
  private findStrikers(battle: Battle, station: number): void {
    const { reach, strikers } = this;
    strikers.fill(NONE);
    for (let index = reach.find(battle.at, station, false) - 1; index >= 0; index--) {
      const piece = battle.at[reach.stations[index]];
      if (piece === NONE || !battle.isMobile(piece)) continue;
      const team = sideOfPiece(piece) & 1;
      strikers[team] = Math.max(strikers[team], battle.kinds[piece]);
    }
  }

  /** `theirs` is 1 for the team that is not to move. */
  private put(block: number, index: number, theirs: number): void {
    this.inputs[this.count++] = block + 2 * index + theirs;
  }

  private describePiece(battle: Battle, piece: number): void {
    const { geometry, where } = battle;
    const { counts } = this;
    const side = sideOfPiece(piece);
    const theirs = (side ^ battle.toMove) & 1;
    const [kind, station] = [battle.kinds[piece], where[piece]];
    const group = CLASS_OF[kind];
    const enemyCounts = (1 - (side & 1)) * KIND_COUNT;
    let betters = 0;
    // A bomb is worth as much as the enemy has divisions and commanders.
    for (let other = kind === BOMB ? 6 : kind; other < BOMB; other++) betters += counts[enemyCounts + other];
    let toGoal = 30;
    let doubt = KIND_COUNT;
    for (let enemy = 1 - (side & 1); enemy < battle.sides; enemy += 2) {
      if (battle.isOut(enemy)) continue;
      const steps = geometry.steps[station * geometry.size + where[battle.flagOf(enemy)]];
      toGoal = Math.min(toGoal, steps);
      doubt = Math.min(doubt, BITS_SET[battle.beliefs.maskOf(enemy, piece)]);
      this.intruders[enemy] = Math.min(this.intruders[enemy], steps);
    }
    const toFlag = geometry.steps[station * geometry.size + where[battle.flagOf(side)]];
    const bombs = Math.min(2, counts[enemyCounts + BOMB]);
    const weight = kind === BOMB ? 2 : Number(kind >= 5);
    this.put(PIECE, kind, theirs);
    this.put(STRENGTH, (kind * (BETTERS.length + 1) + bucket(betters, BETTERS)) * 3 + bombs, theirs);
    this.put(PLACE, 3 * geometry.zone[side * geometry.size + station] + weight, theirs);
    if (toGoal < 14) this.put(ATTACK, MOBILE_CLASSES * bucket(toGoal, STEPS) + group, theirs);
    if (toFlag < 7) this.put(DEFENCE, MOBILE_CLASSES * bucket(toFlag, STEPS) + group, theirs);
    if (doubt < 8) this.put(SECRECY, MOBILE_CLASSES * bucket(doubt, DOUBTS) + group, theirs);
    if (kind < 4 || geometry.isCamp[station]) return;
    this.findStrikers(battle, station);
    const [cover, attacker] = [this.strikers[side & 1], this.strikers[1 - (side & 1)]];
    const isAttacked = kind === BOMB ? attacker !== NONE : attacker > kind;
    if (isAttacked) this.put(HANGING, 4 * group + 2 * Number(attacker === BOMB) + Number(cover >= attacker), theirs);
  }

  private describeSide(battle: Battle, side: number): void {
    const { geometry, where, kinds, at } = battle;
    const theirs = (side ^ battle.toMove) & 1;
    if (battle.isOut(side)) {
      this.put(OUT, 0, theirs);
      return;
    }
    const flag = where[battle.flagOf(side)];
    const engineers = Math.min(2, this.counts[(1 - (side & 1)) * KIND_COUNT + ENGINEER]);
    const isShown = Number((battle.shownFlags & bit(side)) !== 0);
    let mobile = 0;
    for (let piece = side * ARMY; piece < (side + 1) * ARMY; piece++) {
      mobile += Number(battle.isMobile(piece));
      if (kinds[piece] !== MINE || where[piece] === NONE) continue;
      this.put(MINES, 3 * Math.min(2, geometry.steps[flag * geometry.size + where[piece]] - 1) + engineers, theirs);
    }
    for (const station of geometry.neighbours[flag]) {
      const piece = at[station];
      const isEnemy = piece !== NONE && ((sideOfPiece(piece) ^ side) & 1) === 1;
      const guard = piece === NONE ? MOBILE_CLASSES + 2 : isEnemy ? MOBILE_CLASSES + 3 : CLASS_OF[kinds[piece]];
      this.put(GUARD, 2 * guard + Number(geometry.rails[station].length > 0), theirs);
      if (piece !== NONE && kinds[piece] === MINE) continue;
      this.findStrikers(battle, station);
      const cover = this.strikers[side & 1];
      const raider = isEnemy ? kinds[piece] : this.strikers[1 - (side & 1)];
      if (raider === NONE || (piece !== NONE && !isEnemy && kinds[piece] > raider)) continue;
      const holder = piece === NONE ? 0 : 1 + Number(isEnemy);
      const answer = cover === NONE ? 0 : 1 + Number(cover >= raider);
      this.put(GATE, 2 * (3 * holder + answer) + isShown, theirs);
    }
    this.put(INTRUDER, 2 * bucket(this.intruders[side], STEPS) + isShown, theirs);
    this.put(MOBILE, bucket(mobile, COUNTS), theirs);
  }
}
