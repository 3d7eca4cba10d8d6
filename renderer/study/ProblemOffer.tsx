import type { StudyView } from '../../shared/features/study/view';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';
import { studyTitle } from '../history/StudyList';
import { MainBar } from '../layout/TopBar';
import { Button } from '../ui/controls';

/** Comes before a file of problems is shown in Study, which would give its answers away. */
export function ProblemOffer({ view, onReveal }: { view: StudyView; onReveal(): void }) {
  const { go } = useNavigation();
  async function solve(): Promise<void> {
    const added = await ask('puzzlesOfStudy');
    if (added.ok) go({ kind: 'puzzles', place: added.value });
  }
  return (
    <>
      <MainBar />
      <main class="empty">
        <h2>{studyTitle(view.title)}</h2>
        <p class="note">
          {t('This file seems to hold problems, with their answers.', '这个文件里似乎是题目，并附有答案。')}
        </p>
        <div class="row">
          <Button onClick={onReveal}>{t('Show the answers', '显示答案')}</Button>
          <Button look="primary" onClick={solve}>
            {t('Solve as puzzles', '作为题目来做')}
          </Button>
        </div>
      </main>
    </>
  );
}
