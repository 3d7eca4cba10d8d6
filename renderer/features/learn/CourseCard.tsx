import { MAX_STARS } from '../../../shared/games/lesson';
import { GAMES } from '../../../shared/games/registry';
import { type LessonPlace, learn, useApp } from '../../app';
import { say, t } from '../../base/language';
import { Button } from '../../ui';
import type { Course } from './courses';

/** Where each unfinished lesson was left, for as long as the page is open. */
const places = new Map<string, LessonPlace | null>();

export const rememberPlace = (id: string, place: LessonPlace | null): void => void places.set(id, place);

export const openLesson = (id: string): void =>
  learn({ kind: 'lesson', place: places.get(id) ?? { id, step: 0, slips: [] } });

export const Stars = ({ count }: { count: number }) => (
  <span class="stars" role="img" aria-label={t(`${count} of ${MAX_STARS} stars`, `${count} / ${MAX_STARS} 颗星`)}>
    {Array.from({ length: MAX_STARS }, (_, index) => (
      <svg key={index} viewBox="0 0 20 20" class={index < count ? 'earned' : ''} aria-hidden="true">
        <path d="M10 1.8l2.5 5.3 5.7.7-4.2 4 1.1 5.7L10 14.7l-5.1 2.8L6 11.8l-4.2-4 5.7-.7z" />
      </svg>
    ))}
  </span>
);

/** A game's lessons as a path. The first that is not finished is pointed out, and none is locked. */
export function CourseCard({ course: { game, lessons, Cover } }: { course: Course }) {
  const { lessonStars } = useApp().preferences;
  const starsOf = (id: string): number => lessonStars[id] ?? 0;
  const [earned, most] = [lessons.reduce((sum, { id }) => sum + starsOf(id), 0), MAX_STARS * lessons.length];
  const next = lessons.find(({ id }) => starsOf(id) === 0);
  return (
    <section class={`card stack course ${game}`}>
      <div class="row">
        <h2 class="grow">{say(GAMES[game].rules.name)}</h2>
        <span class="note">{t(`${earned} of ${most} stars`, `${earned} / ${most} 颗星`)}</span>
      </div>
      <ol class="lessons">
        {lessons.map(({ id, title }) => (
          <li key={id} class={starsOf(id) > 0 ? 'finished' : ''}>
            <Button look={`entry lesson ${id === next?.id ? 'next' : ''}`} onClick={() => openLesson(id)}>
              <Cover lesson={id} />
              <b>{say(title)}</b>
              {id === next?.id ? (
                <span class="begin">{earned > 0 || places.get(id) ? t('Continue', '继续') : t('Start', '开始')}</span>
              ) : (
                <Stars count={starsOf(id)} />
              )}
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}
