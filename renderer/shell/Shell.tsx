import { useEffect, useState } from 'preact/hooks';
import type { Command } from '../../shared/app/bridge';
import { ask } from '../app/bridge';
import { type DialogName, type Navigation, NavigationContext, type Page } from '../app/navigation';
import { useApp } from '../app/state';
import { screensOf } from '../games/registry';
import { Lobby } from '../hall/Lobby';
import { Organiser } from '../hall/Organiser';
import { needsSignIn, SignIn } from '../hall/SignIn';
import { History } from '../history/History';
import { useRecordDrops } from '../history/open-records';
import { ReadingProgress } from '../history/ReadingProgress';
import { ConnectingDialog } from '../home/ConnectingDialog';
import { Home } from '../home/Home';
import { Invitations } from '../home/Invitations';
import { LazyStudy } from '../study/LazyStudy';
import { offer } from '../table/Actions';
import { TableScreen } from '../table/TableScreen';
import { useChange } from '../ui/change';
import { ModalStack } from '../ui/ModalStack';
import { useToasts } from '../ui/Toasts';
import { AppDialog } from './AppDialog';
import { useAttention } from './attention';
import { ErrorBoundary } from './ErrorBoundary';

function runCommand(command: Command, { go, show }: Navigation): void {
  const { kind } = command;
  if (kind === 'play' || kind === 'study' || kind === 'history') go({ kind });
  else if (kind === 'undo' || kind === 'draw') void offer(kind);
  else if (kind !== 'reload' && kind !== 'stopped') show(kind);
}

function Screen({ page }: { page: Page }) {
  const { session, lobby, organiser } = useApp();
  if (page.kind === 'history') return <History />;
  if (page.kind === 'study') return <LazyStudy />;
  if (page.kind === 'organiser' && organiser) return <Organiser hall={organiser} />;
  if (page.kind === 'game') {
    const { Study } = screensOf(page.table.header.settings);
    return <Study key={page} table={page.table} />;
  }
  if (session?.table) return <TableScreen session={session} table={session.table} />;
  if (session && lobby && !session.fault) return <Lobby session={session} lobby={lobby} />;
  return <Home />;
}

/** Decides what is on the screen. `command` is the latest from the menu or the window. */
export function Shell({ command }: { command: Command | null }) {
  const state = useApp();
  const { session, lobby, notices, organiser } = state;
  // After a reload, the app still has Study on show.
  const [chosen, go] = useState<Page>({ kind: state.study?.view ? 'study' : 'play' });
  const [dialog, show] = useState<DialogName | null>(null);
  const page: Page = chosen.kind === 'organiser' && !organiser ? { kind: 'play' } : chosen;
  const navigation = { page, go, show };
  const tableId = session?.table?.id;

  useAttention(state);
  useRecordDrops(go, page.kind !== 'play' || !session);
  useEffect(() => {
    if (command) runCommand(command, navigation);
  }, [command]);
  useChange(tableId, () => {
    if (tableId) go({ kind: 'play' });
    if (dialog !== 'settings' && dialog !== 'close') show(null);
  });

  const toasts = useToasts(`${page.kind} ${tableId}`, notices, (id) => ask('dismiss', id));
  const inLobby = lobby && !session?.fault;
  const connecting = session && !session.table && !inLobby;
  const faultInGame = session?.table && session.fault;
  const floating = (
    <>
      {!session?.calling && <Invitations />}
      <ReadingProgress />
      {toasts}
      <p id="announcer" class="visually-hidden" aria-live="polite" />
    </>
  );
  return (
    <NavigationContext.Provider value={navigation}>
      <ModalStack floating={floating}>
        <ErrorBoundary>
          <Screen page={page} />
          {connecting && <ConnectingDialog session={session} />}
          {faultInGame && needsSignIn(faultInGame) && (
            <SignIn reason={faultInGame} onClose={() => ask('leave', 'adjourn')} />
          )}
          {dialog && <AppDialog dialog={dialog} onClose={() => show(null)} />}
        </ErrorBoundary>
      </ModalStack>
    </NavigationContext.Provider>
  );
}
