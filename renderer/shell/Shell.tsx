import { useEffect } from 'preact/hooks';
import type { Command } from '../../shared/app/feature';
import { type Navigation, type Page, useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { STUDIES } from '../games/studies';
import { Lobby } from '../hall/Lobby';
import { History } from '../history/History';
import { useRecordDrops } from '../history/open-records';
import { ReadingProgress } from '../history/ReadingProgress';
import { ConnectingDialog } from '../home/ConnectingDialog';
import { Home } from '../home/Home';
import { LazyOrganiser } from '../organiser/LazyOrganiser';
import { LazyPuzzles } from '../puzzles/LazyPuzzles';
import { LazyStudy } from '../study/LazyStudy';
import { offer } from '../table/Actions';
import { TableScreen } from '../table/TableScreen';
import { Frame } from './Frame';

function runCommand(command: Command, { go, show }: Navigation): void {
  const { kind } = command;
  if (kind === 'play' || kind === 'study' || kind === 'history') go({ kind });
  else if (kind === 'undo' || kind === 'draw') void offer(kind);
  else if (kind !== 'reload' && kind !== 'stopped') show(kind);
}

function Screen({ page }: { page: Page }) {
  const { session, lobby, organiser } = useApp();
  if (page.kind === 'history') return <History />;
  if (page.kind === 'puzzles') return <LazyPuzzles />;
  if (page.kind === 'study') return <LazyStudy />;
  if (page.kind === 'organiser' && organiser) return <LazyOrganiser hall={organiser} />;
  if (page.kind === 'game') {
    const Study = STUDIES[page.table.header.settings.game];
    return <Study key={page} table={page.table} />;
  }
  if (session?.table) return <TableScreen session={session} table={session.table} />;
  if (session && lobby && !session.fault) return <Lobby session={session} lobby={lobby} />;
  return <Home />;
}

/** Decides what is on the screen. `command` is the latest from the menu or the window. */
function Content({ command }: { command: Command | null }) {
  const { session, lobby } = useApp();
  const navigation = useNavigation();
  const { page, go } = navigation;

  useRecordDrops(go, page.kind !== 'play' || !session);
  useEffect(() => {
    if (command) runCommand(command, navigation);
  }, [command]);

  const inLobby = lobby && !session?.fault;
  const connecting = session && !session.table && !inLobby;
  return (
    <>
      <Screen page={page} />
      {connecting && <ConnectingDialog session={session} />}
    </>
  );
}

export const Shell = ({ command }: { command: Command | null }) => (
  <Frame floating={<ReadingProgress />}>
    <Content command={command} />
  </Frame>
);
