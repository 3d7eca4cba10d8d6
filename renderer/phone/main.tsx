import './old-browsers';
import './bridge';
import '../shell/base-styles';
import './phone.css';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { unlockSound } from '../base/sound';
import { Lobby } from '../hall/Lobby';
import { ConnectingDialog } from '../home/ConnectingDialog';
import { Frame } from '../shell/Frame';
import { mount } from '../shell/mount';
import { TableScreen } from '../table/TableScreen';
import { Button } from '../ui/controls';
import { useAwakeScreen } from './awake';
import { PhoneHome } from './PhoneHome';
import { ShareDialog } from './ShareDialog';

function Screen() {
  const { session, lobby } = useApp();
  const { page, go } = useNavigation();
  // In a tournament the next game may begin at any moment.
  const awaitsRound = ['ready', 'waiting', 'bye'].includes(lobby?.participation?.status ?? '');
  useAwakeScreen(session?.table?.over === false || awaitsRound);
  if (session?.table) {
    return (
      <>
        <TableScreen session={session} table={session.table} />
        {page.kind === 'game' && <ShareDialog table={page.table} onClose={() => go(page.back)} />}
      </>
    );
  }
  if (session && lobby && !session.fault) return <Lobby session={session} lobby={lobby} />;
  return (
    <>
      <PhoneHome />
      {session?.fault && <ConnectingDialog session={session} />}
    </>
  );
}

const PhoneShell = () => (
  <Frame>
    <Screen />
  </Frame>
);

const InAnotherTab = () => (
  <main class="stopped stack">
    <h1>{t('Wuzi is open in another tab', 'Wuzi 已在另一个标签页中打开')}</h1>
    <p>{t('Your game goes on there.', '对局在那里继续。')}</p>
    <Button look="primary" onClick={() => location.reload()}>
      {t('Play here instead', '改在这里下')}
    </Button>
  </main>
);

addEventListener('click', unlockSound, { once: true });
mount(PhoneShell, InAnotherTab);
