import { type Line, type Position, positionOf } from '../position';
import { type Assessment, type Figures, finalAssessment, type Question, seeksEven } from './assessment';
import { Budget, untilInterrupted } from './budget';
import { NO_FIGURES, NO_FINDINGS, withFindings } from './figures';
import { iterationsFor } from './goals';
import { type Helpers, NO_HELPERS } from './helpers';
import { assessMove, type LineSource } from './lines';
import { cellsOf, type ScoredMove } from './search';
import type { SolveOptions } from './solver/solver';
import type { TranspositionTable } from './transposition-table';
import { solvedWin } from './win-search';

interface AnalysisOptions {
  table: TranspositionTable;
  /** Gets the figures of each depth in turn. */
  report(figures: Figures): void;
  /** Asked every hundred or so positions. */
  isInterrupted(): boolean;
  /** In milliseconds. */
  now(): number;
  helpers?: Helpers;
}

/** The depths after which the solver runs. Its first run is small, so that it does not hold up the first figures. */
const SOLVER_TURNS: Partial<Record<number, SolveOptions>> = {
  1: { by: 'fours', nodes: 5000 },
  7: { by: 'threats', nodes: 50_000 },
  13: { by: 'threats', nodes: 1_000_000 },
};

/** An `assessMove` that plays each win out only once, as a position may have a hundred. */
function assessor(position: Position, source: LineSource): (move: ScoredMove) => Assessment {
  const proved = new Map<string, Assessment>();
  return (move) => {
    const key = `${cellsOf(move)} ${move.score}`;
    const assessment = proved.get(key) ?? assessMove(position, move, source);
    if (assessment.forced) proved.set(key, assessment);
    return assessment;
  };
}

/** Searches until it is interrupted, runs out of time or has nothing more to find, and gives the last figures. */
export function analyse(line: Line, question: Question, options: AnalysisOptions): Figures {
  const position = positionOf(line);
  const final = finalAssessment(position);
  if (final) return { ...final, candidates: [], depth: 0, done: true };
  const { table, helpers = NO_HELPERS } = options;
  const job = { kind: 'search', position, table: table.buffer, question } as const;
  return helpers.during(job, () => reportEachDepth(position, question, options));
}

function reportEachDepth(position: Position, question: Question, options: AnalysisOptions): Figures {
  const { table, report, isInterrupted, now } = options;
  const { goal, lines, seconds } = question;
  let figures = NO_FIGURES;
  const deadline = now() + 1000 * (seconds ?? Infinity);
  const isOver = (): boolean => isInterrupted() || (figures.depth > 0 && now() >= deadline);
  const source = { table, time: untilInterrupted(isOver) };
  const assess = assessor(position, source);
  let win: Assessment | null = null;
  for (const { depth, moves } of iterationsFor(position, question, { table, budget: new Budget(source) })) {
    const candidates = (goal === 'every' ? moves : moves.slice(0, lines)).map(assess);
    const solverTurn = seeksEven(question) ? undefined : SOLVER_TURNS[depth];
    if (solverTurn) win ??= solvedWin(position, { ...solverTurn, ...source });
    if (isOver()) break;
    const searched = { ...candidates[0], candidates, depth, done: false };
    figures = win ? withFindings(position, question, searched, { ...NO_FINDINGS, proved: [win] }) : searched;
    report(figures);
  }
  return { ...figures, done: true };
}
