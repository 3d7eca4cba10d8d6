import * as v from 'valibot';
import { MAX_ANALYSIS_LINES } from '../../app/preferences';
import { whole } from '../../base';
import { COLORS, inverseOf, type Orientation, otherColor } from '../../games/gomoku/board';
import type { AnalysisGoal, Assessment, Figures, Question } from '../../games/gomoku/engine/assessment';
import { finalAssessment, GOALS, isQuickerWin, seeksEven, winsFor } from '../../games/gomoku/engine/assessment';
import { NO_FINDINGS, type StoredFindings } from '../../games/gomoku/engine/figures';
import { candidates } from '../../games/gomoku/engine/moves';
import { nameOf, SearchBoard } from '../../games/gomoku/engine/search-board';
import { OPENINGS, type Opening } from '../../games/gomoku/opening/steps';
import {
  hasSetup,
  type Line,
  legalPoints,
  lineAfter,
  type Position,
  positionOf,
  stonesOnly,
} from '../../games/gomoku/position';
import { PositionKey, turned } from '../../games/gomoku/position-key';
import { GomokuLine } from '../../games/gomoku/settings';

const Candidate = v.object({
  chance: v.number(),
  forced: v.nullable(v.object({ winner: v.picklist(COLORS), plies: whole(0) })),
  best: v.pipe(v.array(v.string()), v.minLength(1)),
});

/** Something that the engine has found for a position, as it is stored. A finding has either estimates or proofs. */
export const Finding = v.union([
  /** `opening` is given if it limited where an even stone could go. */
  v.object({
    position: GomokuLine,
    goal: v.picklist(GOALS),
    opening: v.optional(v.picklist(OPENINGS)),
    depth: whole(1),
    estimates: v.array(Candidate),
  }),
  /** `loss` is set if every move loses. */
  v.object({ position: GomokuLine, proved: v.array(Candidate), loss: v.nullable(Candidate) }),
]);
export type Finding = v.InferOutput<typeof Finding>;
type Estimates = Extract<Finding, { goal: AnalysisGoal }>;

const turnedBy = (size: number, orientation: Orientation, assessment: Assessment): Assessment => ({
  ...assessment,
  best: assessment.best.map((move) => turned(size, move, orientation)),
});

/** The same result for the position one move later, or one move earlier. */
const shifted = ({ chance, forced }: Assessment, plies: number, best: string[]): Assessment => ({
  chance,
  forced: forced && { ...forced, plies: forced.plies + plies },
  best,
});

/** An opening's zones hold only for a game that is played from the empty board. */
const limitingOpening = (line: Line, question: Question): Opening | undefined =>
  seeksEven(question) && !hasSetup(line) ? question.opening : undefined;

const slotOf = (key: PositionKey, goal: AnalysisGoal, opening: Opening = 'free'): string =>
  `${key.text} ${goal} ${opening}`;

const quickest = (wins: Assessment[]): Assessment => wins.reduce((a, b) => (isQuickerWin(b, a) ? b : a));
const slowest = (wins: Assessment[]): Assessment => wins.reduce((a, b) => (isQuickerWin(a, b) ? b : a));

/** What the engine has found in a study. It is kept by position, so any order of moves and any orientation share it. */
export class Findings {
  /** The oldest first, without estimates that deeper ones have replaced. */
  readonly all = new Set<Finding>();
  /** By position and goal. */
  private readonly estimates = new Map<string, { finding: Estimates; orientation: Orientation }>();
  /** By position. The line is in the orientation of the position's key. */
  private readonly proofs = new Map<string, Assessment>();

  get hasProofs(): boolean {
    return this.proofs.size > 0;
  }

  add(finding: Finding): void {
    const position = positionOf(finding.position);
    const key = PositionKey.of(position);
    this.all.add(finding);
    if ('goal' in finding) {
      const earlier = this.estimates.get(slotOf(key, finding.goal, finding.opening));
      if (earlier) this.all.delete(earlier.finding);
      this.estimates.set(slotOf(key, finding.goal, finding.opening), { finding, orientation: key.orientation });
      return;
    }
    if (finding.loss) this.addProof(position, key, finding.loss);
    for (const proof of finding.proved) {
      const [move, ...rest] = proof.best;
      this.addProof(position, key.after(move), shifted(proof, -1, rest));
      if (winsFor(position.toMove, proof)) this.addProof(position, key, proof);
    }
  }

  /** Who is proved to win, and how soon. */
  forcedAt(key: PositionKey): Assessment['forced'] {
    return this.proofs.get(key.text)?.forced ?? null;
  }

  recall(line: Line, question: Question): StoredFindings {
    const position = positionOf(line);
    if (finalAssessment(position)) return NO_FINDINGS;
    const key = PositionKey.of(position);
    const stored = this.estimates.get(slotOf(key, question.goal, limitingOpening(line, question)));
    const estimates = (stored?.finding.estimates ?? []).map((each) =>
      turnedBy(line.size, inverseOf(key.orientation), turnedBy(line.size, stored?.orientation ?? 0, each)),
    );
    const proofs = seeksEven(question) ? NO_FINDINGS : this.proofsAt(position, key);
    return { ...proofs, estimates, depth: stored?.finding.depth ?? 0 };
  }

  /** Adds what is new in a search's figures, carries any proof back along the line, and gives what it has added. */
  keep(line: Line, question: Question, figures: Figures): Finding[] {
    const position = positionOf(line);
    if (finalAssessment(position)) return [];
    const known = this.recall(line, question);
    const estimates = newEstimates(position, question, figures, known);
    const proofs = this.newProofs(position, question, figures, known);
    const added = [estimates, proofs].flatMap((finding) => finding ?? []);
    for (const finding of added) this.add(finding);
    return [...added, ...this.carryBack(line)];
  }

  /** Settles the positions of a line from its end, for as long as each is proved. */
  private carryBack(line: Line): Finding[] {
    const added: Finding[] = [];
    for (let plies = line.moves.length; plies >= 0; plies--) {
      const position = positionOf(lineAfter(line, plies));
      const finding = this.conclusionAt(position);
      if (finding) {
        this.add(finding);
        added.push(finding);
      }
      if (!this.forcedAt(PositionKey.of(position))) break;
    }
    return added;
  }

  private newProofs(position: Position, question: Question, figures: Figures, known: StoredFindings): Finding | null {
    if (seeksEven(question) || figures.candidates.length === 0) return null;
    const key = PositionKey.of(position);
    const isNew = (proof: Assessment): boolean => this.improves(key.after(proof.best[0]), shifted(proof, -1, []));
    const proved = figures.candidates.filter(isNew);
    // The search leaves out moves that are known to lose, and those may hold out longer.
    const losses = [...figures.candidates.slice(0, 1), ...known.proved];
    const triedAll = question.barred.length === 0 && question.goal !== 'fifths';
    const isLost = triedAll && losses.every((each) => winsFor(otherColor(position.toMove), each));
    const loss = isLost && this.improves(key, slowest(losses)) ? slowest(losses) : null;
    return proved.length > 0 || loss ? { position: stonesOnly(position), proved, loss } : null;
  }

  /** What follows from the moves that are proved: one win is enough, and a loss needs every candidate. */
  private conclusionAt(position: Position): Finding | null {
    const key = PositionKey.of(position);
    const { proved } = this.proofsAt(position, key);
    if (proved.length === 0) return null;
    const wins = proved.filter((proof) => winsFor(position.toMove, proof));
    const losing = proved.map(({ best }) => best[0]);
    const isLost = (): boolean =>
      candidates(new SearchBoard(position)).every((cell) => losing.includes(nameOf(position.size, cell)));
    const proof = wins.length > 0 ? quickest(wins) : isLost() && slowest(proved);
    if (!proof || !this.improves(key, proof)) return null;
    const outcome = wins.length > 0 ? { proved: [proof], loss: null } : { proved: [], loss: proof };
    return { position: stonesOnly(position), ...outcome };
  }

  private proofsAt(position: Position, key: PositionKey): Pick<StoredFindings, 'proved' | 'loss'> {
    if (!this.hasProofs) return NO_FINDINGS;
    const proofFor = (each: PositionKey): Assessment | null => {
      const proof = this.proofs.get(each.text);
      return proof ? turnedBy(position.size, inverseOf(each.orientation), proof) : null;
    };
    const proved = legalPoints(position).flatMap((move) => {
      const next = proofFor(key.after(move));
      return next ? shifted(next, 1, [move, ...next.best]) : [];
    });
    const result = proofFor(key);
    if (!result) return { proved, loss: null };
    const isListed = proved.some(({ best }) => best[0] === result.best[0]);
    if (result.best.length > 0 && !isListed) proved.push(result);
    return { proved, loss: winsFor(position.toMove, result) ? null : result };
  }

  private improves(key: PositionKey, proof: Assessment): boolean {
    const known = this.proofs.get(key.text);
    return proof.forced !== null && (!known || isQuickerWin(proof, known));
  }

  private addProof({ size }: Position, key: PositionKey, proof: Assessment): void {
    if (this.improves(key, proof)) this.proofs.set(key.text, turnedBy(size, key.orientation, proof));
  }
}

/**
 * Estimates are kept unless points were barred, or deeper ones still stand. Only those that can be listed keep their
 * lines.
 */
function newEstimates(position: Position, question: Question, figures: Figures, known: StoredFindings): Finding | null {
  const { depth } = figures;
  const estimates = figures.candidates
    .filter(({ forced }) => !forced)
    .map((candidate, rank) =>
      rank < MAX_ANALYSIS_LINES ? candidate : { ...candidate, best: candidate.best.slice(0, 1) },
    );
  const standing = known.estimates.filter(({ best }) => !known.proved.some((proof) => proof.best[0] === best[0]));
  const isOutdone = standing.length > 0 && known.depth > depth;
  if (question.barred.length > 0 || estimates.length === 0 || isOutdone) return null;
  return {
    position: stonesOnly(position),
    goal: question.goal,
    opening: limitingOpening(position, question),
    depth,
    estimates,
  };
}
