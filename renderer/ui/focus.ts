const ancestorsOf = (element: Element | null): Element[] =>
  element ? [element, ...ancestorsOf(element.parentElement)] : [];

/** The first that exists of: the topmost dialog, a live board, the enclosing card's main button, that card, the page. */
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
export function restoreLostFocus(): void {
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
    // A background window gets no focus events.
    ancestors = ancestorsOf(next);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
