/** Buttons whose action is never meant twice, though its answer may come too late to change them between two clicks. */
const ONCE_ONLY = '.primary, .danger';

/**
 * Drops the second click of a double click if the first has put another button, or other words, under the pointer, or
 * if the button acts once only.
 */
export function guardDoubleClicks(): void {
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
