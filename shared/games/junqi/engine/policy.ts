import { SIGHTS } from '../settings';
import { type Battle, fromOf, packMove, sideOfPiece, toOf } from './battle';
import { BELOW, GAIN } from './beliefs';
import { ARMY, type Geometry, NONE, Reach, ZONES } from './geometry';
import { bucket, Inputs, type Network, NOTHING, WIDTH } from './network';
import { BOMB, bit, CLASS_OF, ENGINEER, FLAG, MINE, MOBILE_CLASSES } from './ranks';
import { ALARMS, Survey } from './survey';

/*
 * How a side picks a move without looking ahead, from only what it knows. A network scores each move by its inputs: those
 * of the position, of the piece, and of the move itself.
 */

const CHANCES = [0.001, 0.08, 0.2, 0.35, 0.55, 0.8, 0.97];
const TRADES = [0.0005, 0.02, 0.08, 0.16, 0.3, 0.6];
const GAINS = [-60, -35, -20, -12, -6, -2, 2, 6, 11, 18, 28, 45];
const PROSPECTS = [-98, -10, 0, 6, 14, 28];
const BALANCES = [-200, -120, -60, -20, 20, 60, 120, 200];
const QUIETS = [2, 8, 20, 36, 50, 60, 66];
const COUNTS = [3, 5, 8, 12, 17, 24, 34];
const EXPECTED = [0.15, 0.6, 1.3, 2.5, 5];
const STEPS = [2, 3, 4, 5, 7, 10, 14];

const inputs = new Inputs();
const scaleOf = (limits: number[], times = 1): number => inputs.block((limits.length + 1) * times);
const byClass = (size: number): number => inputs.block(size * MOBILE_CLASSES);

const GAME = inputs.block(3 * SIGHTS.length);
const QUIET = scaleOf(QUIETS);
const BALANCE = scaleOf(BALANCES);
const ENEMIES = scaleOf(COUNTS);
const ENEMY_BOMBS = scaleOf(EXPECTED);
const INTRUDER = scaleOf(STEPS, 2);
const FLAGS = inputs.block(2 * 5);
const OUT = inputs.block(4);

const KIND = inputs.block(BOMB + 1);
const FROM_ZONE = inputs.block(ZONES);
const FROM_DANGER = scaleOf(CHANCES, MOBILE_CLASSES);
const FROM_TRADE = scaleOf(TRADES, MOBILE_CLASSES);
const FROM_PROSPECT = scaleOf(PROSPECTS);
const FROM_COVER = inputs.block(5);
const FROM_FLAG = scaleOf(STEPS, ALARMS);
const BETTERS = scaleOf(EXPECTED, 2);
const HISTORY = byClass(5);

const TO_ZONE = inputs.block(ZONES);
const TO_PLACE = byClass(8);
const TO_DANGER = scaleOf(CHANCES, MOBILE_CLASSES);
const TO_TRADE = scaleOf(TRADES, MOBILE_CLASSES);
const TO_PROSPECT = scaleOf(PROSPECTS, 5);
const TO_GOAL = scaleOf(STEPS, 3 * 3);
const TO_PREY = inputs.block(1 + 3 * 3);
const TO_INTRUDER = inputs.block(1 + 3 * 3 * ALARMS);
const TO_GATE = inputs.block(3 * 3 * 3 * 2);

const WINS = scaleOf(CHANCES, MOBILE_CLASSES);
const FALLS_TOO = scaleOf(TRADES, MOBILE_CLASSES);
const GAINED = scaleOf(GAINS, 2);
const HITS_MINE = scaleOf(CHANCES, MOBILE_CLASSES);
const HITS_FLAG = scaleOf(CHANCES);
const TARGET = inputs.block(3 * 2 * 2);
const TARGET_NEAR_FLAG = scaleOf(STEPS, 2);
const INVASION = scaleOf(COUNTS, 3 * 2);

export const POLICY_INPUTS = inputs.count;

const MAX_MOVES = 500;
/** The most inputs of the position, of a piece, or of a move. */
const GROUP = 20;

/** 0 for nearer, 1 for as near, and 2 for further. */
const change = (before: number, after: number): number => Math.sign(after - before) + 1;

export class Policy {
  /** The moves of the last position that was scored. */
  count = 0;
  readonly moves = new Int32Array(MAX_MOVES);
  readonly scores = new Float32Array(MAX_MOVES);
  /** The groups of inputs, one after another: the position's, and then each piece's followed by those of its moves. */
  readonly inputs = new Uint16Array(GROUP * (1 + ARMY + MAX_MOVES));
  /** For each move, where its piece's group and its own begin and end. The position's ends where the first piece's begins. */
  readonly bounds = new Uint16Array(4 * MAX_MOVES);
  readonly survey: Survey;
  private used = 0;
  private readonly reach: Reach;
  /** By station: the two best of our pieces that could strike there, as kinds plus 1, so that a bomb is the best. */
  private readonly cover: Uint8Array;
  private readonly positionSum = new Float32Array(WIDTH);
  private readonly pieceSum = new Float32Array(WIDTH);
  private readonly moveSum = new Float32Array(WIDTH);
  private readonly chances = new Float32Array(MAX_MOVES);

  constructor(
    private readonly geometry: Geometry,
    private readonly network: Network,
  ) {
    this.survey = new Survey(geometry);
    this.reach = new Reach(geometry);
    this.cover = new Uint8Array(2 * geometry.size);
  }

  /** Lists and scores the moves of the side to move. */
  score(battle: Battle): void {
    const first = battle.toMove * ARMY;
    this.count = 0;
    this.used = 0;
    this.survey.look(battle);
    this.findCover(battle);
    this.describePosition(battle);
    this.network.add(this.positionSum, NOTHING, this.inputs, 0, this.used);
    for (let piece = first; piece < first + ARMY; piece++) if (battle.isMobile(piece)) this.scorePiece(battle, piece);
  }

  /** The chance of each move that was scored. A temperature below 1 favours the best more. */
  odds(temperature: number): Float32Array {
    const { scores, chances, count } = this;
    let best = -Infinity;
    let total = 0;
    for (let index = 0; index < count; index++) best = Math.max(best, scores[index]);
    for (let index = 0; index < count; index++) {
      const exponent = (scores[index] - best) / temperature;
      chances[index] = exponent < -12 ? 0 : Math.exp(exponent);
      total += chances[index];
    }
    for (let index = 0; index < count; index++) chances[index] /= total;
    return chances;
  }

  /** The index of the move that a lot from 0 to 1 falls on, or `NONE` if there is no move. */
  draw(temperature: number, lot: number): number {
    const chances = this.odds(temperature);
    let chosen = NONE;
    for (let index = 0, left = lot; index < this.count && left >= 0; index++) {
      if (chances[index] > 0) chosen = index;
      left -= chances[index];
    }
    return chosen;
  }

  private put(input: number): void {
    this.inputs[this.used++] = input;
  }

  private findCover(battle: Battle): void {
    const { cover, reach } = this;
    cover.fill(0);
    for (let side = battle.toMove & 1; side < battle.sides; side += 2) {
      if (!battle.beliefs.sees(battle.toMove, side)) continue;
      for (let piece = side * ARMY; piece < (side + 1) * ARMY; piece++) {
        const strength = battle.kinds[piece] + 1;
        if (strength < 6 || !battle.isMobile(piece)) continue;
        for (let index = reach.find(battle.at, battle.where[piece], false) - 1; index >= 0; index--) {
          const slot = 2 * reach.stations[index];
          cover[slot + 1] = Math.max(cover[slot + 1], Math.min(cover[slot], strength));
          cover[slot] = Math.max(cover[slot], strength);
        }
      }
    }
  }

  /** From 0 for none, through a brigade, a division and a commander, to 4 for a bomb. `without` is a kind that has left. */
  private coverAt(station: number, without: number): number {
    const { cover } = this;
    const best = cover[2 * station + Number(cover[2 * station] === without + 1)];
    return best === 0 ? 0 : CLASS_OF[best - 1] - 1;
  }

  private describePosition(battle: Battle): void {
    const { survey, geometry } = this;
    const { toMove, sides } = battle;
    const game = sides === 4 ? 2 : Number(geometry.size > 60);
    const isOwnFlag = survey.threatenedFlag === battle.where[battle.flagOf(toMove)];
    const enemyIsOut = sides === 4 && (battle.isOut(toMove ^ 1) || battle.isOut(toMove ^ 3));
    this.put(GAME + game * SIGHTS.length + SIGHTS.indexOf(battle.sight));
    this.put(QUIET + bucket(battle.quiet, QUIETS));
    this.put(BALANCE + bucket(survey.balance, BALANCES));
    this.put(ENEMIES + bucket(survey.enemyCount - 3, COUNTS));
    this.put(ENEMY_BOMBS + bucket(survey.enemyKinds[BOMB], EXPECTED));
    this.put(INTRUDER + 2 * bucket(survey.intruderSteps, STEPS) + Number(isOwnFlag));
    this.put(FLAGS + 2 * survey.goalCount + Number((battle.shownFlags & bit(toMove)) !== 0));
    this.put(OUT + 2 * Number(sides === 4 && battle.isOut(toMove ^ 2)) + Number(enemyIsOut));
  }

  private describePiece(battle: Battle, piece: number): void {
    const { survey, geometry } = this;
    const { toMove } = battle;
    const [from, kind] = [battle.where[piece], battle.kinds[piece]];
    const group = CLASS_OF[kind];
    let betters = 0;
    for (let other = kind + 1; other < BOMB; other++) betters += survey.enemyKinds[other];
    const toFlag = geometry.steps[from * geometry.size + battle.where[battle.flagOf(toMove)]];
    const hasNotMoved = from === geometry.start[piece];
    const history = hasNotMoved && !battle.survived[piece] ? 4 : 2 * Math.min(1, battle.survived[piece]);
    survey.weigh(piece, from);
    this.put(KIND + kind);
    this.put(FROM_ZONE + geometry.zone[toMove * geometry.size + from]);
    this.put(FROM_DANGER + MOBILE_CLASSES * bucket(survey.danger, CHANCES) + group);
    this.put(FROM_TRADE + MOBILE_CLASSES * bucket(survey.trade, TRADES) + group);
    this.put(FROM_PROSPECT + bucket(survey.prospect, PROSPECTS));
    this.put(FROM_COVER + this.coverAt(from, NONE - 1));
    this.put(FROM_FLAG + ALARMS * bucket(toFlag, STEPS) + survey.alarm);
    this.put(BETTERS + 2 * bucket(betters, EXPECTED) + Number(kind === BOMB));
    this.put(HISTORY + 5 * group + history + Number(history < 4 && toOf(battle.lastMoves[toMove]) === from));
  }

  private scorePiece(battle: Battle, piece: number): void {
    const { reach, geometry, network, inputs, bounds } = this;
    const { at, toMove } = battle;
    const from = battle.where[piece];
    const pieceStart = this.used;
    let pieceEnd = pieceStart;
    let prey = NONE;
    const count = reach.find(at, from, battle.kinds[piece] === ENGINEER);
    for (let index = 0; index < count; index++) {
      const to = reach.stations[index];
      if (at[to] !== NONE && (geometry.isCamp[to] || ((sideOfPiece(at[to]) ^ toMove) & 1) === 0)) continue;
      if (pieceEnd === pieceStart) {
        this.describePiece(battle, piece);
        pieceEnd = this.used;
        prey = this.survey.preyOf(piece);
        network.add(this.pieceSum, this.positionSum, inputs, pieceStart, pieceEnd);
      }
      const turns = index >= reach.straightCount;
      const moveStart = this.used;
      this.describeMove(battle, piece, to, turns, prey);
      if (at[to] !== NONE) this.describeAttack(battle, piece, at[to]);
      network.add(this.moveSum, this.pieceSum, inputs, moveStart, this.used);
      bounds[4 * this.count] = pieceStart;
      bounds[4 * this.count + 1] = pieceEnd;
      bounds[4 * this.count + 2] = moveStart;
      bounds[4 * this.count + 3] = this.used;
      this.moves[this.count] = packMove(from, to, turns);
      this.scores[this.count++] = network.output(this.moveSum);
    }
  }

  private describeMove(battle: Battle, piece: number, to: number, turns: boolean, prey: number): void {
    const { survey, geometry } = this;
    const { size, steps, moves } = geometry;
    const from = battle.where[piece];
    const kind = battle.kinds[piece];
    const group = CLASS_OF[kind];
    const last = battle.lastMoves[battle.toMove];
    const goesBack = toOf(last) === from && fromOf(last) === to;
    const place = geometry.isHeadquarters[to] ? 3 : turns ? 2 : geometry.isCamp[to];
    const toGoal = survey.toNearestGoal(steps, to);
    const goalChange = change(survey.toNearestGoal(steps, from), toGoal);
    const goalMoves = change(survey.toNearestGoal(moves, from), survey.toNearestGoal(moves, to));
    const { intruder, threatenedFlag } = survey;
    survey.weigh(piece, to);
    this.put(TO_ZONE + geometry.zone[battle.toMove * size + to]);
    this.put(TO_PLACE + 8 * group + 2 * place + Number(goesBack));
    this.put(TO_DANGER + MOBILE_CLASSES * bucket(survey.danger, CHANCES) + group);
    this.put(TO_TRADE + MOBILE_CLASSES * bucket(survey.trade, TRADES) + group);
    this.put(TO_PROSPECT + 5 * bucket(survey.prospect, PROSPECTS) + this.coverAt(to, kind));
    this.put(TO_GOAL + 9 * bucket(toGoal, STEPS) + 3 * goalChange + goalMoves);
    if (prey === NONE) this.put(TO_PREY);
    else this.put(TO_PREY + 1 + 3 * this.approach(steps, prey, from, to) + this.approach(moves, prey, from, to));
    if (intruder === NONE) this.put(TO_INTRUDER);
    else {
      const closing = 3 * this.approach(steps, intruder, from, to) + this.approach(steps, threatenedFlag, from, to);
      this.put(TO_INTRUDER + 1 + ALARMS * closing + survey.alarm);
    }
    const owner = geometry.owner[to];
    if (owner !== NONE && (owner ^ battle.toMove) & 1) {
      const isInside = Number(geometry.owner[from] === owner);
      const allies = Math.min(2, survey.invaders[owner] - isInside);
      this.put(INVASION + 6 * bucket(survey.strengths[owner], COUNTS) + 2 * allies + isInside);
    }
    if (survey.gate === NONE) return;
    const row = survey.gate * size;
    const guarding = 3 * Math.min(2, moves[row + from]) + Math.min(2, moves[row + to]);
    const isMatch = kind === BOMB || battle.beliefs.odds[survey.rows[survey.raider] + GAIN + kind] > 0;
    this.put(TO_GATE + 2 * (3 * guarding + survey.alarm) + Number(isMatch));
  }

  private approach(distances: Uint8Array, target: number, from: number, to: number): number {
    const row = target * this.geometry.size;
    return change(distances[row + from], distances[row + to]);
  }

  private describeAttack(battle: Battle, piece: number, target: number): void {
    const { survey, geometry } = this;
    const { odds } = battle.beliefs;
    const [kind, row, to] = [battle.kinds[piece], survey.rows[target], battle.where[target]];
    const group = CLASS_OF[kind];
    const [mine, flag] = [odds[row + MINE], odds[row + FLAG]];
    const wins =
      kind === BOMB ? odds[row + BELOW + 6] : odds[row + BELOW + kind] + flag + (kind === ENGINEER ? mine : 0);
    const hasJustMoved = toOf(battle.lastMoves[sideOfPiece(target)]) === to;
    const history = 4 * Math.min(2, battle.survived[target]) + 2 * Number(to === geometry.start[target]);
    const toFlag = geometry.steps[to * geometry.size + survey.threatenedFlag];
    this.put(WINS + MOBILE_CLASSES * bucket(wins, CHANCES) + group);
    this.put(FALLS_TOO + MOBILE_CLASSES * bucket(odds[row + BOMB], TRADES) + group);
    this.put(GAINED + 2 * bucket(odds[row + GAIN + kind], GAINS) + Number(kind === BOMB));
    this.put(HITS_MINE + MOBILE_CLASSES * bucket(mine, CHANCES) + group);
    this.put(HITS_FLAG + bucket(flag, CHANCES));
    this.put(TARGET + history + Number(hasJustMoved));
    this.put(TARGET_NEAR_FLAG + 2 * bucket(toFlag, STEPS) + Number(target === survey.raider));
  }
}
