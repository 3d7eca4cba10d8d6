import { useLayoutEffect, useState } from 'preact/hooks';
import { MAX_ANALYSIS_LINES } from '../../../shared/app/preferences';
import { text } from '../../../shared/base';
import type { ReviewEdit } from '../../../shared/features/study/requests';
import type { StudyView } from '../../../shared/features/study/view';
import { type Color, otherColor } from '../../../shared/games/gomoku/board';
import {
  type AnalysisGoal,
  type Assessment,
  lineKey,
  type Remark,
} from '../../../shared/games/gomoku/engine/assessment';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { threatsOf } from '../../../shared/games/gomoku/threats';
import { ask, prefer, useApp } from '../../app';
import { plural, say, sentences, t } from '../../base/language';
import { moveName, sideName } from '../../games/gomoku/scene';
import { Button, IconButton, Select, toast } from '../../ui';
import { BestLines, type LiveAnalysis, verdictOf } from '../analysis';
import { edit, ICONS, toMoveWords } from './view';

function reviewEdit(assessments: Assessment[], remarks: Remark[]): ReviewEdit {
  return {
    kind: 'review',
    chances: assessments.map(({ chance }) => chance),
    remarks: remarks.map(({ ply, mark, reason, words, better, isMissedWin }) => ({
      ply,
      quality: mark === '??' ? 'blunder' : 'mistake',
      comment: sentences(reason ? say(reason) : false, say(words)).replace(/\b[a-t]\d+\b/g, moveName),
      better,
      missedWin: isMissedWin,
    })),
  };
}

/** Reviews the line on show, and writes the result into the tree. Opening another game ends the review. */
export function useReview({ key, whole, openingRule }: StudyView) {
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
      void ask('review', { ...whole.line, winner: whole.winner, opening: openingRule.opening });
    },
    cancel,
  };
}

interface AnalysisCardProps {
  view: StudyView;
  mover: Color;
  analysis: LiveAnalysis;
  review: ReturnType<typeof useReview>;
  /** Whether a click on the board bars a point. */
  isBarring: boolean;
  onBarring(isBarring: boolean): void;
  /** Starts a preview of a line, with `shown` of its moves on the board. */
  onLine(title: string, moves: string[], shown?: number): void;
}

function allBarredWords(line: Line, mover: Color): string {
  const hasFour = (color: Color): boolean =>
    threatsOf(positionOf(line), color).some(({ kind }) => kind !== 'open-three');
  const isForced = hasFour(otherColor(mover)) && !hasFour(mover);
  return isForced ? t('Every other move loses', '其他着法都会输') : t('No likely move is left', '已无候选点');
}

function headline({ isOn, found, question }: LiveAnalysis, { proofs, node, line }: StudyView, mover: Color): string {
  const figures = found?.kind === 'figures' ? found.figures : null;
  if (figures?.best.length === 0 && question.barred.length > 0) return allBarredWords(line, mover);
  if (figures) return verdictOf(figures, mover);
  if (proofs[node] && !isOn) return verdictOf({ chance: 0.5, forced: proofs[node] }, mover);
  if (positionOf(line).five) return t('Five in a row', '五子连珠');
  return isOn && !found ? t('Thinking…', '思考中…') : toMoveWords(mover);
}

const TIME_LIMITS = [1, 5, 30, 120, 600];

function QuestionControls({
  analysis,
  isBarring,
  onBarring,
}: Pick<AnalysisCardProps, 'analysis' | 'isBarring' | 'onBarring'>) {
  const { question, goals, setGoal, setBarred } = analysis;
  const { goal, lines, seconds, barred } = question;
  const goalNames: Record<AnalysisGoal, string> = {
    best: t('Best moves', '最佳着法'),
    every: t('Every point', '所有选点'),
    even: t('An even move', '一手平衡'),
    'even-pair': t('An even pair', '两手平衡'),
    fifths: t('Fifth moves', '五手打点'),
  };
  const counts = Array.from({ length: MAX_ANALYSIS_LINES }, (_, index) => index + 1);
  const duration = (each: number): string =>
    each < 60 ? t(`${each} s`, `${each} 秒`) : t(`${each / 60} min`, `${each / 60} 分钟`);
  const barLabel = t('Bar points', '排除选点');
  return (
    <>
      <div class="row search-terms">
        <Select
          look="grow"
          label={t('What to look for', '分析目标')}
          options={goals.map((each) => [each, goalNames[each]])}
          value={goal}
          onChange={setGoal}
        />
        <Select
          label={t('Lines', '变化数')}
          options={counts.map((count) => [count, t(plural(count, 'line'), `${count} 路`)])}
          value={lines}
          onChange={(count) => prefer({ analysis: { lines: count, seconds } })}
        />
        <Select
          label={t('Time for each position', '每个局面的用时')}
          options={[[0, t('No limit', '不限时')], ...TIME_LIMITS.map((each) => [each, duration(each)] as const)]}
          value={seconds ?? 0}
          onChange={(limit) => prefer({ analysis: { lines, seconds: limit || null } })}
        />
        <IconButton path={ICONS.bar} label={barLabel} aria-pressed={isBarring} onClick={() => onBarring(!isBarring)} />
      </div>
      {(isBarring || barred.length > 0) && (
        <div class="row">
          <span class="note grow clipped">
            {barred.length > 0
              ? t(`Without ${barred.map(moveName).join(' ')}`, `已排除 ${barred.map(moveName).join(' ')}`)
              : t('Click the points to leave out', '点击要排除的点')}
          </span>
          {barred.length > 0 && <Button look="link" label={t('Allow all', '全部恢复')} onClick={() => setBarred([])} />}
        </div>
      )}
    </>
  );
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

export function AnalysisCard(props: AnalysisCardProps) {
  const { view, mover, analysis, review, onLine } = props;
  const { isOn, engine, question, found, setOn } = analysis;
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
  function toggle(): void {
    setOn(!isOn);
    props.onBarring(false);
  }
  const depth = found?.kind === 'figures' && !found.figures.forced ? found.figures.depth : 0;
  return (
    <section class="card column analysis" aria-label={t('Analysis', '分析')}>
      <div class="row">
        <h2>{headline(analysis, view, mover)}</h2>
        <span class="note grow clipped">{depth > 0 && t(`depth ${depth}`, `深度 ${depth}`)}</span>
        <label class="toggle row tight">
          {t('Analysis', '分析')}
          <input type="checkbox" checked={isOn} onChange={toggle} />
        </label>
      </div>
      {isOn && !engine && <BestLines found={found} question={question} mover={mover} onLine={onLine} />}
      {isOn && !engine && <QuestionControls {...props} />}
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
