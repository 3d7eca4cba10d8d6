import { useState } from 'preact/hooks';
import type { Problem } from '../../shared/base/result';
import { MAX_NAME } from '../../shared/base/schema';
import { type HallConfig, MAX_ROOMS, MAX_USERS } from '../../shared/protocol/hall';
import { bridge, prefer } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { Button, Choice, Field, SettingField, Switch } from '../ui/controls';
import { Modal } from '../ui/Modal';

function HallSettings() {
  const { hall } = useApp().preferences;
  const change = (changes: Partial<HallConfig>) => prefer({ hall: { ...hall, ...changes } });
  return (
    <>
      <SettingField
        label={t('The hall’s name', '大厅名称')}
        maxLength={MAX_NAME}
        value={hall.name}
        onChange={(name) => change({ name })}
      />
      <div class="row">
        <SettingField
          label={t('Most users', '人数上限')}
          range={[2, MAX_USERS]}
          value={hall.maxUsers}
          onChange={(typed) => change({ maxUsers: Number(typed) })}
        />
        <SettingField
          label={t('Rooms', '房间数')}
          range={[1, MAX_ROOMS]}
          value={hall.rooms}
          onChange={(typed) => change({ rooms: Number(typed) })}
        />
      </div>
      <Switch
        label={t('Everyone must register a password', '所有人必须注册密码')}
        on={hall.registeredOnly}
        onChange={(registeredOnly) => change({ registeredOnly })}
      />
    </>
  );
}

export function HallDialog({ onClose }: { onClose(): void }) {
  const { organiser } = useApp();
  const { go } = useNavigation();
  const [opening, setOpening] = useState(!organiser);
  const [address, setAddress] = useState('');
  const [refusal, setRefusal] = useState<Problem | null>(null);
  async function submit(): Promise<void> {
    const done = await (opening ? bridge.call('openHall') : bridge.call('enterHall', { at: { address } }));
    if (!done.ok) return setRefusal(done.problem);
    onClose();
    if (opening) go({ kind: 'organiser' });
  }
  const buttons = (
    <>
      <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
      <Button look="primary">{opening ? t('Open the hall', '开放大厅') : t('Enter', '进入')}</Button>
    </>
  );
  return (
    <Modal
      title={t('A hall for a club or a class', '棋社或班级的大厅')}
      onClose={onClose}
      onSubmit={submit}
      buttons={buttons}
    >
      <Choice
        hideLabel
        label={t('Hall', '大厅')}
        options={[
          [true, t('Open a hall', '开设大厅')],
          [false, t('Enter a hall', '进入大厅')],
        ]}
        value={opening}
        onChange={setOpening}
      />
      {opening ? (
        <HallSettings />
      ) : (
        <Field
          label={t('The hall’s address', '大厅地址')}
          placeholder="192.168.1.40"
          maxLength={300}
          value={address}
          onInput={setAddress}
        />
      )}
      {refusal && (
        <p class="error" role="alert">
          {say(refusal)}
        </p>
      )}
    </Modal>
  );
}
