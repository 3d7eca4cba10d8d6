import { useState } from 'preact/hooks';
import { MAX_NAME } from '../../shared/base';
import { foldName } from '../../shared/protocol/hall';
import { type AppState, ask, go, prefer, useApp } from '../app';
import { t } from '../base/language';
import { ComputerCard } from '../features/computer/ComputerCard';
import { GameChooser } from '../features/play/GameChooser';
import { Neighbours } from '../features/play/Neighbours';
import { OlderUnfinished } from '../features/play/Unfinished';
import { SetWorkCard } from '../features/set-work';
import icon from '../icon.svg?inline';
import { SettingsButton, TopBar } from '../layout/TopBar';
import { Button, ErrorLine, Field, Icon, insteadOfDefault, Note, Overdue, Spinner } from '../ui';

export function Welcome() {
  const {
    handset: { host },
    neighbours,
  } = useApp();
  const [name, setName] = useState('');
  const isTaken = neighbours.some((other) => other.kind === 'player' && foldName(other.name) === foldName(name.trim()));
  const title =
    host?.kind === 'player'
      ? t(`Play with ${host.name}`, `和 ${host.name} 下棋`)
      : (host?.name ?? t('Welcome', '欢迎'));
  return (
    <>
      <TopBar>
        <SettingsButton />
      </TopBar>
      <main class="page welcome">
        <form class="card stack" onSubmit={insteadOfDefault(() => prefer({ name: name.trim() }))}>
          <img class="app-icon" src={icon} alt="" />
          <h2>{title}</h2>
          <Field autofocus label={t('Your nickname', '你的昵称')} maxLength={MAX_NAME} value={name} onInput={setName} />
          {isTaken && <ErrorLine>{t('Someone here has that nickname.', '这里已经有人用这个昵称了。')}</ErrorLine>}
          <Button look="primary" label={t('Join', '加入')} disabled={!name.trim() || isTaken} />
        </form>
      </main>
    </>
  );
}

/** Why nobody can be reached, while the computer that served the page cannot be. */
export function outageWords({ host, closeReason }: AppState['handset']): string | undefined {
  if (host) return undefined;
  if (closeReason === 'removed') {
    return t(
      'The host has put this phone out. Your games are saved. Ask them to let you back in.',
      '这部手机已被请出。对局都已保存，可以请对方允许你再进。',
    );
  }
  if (closeReason === 'turned-off') {
    return t(
      'The host has turned phones off. Your games are saved, and go on when they turn them on again.',
      '对方已关闭手机加入。对局都已保存，重新开启后即可继续。',
    );
  }
  return t(
    'The computer whose code you scanned is out of reach. Your games are saved, and go on when it is back at this address. Stay on its Wi-Fi.',
    '连不上你扫码的那台电脑。对局都已保存，等它回到这个地址即可继续。请连着同一个 Wi-Fi。',
  );
}

function People() {
  const { handset, preferences } = useApp();
  const { host, address } = handset;
  return (
    <section class="card people">
      <h2>{t('People here', '这里的人')}</h2>
      <Neighbours />
      {!host && (
        <div class="stack tight reaching">
          <Spinner>{t(`Reaching ${address}…`, `正在连接 ${address}…`)}</Spinner>
          <Overdue>
            <p class="note">{outageWords(handset)}</p>
          </Overdue>
        </div>
      )}
      {!preferences.listed && <Note en="You are not listed." zh="你已隐身。" />}
    </section>
  );
}

const Tile = ({ icon: path, title, onClick }: { icon: string; title: string; onClick(): void }) => (
  <Button look="card home-tile" onClick={onClick}>
    <Icon path={path} />
    {title}
  </Button>
);

export function PhoneHome() {
  const { name } = useApp().preferences;
  return (
    <>
      <TopBar>
        <span class="own-name row note">
          {t('You are', '你是')}
          <b class="clipped">{name}</b>
        </span>
        <SettingsButton />
      </TopBar>
      <main class="page home phone-home">
        <SetWorkCard />
        <GameChooser />
        <div class="phone-ways">
          <People />
          <div class="column">
            <ComputerCard />
            <div class="home-tiles">
              <Tile
                icon="M4 7h12l-3-3M16 13H4l3 3"
                title={t('Same screen', '同屏对弈')}
                onClick={() => ask('playHere')}
              />
              <Tile
                icon="M10 5.5C8.5 4.2 6 4 3 4v11c3 0 5.5.2 7 1.5c1.5-1.3 4-1.5 7-1.5V4c-3 0-5.5.2-7 1.5v11"
                title={t('Learn', '学棋')}
                onClick={() => go({ kind: 'learn' })}
              />
              <Tile
                icon="M10 2.5a7.5 7.5 0 1 0 0 15a7.5 7.5 0 1 0 0-15M10 6v4l3 2"
                title={t('History', '棋谱')}
                onClick={() => go({ kind: 'history' })}
              />
            </div>
          </div>
        </div>
        <OlderUnfinished />
      </main>
    </>
  );
}
