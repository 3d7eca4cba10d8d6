import type { Text } from '../../../base';
import { type Color, colorAt, EMPTY, otherColor, PASS, parsePoint, winningRow } from '../board';
import type { Opening } from '../opening/steps';
import { type Line, type Position, positionOf } from '../position';
import { foulAt } from '../renju';

/* What the engine says of positions and games. A page may import this file: it loads none of the engine. */

/** Names the position at the end of a line, and the game that led to it. */
export const lineKey = ({ size, rule, setup, first, moves }: Line): string =>
  JSON.stringify([size, rule, setup.black, setup.white, first, moves]);

interface Forced {
  winner: Color;
  /** Both sides' moves up to and including the five, so 0 once it is made. It is an upper bound: the line may be shorter. */
  plies: number;
}

export interface Assessment {
  /** Black's chance of winning, from 0 to 1. A draw counts as half. */
  chance: number;
  /** Set only when proved. */
  forced: Forced | null;
  /** The best play of both sides, as point names or `PASS`. A forced line ends with the five. Empty if the game is over. */
  best: string[];
}

export const chanceFor = (color: Color, { chance }: { chance: number }): number =>
  color === 'black' ? chance : 1 - chance;

export const winsFor = (color: Color, { forced }: Assessment): boolean => forced?.winner === color;

/** The N of "wins in N": the winner's moves, the five included. */
export const winsIn = ({ plies }: Forced): number => Math.ceil(plies / 2);

/** Whether the first is a proved win, and the second is no win for the same side or a slower one. */
export function isQuickerWin({ forced: win }: Assessment, { forced: other }: Assessment): boolean {
  return win !== null && (other?.winner !== win.winner || win.plies < other.plies);
}

/**
 * What an analysis looks for: the `best` moves, the best `fifths` of different shapes, a verdict on `every` candidate,
 * or the stone or the pair that leaves the game most `even`.
 */
export const GOALS = ['best', 'every', 'fifths', 'even', 'even-pair'] as const;
export type AnalysisGoal = (typeof GOALS)[number];

export interface Question {
  goal: AnalysisGoal;
  /** How many moves to give. The goal `every` gives all. */
  lines: number;
  /** Points that are not to be tried as the next move. */
  barred: string[];
  /** An even stone stays where this opening allows it. */
  opening: Opening;
  /** null for no limit. */
  seconds: number | null;
}

export const USUAL_QUESTION: Question = { goal: 'best', lines: 3, barred: [], opening: 'free', seconds: null };

export const analysisKey = (line: Line, { goal, lines, barred, opening, seconds }: Question): string =>
  lineKey(line) + JSON.stringify([goal, lines, barred, opening, seconds]);

export const seeksEven = ({ goal }: Question): boolean => goal === 'even' || goal === 'even-pair';

/** What a search has found so far. Its own assessment is that of the first candidate, if there is one. */
export interface Figures extends Assessment {
  /**
   * Best first; each move is `best[0]`. Fewer than were asked for if only so many meet a threat, and none if the game
   * is over.
   */
  candidates: Assessment[];
  /** In plies. */
  depth: number;
  /** Nothing more will come: the results are certain, or the time is up. */
  done: boolean;
}

interface ForcedWin {
  /** Both sides' moves, from the winner's first to the five. */
  line: string[];
  /** The winner's moves, the five included. */
  moves: number;
  /** Whether the winner plays only fours, or other moves too. */
  by: 'fours' | 'threats';
}

export interface WinSearch {
  /** A win for the side to move. null means that none was found, not that there is none. */
  win: ForcedWin | null;
  /** Proved: the side to move has no win by continuous fours. */
  noWinByFours: boolean;
}

export interface ReviewedGame extends Line {
  /** For a result that the board does not show, such as a resignation. */
  winner?: Color | null;
  /** Its stones are placed by its rules and not to win, so they get no remark. */
  opening?: Opening;
}

export interface Remark {
  /** The move remarked on, from 1. */
  ply: number;
  /** `??` throws away a forced win or allows one; `?` is any other mistake. */
  mark: '?' | '??';
  /** Whole sentences: what the move cost, and what was better. */
  words: Text;
  /** A sentence for a beginner, such as "White did not stop the open three." */
  reason: Text | null;
  /** A better line, from the position before that move. A winning one ends with the five. */
  better: string[];
  /** The side had a forced win, so the position before the move can be a puzzle. */
  isMissedWin: boolean;
}

/** A review so far. The same game always gets the same one. */
export interface Review {
  /** The `lineKey` of the game reviewed. Show a review only on that game. */
  game: string;
  /** One for the start and one for the position after each move. `chance` is the graph's figure. */
  assessments: Assessment[];
  /** null until every position is assessed. */
  remarks: Remark[] | null;
}

/** A set-up, or a record that goes on after its end, may hold a five that the last move did not make. */
const hasFive = (position: Position, color: Color): boolean =>
  position.cells.some(
    (_, point) => colorAt(position, point) === color && winningRow(position, position.rule, point, color),
  );

/** Whether the last move was Black's, on a point that Renju forbids. */
export function endsInFoul(position: Position): boolean {
  const { size, rule, moves, toMove } = position;
  const point = parsePoint(size, moves.at(-1) ?? PASS);
  if (rule !== 'renju' || toMove !== 'white' || point === null) return false;
  const before = positionOf({ ...position, moves: moves.slice(0, -1) });
  return before.cells[point] === EMPTY && foulAt(before, point) !== null;
}

/** The assessment of a position in which the game is over, or null if it goes on. */
export function finalAssessment(position: Position): Assessment | null {
  const { toMove, moves, cells } = position;
  const fiveMaker = [otherColor(toMove), toMove].find((color) => hasFive(position, color));
  const winner = fiveMaker ?? (endsInFoul(position) ? 'white' : null);
  if (winner) return { chance: Number(winner === 'black'), forced: { winner, plies: 0 }, best: [] };
  const bothPassed = moves.at(-1) === PASS && moves.at(-2) === PASS;
  return bothPassed || !cells.includes(EMPTY) ? { chance: 0.5, forced: null, best: [] } : null;
}
