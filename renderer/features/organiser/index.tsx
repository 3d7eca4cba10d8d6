import { useState } from 'preact/hooks';
import type { Problem } from '../../../shared/base/result';
import { MAX_NAME } from '../../../shared/base/schema';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import { type HallConfig, MAX_ROOMS, MAX_USERS } from '../../../shared/protocol/hall';
import { bridge, useApp } from '../../app/bridge';
import { go } from '../../app/navigation';
import { say, t } from '../../base/language';
import { MainBar } from '../../layout/TopBar';
import { Choice, Field, SettingField, Switch } from '../../ui/controls';
import { FormDialog } from '../../ui/dialogs';
import { useModule } from '../../ui/effects';
import { ErrorLine } from '../../ui/feedback';

/** Loads the organiser's screens when they are first shown. */
export function LazyOrganiser({ hall }: { hall: OrganiserView }) {
  const loaded = useModule(() => import('./Organiser'));
  return loaded ? <loaded.Organiser hall={hall} /> : <MainBar />;
}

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
  const title = t('A hall for a club or a class', '棋社或班级的大厅');
  return (
    <FormDialog title={title} action={opening ? openLabel : t('Enter', '进入')} onSubmit={submit} onClose={onClose}>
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
      {refusal && <ErrorLine>{say(refusal)}</ErrorLine>}
    </FormDialog>
  );
}
