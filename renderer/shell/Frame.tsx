import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { ask } from '../app/bridge';
import { type DialogName, NavigationContext, type Page } from '../app/navigation';
import { useApp } from '../app/state';
import { useUnreadAnnouncement } from '../hall/Announcement';
import { needsSignIn, SignIn } from '../hall/SignIn';
import { Invitations } from '../home/Invitations';
import { TableNoticeContext } from '../table/notice';
import { useChange } from '../ui/change';
import { useKeyboardInset } from '../ui/keyboard-inset';
import { ModalStack } from '../ui/ModalStack';
import { useToasts } from '../ui/Toasts';
import { AppDialog } from './AppDialog';
import { useAttention } from './attention';
import { ErrorBoundary } from './ErrorBoundary';
import { useLastingPage } from './last-page';

/** What surrounds every screen, in the window and on a phone: navigation, dialogs, invitations and toasts. */
export function Frame({
  children,
  floating: ownFloating,
}: {
  children: ComponentChildren;
  floating?: ComponentChildren;
}) {
  const state = useApp();
  const { session, notices, organiser } = state;
  // The app may still have Study on show for a tab that was closed.
  const [chosen, go] = useLastingPage({ kind: state.study?.view ? 'study' : 'play' });
  const [dialog, show] = useState<DialogName | null>(null);
  const page: Page = chosen.kind === 'organiser' && !organiser ? { kind: 'play' } : chosen;
  const navigation = useMemo(() => ({ page, go, show }), [page]);
  const tableId = session?.table?.id;

  useAttention(state);
  useKeyboardInset();
  useChange(tableId, () => {
    if (tableId) go({ kind: 'play' });
    if (dialog !== 'settings' && dialog !== 'close') show(null);
  });

  const announcement = useUnreadAnnouncement(page);
  const isAtTable = page.kind === 'play' && tableId !== undefined;
  const [inPanel, withToasts] = isAtTable ? [announcement, null] : [null, announcement];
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
    <NavigationContext.Provider value={navigation}>
      <ModalStack floating={floating}>
        <ErrorBoundary>
          <TableNoticeContext.Provider value={inPanel}>{children}</TableNoticeContext.Provider>
          {faultInGame && needsSignIn(faultInGame) && (
            <SignIn reason={faultInGame} onClose={() => ask('leave', 'adjourn')} />
          )}
          {dialog && <AppDialog dialog={dialog} onClose={() => show(null)} />}
        </ErrorBoundary>
      </ModalStack>
    </NavigationContext.Provider>
  );
}
