import { useEffect } from 'preact/hooks';
import type { Assessment, Remark } from '../../../shared/games/gomoku/engine/assessment';
import type { Line } from '../../../shared/games/gomoku/position';
import { ask } from '../../app/bridge';
import { useApp } from '../../app/state';
import { say, t } from '../../base/language';
import { Button } from '../../ui/controls';
import { lineOf } from './record';
import { moveName } from './scene';

/** A winning chance this close to a half counts as even. */
const EVEN_MARGIN = 0.12;

interface ReviewProps {
  line: Line;
  ply: number;
  onPly(ply: number): void;
  shown: Remark | null;
  onShow(remark: Remark): void;
}

function assessmentWords({ chance, forced }: Assessment): string {
  const blackLeads = forced ? forced.winner === 'black' : chance > 0.5;
  const side = blackLeads ? t('Black', '黑方') : t('White', '白方');
  if (forced)
    return forced.plies === 0
      ? t(`${side} has won.`, `${side}已获胜。`)
      : t(`${side} can force a win.`, `${side}有必胜手段。`);
  return Math.abs(chance - 0.5) < EVEN_MARGIN
    ? t('About even.', '形势相当。')
    : t(`${side} stands better.`, `${side}占优。`);
}

/** Black's winning chance after each move, as the dark area. */
function Graph({
  assessments,
  remarks,
  ply,
  onPly,
}: { assessments: Assessment[]; remarks: Remark[] } & Pick<ReviewProps, 'ply' | 'onPly'>) {
  const last = Math.max(1, assessments.length - 1);
  const x = (at: number): number => (100 * at) / last;
  const y = (at: number): number => 100 * (1 - assessments[at].chance);
  return (
    <svg
      class="graph"
      role="img"
      aria-label={t('Who stood better, move by move', '每一手的形势')}
      onPointerDown={({ clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        onPly(Math.round(((clientX - left) / width) * last));
      }}
    >
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon points={`0,100 ${assessments.map((_, at) => `${x(at)},${y(at)}`).join(' ')} 100,100`} />
      </svg>
      <line class="even" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="now" x1={`${x(ply)}%`} x2={`${x(ply)}%`} y1="0" y2="100%" />
      {remarks.map((remark) => (
        <circle key={remark.ply} cx={`${x(remark.ply)}%`} cy={`${Math.min(93, Math.max(7, y(remark.ply)))}%`} r="4.5" />
      ))}
    </svg>
  );
}

export function Review({ line, ply, onPly, shown, onShow }: ReviewProps) {
  const { review } = useApp();
  useEffect(() => () => void ask('review', null), [line]);
  if (!review) {
    return (
      <div class="empty">
        <p class="note">
          {t('The computer goes through the game and shows where it turned.', '电脑会分析整盘棋，指出胜负的转折点。')}
        </p>
        <Button look="primary" disabled={line.moves.length === 0} onClick={() => ask('review', lineOf(line))}>
          {t('Review this game', '分析这盘棋')}
        </Button>
      </div>
    );
  }
  const { assessments, remarks } = review;
  if (!remarks) {
    return (
      <div class="empty">
        <progress aria-label={t('Reviewing', '正在分析')} max={line.moves.length + 1} value={assessments.length} />
        <p class="note">
          {t(
            `Looking at move ${assessments.length} of ${line.moves.length}…`,
            `正在分析第 ${assessments.length} 手，共 ${line.moves.length} 手…`,
          )}
        </p>
        <Button onClick={() => ask('review', null)}>{t('Cancel', '取消')}</Button>
      </div>
    );
  }
  return (
    <div class="scroll stack">
      <Graph assessments={assessments} remarks={remarks} ply={ply} onPly={onPly} />
      <p class="note">{assessments[ply] && assessmentWords(assessments[ply])}</p>
      {remarks.length === 0 && <p class="note">{t('No move changed the game much.', '没有明显改变形势的着法。')}</p>}
      {remarks.map((remark) => (
        <button
          key={remark.ply}
          type="button"
          class="list-button"
          aria-pressed={remark.ply === shown?.ply}
          onClick={() => onShow(remark)}
        >
          <b>
            {remark.ply}. {moveName(line.moves[remark.ply - 1])}
          </b>
          <span>{say(remark.words).replace(/\b[a-t]\d+\b/g, moveName)}</span>
        </button>
      ))}
    </div>
  );
}
