import { useState } from 'preact/hooks';
import { MAX_NAME } from '../../shared/base/schema';
import type { Neighbour } from '../../shared/protocol/listing';
import { ask, prefer } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { Unfinished } from '../home/Unfinished';
import icon from '../icon.svg?inline';
import { SettingsButton, TopBar } from '../layout/TopBar';
import { Button, Field } from '../ui/controls';
import { HOST } from './join';

function NicknameForm({ host }: { host?: Neighbour }) {
  const [name, setName] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    void prefer({ name: name.trim() });
  }
  const title =
    host?.kind === 'player'
      ? t(`Play with ${host.name}`, `和 ${host.name} 下棋`)
      : (host?.name ?? t('Welcome', '欢迎'));
  return (
    <form class="card stack" onSubmit={submit}>
      <img class="app-icon" src={icon} alt="" />
      <h2>{title}</h2>
      <Field autofocus label={t('Your nickname', '你的昵称')} maxLength={MAX_NAME} value={name} onInput={setName} />
      <Button look="primary" disabled={!name.trim()}>
        {t('Join', '加入')}
      </Button>
    </form>
  );
}

function Waiting({ words, advice, onCancel }: { words: string; advice?: string; onCancel?(): void }) {
  return (
    <section class="card stack">
      <p class="row" role="status">
        <span class="spinner" />
        {words}
      </p>
      {advice && <p class="note">{advice}</p>}
      {onCancel && <Button onClick={onCancel}>{t('Cancel', '取消')}</Button>}
    </section>
  );
}

function HostCard({ host }: { host: Neighbour }) {
  if (host.kind === 'hall') {
    return (
      <section class="card stack">
        <h2>{host.name}</h2>
        <p class="note">{t(`A hall, with ${host.users} here`, `大厅，${host.users} 人在线`)}</p>
        <Button look="primary" onClick={() => ask('enterHall', { at: HOST })}>
          {t('Enter the hall', '进入大厅')}
        </Button>
      </section>
    );
  }
  return (
    <section class="card stack">
      <h2>{host.name}</h2>
      <p class="note">{host.busy ? t('In a game', '对局中') : t('Free', '空闲')}</p>
      <Button look="primary" disabled={host.busy} onClick={() => ask('invite', HOST)}>
        {t('Play', '开始对局')}
      </Button>
      {host.showing && <Button onClick={() => ask('watch', HOST)}>{t('Watch their game', '观战')}</Button>}
    </section>
  );
}

function NextStep() {
  const { preferences, neighbours, session } = useApp();
  const host = neighbours.at(0);
  if (!preferences.name) return <NicknameForm host={host} />;
  const cancel = session?.calling && (() => ask('leave', 'leave'));
  if (!host) {
    return (
      <Waiting
        words={t(`Reaching ${HOST.address}…`, `正在连接 ${HOST.address}…`)}
        advice={t(
          'Stay on the same Wi-Fi. Wuzi must be open there, with phones turned on. If its address has changed, scan the new code.',
          '请连着同一个 Wi-Fi。那台电脑需要开着 Wuzi 并允许手机加入。如果它的地址变了，请扫新的二维码。',
        )}
        onCancel={cancel}
      />
    );
  }
  if (!session?.calling) return <HostCard host={host} />;
  const words =
    session.calling.purpose === 'play'
      ? t(`Waiting for ${host.name} to accept.`, `等待 ${host.name} 接受邀请。`)
      : t(`Joining ${host.name}…`, `正在加入 ${host.name}…`);
  return <Waiting words={words} onCancel={cancel} />;
}

/** A phone's Home. It has one neighbour: the player or hall whose code it scanned. */
export function PhoneHome() {
  return (
    <>
      <TopBar>
        <SettingsButton />
      </TopBar>
      <main class="page phone-home stack">
        <NextStep />
        <Unfinished />
      </main>
    </>
  );
}
