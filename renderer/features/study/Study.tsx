import { useState } from 'preact/hooks';
import type { StudyView } from '../../../shared/features/study/view';
import { followedBy, type Orientation } from '../../../shared/games/gomoku/board';
import { gomoku } from '../../../shared/games/gomoku/gomoku';
import type { Opening } from '../../../shared/games/gomoku/opening/steps';
import { type Line, pointProblem, positionOf } from '../../../shared/games/gomoku/position';
import { USUAL_GOMOKU } from '../../../shared/games/gomoku/settings';
import { ask, go, learn, prefer, useApp, usePage } from '../../app';
import { locale, t } from '../../base/language';
import { type BoardTool, NO_OVERLAY, PLAY, StudyBoard, type Tool } from '../../games/gomoku/StudyBoard';
import { type StepDirection, Steps, useTreeKeys } from '../../games/gomoku/stepping';
import { BoardLayout } from '../../layout/BoardLayout';
import { MainBar } from '../../layout/TopBar';
import { Button, IconButton, Modal, Note, pickFile, Tabs } from '../../ui';
import { candidatesOf, useAnalysis } from '../analysis';
import { ComputerDialog } from '../computer';
import { AnalysisCard, useReview } from './AnalysisCard';
import { GamesPanel } from './GamesPanel';
import { MovesPanel } from './MovesPanel';
import { openFile } from './open-record';
import { PrecedentsCard } from './PrecedentsCard';
import { ProblemMaker } from './ProblemMaker';
import { PreviewCard, stepPreview, usePreview } from './preview';
import { studyTitle } from './StudyList';
import { TitleCard } from './TitleCard';
import { editAt, MarksCard, SetUpCard } from './tools';
import { annotationWithTranspositions } from './transpositions';
import { edit, ICONS, step } from './view';

const CLOCKWISE = 6;
const LEFT_TO_RIGHT = 1;

/** Study's part of the top bar. */
function Toolbar({
  view: { line, orientation, canUndo, canRedo, inPlay },
  onSearch,
}: {
  view: StudyView;
  onSearch(): void;
}) {
  const { moveNumbers } = useApp().preferences;
  const turn = (by: Orientation) => () => ask('turnStudy', followedBy(orientation, by));
  const undo = () => edit({ kind: 'undo' });
  const redo = () => edit({ kind: 'redo' });
  const numbersLabel = moveNumbers ? t('Hide move numbers', '隐藏手数') : t('Show move numbers', '显示手数');
  return (
    <div class="study-toolbar">
      <IconButton path={ICONS.undo} label={t('Undo', '撤销')} disabled={!canUndo} onClick={undo} />
      <IconButton path={ICONS.redo} label={t('Redo', '重做')} disabled={!canRedo} onClick={redo} />
      <IconButton path={ICONS.turn} label={t('Turn the board', '旋转棋盘')} onClick={turn(CLOCKWISE)} />
      <IconButton path={ICONS.flip} label={t('Flip the board', '翻转棋盘')} onClick={turn(LEFT_TO_RIGHT)} />
      <IconButton path={ICONS.numbers} label={numbersLabel} onClick={() => prefer({ moveNumbers: !moveNumbers })} />
      <IconButton
        path={ICONS.search}
        label={t('Where have I had this position?', '查找同形局面')}
        disabled={inPlay}
        onClick={onSearch}
      />
      <Button look="quiet" onClick={() => ask('openStudy', { size: line.size, rule: line.rule })}>
        {t('New', '新建')}
      </Button>
      <Button look="quiet" label={t('Open…', '打开…')} onClick={() => pickFile(openFile)} />
      <Button
        look="quiet"
        label={t('Make problems', '出题')}
        disabled={inPlay}
        onClick={() => go({ kind: 'study', making: {} })}
      />
    </div>
  );
}

/** Says that the class sees this board. */
function OnShow() {
  const lesson = useApp().organiser?.lesson;
  if (!lesson) return null;
  const isHeld = lesson.question !== null && lesson.question.counts === null;
  return (
    <Button look="small soft" onClick={() => go({ kind: 'organiser', tab: 'lesson' })}>
      {isHeld ? t('Asking the class', '正在提问') : t('Live to the class', '正在展示')}
    </Button>
  );
}

function PlayFromHere({ line, disabled }: { line: Line; disabled: boolean }) {
  const [dialog, setDialog] = useState<'opponent' | 'computer' | null>(null);
  const close = (): void => setDialog(null);
  const { size, rule, ...from } = line;
  const settings = { ...USUAL_GOMOKU, size, rule, from };
  const wish = positionOf(line).toMove === 'black' ? 'first' : 'second';
  const isOver = gomoku.outcome(gomoku.start(settings, 0)) !== null;
  return (
    <>
      <Button disabled={disabled || isOver} onClick={() => setDialog('opponent')}>
        {t('Play from here', '从这里接着下')}
      </Button>
      {dialog === 'opponent' && (
        <Modal
          title={t('Play on from this position', '从当前局面接着下')}
          onClose={close}
          closeLabel={t('Cancel', '取消')}
        >
          <div class="actions">
            <Button label={t('Against the computer', '与电脑对弈')} onClick={() => setDialog('computer')} />
            <Button label={t('Same screen', '同屏对弈')} onClick={() => ask('playHere', settings)} />
          </div>
        </Modal>
      )}
      {dialog === 'computer' && <ComputerDialog settings={settings} wish={wish} onClose={close} />}
    </>
  );
}

/** Comes before a file of problems is shown in Study, which would give its answers away. */
function ProblemOffer({ view, onReveal }: { view: StudyView; onReveal(): void }) {
  async function solve(): Promise<void> {
    const added = await ask('puzzlesOfStudy');
    if (added.ok) learn({ kind: 'puzzle', place: added.value });
  }
  return (
    <>
      <MainBar />
      <main class="empty">
        <h2>{studyTitle(view.title)}</h2>
        <Note en="This file seems to hold problems, with their answers." zh="这个文件里似乎是题目，并附有答案。" />
        <div class="row">
          <Button label={t('Show the answers', '显示答案')} onClick={onReveal} />
          <Button look="primary" label={t('Solve as puzzles', '作为题目来做')} onClick={solve} />
        </div>
      </main>
    </>
  );
}

/**
 * A Renju record that names no opening, and starts on the centre, is held to the 26 patterns that most openings share.
 */
function openingRuleOf({ openingRule, line: { rule, moves } }: StudyView): Opening {
  return openingRule.opening ?? (rule === 'renju' && (moves[0] ?? 'h8') === 'h8' ? 'rif' : 'free');
}

function OpenStudy({ view }: { view: StudyView }) {
  const { preferences, session, organiser } = useApp();
  const { moveNumbers } = preferences;
  const page = usePage();
  const [chosenTool, setTool] = useState<BoardTool>(PLAY);
  const [isSearching, setSearching] = useState(false);
  const [preview, setPreview] = usePreview(view);
  const isEditing = chosenTool.kind !== 'play' && chosenTool.kind !== 'bar';
  const analysis = useAnalysis(view.line, openingRuleOf(view), view.inPlay || isEditing ? null : view.key);
  const { isOn, engine, question, found } = analysis;
  const canBar = isOn && !engine && !preview;
  const tool = chosenTool.kind === 'bar' && !canBar ? PLAY : chosenTool;
  const review = useReview(view);
  const mover = positionOf(view.line).toMove;
  const previewed = preview?.moves.slice(0, preview.shown) ?? [];
  const line = { ...view.line, moves: [...view.line.moves, ...previewed] };
  const { barred } = question;
  const overlay = { ...annotationWithTranspositions(view), candidates: candidatesOf(found, question, mover), barred };

  function chooseTool(chosen: Tool): void {
    setPreview(null);
    setTool(chosen);
  }
  function pick(point: string): void {
    if (tool.kind === 'bar') toggleBar(point);
    else void edit(preview ? { kind: 'play', moves: [...previewed, point] } : editAt(point, tool, view));
  }
  function toggleBar(point: string): void {
    if (barred.includes(point)) analysis.setBarred(barred.filter((each) => each !== point));
    else if (!pointProblem(positionOf(line), point)) analysis.setBarred([...barred, point]);
  }
  function onStep(direction: StepDirection): void {
    if (preview) setPreview(stepPreview(preview, direction));
    else void step(direction);
  }
  function onEscape(): void {
    if (preview || tool.kind !== 'play') chooseTool(PLAY);
    else if (isSearching) setSearching(false);
    else if (page.kind === 'study' && page.back) go(page.back);
  }
  useTreeKeys(onStep, onEscape, edit);

  function middleCard() {
    if (tool.kind === 'stone') return <SetUpCard view={view} mover={mover} tool={tool} onTool={setTool} />;
    if (tool.kind === 'mark' || tool.kind === 'label') return <MarksCard view={view} tool={tool} onTool={setTool} />;
    if (preview) return <PreviewCard preview={preview} onChange={setPreview} />;
    return (
      <AnalysisCard
        view={view}
        mover={mover}
        analysis={analysis}
        review={review}
        isBarring={tool.kind === 'bar'}
        onBarring={(isBarring) => setTool(isBarring ? { kind: 'bar' } : PLAY)}
        onLine={(title, moves, shown = 1) => setPreview({ title, moves, shown })}
      />
    );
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
      <MainBar many={Boolean(session?.table || organiser)}>
        <OnShow />
        <Toolbar view={view} onSearch={() => setSearching(!isSearching)} />
      </MainBar>
      <BoardLayout board={board} aspectRatio={1}>
        <TitleCard view={view} onSetUp={() => chooseTool({ kind: 'stone', color: 'black' })} />
        {middleCard()}
        {isSearching && <PrecedentsCard view={view} onClose={() => setSearching(false)} />}
        <Tabs
          key={view.games}
          label={t('The record', '棋谱')}
          tabs={[view.games > 1 && games, moves]}
          hidden={isSearching}
        />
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
  const page = usePage();
  if (page.kind === 'study' && page.making && !view.inPlay) return <ProblemMaker view={view} set={page.making.set} />;
  return hidesAnswers ? <ProblemOffer view={view} onReveal={() => reveal(file)} /> : <OpenStudy view={view} />;
}
