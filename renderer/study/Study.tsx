import './study.css';
import { useState } from 'preact/hooks';
import type { StudyView } from '../../shared/features/study/view';
import { positionOf } from '../../shared/games/gomoku/position';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { locale, t } from '../base/language';
import { BoardLayout } from '../layout/BoardLayout';
import { MainBar } from '../layout/TopBar';
import { Button } from '../ui/controls';
import { Tabs } from '../ui/Tabs';
import { AnalysisCard } from './AnalysisCard';
import { edit, step } from './actions';
import { useAnalysis } from './analysis';
import { candidatesOf } from './Figures';
import { GamesPanel } from './GamesPanel';
import { Icon } from './Icon';
import { type Direction, useStudyKeys } from './keys';
import { MarksCard } from './MarksCard';
import { MovesPanel } from './MovesPanel';
import { PlayFromHere } from './PlayFromHere';
import { PreviewCard } from './PreviewCard';
import { ProblemOffer } from './ProblemOffer';
import { stepPreview, usePreview } from './preview';
import { useReview } from './review';
import { SetUpCard } from './SetUpCard';
import { NO_OVERLAY, StudyBoard } from './StudyBoard';
import { TitleCard } from './TitleCard';
import { Toolbar } from './Toolbar';
import { editAt, PLAY, type Tool } from './tools';

function Steps({ onStep }: { onStep(direction: Direction): void }) {
  const labels = [
    ['start', t('To the start', '回到开头')],
    ['back', t('Previous move', '上一手')],
    ['forward', t('Next move', '下一手')],
    ['end', t('To the end', '走到最后')],
  ] as const;
  return labels.map(([direction, label]) => (
    <Button key={direction} look="step" label={label} onClick={() => onStep(direction)}>
      <Icon name={direction} />
    </Button>
  ));
}

function OpenStudy({ view }: { view: StudyView }) {
  const { moveNumbers } = useApp().preferences;
  const { page, go } = useNavigation();
  const [tool, setTool] = useState<Tool>(PLAY);
  const [preview, setPreview] = usePreview(view);
  const analysis = useAnalysis(view.inPlay || tool.kind !== 'play' ? null : view.line);
  const review = useReview(view);
  const mover = positionOf(view.line).toMove;
  const previewed = preview?.moves.slice(0, preview.shown) ?? [];
  const line = { ...view.line, moves: [...view.line.moves, ...previewed] };
  const { labels, marks } = view.annotation;
  const overlay = { labels, marks, next: view.next, candidates: candidatesOf(analysis.found, mover) };

  function chooseTool(chosen: Tool): void {
    setPreview(null);
    setTool(chosen);
  }
  function pick(point: string): void {
    void edit(preview ? { kind: 'play', moves: [...previewed, point] } : editAt(point, tool, view));
  }
  function onStep(direction: Direction): void {
    if (preview) setPreview(stepPreview(preview, direction));
    else void step(direction);
  }
  function onEscape(): void {
    if (preview || tool.kind !== 'play') chooseTool(PLAY);
    else if (page.kind === 'study' && page.back) go(page.back);
  }
  useStudyKeys(onStep, onEscape, edit);

  function middleCard() {
    if (tool.kind === 'stone') return <SetUpCard view={view} mover={mover} tool={tool} onTool={setTool} />;
    if (tool.kind !== 'play') return <MarksCard view={view} tool={tool} onTool={setTool} />;
    if (preview) return <PreviewCard preview={preview} onChange={setPreview} />;
    return <AnalysisCard view={view} mover={mover} analysis={analysis} review={review} onPreview={setPreview} />;
  }
  const count = view.games.toLocaleString(locale());
  const games = { label: t(`Games (${count})`, `对局（${count}）`), content: <GamesPanel view={view} /> };
  const moves = {
    label: t('Moves', '着法'),
    content: <MovesPanel view={view} onMark={() => chooseTool({ kind: 'label', text: '' })} />,
  };
  const board = (
    <StudyBoard
      line={line}
      numbered={moveNumbers || preview !== null}
      overlay={preview ? NO_OVERLAY : overlay}
      orientation={view.orientation}
      tool={tool}
      onPick={pick}
    />
  );
  return (
    <div class="study">
      <MainBar>
        <Toolbar view={view} />
      </MainBar>
      <BoardLayout board={board} aspectRatio={1}>
        <TitleCard view={view} onSetUp={() => chooseTool({ kind: 'stone', color: 'black' })} />
        {middleCard()}
        <Tabs key={view.games} label={t('The record', '棋谱')} tabs={view.games > 1 ? [games, moves] : [moves]} />
        <div class="steps">
          <Steps onStep={onStep} />
          <PlayFromHere line={line} disabled={view.inPlay} />
        </div>
      </BoardLayout>
    </div>
  );
}

export function Study({ view }: { view: StudyView }) {
  const [revealed, reveal] = useState<string | null>(null);
  const [file] = view.key.split('.');
  const hidesAnswers = view.holdsProblems && revealed !== file;
  return hidesAnswers ? <ProblemOffer view={view} onReveal={() => reveal(file)} /> : <OpenStudy view={view} />;
}
