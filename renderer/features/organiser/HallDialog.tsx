import { useState } from 'preact/hooks';
import { MAX_NAME, type Problem } from '../../../shared/base';
import { type HallConfig, MAX_ROOMS, MAX_USERS } from '../../../shared/protocol/hall';
import { bridge, go, useApp } from '../../app';
import { say, t } from '../../base/language';
import { binderOf, Choice, ErrorLine, Field, FormDialog, NumberField, optionsOf, SettingField, Switch } from '../../ui';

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
  const [intent, setIntent] = useState<'open' | 'enter'>(organiser ? 'enter' : 'open');
  const opening = intent === 'open';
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
  const intents = optionsOf({ open: t('Open a hall', '开设大厅'), enter: t('Enter a hall', '进入大厅') });
  const openLabel = organiser ? t('Go to your hall', '管理大厅') : t('Open the hall', '开放大厅');
  const title = t('A hall for a club or a class', '棋社或班级的大厅');
  return (
    <FormDialog title={title} action={opening ? openLabel : t('Enter', '进入')} onSubmit={submit} onClose={onClose}>
      <Choice hideLabel label={t('Hall', '大厅')} options={intents} value={intent} onChange={setIntent} />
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
      {refusal && <ErrorLine>{say(refusal)}</ErrorLine>}
    </FormDialog>
  );
}
