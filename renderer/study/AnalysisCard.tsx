import { useLayoutEffect, useState } from 'preact/hooks';
import { text } from '../../shared/base/text';
import type { StudyView } from '../../shared/features/study/view';
import type { Color } from '../../shared/games/gomoku/board';
import { lineKey } from '../../shared/games/gomoku/engine/assessment';
import type { Line } from '../../shared/games/gomoku/position';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import { Button } from '../ui/controls';
import { toast } from '../ui/Toasts';
import { edit } from './actions';
import type { LiveAnalysis } from './analysis';
import { Figures, verdictOf } from './Figures';
import type { SetPreview } from './preview';
import type { Reviewing } from './review';
import { sideName } from './words';

interface AnalysisCardProps {
  view: StudyView;
  mover: Color;
  analysis: LiveAnalysis;
  review: Reviewing;
  onPreview: SetPreview;
}

function headline({ isOn, found }: LiveAnalysis, mover: Color): string {
  if (found?.kind === 'figures') return verdictOf(found.figures, mover);
  return isOn && !found ? t('Thinking…', '思考中…') : t(`${sideName(mover)} to move`, `轮到${sideName(mover)}`);
}

function EngineChoice({ engine, found, setEngine }: LiveAnalysis) {
  const { engines } = useApp().preferences;
  if (engines.length === 0) return null;
  return (
    <div class="row">
      <select
        class="grow"
        aria-label={t('Engine', '引擎')}
        value={engine}
        onChange={({ currentTarget }) => setEngine(currentTarget.value)}
      >
        <option value="">{t('Wuzi’s engine', '内置引擎')}</option>
        {engines.map((path) => (
          <option key={path} value={path}>
            {path.split(/[\\/]/).at(-1)}
          </option>
        ))}
      </select>
      {found?.kind === 'move' && (
        <Button look="small primary" onClick={() => edit({ kind: 'play', moves: [found.move] })}>
          {t(`Play ${moveName(found.move)}`, `下 ${moveName(found.move)}`)}
        </Button>
      )}
    </div>
  );
}

/** Leaving the position cancels the search. */
function FindWin({ line, mover, onPreview }: { line: Line; mover: Color; onPreview: SetPreview }) {
  const [isSearching, setSearching] = useState(false);
  useLayoutEffect(() => () => void ask('findWin', null), [lineKey(line)]);
  async function search(): Promise<void> {
    setSearching(true);
    const answer = await ask('findWin', line);
    setSearching(false);
    if (!answer.ok || !answer.value) return;
    const { win } = answer.value;
    const side = sideName(mover);
    if (win)
      onPreview({ title: t(`${side} wins in ${win.moves}`, `${side} ${win.moves} 步胜`), moves: win.line, shown: 1 });
    else toast(text(`No forced win was found for ${side}.`, `没有找到${side}的必胜手段。`));
  }
  if (isSearching) return <Button onClick={() => ask('findWin', null)}>{t('Stop searching', '停止寻找')}</Button>;
  return <Button onClick={search}>{t('Find a forced win', '寻找必胜')}</Button>;
}

const ReviewProgress = ({ done, total, onCancel }: { done: number; total: number; onCancel(): void }) => (
  <div class="row">
    <label class="field review-progress">
      <span class="note">{t(`Reviewing position ${done} of ${total}…`, `正在分析第 ${done} / ${total} 个局面…`)}</span>
      <progress max={total} value={done} />
    </label>
    <Button onClick={onCancel}>{t('Cancel', '取消')}</Button>
  </div>
);

export function AnalysisCard({ view, mover, analysis, review, onPreview }: AnalysisCardProps) {
  const { isOn, engine, found, setOn } = analysis;
  if (view.inPlay) {
    return (
      <p class="card note">
        {t(
          'This network game is not over, so the computer cannot help with it yet.',
          '这盘联机对局还没结束，暂时不能借助电脑。',
        )}
      </p>
    );
  }
  const depth = found?.kind === 'figures' && !found.figures.forced ? found.figures.depth : 0;
  return (
    <section class="card analysis" aria-label={t('Analysis', '分析')}>
      <div class="row">
        <h2>{headline(analysis, mover)}</h2>
        <span class="note grow clipped">{depth > 0 && t(`depth ${depth}`, `深度 ${depth}`)}</span>
        <label class="toggle">
          {t('Analysis', '分析')}
          <input type="checkbox" checked={isOn} onChange={() => setOn(!isOn)} />
        </label>
      </div>
      {isOn && !engine && <Figures found={found} mover={mover} onPreview={onPreview} />}
      {isOn && <EngineChoice {...analysis} />}
      {review.progress ? (
        <ReviewProgress {...review.progress} onCancel={review.cancel} />
      ) : (
        <div class="actions">
          <FindWin line={view.line} mover={mover} onPreview={onPreview} />
          <Button disabled={view.whole.line.moves.length === 0} onClick={review.start}>
            {t('Review the game', '分析整盘棋')}
          </Button>
        </div>
      )}
    </section>
  );
}
