import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import { ask } from '../../app';
import { dotted, t } from '../../base/language';
import { roomName } from '../../games/hall';
import { Button, Confirm, RowHeading, Switch, Tabs, useChange } from '../../ui';
import { Players } from './Players';

const listOf = (rows: VNode[]): VNode =>
  rows.length > 0 ? <ul class="list scroll">{rows}</ul> : <p class="empty note">{t('Nobody yet.', '还没有人。')}</p>;

const RemovableRow = ({ title, detail, onRemove }: { title: string; detail: string; onRemove(): void }) => (
  <li>
    <RowHeading isOneLine title={title} detail={detail} />
    <Button look="small" label={t('Remove', '移出')} onClick={onRemove} />
  </li>
);

function projectorRow({ address, isOwn }: OrganiserView['projectors'][number]): VNode {
  const title = isOwn ? t('Your projector', '你的投影') : t('A projector', '投影');
  const remove = () => ask('removeProjector', address);
  return <RemovableRow key={`projector ${address}`} title={title} detail={address} onRemove={remove} />;
}

function Users({ users, projectors, club }: OrganiserView) {
  const [chosen, choose] = useState<string | null>(null);
  const hasGone = !users.some(({ name }) => name === chosen);
  useChange(hasGone, () => hasGone && choose(null));
  const rows = users.map(({ name, address, room }) => {
    const detail = dotted(room ? roomName(room) : t('In the lobby', '在大厅'), address === null && t('Away', '已离线'));
    return <RemovableRow key={name} title={name} detail={detail} onRemove={() => choose(name)} />;
  });
  return (
    <>
      {listOf([...rows, ...projectors.map(projectorRow)])}
      <Switch label={t('Allow chat', '允许聊天')} value={club.allowsChat} onChange={(on) => ask('allowChat', on)} />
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

export function People({ hall }: { hall: OrganiserView }) {
  const { tournament, users, config } = hall;
  const count = `${users.length}/${config.maxUsers}`;
  const here = t(`Here (${count})`, `在线（${count}）`);
  const tabs = [
    tournament && { label: t('Players', '棋手'), content: <Players tournament={tournament} /> },
    {
      label: here,
      content: (
        <>
          {!tournament && <h2>{here}</h2>}
          <Users {...hall} />
        </>
      ),
    },
  ];
  return <Tabs key={tournament?.number} label={t('People', '用户')} tabs={tabs} />;
}
