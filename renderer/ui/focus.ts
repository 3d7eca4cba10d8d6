const lineageOf = (element: Element | null): Element[] =>
  element ? [element, ...lineageOf(element.parentElement)] : [];

/** The open dialog; else the board of a game in play; else the nearest card left, at its main button; else the page. */
function refuge(lineage: Element[]): HTMLElement | null {
  const card = lineage.find((element) => element.isConnected && element.matches('section.card'));
  return (
    [...document.querySelectorAll<HTMLElement>('dialog:modal')].at(-1) ??
    document.querySelector('.stage.live .board') ??
    card?.querySelector<HTMLElement>('button.primary:enabled') ??
    (card as HTMLElement | undefined) ??
    document.querySelector('main')
  );
}

/** When the control that has the focus goes away or is disabled, the keyboard goes on from somewhere near. */
export function keepFocus(): void {
  let lineage: Element[] = [];
  addEventListener('focusin', ({ target }) => {
    lineage = lineageOf(target as Element);
  });
  new MutationObserver(() => {
    const [last] = lineage;
    const lost = last && (!last.isConnected || last.matches(':disabled'));
    const next = lost && [last, document.body].includes(document.activeElement ?? last) && refuge(lineage);
    if (!next) return;
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({ preventScroll: true });
    // A window that is behind gets no focus events.
    lineage = lineageOf(next);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['disabled'] });
}
