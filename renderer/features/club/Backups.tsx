import { useState } from 'preact/hooks';
import type { Problem } from '../../../shared/base';
import { backupTooLarge, MAX_BACKUP_BYTES } from '../../../shared/protocol/club';
import { ask, bridge } from '../../app';
import { plural, say, t } from '../../base/language';
import { Button, CallDialog, ErrorLine, FormDialog, Modal, Note, readBase64, Spinner, saveFile } from '../../ui';

const DAY_MS = 24 * 3_600_000;

export function backedUpWords(date: number | null): string {
  if (date === null) return t('Not backed up', '尚未备份');
  const days = Math.round((new Date().setHours(0, 0, 0, 0) - new Date(date).setHours(0, 0, 0, 0)) / DAY_MS);
  return days <= 0 ? t('Backed up today', '今天已备份') : t(`Backed up ${plural(days, 'day')} ago`, `${days} 天前备份`);
}

export function BackUpDialog({ onRestore, onClose }: { onRestore(): void; onClose(): void }) {
  const [isWorking, setWorking] = useState(false);
  const [isHandedOver, setHandedOver] = useState(false);
  async function backUp(): Promise<void> {
    setWorking(true);
    const backup = await ask('backUp');
    setWorking(false);
    if (!backup.ok) return;
    const binary = atob(backup.value.base64);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
    saveFile(backup.value.name, bytes);
    setHandedOver(true);
  }
  // A page is not told whether its download was saved.
  if (isHandedOver) {
    return (
      <CallDialog
        title={t('Is the file saved?', '文件保存好了吗？')}
        action={t('It is saved', '已保存')}
        submit={() => ask('noteBackup')}
        onClose={onClose}
      >
        <Note
          en="Put a copy somewhere other than this computer, such as on a USB stick."
          zh="请再复制一份到这台电脑以外的地方，比如 U 盘。"
        />
      </CallDialog>
    );
  }
  return (
    <FormDialog
      title={t('Back up the club', '备份棋社')}
      action={t('Save the file', '保存文件')}
      disabled={isWorking}
      aside={<Button look="link" label={t('Restore from a file…', '从文件恢复…')} onClick={onRestore} />}
      onSubmit={backUp}
      onClose={onClose}
    >
      <p>
        {t(
          'One file, with every member, game, event and set of puzzles.',
          '所有成员、对局、赛事和布置的题目都保存在一个文件里。',
        )}
      </p>
      <Note
        en="It holds the hall’s key too, so whoever has it can pass for your hall. Keep it as you would keep the class register."
        zh="文件中还含有大厅的密钥，拿到它的人可以冒充你的大厅。请像保管学生名册一样保管它。"
      />
      {isWorking && <Spinner>{t('Packing the club…', '正在打包…')}</Spinner>}
    </FormDialog>
  );
}

export function RestoreDialog({ file, onClose }: { file: File; onClose(): void }) {
  const [stage, setStage] = useState<'asking' | 'working' | Problem | { kept: string }>('asking');
  function restore(): void {
    if (file.size > MAX_BACKUP_BYTES) {
      setStage(backupTooLarge(file.name).problem);
      return;
    }
    setStage('working');
    const send = async (base64: string): Promise<void> => {
      const kept = await bridge.call('restoreClub', { name: file.name, base64 });
      setStage(kept.ok ? { kept: kept.value } : kept.problem);
    };
    readBase64(file, send, () => setStage('asking'));
  }
  if (typeof stage === 'object' && 'kept' in stage) {
    return (
      <Modal
        key="done"
        title={t('The club is restored', '棋社已恢复')}
        closeLabel={t('Done', '完成')}
        onClose={onClose}
      >
        <p class="note">{t(`What was here before is kept in ${stage.kept}`, `原有的数据保留在 ${stage.kept}`)}</p>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={t('Restore this club?', '恢复这个棋社？')}
      action={t('Restore', '恢复')}
      disabled={stage !== 'asking'}
      onSubmit={restore}
      onClose={onClose}
    >
      <b>{file.name}</b>
      <Note
        en="It takes the place of the club that is here, which is kept in a folder of its own. Games that are being played here stop."
        zh="它会取代本机现有的棋社，现有数据另存到一个文件夹。正在进行的对局会中断。"
      />
      {stage === 'working' && <Spinner>{t('Restoring…', '正在恢复…')}</Spinner>}
      {typeof stage === 'object' && <ErrorLine>{say(stage)}</ErrorLine>}
    </FormDialog>
  );
}
