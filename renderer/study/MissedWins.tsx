import { useState } from 'preact/hooks';
import type { MissedWin, StudyView } from '../../shared/features/study/view';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';
import { studyTitle } from '../history/StudyList';
import { Button } from '../ui/controls';

/** Offers the missed win on show, or else the next one, as a puzzle of one's own. */
export function MissedWins({ view }: { view: StudyView }) {
  const { go } = useNavigation();
  const [isWaiting, setWaiting] = useState(false);
  const { missedWins, line, title, inPlay } = view;
  const missed = missedWins.find(({ ply }) => ply >= line.moves.length) ?? missedWins.at(0);
  if (!missed || inPlay) return null;

  async function tryAgain({ ply, position, key }: MissedWin): Promise<void> {
    setWaiting(true);
    const name = t(`Move ${ply} of ${studyTitle(title)}`, `${studyTitle(title)} 第 ${ply} 手`);
    const kept = await ask('keepPuzzle', { title: name, position, key });
    setWaiting(false);
    if (kept.ok) go({ kind: 'puzzles', place: kept.value });
  }
  return (
    <div class="row">
      <span class="note grow clipped">{t(`Move ${missed.ply} missed a win`, `第 ${missed.ply} 手错过了必胜`)}</span>
      <Button look="link" disabled={isWaiting} onClick={() => tryAgain(missed)}>
        {t('Try it again', '再试一次')}
      </Button>
    </div>
  );
}
