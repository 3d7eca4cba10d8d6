import type { Edit, StudyStep } from '../../../shared/features/study/requests';
import { t } from '../../base/language';
import { IconButton, useListeners, useStepKeys } from '../../ui';

export type StepDirection = Extract<StudyStep, string>;

const STEP_ICONS = {
  start: 'M5 5v10M14 5l-5 5 5 5',
  back: 'M12.5 5l-5 5 5 5',
  forward: 'M7.5 5l5 5-5 5',
  end: 'M15 5v10M6 5l5 5-5 5',
};

/** For a row with the class `steps`. */
export function Steps({ onStep, disabled }: { onStep(direction: keyof typeof STEP_ICONS): void; disabled?: boolean }) {
  const labels = [
    ['start', t('To the start', '回到开头')],
    ['back', t('Previous move', '上一手')],
    ['forward', t('Next move', '下一手')],
    ['end', t('To the end', '走到最后')],
  ] as const;
  return labels.map(([direction, label]) => (
    <IconButton
      key={direction}
      look="step"
      path={STEP_ICONS[direction]}
      label={label}
      disabled={disabled}
      onClick={() => onStep(direction)}
    />
  ));
}

const DIRECTIONS: Record<string, StepDirection | undefined> = {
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

/** A click on the board does not take the focus, so this blurs a field in which the arrow keys would move the caret. */
function leaveField({ target }: PointerEvent): void {
  if (target instanceof HTMLCanvasElement) document.querySelector<HTMLElement>(`:is(${TAKES_KEYS}):focus`)?.blur();
}

/** The keys of a board with a tree. Without `onEdit`, the tree cannot be edited. */
export function useTreeKeys(
  onStep: (direction: StepDirection) => void,
  onEscape: () => void,
  onEdit?: (change: Edit) => void,
): void {
  useStepKeys((event, target, isOnRadio) => {
    if (event.key === 'Escape' && target.matches('textarea') && !event.isComposing) target.blur();
    if (event.defaultPrevented || target.matches(TAKES_KEYS)) return;
    const direction = isOnRadio ? undefined : DIRECTIONS[event.key];
    const kind = editOf(event);
    if (direction || kind) event.preventDefault();
    if (direction) onStep(direction);
    else if (kind) onEdit?.({ kind });
    else if (event.key === 'Escape') onEscape();
  });
  useListeners((options) => addEventListener('pointerdown', leaveField, options), []);
}
