import type { Random } from '../../base/random';
import type { Seat } from '../seat';
import { beliefs, expected, type Odds } from './belief';
import { type Board, boardOf, type Station } from './board';
import { QUIET_LIMIT } from './ending';
import { shuffleLayout } from './layout';
import { mayMove, movesOf, reach, stationsOf } from './movement';
import { BOMB, ENGINEER, enemyOf, FLAG, fight, type Kind, marches } from './piece';
import { makeMove } from './report';
import { deployMove } from './setup';
import { type JunqiState, type Pieces, sideOf } from './state';

// The computer looks one move ahead. It prices each fight by what the enemy piece may be, heads for the best fight
// within its reach, and keeps out of the way of pieces that would beat it. All prices are in the points of `WORTH`.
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
/** The share of a prize that is left when it lies one move further off. */
const FADE = 0.7;
/** How likely the opponent is to make an attack that would pay. */
const CAUTION = 0.3;
/** For removing a piece that stands next to the enemy flag, or one that stands next to our own. */
const BREACH = 60;
const RESCUE = 400;
/** What losing to a piece teaches about it. */
const LESSON = 4;
/** What any fight is worth when the game is about to be drawn for want of one. */
const IMPATIENCE = 60;

interface Outlook {
  board: Board;
  pieces: Pieces;
  enemies: Station[];
  /** For the enemy piece on each station. */
  odds: Record<Station, Odds>;
  /** What removing that piece gains besides its worth. */
  bounty: Record<Station, number>;
  impatience: number;
}

function outlookOf(state: JunqiState, seat: Seat): Outlook {
  const { pieces } = state;
  const board = boardOf(state.board);
  const side = sideOf(state, seat);
  const enemies = stationsOf(pieces, enemyOf(side));
  const byId = beliefs(state, enemyOf(side));
  const odds = Object.fromEntries(enemies.map((station) => [station, byId[pieces[station].id]]));
  const stakeIn = (station: Station): number => {
    if (odds[station]) return expected(odds[station], (kind) => (kind === FLAG ? BREACH : 0));
    return pieces[station]?.kind === FLAG ? RESCUE : 0;
  };
  const bounty = Object.fromEntries(enemies.map((each) => [each, Math.max(0, ...board.byRoad[each].map(stakeIn))]));
  return { board, pieces, enemies, odds, bounty, impatience: IMPATIENCE * (state.quiet / QUIET_LIMIT) ** 2 };
}

function prize({ board, odds, bounty, impatience }: Outlook, own: Kind, target: Station): number {
  const gain = expected(odds[target], (kind) => {
    const verdict = fight(own, kind);
    if (verdict === 'lose') return LESSON - WORTH[own];
    const spent = verdict === 'both' || board.headquarters.has(target);
    return WORTH[kind] + bounty[target] - (spent ? WORTH[own] : 0);
  });
  return gain + impatience;
}

/** What a piece stands to lose on this station to the enemy's best reply. */
function danger({ board, pieces, odds }: Outlook, own: Kind, from: Station, station: Station): number {
  if (board.camps.has(station)) return 0;
  const { [from]: _moved, ...others } = pieces;
  const losses = reach(board, others, station, false)
    .filter((attacker) => odds[attacker] && mayMove(board, attacker, { ...pieces[attacker], kind: null }))
    .map((attacker) =>
      expected(odds[attacker], (kind) => {
        if (!marches(kind) || fight(kind, own) === 'lose') return 0;
        return Math.max(0, WORTH[own] - (kind === own || kind === BOMB || own === BOMB ? WORTH[kind] : 0));
      }),
    );
  return CAUTION * Math.max(0, ...losses);
}

/** For each enemy that can be attacked, the number of moves to it from every station with a clear way there. */
function distances({ board, pieces, enemies }: Outlook, turning: boolean): [Station, Map<Station, number>][] {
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

function bestMove(state: JunqiState, seat: Seat, random: Random): string {
  const outlook = outlookOf(state, seat);
  const { board, pieces } = outlook;
  const [straight, turning] = [distances(outlook, false), distances(outlook, true)];

  function progress(own: Kind, from: Station, to: Station): number {
    if (pieces[to]) return prize(outlook, own, to);
    if (board.headquarters.has(to)) return -WORTH[own];
    const prospects = (own === ENGINEER ? turning : straight).map(([target, moves]) => {
      const left = moves.get(to) ?? Infinity;
      return left < (moves.get(from) ?? Infinity) ? prize(outlook, own, target) * FADE ** left : 0;
    });
    return Math.max(0, ...prospects);
  }

  let best = { move: '', score: -Infinity };
  for (const [from, to] of movesOf(board, pieces, sideOf(state, seat))) {
    const own = pieces[from].kind;
    if (!own) continue;
    const safety = danger(outlook, own, from, from) - danger(outlook, own, from, to);
    const score = progress(own, from, to) + safety + random();
    if (score > best.score) best = { move: makeMove(from, to), score };
  }
  return best.move;
}

/** The computer's move when the game awaits it, its set-up included. It reads no rank that this seat may not know. */
export function chooseMove(state: JunqiState, seat: Seat, random: Random): string {
  if (state.armies[sideOf(state, seat)]) return bestMove(state, seat, random);
  const salt = Array.from({ length: 32 }, () => Math.floor(random() * 16).toString(16)).join('');
  return deployMove(shuffleLayout(random), salt);
}
