import type { AnalysisMessage } from '../../shared/features/analysis';
import type { Color } from '../../shared/games/gomoku/board';
import { type Assessment, chanceFor, winsIn } from '../../shared/games/gomoku/engine/assessment';
import { t } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import type { Overlay } from './overlay';
import type { SetPreview } from './preview';
import { percent, sideName } from './words';

/** An estimate is for the side to move, as are the figures of the lines. */
export function verdictOf(assessment: Assessment, mover: Color): string {
  const { forced } = assessment;
  if (forced) {
    const [side, moves] = [sideName(forced.winner), winsIn(forced)];
    return moves === 0 ? t(`${side} has won`, `${side}已获胜`) : t(`${side} wins in ${moves}`, `${side} ${moves} 步胜`);
  }
  return `${sideName(mover)} ${percent(chanceFor(mover, assessment))}%`;
}

/** For the side to move: its chance, or the length of a proved win or loss. */
function figureOf(candidate: Assessment, mover: Color, unit = ''): string {
  const { forced } = candidate;
  if (!forced) return `${percent(chanceFor(mover, candidate))}${unit}`;
  return `${forced.winner === mover ? t('W', '胜') : t('L', '负')}${winsIn(forced)}`;
}

export function candidatesOf(found: AnalysisMessage | null, mover: Color): Overlay['candidates'] {
  if (found?.kind === 'move') return [{ move: found.move, figure: '★' }];
  const candidates = found?.kind === 'figures' ? found.figures.candidates : [];
  return candidates.map((candidate) => ({ move: candidate.best[0], figure: figureOf(candidate, mover) }));
}

interface FiguresProps {
  found: AnalysisMessage | null;
  mover: Color;
  onPreview: SetPreview;
}

/** The bar of Black's chance, and the best lines. It keeps its height while it waits, so that nothing jumps. */
export function Figures({ found, mover, onPreview }: FiguresProps) {
  const figures = found?.kind === 'figures' ? found.figures : null;
  return (
    <>
      <div class="chance-bar" aria-hidden="true">
        {figures && <span style={{ width: `${100 * figures.chance}%` }} />}
      </div>
      <div class="best-lines">
        {figures?.candidates.map((candidate, rank) => (
          <button
            key={rank}
            type="button"
            class="clipped"
            title={t('Step through this line', '逐手查看这个变化')}
            onClick={() => onPreview({ title: verdictOf(candidate, mover), moves: candidate.best, shown: 1 })}
          >
            <b>{figureOf(candidate, mover, '%')}</b> {candidate.best.map(moveName).join(' ')}
          </button>
        ))}
      </div>
    </>
  );
}
