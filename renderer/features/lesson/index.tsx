import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../../shared/features/organiser';
import type { StudySource } from '../../../shared/features/study';
import { positionOf } from '../../../shared/games/gomoku/position';
import { MAX_QUESTION } from '../../../shared/protocol/show';
import { ask, bridge, go, useAnswer, usePage } from '../../app';
import { dateAndTime, listed, plural, t } from '../../base/language';
import { MoveTree } from '../../games/gomoku/MoveTree';
import { NO_OVERLAY, StudyBoard } from '../../games/gomoku/StudyBoard';
import { sideName } from '../../games/gomoku/scene';
import { CountBars, ShownBoard } from '../../games/gomoku/shown';
import { type StepDirection, Steps, useTreeKeys } from '../../games/gomoku/stepping';
import { RecordRow } from '../../games/lists';
import { Button, Field, Modal, Note, pickFile, Switch } from '../../ui';
import { SetToClassDialog } from '../club';
import { readRecordFile, type StudyView, studyTitle, useStudyView } from '../study';

type LessonView = OrganiserView['lesson'];

function OpenDialog({ view, onClose }: { view: StudyView; onClose(): void }) {
  const studies = useAnswer(() => bridge.call('studies'), []) ?? [];
  const open = (source: StudySource) => ask('openStudy', source).then(({ ok }) => ok && onClose());
  const { size, rule } = view.line;
  return (
    <Modal title={t('Open a study', '打开研究')} closeLabel={t('Cancel', '取消')} onClose={onClose}>
      <div class="actions">
        <Button label={t('An empty board', '空棋盘')} onClick={() => open({ size, rule })} />
        <Button label={t('A file…', '文件…')} onClick={() => pickFile((file) => readRecordFile(file, open))} />
      </div>
      <Note en="The class does not see it until you show it." zh="点“开始展示”之后，学生才会看到。" />
      <ul class="list games">
        {studies.map(({ id, title, date }) => (
          <RecordRow key={id} title={studyTitle(title)} detail={dateAndTime(date)} onOpen={() => open({ saved: id })} />
        ))}
      </ul>
    </Modal>
  );
}

function QuestionCard({ view, lesson }: { view: StudyView; lesson: LessonView }) {
  const question = lesson?.question;
  const [draft, setDraft] = useState(question?.text ?? '');
  const mover = sideName(positionOf((question ? lesson.frame : view).line).toMove);
  const usual = t(`${mover} to play. Where would you go?`, `轮到${mover}，你会下在哪里？`);
  const askAfresh = () => ask('askClass', draft.trim() || usual);
  function type(words: string): void {
    setDraft(words);
    if (question) void ask('rewordQuestion', words.trim() || usual);
  }
  return (
    <section class={`card stack ask-class ${question ? 'attention' : ''}`} aria-label={t('Question', '提问')}>
      <Switch
        label={t('Ask the class', '向全班提问')}
        value={Boolean(question)}
        onChange={(on) => (on ? askAfresh() : ask('askClass', null))}
      />
      <Field
        hideLabel
        label={t('The question', '问题')}
        placeholder={usual}
        maxLength={MAX_QUESTION}
        value={draft}
        onInput={type}
        onEnter={() => question || askAfresh()}
      />
      {question && (
        <>
          <div class="scroll stack tight">
            <p role="status">
              <b class="answered-count">
                {t(`${question.answered} of ${question.asked}`, `${question.answered} / ${question.asked}`)}
              </b>
              <span class="note">{t(' answered', ' 人已回答')}</span>
            </p>
            <CountBars counts={lesson.counts} />
            {!question.counts && lesson.thinking.length > 0 && (
              <Note en={`Still thinking: ${listed(lesson.thinking)}`} zh={`还在想：${listed(lesson.thinking)}`} />
            )}
          </div>
          <div class="actions">
            <Button label={t('Ask again', '重新提问')} onClick={askAfresh} />
            <Button
              look="primary"
              label={question.counts ? t('The answers are shown', '已公布') : t('Show the answers', '公布回答')}
              disabled={question.counts !== null}
              onClick={() => ask('showAnswers')}
            />
          </div>
        </>
      )}
    </section>
  );
}

function reachWords({ pupils }: NonNullable<LessonView>, projectors: number): string {
  const devices = plural(pupils, 'device');
  return projectors > 0
    ? t(`On the projector and ${devices}`, `投影和 ${pupils} 台设备`)
    : t(`On ${devices}`, `${pupils} 台设备`);
}

function LiveCard({ hall: { lesson, projectors } }: { hall: OrganiserView }) {
  return (
    <section class="card row" aria-label={t('Showing', '展示')}>
      <div class="grow">
        <b class={lesson ? 'status-light connected' : ''}>
          {lesson ? t('Live', '正在展示') : t('Only you see this board', '只有你能看到这个棋盘')}
        </b>
        <p class="note">
          {lesson
            ? reachWords(lesson, projectors.length)
            : t('Whoever is in a game is left to it.', '正在对局的人不会被打扰。')}
        </p>
      </div>
      <Button
        look={lesson ? '' : 'primary'}
        label={lesson ? t('Stop showing', '停止展示') : t('Show to the class', '开始展示')}
        onClick={() => ask('showLesson', !lesson)}
      />
    </section>
  );
}

function LessonBoard({ hall, view }: { hall: OrganiserView; view: StudyView }) {
  const { lesson } = hall;
  const page = usePage();
  const [dialog, setDialog] = useState<'open' | 'set' | null>(null);
  const { line, annotation, next, orientation, rows, root, node, title } = view;
  const isHeld = Boolean(lesson?.question && !lesson.question.counts);
  const step = (to: StepDirection | { node: number }) => isHeld || ask('stepStudy', to);
  const play = (point: string) => ask('editStudy', { edit: { kind: 'play', moves: [point] } });
  useTreeKeys(step, () => {});
  const overlay = { ...NO_OVERLAY, labels: annotation.labels, marks: annotation.marks, next };
  const isCommentCut = annotation.comment !== '' && rows.every(({ comment }) => comment !== annotation.comment);
  return (
    <div class="lesson-tab">
      <div class="board-frame">
        {lesson?.question ? (
          <ShownBoard frame={lesson.frame} counts={lesson.counts} onPick={isHeld ? undefined : play} />
        ) : (
          <StudyBoard line={line} numbered={false} overlay={overlay} orientation={orientation} onPick={play} />
        )}
      </div>
      <div class="side-panel stack">
        <LiveCard hall={hall} />
        <QuestionCard view={view} lesson={lesson} />
        {!lesson?.question && (
          <section class="card stack tight lesson-moves" aria-label={t('Moves', '着法')}>
            <div class="row">
              <b class="grow clipped">{studyTitle(title)}</b>
              <Button
                look="link"
                label={t('Marks and comments…', '标记和注释…')}
                onClick={() => go({ kind: 'study', back: page })}
              />
            </div>
            <MoveTree rows={rows} root={root} shown={node} onShow={(chosen) => step({ node: chosen })} />
            {isCommentCut && <p class="shown-comment">{annotation.comment}</p>}
          </section>
        )}
        <div class="steps">
          <Steps onStep={step} disabled={isHeld} />
          <Button label={t('Open…', '打开…')} onClick={() => setDialog('open')} />
          <Button look="wide-only" label={t('Set to the class…', '布置题目…')} onClick={() => setDialog('set')} />
        </div>
      </div>
      {dialog === 'open' && <OpenDialog view={view} onClose={() => setDialog(null)} />}
      {dialog === 'set' && <SetToClassDialog onClose={() => setDialog(null)} />}
    </div>
  );
}

/** The open study, as the organiser shows it to their hall. */
export function Lesson({ hall }: { hall: OrganiserView }) {
  const view = useStudyView();
  return view && <LessonBoard hall={hall} view={view} />;
}
