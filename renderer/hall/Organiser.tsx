import './hall.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../shared/app/running-hall';
import { ask, bridge, prefer } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { locale, say, t } from '../base/language';
import { OwnAddress } from '../layout/OwnAddress';
import { MainBar } from '../layout/TopBar';
import { Confirm } from '../ui/Confirm';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';
import { Log } from '../ui/Log';
import { PhoneCard } from '../ui/PhoneCard';
import { Tabs } from '../ui/Tabs';
import { NewPassword } from './SignIn';

type OrganiserAction = { kind: 'stop' } | { kind: 'remove' | 'reset'; name: string };

function ActionDialog({ action, onClose }: { action: OrganiserAction; onClose(): void }) {
  if (action.kind === 'stop') {
    return (
      <Confirm
        title={t('Stop the hall?', '关闭大厅？')}
        detail={t(
          'Everyone is told. Games in progress go on when you open it again.',
          '所有人都会收到通知。未下完的棋会在重新开放后继续。',
        )}
        action={t('Stop the hall', '关闭大厅')}
        onConfirm={() => ask('stopHall')}
        onClose={onClose}
      />
    );
  }
  const { name } = action;
  return action.kind === 'remove' ? (
    <Confirm
      title={t(`Remove ${name}?`, `移出 ${name}？`)}
      detail={t(
        'They leave any game that they are playing, and stay out for 5 minutes.',
        '对方将退出正在进行的对局，5 分钟内不能再进入。',
      )}
      action={t('Remove', '移出')}
      onConfirm={() => ask('removeUser', name)}
      onClose={onClose}
    />
  ) : (
    <NewPassword
      title={t(`Reset the password of ${name}`, `重置 ${name} 的密码`)}
      detail={t(
        'Tell them the new one. They keep their rating, and can change it in the hall.',
        '请把新密码告诉对方。积分不变，对方可以在大厅里再修改。',
      )}
      save={(password) => bridge.call('resetPassword', { name, password })}
      onClose={onClose}
    />
  );
}

export function Organiser({ hall }: { hall: OrganiserView }) {
  const { lobby } = useApp();
  const { go, show } = useNavigation();
  const [action, setAction] = useState<OrganiserAction | null>(null);
  const { config, addresses, users, accounts, log } = hall;
  const targetHasGone = action?.kind === 'remove' && !users.some(({ name }) => name === action.name);
  useChange(targetHasGone, () => targetHasGone && setAction(null));
  async function enter(): Promise<void> {
    if (!lobby) {
      const entered = await ask('enterHall', { at: 'own' });
      if (!entered.ok) return;
    }
    go({ kind: 'play' });
  }
  const here = users.map(({ name, address, room }) => (
    <li key={name}>
      <div class="grow">
        <b class="clipped">{name}</b>
        <p class="note clipped">
          {[address ?? t('Away', '已离线'), room && t(`Room ${room}`, `${room} 号房间`)].filter(Boolean).join(' · ')}
        </p>
      </div>
      <Button look="small" onClick={() => setAction({ kind: 'remove', name })}>
        {t('Remove', '移出')}
      </Button>
    </li>
  ));
  const registered = accounts.map((name) => (
    <li key={name}>
      <b class="grow clipped">{name}</b>
      <Button look="small" onClick={() => setAction({ kind: 'reset', name })}>
        {t('Reset password', '重置密码')}
      </Button>
    </li>
  ));
  const list = (rows: VNode[]) =>
    rows.length > 0 ? <ul class="list scroll">{rows}</ul> : <p class="empty note">{t('Nobody yet.', '还没有人。')}</p>;
  return (
    <>
      <MainBar />
      <main class="hall">
        <div class="row wrap hall-head">
          <h2 class="clipped">{config.name}</h2>
          <span class="grow">
            <OwnAddress addresses={addresses} />
          </span>
          <Button onClick={() => setAction({ kind: 'stop' })}>{t('Stop the hall', '关闭大厅')}</Button>
          <Button look="primary" onClick={enter}>
            {t('Go in and play', '进入大厅下棋')}
          </Button>
        </div>
        <div class="hall-log">
          <PhoneCard
            title={t('Join from a phone', '用手机加入')}
            phones={hall.phones}
            onTurn={(on) => prefer({ hallPhones: on })}
            onAddress={(address) => prefer({ address })}
            onHelp={() => show('help')}
          />
          <section class="card tabs">
            <h2>{t('Log', '日志')}</h2>
            <Log label={t('Log', '日志')} latest={log.at(-1)?.order}>
              {log.length === 0 && (
                <p class="system-line">
                  {t('The hall is open, and is listed on this network.', '大厅已开放，同一网络中的人可以看到它。')}
                </p>
              )}
              {log.map(({ order, date, words }) => (
                <p key={order} class="log-line">
                  <time class="note">
                    {new Date(date).toLocaleTimeString(locale(), { hourCycle: 'h23', timeStyle: 'medium' })}
                  </time>
                  <bdi>{say(words)}</bdi>
                </p>
              ))}
            </Log>
          </section>
        </div>
        <Tabs
          label={t('People', '用户')}
          tabs={[
            {
              label: t(`Here (${users.length}/${config.maxUsers})`, `在线（${users.length}/${config.maxUsers}）`),
              content: list(here),
            },
            { label: t('Accounts', '账号'), content: list(registered) },
          ]}
        />
      </main>
      {action && <ActionDialog action={action} onClose={() => setAction(null)} />}
    </>
  );
}
