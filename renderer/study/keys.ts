import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Edit } from '../../shared/features/study/requests';

export type Direction = Extract<StudyStep, string>;

const DIRECTIONS: Record<string, Direction | undefined> = {
  Home: 'start',
  ArrowLeft: 'back',
  ArrowRight: 'forward',
  End: 'end',
  ArrowUp: 'above',
  ArrowDown: 'below',
};

const TAKES_KEYS = 'dialog, dialog *, textarea, select, input:not([type=radio], [type=checkbox])';

function editOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): 'undo' | 'redo' | 'remove' | undefined {
  if (!ctrlKey && !metaKey) return key === 'Delete' ? 'remove' : undefined;
  return ({ z: shiftKey ? 'redo' : 'undo', y: 'redo' } as const)[key.toLowerCase()];
}

/** The keys of a board with a tree. Without `onEdit`, the tree cannot be edited. */
export function useStudyKeys(
  onStep: (direction: Direction) => void,
  onEscape: () => void,
  onEdit?: (change: Edit) => void,
): void {
  /** Arrow keys work a radio group only if it was reached with the Tab key. After a click they step through moves. */
  const tabbing = useRef(false);
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as HTMLElement;
      if (event.key === 'Tab') tabbing.current = true;
      if (event.key === 'Escape' && target.matches('textarea') && !event.isComposing) target.blur();
      if (event.defaultPrevented || target.matches(TAKES_KEYS)) return;
      const direction = tabbing.current && target.matches('[type=radio]') ? undefined : DIRECTIONS[event.key];
      const kind = editOf(event);
      if (direction || kind) event.preventDefault();
      if (direction) onStep(direction);
      else if (kind) onEdit?.({ kind });
      else if (event.key === 'Escape') onEscape();
    }
    function onPointerDown({ target }: PointerEvent): void {
      tabbing.current = false;
      // The board leaves the focus where it is, but after a move the keys should step and no longer type.
      if (target instanceof HTMLCanvasElement) document.querySelector<HTMLElement>(`:is(${TAKES_KEYS}):focus`)?.blur();
    }
    const listening = new AbortController();
    addEventListener('keydown', onKeyDown, listening);
    addEventListener('pointerdown', onPointerDown, listening);
    return () => listening.abort();
  });
}
