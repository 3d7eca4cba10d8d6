import './app/socket';
import './window.css';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Command } from '../shared/app/bridge';
import { worthAsking } from '../shared/features/all';
import type { PhonesView } from '../shared/features/phones';
import type { GameName } from '../shared/games/registry';
import type { TableView } from '../shared/table/view';
import { type AppState, ask, bridge, go, type Page, type Slots, show, useApp, usePage } from './app';
import { say, sentences, t } from './base/language';
import { Lobby } from './features/hall/Lobby';
import { History } from './features/history';
import { LazyOrganiser } from './features/organiser';
import { PhonesButton, TableCodeCard } from './features/phones';
import { ConnectingDialog } from './features/play/connecting';
import { Home } from './features/play/Home';
import { NetworkHelp } from './features/play/NetworkHelp';
import { offer } from './features/play/offers';
import { SeatingScreen } from './features/play/SeatingScreen';
import { TableScreen } from './features/play/TableScreen';
import { LazyLearn } from './features/puzzle-sets';
import { useOpenedReplay } from './features/replays';
import { ShownScreen } from './features/show';
import { KeepLine, LazyStudy, OpenInStudy, ReadingProgress, useRecordDrops } from './features/study';
import { JunqiReplay } from './games/junqi/Replay';
import { Frame } from './shell/Frame';
import { mount } from './shell/mount';

/** Each game's screen for a finished game. They are not in the registry, so that a phone's page lacks them. */
const REPLAYS: Record<GameName, FunctionComponent<{ table: TableView }>> = {
  gomoku: OpenInStudy,
  junqi: JunqiReplay,
  flip: JunqiReplay,
  junqi4: JunqiReplay,
};

function runCommand({ kind }: Command): void {
  if (kind === 'play' || kind === 'study' || kind === 'history') go({ kind });
  else if (kind === 'undo' || kind === 'draw') void offer(kind);
  else if (kind !== 'reload' && kind !== 'stopped') show(kind);
}

function Screen() {
  const page = usePage();
  const { session, lobby, organiser, shown } = useApp();
  useRecordDrops(page.kind !== 'play' || !session);
  useOpenedReplay();
  const isAtHome = page.kind === 'play' && !session;
  useEffect(() => void ask('showCode', isAtHome), [isAtHome]);
  if (page.kind === 'show' && shown) return <ShownScreen shown={shown} keep={(line) => <KeepLine line={line} />} />;
  if (page.kind === 'history') return <History />;
  if (page.kind === 'learn') return <LazyLearn />;
  if (page.kind === 'study') return <LazyStudy />;
  if (page.kind === 'organiser' && organiser) return <LazyOrganiser hall={organiser} />;
  if (page.kind === 'game') {
    const Replay = REPLAYS[page.table.header.settings.game];
    return <Replay key={page} table={page.table} />;
  }
  if (session?.table) return <TableScreen session={session} table={session.table} />;
  if (session?.seating) return <SeatingScreen session={session} seating={session.seating} />;
  if (session && lobby && !session.fault) return <Lobby session={session} lobby={lobby} />;
  return <Home />;
}

function phonesWords(phones: PhonesView | undefined): string | null {
  if (!phones?.on) return null;
  const { problem, links, connected } = phones;
  const addresses = links.map(({ address }) => address).join(', ');
  const listening = t(
    `TCP ${addresses}; ${connected.length} connected`,
    `TCP ${addresses}；已连接 ${connected.length} 部`,
  );
  return problem ? say(problem) : listening;
}

function costsOfQuitting({ organiser, carriesGame, hasUnsaved }: AppState): string[] {
  return [
    organiser &&
      t(
        'Closing stops your hall. Its games go on when you open it again.',
        '退出会关闭你的大厅，其中的对局会在重新开放后继续。',
      ),
    carriesGame &&
      t(
        'Phones are playing through this computer. Their games wait until you start Wuzi again.',
        '有手机正通过这台电脑对局。退出后，对局会暂停到你再次启动 Wuzi。',
      ),
    hasUnsaved &&
      t(
        'The latest changes are not saved, and would be lost. Check that the disk is not full.',
        '最新的改动还没有保存，退出后会丢失。请检查磁盘是否已满。',
      ),
  ].flatMap((cost) => cost || []);
}

const slotsOf = ({ organiser, hint, phones }: AppState): Slots => ({
  tabs: organiser ? ['learn', 'study', 'history', 'organiser'] : ['learn', 'study', 'history'],
  computer: { hint, askHint: () => ask('hint'), retry: () => ask('retry') },
  playClassic: (address, wish) => ask('playClassic', { address, wish }),
  help: <NetworkHelp />,
  diagnostics: {
    [t('Phones', '手机')]: phonesWords(phones),
    [t('Phones, for the hall', '大厅的手机')]: phonesWords(organiser?.phones),
  },
  phoneCard: <TableCodeCard />,
  phonesButton: <PhonesButton />,
  quit: (how) => ask('quit', how),
});

/** `command` is the latest from the menu or the window. */
function Shell({ command }: { command: Command | null }) {
  const state = useApp();
  // The app still has Study open if the tab that showed it was closed.
  const firstPage: Page = { kind: state.study?.view ? 'study' : 'play' };
  const confirmsUnload = bridge.shell === 'browser' && worthAsking(state);
  useEffect(() => {
    window.onbeforeunload = confirmsUnload ? () => true : null;
    return () => {
      window.onbeforeunload = null;
    };
  }, [confirmsUnload]);
  useEffect(() => {
    if (command) runCommand(command);
  }, [command]);
  const { session, lobby } = state;
  const inLobby = lobby && !session?.fault;
  const connecting = session && !session.table && !session.seating && !inLobby;
  return (
    <Frame
      slots={{ ...slotsOf(state), costsOfQuitting: costsOfQuitting(state) }}
      firstPage={firstPage}
      floating={<ReadingProgress />}
    >
      <Screen />
      {connecting && <ConnectingDialog session={session} />}
    </Frame>
  );
}

const Stopped = ({ hasUnsaved }: { hasUnsaved: boolean }) => (
  <main class="stopped">
    <h1>{t('Wuzi has stopped', 'Wuzi 已停止')}</h1>
    <p>
      {sentences(
        !hasUnsaved && t('Your games are saved.', '对局已保存。'),
        t('Start Wuzi again, and open the address that it prints.', '请重新启动 Wuzi，并打开它显示的地址。'),
      )}
    </p>
  </main>
);

mount(Shell, Stopped);
