/** Drops the second click of a double click if the first has put another button, or other words, under the pointer. */
export function guardDoubleClicks(): void {
  let first: { button: Element | null; words?: string | null } = { button: null };
  function onClick(event: MouseEvent): void {
    const button = (event.target as Element).closest('button');
    const words = button?.textContent;
    if (event.detail <= 1) first = { button, words };
    const hasChanged = button !== first.button || words !== first.words;
    if (!button || !hasChanged) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', onClick, { capture: true });
}
