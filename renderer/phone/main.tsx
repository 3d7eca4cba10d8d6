import './old-browsers';
import './bridge';
import './phone.css';
import type NoSleep from 'nosleep.js';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { MAX_NAME } from '../../shared/base';
import { gameOf, titleOf } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';
import type { Neighbour } from '../../shared/protocol/listing';
import type { TableView } from '../../shared/table/view';
import { ask, go, prefer, useApp, usePage } from '../app';
import { say, t } from '../base/language';
import { unlockSound } from '../base/sound';
import { Lobby } from '../features/hall/Lobby';
import { ConnectingDialog } from '../features/play/connecting';
import { SeatingScreen } from '../features/play/SeatingScreen';
import { TableScreen } from '../features/play/TableScreen';
import { Unfinished } from '../features/play/Unfinished';
import { openTableWords } from '../games/hall';
import { screensOf } from '../games/registry';
import { resultWords, useReplay } from '../games/table';
import icon from '../icon.svg?inline';
import { SettingsButton, TopBar } from '../layout/TopBar';
import { Frame } from '../shell/Frame';
import { mount } from '../shell/mount';
import { Button, copyText, Field, insteadOfDefault, Modal, Note, Spinner, saveFile } from '../ui';
import { HOST } from './net';
import { loadExtras } from './old-browsers';

function NicknameForm({ host }: { host?: Neighbour }) {
  const [name, setName] = useState('');
  const title =
    host?.kind === 'player'
      ? t(`Play with ${host.name}`, `和 ${host.name} 下棋`)
      : (host?.name ?? t('Welcome', '欢迎'));
  return (
    <form class="card stack" onSubmit={insteadOfDefault(() => prefer({ name: name.trim() }))}>
      <img class="app-icon" src={icon} alt="" />
      <h2>{title}</h2>
      <Field autofocus label={t('Your nickname', '你的昵称')} maxLength={MAX_NAME} value={name} onInput={setName} />
      <Button look="primary" label={t('Join', '加入')} disabled={!name.trim()} />
    </form>
  );
}

function Waiting({ words, advice, onCancel }: { words: string; advice?: string; onCancel?(): void }) {
  return (
    <section class="card stack">
      <Spinner>{words}</Spinner>
      {advice && <p class="note">{advice}</p>}
      {onCancel && <Button label={t('Cancel', '取消')} onClick={onCancel} />}
    </section>
  );
}

function HostCard({ host }: { host: Neighbour }) {
  if (host.kind === 'hall') {
    return (
      <section class="card stack">
        <h2>{host.name}</h2>
        <Note en={`A hall, with ${host.users} here`} zh={`大厅，${host.users} 人在线`} />
        <Button look="primary" label={t('Enter the hall', '进入大厅')} onClick={() => ask('enterHall', { at: HOST })} />
      </section>
    );
  }
  if (host.table) {
    return (
      <section class="card stack">
        <h2>{host.name}</h2>
        <p class="note">{openTableWords(host.table)}</p>
        <Button look="primary" disabled={host.table.free === 0} onClick={() => ask('invite', HOST)}>
          {t('Join', '入座')}
        </Button>
      </section>
    );
  }
  return (
    <section class="card stack">
      <h2>{host.name}</h2>
      <p class="note">{host.busy ? t('In a game', '对局中') : t('Free', '空闲')}</p>
      <Button look="primary" label={t('Play', '开始对局')} disabled={host.busy} onClick={() => ask('invite', HOST)} />
      {host.showing && <Button label={t('Watch their game', '观战')} onClick={() => ask('watch', HOST)} />}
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
const PhoneHome = () => (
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

/** Who played, how it ended and every move, as one would send it in a message. */
function useSummary(table: TableView): string {
  const { settings, players, first } = table.header;
  const { state, moves } = useReplay(table);
  const game = gameOf(settings);
  const sideName = (seat: Seat) => game.sides[game.sideOf(state, seat)];
  const names = moves.map(screensOf(settings).moveName);
  const inTurn = players.map((_, index) => (first + index) % players.length);
  return [
    say(titleOf(settings)),
    ...inTurn.map((seat) => `${say(sideName(seat))}${t(': ', '：')}${players[seat].name}`),
    resultWords({ ...table, seat: null }, sideName).join(' · '),
    names.join(names.some((name) => name.includes(' ')) ? ', ' : ' '),
  ].join('\n');
}

/** WeChat's browser, in which most codes are scanned in China, ignores downloads that a page generates. */
const canDownload = !navigator.userAgent.includes('MicroMessenger');

/** A plain-HTTP page cannot call `navigator.share`, so this shows a picture and text that a long press can share. */
function ShareDialog({ table, onClose }: { table: TableView; onClose(): void }) {
  const summary = useSummary(table);
  const picture = useMemo(() => document.querySelector<HTMLCanvasElement>('.board-frame canvas')?.toDataURL(), []);
  const file = screensOf(table.header.settings).recordFile?.(table) ?? { name: `${table.id}.txt`, content: summary };
  const save = () => (canDownload ? saveFile(file.name, file.content) : copyText(file.content));
  const label = canDownload ? t('Save the record', '保存棋谱') : t('Copy the record', '复制棋谱');
  const button = <Button look="primary" label={label} onClick={save} />;
  return (
    <Modal title={t('Save or share', '保存或分享')} onClose={onClose} buttons={button}>
      <Note en="Press and hold the picture or the text to share it." zh="长按图片或文字即可分享。" />
      <img class="shared-board" src={picture} alt={t('The board', '棋盘')} />
      <p class="shared-text note">{summary}</p>
    </Modal>
  );
}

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

function Screen() {
  const { session, lobby } = useApp();
  const page = usePage();
  // In a tournament the next game may begin at any moment.
  const awaitsRound = ['ready', 'waiting', 'bye'].includes(lobby?.participation?.status ?? '');
  useAwakeScreen(session?.table?.over === false || Boolean(session?.seating) || awaitsRound);
  if (session?.table) {
    return (
      <>
        <TableScreen session={session} table={session.table} />
        {page.kind === 'game' && <ShareDialog table={page.table} onClose={() => go(page.back)} />}
      </>
    );
  }
  if (session?.seating) return <SeatingScreen session={session} seating={session.seating} />;
  if (session && lobby && !session.fault) return <Lobby session={session} lobby={lobby} />;
  return (
    <>
      <PhoneHome />
      {session?.fault && <ConnectingDialog session={session} />}
    </>
  );
}

const PhoneShell = () => (
  <Frame slots={{ tabs: [] }}>
    <Screen />
  </Frame>
);

const InAnotherTab = () => (
  <main class="stopped stack">
    <h1>{t('Wuzi is open in another tab', 'Wuzi 已在另一个标签页中打开')}</h1>
    <p>{t('Your game goes on there.', '对局在那里继续。')}</p>
    <Button look="primary" label={t('Play here instead', '改在这里下')} onClick={() => location.reload()} />
  </main>
);

addEventListener('click', unlockSound, { once: true });
mount(PhoneShell, InAnotherTab);
