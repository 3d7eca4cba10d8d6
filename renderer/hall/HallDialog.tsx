import { useState } from 'preact/hooks';
import type { Problem } from '../../shared/base/result';
import { MAX_NAME } from '../../shared/base/schema';
import { type HallConfig, MAX_ROOMS, MAX_USERS } from '../../shared/protocol/hall';
import { bridge } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { Button, Choice, Field, SettingField, Switch } from '../ui/controls';
import { Modal } from '../ui/Modal';

function HallSettings({ hall, change }: { hall: HallConfig; change(changes: Partial<HallConfig>): void }) {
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

const AlreadyOpen = ({ name }: HallConfig) => (
  <p>
    {t(
      `Your hall “${name}” is already open. Stop it first to change its settings.`,
      `你的大厅“${name}”已经开放。要更改设置，请先关闭大厅。`,
    )}
  </p>
);

export function HallDialog({ onClose }: { onClose(): void }) {
  const { organiser, preferences } = useApp();
  const { go } = useNavigation();
  const [opening, setOpening] = useState(!organiser);
  const [hall, setHall] = useState(preferences.hall);
  const [address, setAddress] = useState('');
  const [refusal, setRefusal] = useState<Problem | null>(null);
  async function submit(): Promise<void> {
    if (opening && organiser) return go({ kind: 'organiser' });
    const done = await (opening ? bridge.call('openHall', hall) : bridge.call('enterHall', { at: { address } }));
    if (!done.ok) return setRefusal(done.problem);
    onClose();
    if (opening) go({ kind: 'organiser' });
  }
  const openLabel = organiser ? t('Go to your hall', '管理大厅') : t('Open the hall', '开放大厅');
  const buttons = (
    <>
      <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
      <Button look="primary">{opening ? openLabel : t('Enter', '进入')}</Button>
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
      {opening && organiser && <AlreadyOpen {...organiser.config} />}
      {opening && !organiser && <HallSettings hall={hall} change={(changes) => setHall({ ...hall, ...changes })} />}
      {!opening && (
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
