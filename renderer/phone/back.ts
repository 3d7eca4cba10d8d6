import { useEffect } from 'preact/hooks';
import { go, show, useApp, usePage } from '../app';
import { useListeners } from '../ui';
import { keptInTab } from './storage';

const addSecondEntry = (): void => history.pushState({ ...history.state, ...keptInTab(), isSecond: true }, '');

/**
 * Makes the phone's Back button lead towards Home. It would otherwise leave the page, which cannot come back while the
 * computer is shut. Away from Home the tab has a second history entry, and going back from that is what we hear.
 */
export function useBackButton(): void {
  const { session } = useApp();
  const page = usePage();
  const isAtHome = page.kind === 'play' && !session;
  useEffect(() => {
    if (!isAtHome && !history.state?.isSecond) addSecondEntry();
  }, [isAtHome]);

  function goBack(): void {
    addSecondEntry();
    if (page.kind === 'play') show('leave');
    else go(page.kind === 'game' ? page.back : { kind: 'play' });
  }

  function onPopState({ state }: PopStateEvent): void {
    if (!state || state.isSecond) return;
    if (isAtHome) history.back();
    else goBack();
  }
  useListeners((options) => addEventListener('popstate', onPopState, options));
}
