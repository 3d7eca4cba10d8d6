import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { ask, bridge } from '../app/bridge';
import { t } from '../base/language';
import { NewPassword } from '../hall/SignIn';
import { roomName } from '../hall/words';
import { Confirm } from '../ui/Confirm';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';
import { Tabs } from '../ui/Tabs';
import { Players } from './Players';

const listOf = (rows: VNode[]): VNode =>
  rows.length > 0 ? <ul class="list scroll">{rows}</ul> : <p class="empty note">{t('Nobody yet.', '还没有人。')}</p>;

const projectorRow = ({ address, isOwn }: OrganiserView['projectors'][number]): VNode => (
  <li key={`projector ${address}`}>
    <div class="grow">
      <b class="clipped">{isOwn ? t('Your projector', '你的投影') : t('A projector', '投影')}</b>
      <p class="note clipped">{address}</p>
    </div>
    <Button look="small" onClick={() => ask('removeProjector', address)}>
      {t('Remove', '移出')}
    </Button>
  </li>
);

function Users({ users, projectors }: OrganiserView) {
  const [chosen, choose] = useState<string | null>(null);
  const hasGone = !users.some(({ name }) => name === chosen);
  useChange(hasGone, () => hasGone && choose(null));
  const rows = users.map(({ name, address, room }) => (
    <li key={name}>
      <div class="grow">
        <b class="clipped">{name}</b>
        <p class="note clipped">
          {room ? roomName(room) : t('In the lobby', '在大厅')}
          {address === null && t(' · Away', ' · 已离线')}
        </p>
      </div>
      <Button look="small" onClick={() => choose(name)}>
        {t('Remove', '移出')}
      </Button>
    </li>
  ));
  return (
    <>
      {listOf([...rows, ...projectors.map(projectorRow)])}
      {chosen !== null && (
        <Confirm
          title={t(`Remove ${chosen}?`, `移出 ${chosen}？`)}
          detail={t(
            'They leave any game that they are playing, and stay out for 5 minutes.',
            '对方将退出正在进行的对局，5 分钟内不能再进入。',
          )}
          action={t('Remove', '移出')}
          onConfirm={() => ask('removeUser', chosen)}
          onClose={() => choose(null)}
        />
      )}
    </>
  );
}

function Accounts({ accounts }: OrganiserView) {
  const [chosen, choose] = useState<string | null>(null);
  const rows = accounts.map((name) => (
    <li key={name}>
      <b class="grow clipped">{name}</b>
      <Button look="small" onClick={() => choose(name)}>
        {t('Reset password', '重置密码')}
      </Button>
    </li>
  ));
  return (
    <>
      {listOf(rows)}
      {chosen !== null && (
        <NewPassword
          title={t(`Reset the password of ${chosen}`, `重置 ${chosen} 的密码`)}
          detail={t(
            'Tell them the new one. They keep their rating, and can change it in the hall.',
            '请把新密码告诉对方。积分不变，对方可以在大厅里再修改。',
          )}
          save={(password) => bridge.call('resetPassword', { name: chosen, password })}
          onClose={() => choose(null)}
        />
      )}
    </>
  );
}

export function People({ hall }: { hall: OrganiserView }) {
  const { tournament, users, config } = hall;
  const count = `${users.length}/${config.maxUsers}`;
  return (
    <Tabs
      key={tournament?.number}
      label={t('People', '用户')}
      tabs={[
        ...(tournament ? [{ label: t('Players', '棋手'), content: <Players tournament={tournament} /> }] : []),
        { label: t(`Here (${count})`, `在线（${count}）`), content: <Users {...hall} /> },
        { label: t('Accounts', '账号'), content: <Accounts {...hall} /> },
      ]}
    />
  );
}
