import { useEffect, useState } from 'preact/hooks';
import type { StudySummary } from '../../shared/features/study/shelf';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { locale, t } from '../base/language';
import { Confirm } from '../ui/Confirm';
import { Button } from '../ui/controls';
import { openStudy } from './open-records';

const FIRST_LISTED = 6;

export const studyTitle = (title: string): string => title || t('Untitled study', '未命名的研究');

const dateOf = ({ date }: StudySummary): string =>
  new Date(date).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' });

/** The stored studies whose titles hold `search`, the latest first. */
export function StudyList({ search }: { search: string }) {
  const { page, go } = useNavigation();
  const [studies, setStudies] = useState<StudySummary[]>([]);
  const [listed, setListed] = useState(FIRST_LISTED);
  const [toDelete, setToDelete] = useState<StudySummary | null>(null);
  const load = () => ask('studies').then((answer) => answer.ok && setStudies(answer.value));
  useEffect(() => void load(), []);
  const found = studies.filter(({ title }) => studyTitle(title).toLowerCase().includes(search.trim().toLowerCase()));
  if (found.length === 0) return null;
  return (
    <section class="card stack" aria-label={t('Studies', '研究')}>
      <h2>{t('Studies', '研究')}</h2>
      <ul class="list games">
        {found.slice(0, listed).map((study) => (
          <li key={study.id}>
            <button type="button" class="game grow" onClick={() => openStudy(go, { saved: study.id }, page)}>
              <span class="grow">
                <b class="clipped">{studyTitle(study.title)}</b>
                <span class="note">{dateOf(study)}</span>
              </span>
            </button>
            <Button look="quiet" label={t('Delete this study', '删除这份研究')} onClick={() => setToDelete(study)}>
              ✕
            </Button>
          </li>
        ))}
      </ul>
      {listed < found.length && (
        <Button look="link" onClick={() => setListed(listed * 4)}>
          {t('Show more', '显示更多')}
        </Button>
      )}
      {toDelete && (
        <Confirm
          title={t('Delete this study?', '删除这份研究？')}
          detail={`${studyTitle(toDelete.title)} · ${dateOf(toDelete)}`}
          action={t('Delete', '删除')}
          onConfirm={() => ask('deleteStudy', toDelete.id).then(load)}
          onClose={() => setToDelete(null)}
        />
      )}
    </section>
  );
}
