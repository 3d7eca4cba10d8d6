import { useLayoutEffect, useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { ReviewEdit } from '../../../shared/features/study/requests';
import type { StudyView } from '../../../shared/features/study/view';
import type { Color } from '../../../shared/games/gomoku/board';
import { type Assessment, lineKey, type Remark } from '../../../shared/games/gomoku/engine/assessment';
import { ask, useApp } from '../../app';
import { say, sentences, t } from '../../base/language';
import { moveName, sideName } from '../../games/gomoku/scene';
import { Button, Select, toast } from '../../ui';
import { Figures, type LiveAnalysis, verdictOf } from '../analysis';
import { edit, toMoveWords } from './view';

function reviewEdit(assessments: Assessment[], remarks: Remark[]): ReviewEdit {
  return {
    kind: 'review',
    chances: assessments.map(({ chance }) => chance),
    remarks: remarks.map(({ ply, mark, reason, words, better, missed }) => ({
      ply,
      quality: mark === '??' ? 'blunder' : 'mistake',
      comment: sentences(reason ? say(reason) : false, say(words)).replace(/\b[a-t]\d+\b/g, moveName),
      better,
      missedWin: missed !== null,
    })),
  };
}

/** Reviews the line on show, and writes the result into the tree. Opening another game ends the review. */
export function useReview({ key, whole }: StudyView) {
  const { review } = useApp();
  const [asked, setAsked] = useState<StudyView['whole'] | null>(null);
  const ours = asked && review?.game === lineKey(asked.line) ? review : null;

  function cancel(): void {
    setAsked(null);
    void ask('review', null);
  }
  useLayoutEffect(() => cancel, [key]);
  useLayoutEffect(() => {
    if (!asked || !ours?.remarks) return;
    void edit(reviewEdit(ours.assessments, ours.remarks), { key, node: asked.end });
    cancel();
  }, [Boolean(ours?.remarks)]);

  return {
    /** How many positions have been assessed, while a review is under way. */
    progress: asked && ours && { done: ours.assessments.length, total: asked.line.moves.length + 1 },
    start() {
      setAsked(whole);
      void ask('review', { ...whole.line, winner: whole.winner });
    },
    cancel,
  };
}

/** A line of the engine's that is being stepped through, and is not in the tree. */
interface Preview {
  title: string;
  moves: string[];
  /** How many of them are on the board. */
  shown: number;
}

type SetPreview = (preview: Preview | null) => void;

/** A preview lasts while the position that it starts from is on show. */
export function usePreview({ key, line }: StudyView): [Preview | null, SetPreview] {
  const position = key + lineKey(line);
  const [held, hold] = useState<{ position: string; preview: Preview | null } | null>(null);
  if (held && held.position !== position) hold(null);
  return [held?.position === position ? held.preview : null, (preview) => hold({ position, preview })];
}

/** Stepping back from its first move ends it. */
export function stepPreview(preview: Preview, direction: string): Preview | null {
  const { shown, moves } = preview;
  const to = { start: 0, back: shown - 1, forward: shown + 1, end: moves.length }[direction] ?? shown;
  return to === 0 ? null : { ...preview, shown: Math.min(to, moves.length) };
}

export function PreviewCard({ preview, onChange }: { preview: Preview; onChange: SetPreview }) {
  const { title, moves, shown } = preview;
  return (
    <section class="card column analysis prompt attention" aria-label={t('The computer’s line', '电脑给出的变化')}>
      <h2>{title}</h2>
      <div class="move-row">
        {moves.map((move, index) => (
          <Button
            key={index}
            aria-current={index + 1 === shown}
            onClick={() => onChange({ ...preview, shown: index + 1 })}
          >
            {moveName(move)}
          </Button>
        ))}
      </div>
      <div class="actions">
        <Button label={t('Back to the position', '回到原局面')} onClick={() => onChange(null)} />
        <Button look="primary" label={t('Add to the tree', '加入棋谱')} onClick={() => edit({ kind: 'play', moves })} />
      </div>
    </section>
  );
}

interface AnalysisCardProps {
  view: StudyView;
  mover: Color;
  analysis: LiveAnalysis;
  review: ReturnType<typeof useReview>;
  /** Starts a preview of a line. */
  onLine(title: string, moves: string[]): void;
}

function headline({ isOn, found }: LiveAnalysis, mover: Color): string {
  if (found?.kind === 'figures') return verdictOf(found.figures, mover);
  return isOn && !found ? t('Thinking…', '思考中…') : toMoveWords(mover);
}

function EngineChoice({ engine, found, setEngine }: LiveAnalysis) {
  const { engines } = useApp().preferences;
  if (engines.length === 0) return null;
  const options = ['', ...engines].map(
    (path) => [path, path ? path.split(/[\\/]/).at(-1) : t('Wuzi’s engine', '内置引擎')] as const,
  );
  return (
    <div class="row">
      <Select look="grow" label={t('Engine', '引擎')} options={options} value={engine} onChange={setEngine} />
      {found?.kind === 'move' && (
        <Button look="small primary" onClick={() => edit({ kind: 'play', moves: [found.move] })}>
          {t(`Play ${moveName(found.move)}`, `下 ${moveName(found.move)}`)}
        </Button>
      )}
    </div>
  );
}

/** Leaving the position cancels the search. */
function FindWin({ view: { line }, mover, onLine }: Pick<AnalysisCardProps, 'view' | 'mover' | 'onLine'>) {
  const [isSearching, setSearching] = useState(false);
  useLayoutEffect(() => () => void ask('findWin', null), [lineKey(line)]);
  async function search(): Promise<void> {
    setSearching(true);
    const answer = await ask('findWin', line);
    setSearching(false);
    if (!answer.ok || !answer.value) return;
    const { win } = answer.value;
    const side = sideName(mover);
    if (win) onLine(t(`${side} wins in ${win.moves}`, `${side} ${win.moves} 步胜`), win.line);
    else toast(text(`No forced win was found for ${side}.`, `没有找到${side}的必胜手段。`));
  }
  if (isSearching) return <Button label={t('Stop searching', '停止寻找')} onClick={() => ask('findWin', null)} />;
  return <Button label={t('Find a forced win', '寻找必胜')} onClick={search} />;
}

const ReviewProgress = ({ done, total, onCancel }: { done: number; total: number; onCancel(): void }) => (
  <div class="row">
    <label class="field review-progress">
      <span class="note">{t(`Reviewing position ${done} of ${total}…`, `正在分析第 ${done} / ${total} 个局面…`)}</span>
      <progress max={total} value={done} />
    </label>
    <Button label={t('Cancel', '取消')} onClick={onCancel} />
  </div>
);

export function AnalysisCard({ view, mover, analysis, review, onLine }: AnalysisCardProps) {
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
    <section class="card column analysis" aria-label={t('Analysis', '分析')}>
      <div class="row">
        <h2>{headline(analysis, mover)}</h2>
        <span class="note grow clipped">{depth > 0 && t(`depth ${depth}`, `深度 ${depth}`)}</span>
        <label class="toggle row tight">
          {t('Analysis', '分析')}
          <input type="checkbox" checked={isOn} onChange={() => setOn(!isOn)} />
        </label>
      </div>
      {isOn && !engine && <Figures found={found} mover={mover} onLine={onLine} />}
      {isOn && <EngineChoice {...analysis} />}
      {review.progress ? (
        <ReviewProgress {...review.progress} onCancel={review.cancel} />
      ) : (
        <div class="actions">
          <FindWin view={view} mover={mover} onLine={onLine} />
          <Button disabled={view.whole.line.moves.length === 0} onClick={review.start}>
            {t('Review the game', '分析整盘棋')}
          </Button>
        </div>
      )}
    </section>
  );
}
