import { useState } from 'preact/hooks';
import type { StudyView } from '../../shared/features/study/view';
import { RULE_WORDS } from '../../shared/games/gomoku/settings';
import { plural, say, t } from '../base/language';
import { studyTitle } from '../history/StudyList';
import { Button } from '../ui/controls';
import { DetailsDialog } from './DetailsDialog';
import { ShareDialog } from './ShareDialog';
import { pairing, resultOf } from './words';

export function TitleCard({ view, onSetUp }: { view: StudyView; onSetUp(): void }) {
  const { title, heading, line, storage, ruleNamed, notes, encoding } = view;
  const [dialog, setDialog] = useState<'details' | 'share' | null>(null);
  const close = (): void => setDialog(null);
  const rule = say(RULE_WORDS[line.rule].value);
  const stored = { unchanged: '', saved: t('saved', '已保存'), failing: t('not saved', '未能保存') }[storage];
  const hasPlayers = Boolean(heading.players.black || heading.players.white);
  const game = [hasPlayers && pairing(heading) !== title && pairing(heading), resultOf(heading), heading.date];
  const caveats = [
    !ruleNamed && t(`No rule is named, so ${rule} is used`, `棋谱未注明规则，按${rule}处理`),
    encoding && t(`Text read as ${encoding}`, `文字按 ${encoding} 读取`),
    notes.length > 0 && t(plural(notes.length, 'note'), `${notes.length} 条说明`),
  ].filter(Boolean);
  return (
    <section class="card title-card" aria-label={t('This study', '这份研究')}>
      <div class="row">
        <button type="button" class="study-title grow" onClick={() => setDialog('details')}>
          <b class="clipped">{studyTitle(title)}</b>
          <span class="note clipped">
            {[`${rule} ▾`, `${line.size}×${line.size}`, stored].filter(Boolean).join(' · ')}
          </span>
        </button>
        <Button onClick={onSetUp}>{t('Set up', '摆棋')}</Button>
        <Button onClick={() => setDialog('share')}>{t('Share', '分享')}</Button>
      </div>
      {game.some(Boolean) && <p class="note clipped">{game.filter(Boolean).join(' · ')}</p>}
      {caveats.length > 0 && (
        <Button look="link caveats" onClick={() => setDialog('details')}>
          {caveats.join(' · ')}
        </Button>
      )}
      {dialog === 'details' && <DetailsDialog view={view} onClose={close} />}
      {dialog === 'share' && <ShareDialog view={view} onClose={close} />}
    </section>
  );
}
