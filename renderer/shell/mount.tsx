import { type FunctionComponent, render } from 'preact';
import type { Command } from '../../shared/app/bridge';
import { AppContext, bridge, followState, type ReceivedState } from '../app';
import { setLanguage } from '../base/language';

const ancestorsOf = (element: Element | null): Element[] =>
  element ? [element, ...ancestorsOf(element.parentElement)] : [];

/** In order of preference: the topmost dialog, a live board, the card's main button, the card, the page. */
function fallbackTarget(ancestors: Element[]): HTMLElement | null {
  const card = ancestors.find((element) => element.isConnected && element.matches('section.card'));
  return (
    [...document.querySelectorAll<HTMLElement>('dialog.modal[open]')].at(-1) ??
    document.querySelector('.board-layout.live .board') ??
    card?.querySelector<HTMLElement>('button.primary:enabled') ??
    (card as HTMLElement | undefined) ??
    document.querySelector('main')
  );
}

/** Moves the focus to a nearby element when the focused control is removed or disabled. */
function restoreLostFocus(): void {
  let ancestors: Element[] = [];
  addEventListener('focusin', ({ target }) => {
    ancestors = ancestorsOf(target as Element);
  });
  new MutationObserver(() => {
    const [last] = ancestors;
    const lost = last && (!last.isConnected || last.matches(':disabled'));
    if (!lost) return;
    const movedElsewhere = ![last, document.body].includes(document.activeElement ?? last);
    if (movedElsewhere) return;
    const next = fallbackTarget(ancestors);
    if (!next) return;
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({ preventScroll: true });
    // A window in the background gets no `focusin`, so record the new focus here.
    ancestors = ancestorsOf(next);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}

/** A double click on one of these must act once, even if the app has not answered by the time of the second click. */
const ONCE_ONLY = '.primary, .soft, .danger, .once';

/**
 * Drops the second click of a double click if the first has put another button, or other words, under the pointer, or
 * if the button acts once only.
 */
function guardDoubleClicks(): void {
  let first: { button: Element | null; words?: string | null } = { button: null };
  function onClick(event: MouseEvent): void {
    const button = (event.target as Element).closest('button');
    const words = button?.textContent;
    if (event.detail <= 1) first = { button, words };
    const hasChanged = button !== first.button || words !== first.words;
    const isRepeated = event.detail > 1 && button?.matches(ONCE_ONLY);
    if (!button || !(hasChanged || isRepeated)) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', onClick, { capture: true });
}

/** Draws `Shell` for each state that the bridge gives, and `Stopped` once the app has stopped. */
export function mount(
  Shell: FunctionComponent<{ command: Command | null }>,
  Stopped: FunctionComponent<{ hasUnsaved: boolean }>,
): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  let state: ReceivedState | null = null;
  let command: Command | null = null;

  function draw(): void {
    const theme = state?.preferences.theme ?? 'system';
    const followsDarkSystem = theme === 'system' && systemIsDark.matches;
    document.documentElement.dataset.theme = followsDarkSystem ? 'dark' : theme;
    const page = state && (
      <AppContext.Provider value={state}>
        <Shell command={command} />
      </AppContext.Provider>
    );
    render(command?.kind === 'stopped' ? <Stopped hasUnsaved={state?.hasUnsaved ?? false} /> : page, document.body);
  }

  systemIsDark.addEventListener('change', draw);
  restoreLostFocus();
  guardDoubleClicks();

  bridge.onCommand((given) => {
    command = given;
    if (given.kind === 'reload') location.reload();
    else draw();
  });

  followState((next) => {
    state = next;
    setLanguage(next.language);
    draw();
  });
}
