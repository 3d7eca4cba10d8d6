import type { AnalysisMessage } from '../../../shared/features/analysis';
import type { Color } from '../../../shared/games/gomoku/board';
import {
  type Assessment,
  chanceFor,
  type Question,
  seeksEven,
  winsIn,
} from '../../../shared/games/gomoku/engine/assessment';
import { t } from '../../base/language';
import type { Overlay } from '../../games/gomoku/StudyBoard';
import { moveName, sideName } from '../../games/gomoku/scene';
import { Button } from '../../ui';

/** Only a proved result is certain, so an estimate is kept from 1 to 99. */
const percent = (chance: number): number => Math.min(99, Math.max(1, Math.round(100 * chance)));

/** The proved result, or else the winning chance of the side to move. */
export function verdictOf(assessment: Pick<Assessment, 'chance' | 'forced'>, mover: Color): string {
  const { forced } = assessment;
  if (forced) {
    const [side, moves] = [sideName(forced.winner), winsIn(forced)];
    return moves === 0 ? t(`${side} has won`, `${side}已获胜`) : t(`${side} wins in ${moves}`, `${side} ${moves} 步胜`);
  }
  return `${sideName(mover)} ${percent(chanceFor(mover, assessment))}%`;
}

/** For the side to move: its chance, or the length of a proved win or loss. */
function figureOf(candidate: Assessment, mover: Color): string {
  const { forced } = candidate;
  if (!forced) return `${percent(chanceFor(mover, candidate))}`;
  // A letter would make it read as a point, such as L11.
  return `${forced.winner === mover ? t('+', '胜') : t('−', '负')}${winsIn(forced)}`;
}

/** A move is close to the best within this much winning chance. */
const CLOSE = 0.12;

function toneOf(candidate: Assessment, best: Assessment, mover: Color): Overlay['candidates'][number]['tone'] {
  if (candidate.forced) return candidate.forced.winner === mover ? 'best' : 'lost';
  if (candidate === best) return 'best';
  return Math.abs(candidate.chance - best.chance) <= CLOSE ? 'close' : 'poor';
}

/** Of pairs, only the first is shown, with its stones as A and B. */
export function candidatesOf(found: AnalysisMessage | null, { goal }: Question, mover: Color): Overlay['candidates'] {
  if (found?.kind === 'move') return [{ move: found.move, figure: '★', tone: 'best' }];
  const candidates = found?.kind === 'figures' ? found.figures.candidates : [];
  const [first] = candidates;
  if (goal === 'even-pair') {
    return (first?.best ?? []).slice(0, 2).map((move, index) => ({ move, figure: 'AB'[index], tone: 'best' }));
  }
  return candidates.map((each) => ({
    move: each.best[0],
    figure: figureOf(each, mover),
    tone: toneOf(each, first, mover),
  }));
}

interface BestLinesProps {
  found: AnalysisMessage | null;
  question: Question;
  mover: Color;
  /** `stones` says how many of the moves the answer consists of. */
  onLine(title: string, moves: string[], stones: number): void;
}

/** The bar of Black's chance, and the best lines. It keeps its height while it waits, so that nothing jumps. */
export function BestLines({ found, question, mover, onLine }: BestLinesProps) {
  const figures = found?.kind === 'figures' ? found.figures : null;
  const { goal, lines } = question;
  const stones = goal === 'even-pair' ? 2 : 1;
  // What follows an even stone is left out, as the other player first chooses a colour.
  const movesOf = ({ best }: Assessment): string[] => (seeksEven(question) ? best.slice(0, stones) : best);
  return (
    <>
      <div class="chance-bar" aria-hidden="true">
        {figures && <span style={{ width: `${100 * figures.chance}%` }} />}
      </div>
      <div class="best-lines" style={{ '--lines': String(lines) }}>
        {figures?.candidates.slice(0, lines).map((candidate, rank) => (
          <Button
            key={rank}
            look="clipped"
            title={t('Step through this line', '逐手查看这个变化')}
            onClick={() => onLine(verdictOf(candidate, mover), movesOf(candidate), stones)}
          >
            <b>{figureOf(candidate, mover) + (candidate.forced ? '' : '%')}</b>{' '}
            {movesOf(candidate).map(moveName).join(' ')}
          </Button>
        ))}
      </div>
    </>
  );
}
