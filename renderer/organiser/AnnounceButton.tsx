import { useState } from 'preact/hooks';
import { MAX_ANNOUNCEMENT } from '../../shared/protocol/tournament';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { Button, Field } from '../ui/controls';
import { FormDialog } from './FormDialog';

export function AnnounceButton() {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <>
      <Button onClick={() => setDraft('')}>{t('Announce…', '发公告…')}</Button>
      {draft !== null && (
        <FormDialog
          title={t('Tell everyone', '通知所有人')}
          action={t('Announce', '发布')}
          disabled={!draft.trim()}
          submit={() => ask('announce', draft)}
          onClose={() => setDraft(null)}
        >
          <Field
            autofocus
            hideLabel
            label={t('Announcement', '公告')}
            placeholder={t('Five minutes left', '还剩五分钟')}
            maxLength={MAX_ANNOUNCEMENT}
            value={draft}
            onInput={setDraft}
          />
          <p class="note">
            {t(
              'It shows in the lobby, in every game and on the projector, until you take it down.',
              '公告会显示在大厅、每盘对局和投影上，直到你撤下。',
            )}
          </p>
        </FormDialog>
      )}
    </>
  );
}
