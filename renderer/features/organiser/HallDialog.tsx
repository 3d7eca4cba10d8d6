import { useState } from 'preact/hooks';
import { MAX_NAME, type Problem } from '../../../shared/base';
import { type HallConfig, MAX_ROOMS, MAX_USERS } from '../../../shared/protocol/hall';
import { bridge, go, useApp } from '../../app';
import { say, t } from '../../base/language';
import { binderOf, ErrorLine, Field, FormDialog, NumberField, SettingField, Switch } from '../../ui';

function HallSettings({ hall, change }: { hall: HallConfig; change(changes: Partial<HallConfig>): void }) {
  const bind = binderOf(hall, change);
  return (
    <>
      <SettingField label={t('The hall’s name', '大厅名称')} maxLength={MAX_NAME} {...bind('name')} />
      <div class="row">
        <NumberField label={t('Most users', '人数上限')} range={[2, MAX_USERS]} {...bind('maxUsers')} />
        <NumberField label={t('Rooms', '房间数')} range={[1, MAX_ROOMS]} {...bind('rooms')} />
      </div>
      <Switch label={t('Everyone must register a password', '所有人必须注册密码')} {...bind('registeredOnly')} />
    </>
  );
}

export function HallDialog({ intent, onClose }: { intent: 'open' | 'enter'; onClose(): void }) {
  const { preferences } = useApp();
  const opening = intent === 'open';
  const [hall, setHall] = useState(preferences.hall);
  const [address, setAddress] = useState('');
  const [refusal, setRefusal] = useState<Problem | null>(null);
  async function submit(): Promise<void> {
    const done = await (opening ? bridge.call('openHall', hall) : bridge.call('enterHall', { at: { address } }));
    if (!done.ok) return setRefusal(done.problem);
    onClose();
    if (opening) go({ kind: 'organiser' });
  }
  const title = opening ? t('A hall for a club or a class', '棋社或班级的大厅') : t('Enter a hall', '进入大厅');
  const action = opening ? t('Open the hall', '开放大厅') : t('Enter', '进入');
  return (
    <FormDialog title={title} action={action} onSubmit={submit} onClose={onClose}>
      {opening && <HallSettings hall={hall} change={(changes) => setHall({ ...hall, ...changes })} />}
      {!opening && (
        <Field
          label={t('The hall’s address', '大厅地址')}
          placeholder="192.168.1.40"
          maxLength={300}
          value={address}
          onInput={setAddress}
        />
      )}
      {refusal && <ErrorLine>{say(refusal)}</ErrorLine>}
    </FormDialog>
  );
}
