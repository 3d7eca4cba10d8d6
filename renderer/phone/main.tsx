import './old-browsers';
import './bridge';
import './phone.css';
import type NoSleep from 'nosleep.js';
import { useEffect, useState } from 'preact/hooks';
import { ask, type Slots, useApp, usePage } from '../app';
import { t } from '../base/language';
import { unlockSound } from '../base/sound';
import { ConnectingDialog } from '../features/play/connecting';
import { TableScreen } from '../features/play/TableScreen';
import { TopBar } from '../layout/TopBar';
import { Frame } from '../shell/Frame';
import { mount } from '../shell/mount';
import { Button, useElapsed } from '../ui';
import { useBackButton } from './back';
import { EngineProgress, Fetching, useDeferredScreens } from './fetching';
import { outageWords, PhoneHome, Welcome } from './Home';
import { loadExtras } from './old-browsers';

/** Keeps the screen on while `isNeeded`. On plain HTTP that needs a playing video, which only a tap can start. */
function useAwakeScreen(isNeeded: boolean): void {
  const [noSleep, setNoSleep] = useState<NoSleep | null>(null);
  useEffect(() => {
    if (!isNeeded) return;
    // A failure is ignored, because the next tap tries again.
    const keepOn = (): void => {
      const attempt = noSleep ? noSleep.enable() : loadExtras().then((extras) => setNoSleep(new extras.NoSleep()));
      attempt.catch(() => {});
    };
    keepOn();
    addEventListener('pointerup', keepOn);
    return () => {
      removeEventListener('pointerup', keepOn);
      noSleep?.disable();
    };
  }, [isNeeded, noSleep]);
}

/** Home is held back this long for a phone that may be going straight to a table. Drawing it would delay that. */
const ARRIVING_MS = 1500;

function HomeOrArriving() {
  const { session, handset } = useApp();
  const isOverdue = useElapsed(ARRIVING_MS);
  if (handset.isArriving && !isOverdue) return <TopBar>{null}</TopBar>;
  return (
    <>
      <PhoneHome />
      {session && <ConnectingDialog session={session} />}
    </>
  );
}

function Screen() {
  const { session, lobby, preferences, shown } = useApp();
  const page = usePage();
  const inLobby = session && lobby && !session.fault && !session.table && !session.seating;
  const seating = !session?.table && session?.seating;
  const needsDeferred = page.kind !== 'play' || Boolean(inLobby || seating);
  const deferred = useDeferredScreens(needsDeferred);
  // In a tournament the next game may begin at any moment.
  const awaitsRound = ['ready', 'waiting', 'bye'].includes(lobby?.participation?.status ?? '');
  useAwakeScreen(session?.table?.over === false || Boolean(session?.seating) || awaitsRound || page.kind === 'show');
  useBackButton();
  if (!preferences.name) {
    if (inLobby && typeof deferred !== 'string') return <deferred.PickName lobby={lobby} />;
    const isEntering = session && !session.fault && deferred !== 'failed';
    return isEntering ? <TopBar>{null}</TopBar> : <Welcome />;
  }
  if (needsDeferred) {
    if (typeof deferred === 'string') return <Fetching state={deferred} />;
    if (page.kind === 'show' && shown) return <deferred.ShownScreen shown={shown} />;
    if (page.kind === 'history') return <deferred.Games />;
    if (page.kind === 'learn') return <deferred.Learn />;
    if (page.kind === 'game') return <deferred.Replay key={page} table={page.table} />;
    if (seating) return <deferred.SeatingScreen session={session} seating={seating} />;
    if (inLobby) return <deferred.Lobby session={session} lobby={lobby} />;
  }
  if (session?.table) return <TableScreen session={session} table={session.table} />;
  return <HomeOrArriving />;
}

function PhoneShell() {
  const { hint, handset } = useApp();
  const slots: Slots = {
    tabs: ['learn', 'history'],
    computer: { hint, askHint: () => ask('hint'), retry: () => ask('retry') },
    outage: outageWords(handset),
    diagnostics: { [t('Through', '经由')]: outageWords(handset) ?? `${handset.host?.name} · ${handset.address}` },
  };
  return (
    <Frame slots={slots} floating={<EngineProgress />}>
      <Screen />
    </Frame>
  );
}

const InAnotherTab = () => (
  <main class="stopped stack">
    <h1>{t('Wuzi is open in another tab', 'Wuzi 已在另一个标签页中打开')}</h1>
    <p>{t('Your game goes on there.', '对局在那里继续。')}</p>
    <Button look="primary" label={t('Play here instead', '改在这里下')} onClick={() => location.reload()} />
  </main>
);

addEventListener('click', unlockSound, { once: true });
mount(PhoneShell, InAnotherTab);
