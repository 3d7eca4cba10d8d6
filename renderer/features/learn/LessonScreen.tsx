import { Fragment, type VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { choosingGame, nextLevel } from '../../../shared/app/preferences';
import { starsFor } from '../../../shared/games/lesson';
import { type LessonPlace, learn, prefer, useApp } from '../../app';
import { say, t } from '../../base/language';
import { play } from '../../base/sound';
import { usePlayLevel } from '../../games/ladder';
import { BoardLayout, useBoardFocus } from '../../layout/BoardLayout';
import { BackToGameButton } from '../../layout/TopBar';
import { Button, SuddenButtons } from '../../ui';
import { openLesson, rememberPlace, Stars } from './CourseCard';
import { COURSES, type Course } from './courses';
import type { StepParts } from './step';

interface LessonProps {
  course: Course;
  /** The lesson's place in the course. */
  index: number;
  place: LessonPlace;
}

/** The stars that the lesson earned, and the two ways on: the next lesson, and a game. */
function Finish({ course: { game, lessons }, index, place }: LessonProps) {
  const { preferences } = useApp();
  const playLevel = usePlayLevel();
  const next = lessons.at(index + 1);
  const level = nextLevel(preferences, game);
  const settings = choosingGame(preferences, game).game ?? preferences.game;
  return (
    <>
      <p class="row lesson-end">
        <b class="grow">{t('Lesson finished', '本课完成')}</b>
        <Stars count={starsFor(place.slips.length)} />
      </p>
      <SuddenButtons look="actions">
        <Button look={next ? '' : 'primary'} onClick={() => playLevel(settings, level, 'first')}>
          {t(`Play level ${level}`, `挑战 ${level} 级电脑`)}
        </Button>
        {next && <Button look="primary" label={t('Next lesson', '下一课')} onClick={() => openLesson(next.id)} />}
      </SuddenButtons>
    </>
  );
}

function Step(props: LessonProps) {
  const { course, index, place } = props;
  const { lessonStars } = useApp().preferences;
  const { steps } = course.lessons[index];
  const { task, point, isGuided } = steps[place.step];
  const [verdict, setVerdict] = useState<'right' | 'wrong' | null>(null);
  const [tries, setTries] = useState(0);
  const [wasShown, setShown] = useState(false);
  const showsAnswer = Boolean(isGuided) || wasShown;
  const isFinished = verdict === 'right' && place.step === steps.length - 1;
  const goTo = (changes: Partial<LessonPlace>): void => learn({ kind: 'lesson', place: { ...place, ...changes } });
  useLayoutEffect(() => rememberPlace(place.id, isFinished ? null : place), [place, isFinished]);
  useBoardFocus(tries);
  const slip = (): void => goTo({ slips: [...new Set([...place.slips, place.step])] });

  function onTried(isRight: boolean): void {
    setVerdict(isRight ? 'right' : 'wrong');
    if (!isRight) slip();
    if (!isRight || place.step < steps.length - 1) return;
    const stars = Math.max(starsFor(place.slips.length), lessonStars[place.id] ?? 0);
    void prefer({ lessonStars: { ...lessonStars, [place.id]: stars } });
    play('win');
  }
  function onRetry(): void {
    setVerdict(null);
    setTries(tries + 1);
  }
  function showAnswer(): void {
    onRetry();
    setShown(true);
    slip();
  }

  const stepsDone = place.step + Number(verdict === 'right');
  const heading = (
    <div key="task" class="lesson-task">
      <ol aria-hidden="true">
        {steps.map((_, each) => (
          <li key={each} class={each < stepsDone ? 'done' : ''} aria-current={each === place.step} />
        ))}
      </ol>
      <h2>{say(task)}</h2>
    </div>
  );
  const layout = ({ board, side, controls, remark, ...fit }: StepParts): VNode => (
    <BoardLayout {...fit} board={board} players={[heading]}>
      <div role="status">
        {verdict === 'right' && (
          <p class="card lesson-verdict right">
            <b>{t('Good.', '很好。')}</b> {say(point)}
          </p>
        )}
        {verdict !== 'right' && (verdict || remark) && (
          <p class="card lesson-verdict wrong">
            <b>{verdict && t('Not quite.', '再想想。')}</b> {remark}
          </p>
        )}
      </div>
      {verdict === null && controls}
      {isFinished ? (
        <Finish {...props} />
      ) : (
        <div class="row lesson-buttons">
          <span class="row tight grow">{side}</span>
          {verdict !== 'right' && !showsAnswer && <Button label={t('Show me', '看答案')} onClick={showAnswer} />}
          {verdict === 'wrong' ? (
            <Button look="primary" label={t('Try again', '再试一次')} onClick={onRetry} />
          ) : (
            <Button
              look="primary"
              label={t('Next', '下一步')}
              disabled={!verdict}
              onClick={() => goTo({ step: place.step + 1 })}
            />
          )}
        </div>
      )}
    </BoardLayout>
  );
  return (
    <Fragment key={tries}>{course.exercise(index, place.step, { showsAnswer, onTried, onRetry, layout })}</Fragment>
  );
}

/** A lesson or a step that this version does not have, as after an update, shows only the way back. */
export function LessonScreen({ place }: { place: LessonPlace }) {
  const course = COURSES.find(({ lessons }) => lessons.some(({ id }) => id === place.id));
  const index = course?.lessons.findIndex(({ id }) => id === place.id) ?? 0;
  const { title, steps = [] } = course?.lessons[index] ?? {};
  return (
    <>
      <header class="bar row lesson-bar">
        <Button look="quiet" label={`‹ ${t('Learn', '学棋')}`} onClick={() => learn()} />
        <h1 class="clipped">{title && say(title)}</h1>
        <BackToGameButton />
        <span class="note">{t(`${place.step + 1} of ${steps.length}`, `${place.step + 1} / ${steps.length}`)}</span>
      </header>
      {course && place.step < steps.length && (
        <Step key={`${place.id} ${place.step}`} course={course} index={index} place={place} />
      )}
    </>
  );
}
