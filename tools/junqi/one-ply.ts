import { pick, type Random } from '../../shared/base';
import { boardOf, CAMP_SLOTS, type JunqiBoard, SLOTS, type Station } from '../../shared/games/junqi/board';
import { QUIET_LIMITS } from '../../shared/games/junqi/endings';
import { makeFlip } from '../../shared/games/junqi/flip';
import { mayStart } from '../../shared/games/junqi/layout';
import { mayMove, movesOf, reach, routeTurns, stationsOf } from '../../shared/games/junqi/movement';
import {
  BOMB,
  ENGINEER,
  FLAG,
  fight,
  isMobile,
  KINDS,
  type Kind,
  MARSHAL,
  PIECES,
  type Side,
} from '../../shared/games/junqi/piece';
import { makeMove, TIMEOUT } from '../../shared/games/junqi/play';
import {
  fallenIn,
  flagShown,
  type JunqiState,
  type Pieces,
  sideOf,
  sidesOf,
  teamOf,
} from '../../shared/games/junqi/state';
import type { Seat } from '../../shared/games/seat';

// A yardstick that looks one move ahead. It prices each fight by what the enemy piece may be, heads for the best fight
// within its reach, and keeps out of the way of pieces that would beat it.

/** How likely a piece is to be of each kind, in the order of `KINDS`. They add up to 1. */
type Odds = number[];

const BALANCING_ROUNDS = 20;

/** The kinds that each of `side`'s pieces, alive or fallen, may still be in its opponent's eyes. By piece id. */
function candidates(state: JunqiState, side: Side): Map<string, Kind[]> {
  const board = boardOf(state.board);
  const kinds = new Map<string, Kind[]>();
  const narrow = (id: string, fits: (kind: Kind) => boolean) => kinds.set(id, (kinds.get(id) ?? KINDS).filter(fits));

  for (const slot of SLOTS) {
    if (!CAMP_SLOTS.includes(slot)) narrow(board.territory[side][slot], (kind) => mayStart(kind, slot));
  }
  for (const { id, side: owner, kind: actual } of Object.values(state.pieces)) {
    if (owner !== side) continue;
    if (state.sight === 'open') narrow(id, (kind) => kind === actual);
    else if (flagShown(state, side)) narrow(id, (kind) => (kind === FLAG) === (actual === FLAG));
  }
  for (const move of state.moves) {
    const { piece, fight: clash } = move;
    if (piece.side === side) narrow(piece.id, routeTurns(board, move.route) ? (kind) => kind === ENGINEER : isMobile);
    if (!clash || (piece.side !== side && clash.defender.side !== side)) continue;
    const [theirs, { kind: own }] = piece.side === side ? [piece, clash.defender] : [clash.defender, piece];
    if (own) {
      const verdictAs = (kind: Kind) => (theirs === piece ? fight(kind, own) : fight(own, kind));
      narrow(theirs.id, (kind) => verdictAs(kind) === clash.verdict);
    }
    if (fallenIn(move).includes(theirs)) {
      narrow(theirs.id, (kind) => kind !== FLAG && (kind === MARSHAL) === move.exposed.includes(side));
    }
  }
  return kinds;
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** Odds for each piece, scaled in turn until each kind adds up to its number in an army and each piece to 1. */
function beliefs(state: JunqiState, side: Side): Record<string, Odds> {
  if (state.game === 'flip') {
    const faceUp = Object.values(state.pieces).filter((piece) => piece.side === side);
    return Object.fromEntries(faceUp.map(({ id, kind }) => [id, KINDS.map((each) => (each === kind ? 1 : 0))]));
  }
  const known = candidates(state, side);
  let table = [...known.values()].map((kinds): Odds => KINDS.map((kind) => (kinds.includes(kind) ? 1 : 0)));
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    const scales = KINDS.map((kind, index) => PIECES[kind].count / (sum(table.map((odds) => odds[index])) || 1));
    table = table.map((odds) => {
      const scaled = odds.map((chance, index) => chance * scales[index]);
      const total = sum(scaled) || 1;
      return scaled.map((chance) => chance / total);
    });
  }
  return Object.fromEntries([...known.keys()].map((id, row) => [id, table[row]]));
}

const expected = (odds: Odds, value: (kind: Kind) => number): number =>
  odds.reduce((total, chance, index) => (chance > 0 ? total + chance * value(KINDS[index]) : total), 0);

/** The unit of every price in this file. */
const WORTH: Record<Kind, number> = {
  9: 100,
  8: 70,
  7: 48,
  6: 32,
  5: 22,
  4: 14,
  3: 9,
  2: 6,
  1: 20,
  B: 36,
  M: 16,
  F: 1000,
};
/** The share of an attack's value that is left when it lies one move further off. */
const DISCOUNT = 0.7;
/** How likely the opponent is to make an attack that would pay. */
const ENEMY_ATTACK_CHANCE = 0.3;
/** The bonuses for removing a piece that stands next to the enemy flag, or one that stands next to our own. */
const FLAG_ATTACK_BONUS = 60;
const FLAG_DEFENCE_BONUS = 400;
/** The value of what a lost fight reveals about the enemy piece. */
const INFORMATION_VALUE = 4;
/** What any fight is worth when the game is about to be drawn by the limit on quiet moves. */
const DRAW_AVOIDANCE_BONUS = 60;

/** In the flip game, a move must be worth this much to come before a flip. */
const FLIP_VALUE = 8;

interface BotView {
  board: JunqiBoard;
  pieces: Pieces;
  enemies: Station[];
  /** The odds of the enemy piece on each station. */
  odds: Record<Station, Odds>;
  /** What removing that piece gains besides its worth. */
  captureBonus: Record<Station, number>;
  drawAvoidance: number;
}

function botViewOf(state: JunqiState, seat: Seat): BotView {
  const { pieces } = state;
  const board = boardOf(state.board);
  const side = sideOf(state, seat);
  const enemySides = sidesOf(state).filter((each) => !teamOf(state, side).includes(each) && !state.out[each]);
  const enemies = enemySides.flatMap((each) => stationsOf(pieces, each));
  const byId: Record<string, Odds> = Object.assign({}, ...enemySides.map((each) => beliefs(state, each)));
  const odds = Object.fromEntries(enemies.map((station) => [station, byId[pieces[station].id]]));
  const flagBonusAt = (station: Station): number => {
    if (odds[station]) return expected(odds[station], (kind) => (kind === FLAG ? FLAG_ATTACK_BONUS : 0));
    return pieces[station]?.kind === FLAG ? FLAG_DEFENCE_BONUS : 0;
  };
  const captureBonus = Object.fromEntries(
    enemies.map((each) => [each, Math.max(0, ...board.byRoad[each].map(flagBonusAt))]),
  );
  return {
    board,
    pieces,
    enemies,
    odds,
    captureBonus,
    drawAvoidance: DRAW_AVOIDANCE_BONUS * (state.quiet / QUIET_LIMITS[state.game]) ** 2,
  };
}

function attackValue({ board, odds, captureBonus, drawAvoidance }: BotView, own: Kind, target: Station): number {
  const gain = expected(odds[target], (kind) => {
    const verdict = fight(own, kind);
    if (verdict === 'lose') return INFORMATION_VALUE - WORTH[own];
    const spent = verdict === 'both' || board.headquarters.has(target);
    return WORTH[kind] + captureBonus[target] - (spent ? WORTH[own] : 0);
  });
  return gain + drawAvoidance;
}

/** What a piece stands to lose on this station to the enemy's best reply. */
function expectedLoss({ board, pieces, odds }: BotView, own: Kind, from: Station, station: Station): number {
  if (board.camps.has(station)) return 0;
  const { [from]: _moved, ...others } = pieces;
  const losses = reach(board, others, station, false)
    .filter((attacker) => odds[attacker] && mayMove(board, attacker, { ...pieces[attacker], kind: null }))
    .map((attacker) =>
      expected(odds[attacker], (kind) => {
        if (!isMobile(kind) || fight(kind, own) === 'lose') return 0;
        return Math.max(0, WORTH[own] - (kind === own || kind === BOMB || own === BOMB ? WORTH[kind] : 0));
      }),
    );
  return ENEMY_ATTACK_CHANCE * Math.max(0, ...losses);
}

/** For each enemy that can be attacked, the number of moves to it from every station with a clear way there. */
function distances({ board, pieces, enemies }: BotView, turning: boolean): [Station, Map<Station, number>][] {
  const near = Object.fromEntries(board.stations.map((each) => [each, reach(board, pieces, each, turning)]));
  return enemies
    .filter((target) => !board.camps.has(target))
    .map((target) => {
      const moves = new Map([[target, 0]]);
      for (const [station, count] of moves) {
        if (count > 0 && (pieces[station] || board.headquarters.has(station))) continue;
        for (const next of near[station]) if (!moves.has(next)) moves.set(next, count + 1);
      }
      return [target, moves];
    });
}

export function onePlyMove(state: JunqiState, seat: Seat, random: Random): string {
  const view = botViewOf(state, seat);
  const { board, pieces } = view;
  const [straight, turning] = [distances(view, false), distances(view, true)];

  function progress(own: Kind, from: Station, to: Station): number {
    if (pieces[to]) return attackValue(view, own, to);
    if (board.headquarters.has(to)) return -WORTH[own];
    const prospects = (own === ENGINEER ? turning : straight).map(([target, moves]) => {
      const left = moves.get(to) ?? Infinity;
      return left < (moves.get(from) ?? Infinity) ? attackValue(view, own, target) * DISCOUNT ** left : 0;
    });
    return Math.max(0, ...prospects);
  }

  const flip = state.faceDown.length > 0 && { move: makeFlip(pick(random, state.faceDown)), score: FLIP_VALUE };
  let best = flip || { move: TIMEOUT, score: -Infinity };
  for (const [from, to] of movesOf(state, sideOf(state, seat))) {
    const own = pieces[from].kind;
    if (!own) continue;
    const safety = expectedLoss(view, own, from, from) - expectedLoss(view, own, from, to);
    const score = progress(own, from, to) + safety + random();
    if (score > best.score) best = { move: makeMove(from, to), score };
  }
  return best.move;
}
