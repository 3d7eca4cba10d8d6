import type { ComponentChildren } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import { isMyMove } from '../../shared/app/session-view';
import { ask, closeDialog, go, type Page, PageContext, type Slots, SlotsContext, useApp, useNavigation } from '../app';
import { t } from '../base/language';
import { mute, play } from '../base/sound';
import { useUnreadAnnouncement } from '../features/hall/Announcement';
import { needsSignIn, SignIn } from '../features/hall/SignIn';
import { Invitations } from '../features/play/Invitations';
import { Button, ModalStack, useChange, useKeyboardInset, useTimeout, useToasts } from '../ui';

import { AppDialog } from './AppDialog';

/** Signals an invitation or a turn by sound and title. */
function useAttention(): void {
  const state = useApp();
  const [inBackground, setInBackground] = useState(!document.hasFocus());
  const invitations = state.invitations.length + (state.session?.keyQuestion ? 1 : 0);
  const toMove = isMyMove(state);
  const alert = invitations > 0 ? t('Invitation', '收到邀请') : toMove && t('Your move', '轮到你了');
  mute(!state.preferences.sound);
  useChange(invitations, (before) => invitations > before && play('call'));
  useEffect(() => {
    for (const event of ['focus', 'blur']) addEventListener(event, () => setInBackground(event === 'blur'));
  }, []);
  useEffect(() => {
    document.title = inBackground && alert ? `● ${alert} – Wuzi` : 'Wuzi';
  }, [inBackground, alert]);
}

/** Shows a message and a way back in place of a screen or dialog that has thrown, until `page` changes. */
function ErrorBoundary({ page, children }: { page: Page; children: ComponentChildren }) {
  const { session } = useApp();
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
          <Button label={t('Finish the game later', '以后再下')} onClick={() => ask('leave', 'adjourn').then(goBack)} />
        )}
        <Button look="primary" onClick={goBack}>
          {session ? t('Back to the game', '回到对局') : t('Back to Home', '返回首页')}
        </Button>
      </div>
    </main>
  );
}

const PLAY: Page = { kind: 'play' };
/** A player whose game has just ended has this long to see its result before a lesson takes its place. */
const RESULT_MS = 4000;

/** Goes to the board on show, once for each call to it. Whoever runs a hall is not taken to its lesson. */
function useCallToBoard(runsHall: boolean): void {
  const { shown, session } = useApp();
  const answered = useRef('');
  const isLesson = !shown?.frame.shared;
  const call = shown && !(runsHall && isLesson) && `${shown.call} ${session?.table?.id}`;
  const delayMs = isLesson && session?.table?.over ? RESULT_MS : 0;
  function answer(): void {
    answered.current = call || '';
    go({ kind: 'show' });
  }
  useTimeout(call && call !== answered.current ? delayMs : null, answer, [call]);
}

interface FrameProps {
  slots: Slots;
  firstPage?: Page;
  /** Shown over every screen and dialog. */
  floating?: ComponentChildren;
  children: ComponentChildren;
}

/** What surrounds every screen, in the window and on a phone: navigation, dialogs, invitations and toasts. */
export function Frame({ slots, firstPage = PLAY, floating: ownFloating, children }: FrameProps) {
  const { session, notices, shown } = useApp();
  const [chosen, dialog] = useNavigation(firstPage);
  const hallHasStopped = chosen.kind === 'organiser' && !slots.tabs.includes('organiser');
  const showHasEnded = chosen.kind === 'show' && !shown;
  const page: Page = hallHasStopped || showHasEnded ? PLAY : chosen;
  const tableId = session?.table?.id;

  useAttention();
  useKeyboardInset();
  useCallToBoard(slots.tabs.includes('organiser'));
  useChange(tableId, () => {
    if (tableId) go({ kind: 'play' });
    if (dialog !== 'settings' && dialog !== 'close') closeDialog();
  });

  const isSeated = Boolean(session?.seating);
  useChange(isSeated, () => isSeated && go({ kind: 'play' }));

  const announcement = useUnreadAnnouncement(page);
  const isAtTable = page.kind === 'play' && tableId !== undefined;
  const [tableNotice, withToasts] = isAtTable ? [announcement, null] : [null, announcement];
  const toasts = useToasts(
    `${page.kind === 'game' ? page.back.kind : page.kind} ${tableId}`,
    notices,
    (id) => ask('dismiss', id),
    withToasts,
  );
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
          <ErrorBoundary page={page}>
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
