import { type Battle, sideOfPiece } from './battle';
import { BELOW, GAIN } from './beliefs';
import { ARMY, type Geometry, HEADQUARTERS_POSTS, NONE } from './geometry';
import { BOMB, bit, FLAG, MINE, MOBILE_KINDS, WORTH } from './ranks';

/** No station is in line with more pieces than this. */
const MOST_IN_LINE = 12;
/** What is left of an attack's worth for each step that it lies further off. */
const NEARNESS = Float32Array.from({ length: 40 }, (_, steps) => 0.87 ** steps);

/** How near an enemy is to a flag: beside it, in line with an empty station beside it or with its guard, near, or far. */
const [BESIDE, GATE_OPEN, GUARD_ATTACKED, NEAR, CALM] = [0, 1, 2, 3, 4];
export const ALARMS = 5;

/** The board as the side to move sees it. It reads no rank but those that this side knows. */
export class Survey {
  /** The enemy pieces on the board, and where each one's odds are. */
  readonly enemies = new Uint8Array(2 * ARMY);
  enemyCount = 0;
  readonly rows: Int32Array;
  /** By kind: how many of them the enemy is expected to have left. */
  readonly enemyKinds = new Float32Array(BOMB + 1);
  /** The mobile pieces' worth, ours less theirs. */
  balance = 0;
  /** By side: how many pieces it has left, and how many of our team's stand in its territory. */
  readonly strengths = new Uint8Array(4);
  readonly invaders = new Uint8Array(4);
  /** The enemy headquarters that may hold a flag. */
  readonly goals = new Uint8Array(4);
  goalCount = 0;
  /** The station of the enemy nearest to a flag of our team, that flag's, and the steps between them. */
  intruder = NONE;
  threatenedFlag = 0;
  intruderSteps = 0;
  /** The station beside a flag of our team that is in the most danger, that danger, and the enemy that is the cause. */
  gate = NONE;
  alarm = CALM;
  raider = NONE;
  /** Set by `weigh`. */
  danger = 0;
  trade = 0;
  prospect = 0;
  /** By station: the enemy pieces in line with it, each with the piece of ours that stands between, if one does. */
  private readonly inLine: Int8Array;
  private readonly screens: Int8Array;
  private readonly inLineCounts: Uint8Array;
  private readonly mayAttack: Uint8Array;
  private battle!: Battle;

  constructor(private readonly geometry: Geometry) {
    this.rows = new Int32Array(geometry.start.length);
    this.mayAttack = new Uint8Array(geometry.start.length);
    this.inLine = new Int8Array(geometry.size * MOST_IN_LINE);
    this.screens = new Int8Array(geometry.size * MOST_IN_LINE);
    this.inLineCounts = new Uint8Array(geometry.size);
  }

  look(battle: Battle): void {
    const { toMove, sides } = battle;
    this.battle = battle;
    this.enemyCount = 0;
    this.goalCount = 0;
    this.balance = 0;
    this.strengths.fill(0);
    this.invaders.fill(0);
    this.enemyKinds.fill(0);
    this.inLineCounts.fill(0);
    for (let side = 0; side < sides; side++) {
      if (battle.isOut(side)) continue;
      if ((side ^ toMove) & 1) this.lookAtEnemy(side);
      else this.countFriends(side);
    }
    for (let kind = 0; kind <= BOMB; kind++) this.balance -= this.enemyKinds[kind] * WORTH[kind];
    this.findIntruder();
  }

  /** For our piece on that station: the odds that an enemy could beat it or fall with it, and its best attack from there. */
  weigh(piece: number, station: number): void {
    const { battle, inLine, screens, geometry } = this;
    const { odds } = battle.beliefs;
    const kind = battle.kinds[piece];
    let danger = 0;
    let trade = 0;
    let prospect = -99;
    const first = station * MOST_IN_LINE;
    for (let index = first; index < first + this.inLineCounts[station]; index++) {
      if (screens[index] !== NONE && screens[index] !== piece) continue;
      const enemy = inLine[index];
      const row = this.rows[enemy];
      if (!geometry.isCamp[battle.where[enemy]]) prospect = Math.max(prospect, odds[row + GAIN + kind]);
      if (!this.mayAttack[enemy] || geometry.isCamp[station]) continue;
      // A bomb is in danger from a small piece.
      const beats = kind === BOMB ? odds[row + BELOW + 5] : odds[row + BELOW + BOMB] - odds[row + BELOW + kind + 1];
      danger = Math.max(danger, beats);
      trade = Math.max(trade, 0.001 + odds[row + BOMB] + (kind === BOMB ? 0 : 0.5 * odds[row + kind]));
    }
    this.danger = danger;
    this.trade = trade;
    this.prospect = prospect;
  }

  /** The station of the enemy that this piece would best go after, if any attack would gain. */
  preyOf(piece: number): number {
    const { battle, geometry } = this;
    const { where, beliefs } = battle;
    const [kind, from] = [battle.kinds[piece], where[piece] * geometry.size];
    let best = 0;
    let prey = NONE;
    for (let index = 0; index < this.enemyCount; index++) {
      const enemy = this.enemies[index];
      const worth = beliefs.odds[this.rows[enemy] + GAIN + kind] * NEARNESS[geometry.steps[from + where[enemy]]];
      if (worth <= best || geometry.isCamp[where[enemy]]) continue;
      best = worth;
      prey = where[enemy];
    }
    return prey;
  }

  /** By one of the geometry's tables of distances. */
  toNearestGoal(distances: Uint8Array, station: number): number {
    let least = 30;
    for (let index = 0; index < this.goalCount; index++)
      least = Math.min(least, distances[station * this.geometry.size + this.goals[index]]);
    return least;
  }

  private countFriends(side: number): void {
    const { battle } = this;
    const isSeen = battle.beliefs.sees(battle.toMove, side);
    for (let piece = side * ARMY; piece < (side + 1) * ARMY; piece++) {
      if (battle.where[piece] === NONE) continue;
      const owner = this.geometry.owner[battle.where[piece]];
      if (owner !== NONE) this.invaders[owner]++;
      this.strengths[side]++;
      if (!isSeen) this.balance += WORTH[4];
      else if (battle.isMobile(piece)) this.balance += WORTH[battle.kinds[piece]];
    }
  }

  private lookAtEnemy(side: number): void {
    const { battle, geometry } = this;
    const { beliefs, toMove, where } = battle;
    beliefs.refresh(toMove, side);
    for (let enemy = side * ARMY; enemy < (side + 1) * ARMY; enemy++) {
      const station = where[enemy];
      if (station === NONE) continue;
      const mask = beliefs.maskOf(toMove, enemy);
      const row = beliefs.rowOf(toMove, enemy);
      this.enemies[this.enemyCount++] = enemy;
      this.rows[enemy] = row;
      this.strengths[side]++;
      this.mayAttack[enemy] = Number((mask & MOBILE_KINDS) !== 0 && !geometry.isHeadquarters[station]);
      if (mask & bit(FLAG)) this.goals[this.goalCount++] = station;
      if (this.mayAttack[enemy])
        for (let kind = 0; kind <= BOMB; kind++) this.enemyKinds[kind] += beliefs.odds[row + kind];
      this.markLines(enemy, station);
    }
  }

  private markLines(enemy: number, from: number): void {
    const { inLine, screens, inLineCounts } = this;
    const { at, toMove } = this.battle;
    const rays = this.geometry.rays[from];
    for (let index = 0; index < rays.length; index++) {
      const ray = rays[index];
      let screen = NONE;
      for (let step = 0; step < ray.length; step++) {
        const station = ray[step];
        if (inLineCounts[station] < MOST_IN_LINE) {
          const slot = station * MOST_IN_LINE + inLineCounts[station]++;
          inLine[slot] = enemy;
          screens[slot] = screen;
        }
        if (at[station] === NONE) continue;
        if (screen !== NONE || sideOfPiece(at[station]) !== toMove) break;
        screen = at[station];
      }
    }
  }

  private findIntruder(): void {
    const { battle, geometry } = this;
    const { beliefs, toMove, where } = battle;
    this.intruder = NONE;
    this.intruderSteps = 30;
    this.alarm = CALM;
    this.gate = NONE;
    this.raider = NONE;
    for (let side = toMove & 1; side < battle.sides; side += 2) {
      for (const post of HEADQUARTERS_POSTS) {
        const flag = where[side * ARMY + post];
        if (flag === NONE || !(beliefs.maskOf(toMove, side * ARMY + post) & bit(FLAG))) continue;
        for (const gate of geometry.neighbours[flag]) this.checkGate(gate);
        for (let index = 0; index < this.enemyCount; index++) {
          const enemy = this.enemies[index];
          const steps = geometry.steps[flag * geometry.size + where[enemy]];
          if (steps >= this.intruderSteps || !this.mayAttack[enemy]) continue;
          this.intruder = where[enemy];
          this.intruderSteps = steps;
          this.threatenedFlag = flag;
        }
      }
    }
    if (this.intruderSteps <= 5) this.alarm = Math.min(this.alarm, NEAR);
  }

  private checkGate(gate: number): void {
    const { at, toMove, beliefs } = this.battle;
    const guard = at[gate];
    if (guard !== NONE && (sideOfPiece(guard) ^ toMove) & 1) {
      this.raise(BESIDE, gate, guard);
      return;
    }
    if (guard !== NONE && beliefs.maskOf(toMove, guard) === bit(MINE)) return;
    const first = gate * MOST_IN_LINE;
    for (let index = first; index < first + this.inLineCounts[gate]; index++) {
      const isThreat = this.screens[index] === NONE && this.mayAttack[this.inLine[index]];
      if (isThreat) this.raise(guard === NONE ? GATE_OPEN : GUARD_ATTACKED, gate, this.inLine[index]);
    }
  }

  private raise(alarm: number, gate: number, raider: number): void {
    if (alarm >= this.alarm) return;
    this.alarm = alarm;
    this.gate = gate;
    this.raider = raider;
  }
}
