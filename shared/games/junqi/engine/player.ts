import { pick, type Random } from '../../../base';
import type { Seat } from '../../seat';
import { makeFlip } from '../flip';
import { legalMoves } from '../junqi';
import { shuffleLayout } from '../layout';
import { makeMove, TIMEOUT } from '../play';
import { deployMove } from '../setup';
import { type JunqiState, mustSetUp, sideOf } from '../state';
import { fromOf, toOf } from './battle';
import type { Brain } from './brain';
import { FlipBoard } from './flip-board';
import { FlipSearch } from './flip-search';
import { type Geometry, NONE } from './geometry';
import { Knowledge } from './knowledge';
import { RolloutSearch } from './search';

/** With armies, the levels below the top draw a move from the policy, at these temperatures. The top level searches. */
const TEMPERATURES = [32, 14, 8, 4.7, 0.5];

/** `careless` is the share of its moves that a level makes at random. */
const FLIP_LEVELS = [
  { careless: 0.75, depth: 1, flips: 1, noise: 0.4 },
  { careless: 0.45, depth: 1, flips: 1, noise: 0.3 },
  { careless: 0.22, depth: 1, flips: 1, noise: 0.2 },
  { careless: 0.06, depth: 1, flips: 2, noise: 0.1 },
  { careless: 0, depth: 1, flips: 6, noise: 0 },
  { careless: 0, depth: 30, flips: 50, noise: 0 },
];

/** Any first flip is as good as another, but these have the most camps beside them. */
const FIRST_FLIPS = ['c3', 'b4', 'd4', 'c5', 'c8', 'b9', 'd9', 'c10'];

export interface MoveOptions {
  brain: Brain;
  level: number;
  random: Random;
  /** Whether there is time left. Only the top level goes on until there is none. */
  hasTime(): boolean;
}

function typed({ stations }: Geometry, move: number): string {
  if (move === NONE) return TIMEOUT;
  const [from, to] = [stations[fromOf(move)], stations[toOf(move)]];
  return from === to ? makeFlip(from) : makeMove(from, to);
}

function flipMove(state: JunqiState, seat: Seat, { brain, level, random, hasTime }: MoveOptions): string {
  const { careless, ...effort } = FLIP_LEVELS[level - 1];
  if (random() < careless) return pick(random, legalMoves(state, seat)) ?? TIMEOUT;
  if (state.moves.length === 0) return makeFlip(pick(random, FIRST_FLIPS));
  const board = new FlipBoard(state);
  return typed(board.geometry, new FlipSearch(board, brain.flip, { ...effort, hasTime }, random).bestMove());
}

function armyMove(state: JunqiState, seat: Seat, { brain, level, random, hasTime }: MoveOptions): string {
  const knowledge = new Knowledge(state, sideOf(state, seat));
  const search = new RolloutSearch(knowledge, brain, random);
  const temperature = TEMPERATURES.at(level - 1);
  return typed(knowledge.geometry, temperature ? search.guess(temperature) : search.search(hasTime));
}

/** The computer's move when the game awaits it, its set-up included. It reads no rank that this seat may not know. */
export function chooseMove(state: JunqiState, seat: Seat, thinking: MoveOptions): string {
  if (state.game === 'flip') return flipMove(state, seat, thinking);
  if (!mustSetUp(state, sideOf(state, seat))) return armyMove(state, seat, thinking);
  const { random } = thinking;
  const salt = Array.from({ length: 32 }, () => Math.floor(random() * 16).toString(16)).join('');
  return deployMove(shuffleLayout(random), salt);
}
