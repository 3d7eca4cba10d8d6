import * as v from 'valibot';
import { whole } from '../../base';
import { COLORS, inverseOf, type Orientation } from '../../games/gomoku/board';
import type { Assessment, Figures, Goal, Question } from '../../games/gomoku/engine/assessment';
import { finalAssessment, GOALS, isQuickerWin, seeksEven } from '../../games/gomoku/engine/assessment';
import { type Knowledge, NO_KNOWLEDGE } from '../../games/gomoku/engine/figures';
import { candidates } from '../../games/gomoku/engine/moves';
import { nameOf, SearchBoard } from '../../games/gomoku/engine/search-board';
import { type Line, legalPoints, lineAfter, type Position, positionOf, stonesOnly } from '../../games/gomoku/position';
import { PositionKey, turned } from '../../games/gomoku/position-key';
import { GomokuLine } from '../../games/gomoku/settings';

const Candidate = v.object({
  chance: v.number(),
  forced: v.nullable(v.object({ winner: v.picklist(COLORS), plies: whole(0) })),
  best: v.pipe(v.array(v.string()), v.minLength(1)),
});

/** Something that the engine has found for a position, as it is stored. A finding has either estimates or proofs. */
export const Finding = v.union([
  v.object({ position: GomokuLine, goal: v.picklist(GOALS), depth: whole(1), estimates: v.array(Candidate) }),
  /** `loss` is set if every move loses. */
  v.object({ position: GomokuLine, proved: v.array(Candidate), loss: v.nullable(Candidate) }),
]);
export type Finding = v.InferOutput<typeof Finding>;
type Estimates = Extract<Finding, { goal: Goal }>;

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
      const earlier = this.estimates.get(`${key.text} ${finding.goal}`);
      if (earlier) this.all.delete(earlier.finding);
      this.estimates.set(`${key.text} ${finding.goal}`, { finding, orientation: key.orientation });
      return;
    }
    if (finding.loss) this.addProof(position, key, finding.loss);
    for (const proof of finding.proved) {
      const [move, ...rest] = proof.best;
      this.addProof(position, key.after(move), shifted(proof, -1, rest));
      if (proof.forced?.winner === position.toMove) this.addProof(position, key, proof);
    }
  }

  /** Who is proved to win, and how soon. */
  forcedAt(key: PositionKey): Assessment['forced'] {
    return this.proofs.get(key.text)?.forced ?? null;
  }

  recall(line: Line, question: Question): Knowledge {
    const position = positionOf(line);
    if (finalAssessment(position)) return NO_KNOWLEDGE;
    const key = PositionKey.of(position);
    const stored = this.estimates.get(`${key.text} ${question.goal}`);
    const estimates = (stored?.finding.estimates ?? []).map((each) =>
      turnedBy(line.size, inverseOf(key.orientation), turnedBy(line.size, stored?.orientation ?? 0, each)),
    );
    const proofs = seeksEven(question) ? NO_KNOWLEDGE : this.proofsAt(position, key);
    return { ...proofs, estimates, depth: stored?.finding.depth ?? 0 };
  }

  /** Adds what is new in a search's figures, carries any proof back along the line, and gives what it has added. */
  keep(line: Line, question: Question, figures: Figures): Finding[] {
    const position = positionOf(line);
    if (figures.candidates.length === 0) return [];
    const known = this.recall(line, question);
    const news = [newEstimates(position, question, figures, known), this.newProofs(position, question, figures)];
    const added = news.flatMap((finding) => finding ?? []);
    for (const finding of added) this.add(finding);
    if (!added.some((finding) => 'proved' in finding)) return added;

    for (let plies = line.moves.length; plies >= 0; plies--) {
      const earlier = positionOf(lineAfter(line, plies));
      const finding = this.conclusionAt(earlier);
      if (finding) this.add(finding);
      if (finding) added.push(finding);
      if (!this.forcedAt(PositionKey.of(earlier))) break;
    }
    return added;
  }

  private newProofs(position: Position, question: Question, figures: Figures): Finding | null {
    if (seeksEven(question)) return null;
    const key = PositionKey.of(position);
    const isNew = (proof: Assessment): boolean => this.improves(key.after(proof.best[0]), shifted(proof, -1, []));
    const proved = figures.candidates.filter(isNew);
    // The search leaves out moves that are known to lose, and those may hold out longer.
    const known = this.proofsAt(position, key).proved;
    const losses = [...figures.candidates.slice(0, 1), ...known];
    const triedAll = question.barred.length === 0 && question.goal !== 'fifths';
    const isLost = triedAll && losses.every(({ forced }) => forced && forced.winner !== position.toMove);
    const loss = isLost && this.improves(key, slowest(losses)) ? slowest(losses) : null;
    return proved.length > 0 || loss ? { position: stonesOnly(position), proved, loss } : null;
  }

  /** What follows from the moves that are proved: one win is enough, and a loss needs every candidate. */
  private conclusionAt(position: Position): Finding | null {
    const key = PositionKey.of(position);
    const { proved } = this.proofsAt(position, key);
    const wins = proved.filter(({ forced }) => forced?.winner === position.toMove);
    const nothing = { position: stonesOnly(position), proved: [], loss: null };
    if (wins.length > 0) return this.improves(key, quickest(wins)) ? { ...nothing, proved: [quickest(wins)] } : null;
    const losing = proved.map(({ best }) => best[0]);
    const isLost = candidates(new SearchBoard(position)).every((cell) => losing.includes(nameOf(position.size, cell)));
    return isLost && proved.length > 0 && this.improves(key, slowest(proved))
      ? { ...nothing, loss: slowest(proved) }
      : null;
  }

  private proofsAt(position: Position, key: PositionKey): Pick<Knowledge, 'proved' | 'loss'> {
    if (!this.hasProofs) return NO_KNOWLEDGE;
    const proofFor = (each: PositionKey): Assessment | null => {
      const proof = this.proofs.get(each.text);
      return proof ? turnedBy(position.size, inverseOf(each.orientation), proof) : null;
    };
    const proved = legalPoints(position).flatMap((move) => {
      const next = proofFor(key.after(move));
      return next ? shifted(next, 1, [move, ...next.best]) : [];
    });
    const own = proofFor(key);
    const isListed = proved.some(({ best }) => best[0] === own?.best[0]);
    if (own?.best.length && !isListed) proved.push(own);
    return { proved, loss: own?.forced?.winner === position.toMove ? null : own };
  }

  private improves(key: PositionKey, proof: Assessment): boolean {
    const known = this.proofs.get(key.text);
    return proof.forced !== null && (!known || isQuickerWin(proof, known));
  }

  private addProof({ size }: Position, key: PositionKey, proof: Assessment): void {
    if (this.improves(key, proof)) this.proofs.set(key.text, turnedBy(size, key.orientation, proof));
  }
}

/** Estimates are kept unless points were barred, or deeper ones are known and some of those still stand. */
function newEstimates(position: Position, question: Question, figures: Figures, known: Knowledge): Finding | null {
  const { depth } = figures;
  const estimates = figures.candidates.filter(({ forced }) => !forced);
  const standing = known.estimates.filter(({ best }) => !known.proved.some((proof) => proof.best[0] === best[0]));
  const isOutdone = standing.length > 0 && known.depth > depth;
  if (question.barred.length > 0 || estimates.length === 0 || isOutdone) return null;
  return { position: stonesOnly(position), goal: question.goal, depth, estimates };
}
