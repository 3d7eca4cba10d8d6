import { looksLikeRecord } from '../../../shared/games/gomoku/records/is-record';
import { t } from '../../base/language';
import { Button, pickFile } from '../../ui';
import { openFile, openStudy, StudyList } from '../study';
import { Games } from './Games';

/** Opens a record that is pasted into the search field. Any other text is pasted as usual. */
function openIfRecord(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData('text/plain') ?? '';
  if (!(event.target instanceof HTMLInputElement) || !looksLikeRecord(pasted)) return;
  event.preventDefault();
  void openStudy({ text: pasted }, { kind: 'history' });
}

/** The window's History, which also opens records and lists studies. */
export function History() {
  const tools = (
    <>
      <span class="note wide-only">{t('Drop or paste a record here, or', '可拖入或粘贴棋谱，或')}</span>
      <Button label={t('Open a file…', '打开文件…')} onClick={() => pickFile(openFile)} />
    </>
  );
  return <Games tools={tools} alsoFound={(search) => <StudyList search={search} />} onPaste={openIfRecord} />;
}
