import { useEffect } from 'preact/hooks';
import { go, show, useApp, usePage } from '../app';
import { closeTopLayer, useListeners } from '../ui';

/**
 * Makes the phone's Back button lead towards Home. It would otherwise leave the page, which cannot come back while the
 * computer is shut. Away from Home the tab has a second history entry, so that Back only reaches the first.
 */
export function useBackButton(): void {
  const { session } = useApp();
  const page = usePage();
  const isAtHome = page.kind === 'play' && !session;
  useEffect(() => {
    if (!isAtHome && !history.state?.isSecond) history.pushState({ ...history.state, isSecond: true }, '');
  }, [isAtHome]);

  function stepBack(): void {
    if (closeTopLayer()) return;
    if (page.kind === 'learn' && page.open) go({ kind: 'learn' });
    else if (page.kind !== 'play') go(page.kind === 'game' ? page.back : { kind: 'play' });
    else if (session) show('leave');
  }

  /** The second entry holds what a reload needs, so the tab returns to it before it acts. */
  function onPopState({ state }: PopStateEvent): void {
    if (state?.isSecond) stepBack();
    else if (state) history.go(isAtHome ? -1 : 1);
  }
  useListeners((options) => addEventListener('popstate', onPopState, options));
}
