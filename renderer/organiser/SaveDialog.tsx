import { useEffect, useState } from 'preact/hooks';
import type { ExportedFile } from '../../shared/features/organiser/tournament-export';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { saveFile } from '../ui/files';
import { Modal } from '../ui/Modal';

function contentsOf(name: string): string {
  if (name === 'standings.csv') return t('The standings, for a spreadsheet', '排名，可用表格软件打开');
  if (name === 'games.csv') return t('Every pairing and result, for a spreadsheet', '全部对阵和结果，可用表格软件打开');
  return t('The moves of every game', '全部对局的棋谱');
}

/** The tournament's files. Each takes a click, as a browser lets a page save only one at a time. */
export function SaveDialog({ onClose }: { onClose(): void }) {
  const [files, setFiles] = useState<ExportedFile[] | null>(null);
  useEffect(() => {
    void ask('exportTournament').then((answer) => (answer.ok ? setFiles(answer.value) : onClose()));
  }, []);
  if (!files) return null;
  return (
    <Modal
      title={t('Save the tournament', '保存比赛')}
      onClose={onClose}
      buttons={<Button onClick={onClose}>{t('Done', '完成')}</Button>}
    >
      <ul class="list">
        {files.map(({ name, content }) => (
          <li key={name}>
            <div class="grow">
              <b>{name}</b>
              <p class="note">{contentsOf(name)}</p>
            </div>
            <Button look="small" label={t(`Save ${name}`, `保存 ${name}`)} onClick={() => saveFile(name, content)}>
              {t('Save', '保存')}
            </Button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}
