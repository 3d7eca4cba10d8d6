import { useEffect, useState } from 'preact/hooks';
import type { StudySummary } from '../../../shared/features/study/study-store';
import { ask, usePage } from '../../app';
import { dateAndTime, t } from '../../base/language';
import { RecordRow } from '../../games/lists';
import { Button, Confirm, CrossButton } from '../../ui';
import { openStudy } from './open-record';

const FIRST_LISTED = 6;

export const studyTitle = (title: string): string => title || t('Untitled study', '未命名的研究');

/** The stored studies whose titles hold `search`, the latest first. */
export function StudyList({ search }: { search: string }) {
  const page = usePage();
  const [studies, setStudies] = useState<StudySummary[]>([]);
  const [listed, setListed] = useState(FIRST_LISTED);
  const [toDelete, setToDelete] = useState<StudySummary | null>(null);
  const load = () => ask('studies').then((answer) => answer.ok && setStudies(answer.value));
  const open = ({ id }: StudySummary) => openStudy({ saved: id }, page);
  useEffect(() => void load(), []);
  const found = studies.filter(({ title }) => studyTitle(title).toLowerCase().includes(search.trim().toLowerCase()));
  if (found.length === 0) return null;
  return (
    <section class="card stack" aria-label={t('Studies', '研究')}>
      <h2>{t('Studies', '研究')}</h2>
      <ul class="list games">
        {found.slice(0, listed).map((study) => (
          <RecordRow
            key={study.id}
            title={studyTitle(study.title)}
            detail={dateAndTime(study.date)}
            onOpen={() => open(study)}
          >
            <CrossButton label={t('Delete this study', '删除这份研究')} onClick={() => setToDelete(study)} />
          </RecordRow>
        ))}
      </ul>
      {listed < found.length && (
        <Button look="link" label={t('Show more', '显示更多')} onClick={() => setListed(listed * 4)} />
      )}
      {toDelete && (
        <Confirm
          title={t('Delete this study?', '删除这份研究？')}
          detail={`${studyTitle(toDelete.title)} · ${dateAndTime(toDelete.date)}`}
          action={t('Delete', '删除')}
          onConfirm={() => ask('deleteStudy', toDelete.id).then(load)}
          onClose={() => setToDelete(null)}
        />
      )}
    </section>
  );
}
