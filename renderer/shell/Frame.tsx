import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary, useState } from 'preact/hooks';
import { isMyMove } from '../../shared/app/session-view';
import { type AppState, ask, useApp } from '../app/bridge';
import {
  closeDialog,
  type DialogName,
  go,
  type Page,
  PageContext,
  type Slots,
  SlotsContext,
  useNavigation,
  usePage,
} from '../app/navigation';
import { t } from '../base/language';
import { mute, play } from '../base/sound';
import { useUnreadAnnouncement } from '../features/hall/Announcement';
import { needsSignIn, SignIn } from '../features/hall/SignIn';
import { LeaveDialog, RematchDialog, ResignDialog, RestartDialog, TermsDialog } from '../features/play/actions';
import { ConnectionHelp } from '../features/play/connecting';
import { Invitations } from '../features/play/Invitations';
import { Settings } from '../settings/Settings';
import { Button } from '../ui/controls';
import { Modal, ModalStack } from '../ui/dialogs';
import { useChange } from '../ui/effects';
import { useToasts } from '../ui/feedback';
import { useKeyboardInset } from '../ui/viewport';

function useInBackground(): boolean {
  const [inBackground, setInBackground] = useState(!document.hasFocus());
  useEffect(() => {
    for (const event of ['focus', 'blur']) addEventListener(event, () => setInBackground(event === 'blur'));
  }, []);
  return inBackground;
}

/** Signals an invitation or a turn by sound and title. */
function useAttention(state: AppState): void {
  const inBackground = useInBackground();
  const invitations = state.invitations.length + (state.session?.keyQuestion ? 1 : 0);
  const toMove = isMyMove(state);
  const alert = invitations > 0 ? t('Invitation', '收到邀请') : toMove && t('Your move', '轮到你了');
  mute(!state.preferences.sound);
  useChange(invitations, (before) => invitations > before && play('call'));
  useEffect(() => {
    document.title = inBackground && alert ? `● ${alert} – Wuzi` : 'Wuzi';
  }, [inBackground, alert]);
}

function AppDialog({ dialog }: { dialog: DialogName }) {
  const table = useApp().session?.table;
  const inPlay = table && table.seat !== null && !table.over ? table : null;
  const rematchable = table?.over && table.offerWaits.rematch !== undefined && !table.offer ? table : null;
  const isObsolete = dialog === 'rematch' ? !rematchable : (dialog === 'resign' || dialog === 'restart') && !inPlay;
  useEffect(() => {
    if (isObsolete) closeDialog();
  }, [isObsolete]);
  switch (dialog) {
    case 'settings':
      return <Settings />;
    case 'help':
      return (
        <Modal wide title={t('Trouble connecting?', '连不上？')} onClose={closeDialog}>
          <ConnectionHelp />
        </Modal>
      );
    case 'terms':
      return table && <TermsDialog table={table} />;
    case 'resign':
      return inPlay && <ResignDialog table={inPlay} />;
    case 'restart':
      return inPlay && <RestartDialog table={inPlay} />;
    case 'rematch':
      return rematchable && <RematchDialog table={rematchable} />;
    case 'leave':
    case 'close':
      return <LeaveDialog key={dialog} closing={dialog === 'close'} />;
  }
}

/** Shows a message and a way back in place of a screen or dialog that has thrown. */
function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const { session } = useApp();
  const page = usePage();
  const [error, reset] = useErrorBoundary((thrown) => console.error(thrown));
  useChange(page, reset);
  if (!error) return children;

  function goBack(): void {
    closeDialog();
    go({ kind: 'play' });
  }
  return (
    <main class="stopped stack">
      <h1 aria-live="assertive">{t('This screen could not be shown', '无法显示这个界面')}</h1>
      <p>{t('Your games and studies are saved.', '你的对局和研究都已保存。')}</p>
      <p class="note">{String(error)}</p>
      <div class="actions">
        {session && (
          <Button onClick={() => ask('leave', 'adjourn').then(goBack)}>{t('Finish the game later', '以后再下')}</Button>
        )}
        <Button look="primary" onClick={goBack}>
          {session ? t('Back to the game', '回到对局') : t('Back to Home', '返回首页')}
        </Button>
      </div>
    </main>
  );
}

interface FrameProps {
  slots: Slots;
  firstPage?: Page;
  /** Shown over every screen and dialog. */
  floating?: ComponentChildren;
  children: ComponentChildren;
}

/** What surrounds every screen, in the window and on a phone: navigation, dialogs, invitations and toasts. */
export function Frame({ slots, firstPage = { kind: 'play' }, floating: ownFloating, children }: FrameProps) {
  const state = useApp();
  const { session, notices } = state;
  const [chosen, dialog] = useNavigation(firstPage);
  const hallHasStopped = chosen.kind === 'organiser' && !slots.tabs.includes('organiser');
  const page: Page = hallHasStopped ? { kind: 'play' } : chosen;
  const tableId = session?.table?.id;

  useAttention(state);
  useKeyboardInset();
  useChange(tableId, () => {
    if (tableId) go({ kind: 'play' });
    if (dialog !== 'settings' && dialog !== 'close') closeDialog();
  });

  const announcement = useUnreadAnnouncement(page);
  const isAtTable = page.kind === 'play' && tableId !== undefined;
  const [tableNotice, withToasts] = isAtTable ? [announcement, null] : [null, announcement];
  const toasts = useToasts(`${page.kind} ${tableId}`, notices, (id) => ask('dismiss', id), withToasts);
  const faultInGame = session?.table && session.fault;
  const floating = (
    <>
      {(!session?.calling || session.keyQuestion) && <Invitations />}
      {ownFloating}
      {toasts}
      <p id="announcer" class="visually-hidden" aria-live="polite" />
    </>
  );
  return (
    <PageContext.Provider value={page}>
      <SlotsContext.Provider value={{ ...slots, tableNotice }}>
        <ModalStack floating={floating}>
          <ErrorBoundary>
            {children}
            {faultInGame && needsSignIn(faultInGame) && (
              <SignIn reason={faultInGame} onClose={() => ask('leave', 'adjourn')} />
            )}
            {dialog && <AppDialog dialog={dialog} />}
          </ErrorBoundary>
        </ModalStack>
      </SlotsContext.Provider>
    </PageContext.Provider>
  );
}
