import { useState } from 'preact/hooks';
import { MAX_NAME } from '../../../shared/base';
import type { MemberRow, OrganiserView } from '../../../shared/features/organiser';
import { ask, bridge, go, useAnswer } from '../../app';
import { byName, dotted, t } from '../../base/language';
import { CareerView, GameSelect } from '../../games/career';
import { Button, CallDialog, Confirm, Field, Labelled, Modal, Note, Scroller, Select, useChange } from '../../ui';
import { NewPassword } from '../hall';
import { BackButton, openHallGame, useOrganiserPage } from './navigation';
import { useTableChoice } from './terms';

interface MemberProps {
  hall: OrganiserView;
  member: MemberRow;
  all: MemberRow[];
}

type DialogProps = MemberProps & { onClose(): void };

function RenameDialog({ member: { id, name: present }, onClose }: DialogProps) {
  const [name, setName] = useState(present);
  return (
    <CallDialog
      title={t(`Rename ${present}`, `给 ${present} 改名`)}
      disabled={!name.trim() || name === present}
      submit={() => ask('renameMember', { member: id, name })}
      onClose={onClose}
    >
      <Field autofocus label={t('Name', '姓名')} maxLength={MAX_NAME} value={name} onInput={setName} />
      <Note en="They keep their games, rating and device." zh="对局、等级分和设备都不变。" />
    </CallDialog>
  );
}

function DeviceDialog({ hall, member: { id, name }, onClose }: DialogProps) {
  const move = (user: string) => ask('moveMember', { member: id, user }).then(({ ok }) => ok && onClose());
  return (
    <Modal
      title={t(`Move ${name} to a new device`, `把 ${name} 换到新设备`)}
      closeLabel={t('Cancel', '取消')}
      onClose={onClose}
    >
      <Note
        en="A device is listed once it is in the hall, under any name that is not confirmed. The old one stops being theirs, and any password is removed."
        zh="新设备以游客或待确认的身份进入大厅后，会列在这里。旧设备随即失效，原有的密码也会取消。"
      />
      <ul class="list flush">
        {hall.club.arrivals.map(({ user }) => (
          <li key={user}>
            <b class="grow clipped">{user}</b>
            <Button look="small soft" label={t('Use this device', '用这台设备')} onClick={() => move(user)} />
          </li>
        ))}
      </ul>
    </Modal>
  );
}

function MergeDialog({ member: { id, name }, all, onClose }: DialogProps) {
  const page = useOrganiserPage();
  const [into, setInto] = useState('');
  const others = all.filter((other) => other.id !== id).sort((a, b) => byName(a.name, b.name));
  const options = [['', t('Choose…', '请选择…')] as const, ...others.map((other) => [other.id, other.name] as const)];
  async function merge() {
    const merged = await ask('mergeMember', { member: id, into });
    if (merged.ok) go({ ...page, member: into });
    return merged;
  }
  return (
    <CallDialog
      title={t(`Merge ${name}`, `合并 ${name}`)}
      action={t('Merge', '合并')}
      disabled={!into}
      submit={merge}
      onClose={onClose}
    >
      <Labelled label={t('They are the same person as', '与这位成员是同一个人')}>
        <Select<string> options={options} value={into} onChange={setInto} />
      </Labelled>
      <Note
        en="That member keeps their name, and takes these games, points and puzzles. It cannot be undone."
        zh="保留所选成员的名字，并入这里的对局、得分和做题记录。此操作无法撤销。"
      />
    </CallDialog>
  );
}

const PasswordDialog = ({ member: { id, name }, onClose }: DialogProps) => (
  <NewPassword
    title={t(`A new password for ${name}`, `为 ${name} 设置新密码`)}
    detail={t('Tell them the new one. They can change it in the hall.', '请把新密码告诉对方。对方可以在大厅里再修改。')}
    save={(password) => bridge.call('resetPassword', { member: id, password })}
    onClose={onClose}
  />
);

const EraseDialog = ({ member: { id, name }, onClose }: DialogProps) => (
  <Confirm
    title={t(`Remove ${name} for good?`, `永久删除 ${name}？`)}
    detail={t(
      'Their name goes from every game and event here, and their set work is deleted. It cannot be undone, and earlier backups, and any club that a restore put aside, still have them. The hall stops for a moment.',
      '本大厅所有对局和赛事中都不再有这个名字，做题记录也会删除。此操作无法撤销，以前的备份和恢复时另存的旧数据中仍有其记录。大厅会暂停片刻。',
    )}
    action={t('Remove for good', '永久删除')}
    onConfirm={() => ask('eraseMember', id)}
    onClose={onClose}
  />
);

const DIALOGS = {
  rename: RenameDialog,
  device: DeviceDialog,
  merge: MergeDialog,
  password: PasswordDialog,
  erase: EraseDialog,
};

function statusWords({ isRetired, hasDevice, hasPassword }: MemberRow, isHere: boolean): string {
  if (isRetired) return t('Retired', '已退社');
  const known = hasDevice ? t('Known by their device', '已绑定设备') : t('No device yet', '还没有设备');
  return dotted(isHere && t('Here now', '在线'), hasPassword ? t('Has a password', '已设密码') : known);
}

export function MemberPage(props: MemberProps) {
  const { hall, member } = props;
  const { id, name, isRetired, hasPassword } = member;
  const page = useOrganiserPage();
  const { game } = useTableChoice(hall);
  const [offset, setOffset] = useState(0);
  const [dialog, setDialog] = useState<keyof typeof DIALOGS | null>(null);
  useChange(game, () => setOffset(0));
  const career = useAnswer(
    () => bridge.call('memberCareer', { member: id, game, offset }),
    [hall.club.version, game, offset],
  );
  const isHere = hall.users.some((user) => user.name === name && user.address !== null);
  const Dialog = dialog && DIALOGS[dialog];
  return (
    <div class="club-columns member-page">
      <section class="card stack club-card">
        <div class="row club-tools">
          <BackButton label={t('All members', '全部成员')} />
          <div class="grow">
            <h2 class="clipped">{name}</h2>
            <p class="note">{statusWords(member, isHere)}</p>
          </div>
          <GameSelect value={game} onChange={(chosen) => go({ ...page, game: chosen })} />
        </div>
        <Scroller label={t('Games', '对局')}>
          {career && (
            <CareerView career={career} onOffset={setOffset} onOpen={(gameId) => openHallGame(gameId, page)} />
          )}
        </Scroller>
      </section>
      <section class="card stack tight member-actions" aria-label={t('Change this member', '管理这位成员')}>
        <Button label={t('Rename…', '改名…')} onClick={() => setDialog('rename')} />
        <Button label={t('Move to a new device…', '换到新设备…')} onClick={() => setDialog('device')} />
        <Button label={t('Merge with another…', '与另一位合并…')} onClick={() => setDialog('merge')} />
        <Button
          label={hasPassword ? t('Reset password…', '重置密码…') : t('Set a password…', '设置密码…')}
          onClick={() => setDialog('password')}
        />
        <Button
          label={isRetired ? t('Bring back', '恢复成员身份') : t('Retire', '退社')}
          onClick={() => ask('retireMember', { member: id, isRetired: !isRetired })}
        />
        <Button look="danger" label={t('Remove for good…', '永久删除…')} onClick={() => setDialog('erase')} />
      </section>
      {Dialog && <Dialog {...props} onClose={() => setDialog(null)} />}
    </div>
  );
}
