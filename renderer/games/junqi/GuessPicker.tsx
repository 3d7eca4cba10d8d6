import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Station } from '../../../shared/games/junqi/board';
import { KINDS, type Kind, kindOf } from '../../../shared/games/junqi/piece';
import { t } from '../../base/language';
import { Button, useEscape } from '../../ui';
import { ARROWS } from '../../ui/canvas';
import { boxOf, gridFor, gridNameOf } from './grid';
import { PieceLabel } from './pictures';
import type { JunqiScene } from './scene';
import { lookOf } from './tiles';

/** A grid of this size gives positions in thousandths of the board, which convert to CSS percentages. */
const PER_MILLE = 1000;

interface GuessPickerProps {
  scene: JunqiScene;
  station: Station;
  onGuess(guess: Kind | null): void;
  onClose(): void;
}

/** Opens beside an unknown piece, to pin a guess on it. */
export function GuessPicker({ scene, station, onGuess, onClose }: GuessPickerProps) {
  const { id, side } = scene.pieces[station];
  const pinned = scene.guesses?.[id];
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    dialog.current?.focus();
    return () => before?.focus();
  }, []);

  function pin(guess: Kind | null): void {
    onGuess(guess);
    onClose();
  }

  function moveFocus(by: number): void {
    const choices = [...(dialog.current?.querySelectorAll<HTMLElement>('.kinds button') ?? [])];
    const at = choices.indexOf(document.activeElement as HTMLElement);
    choices.at(at < 0 ? 0 : (at + by) % choices.length)?.focus();
  }

  useEscape(true, onClose);

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const guess = kindOf(key.toUpperCase());
    const arrow = ARROWS[key];
    if (arrow) {
      event.preventDefault();
      moveFocus(arrow[0] + arrow[1]);
    }
    if (!guess && key !== 'Delete' && key !== 'Backspace') return;
    // Closing restores the focus, perhaps to the chat box, where the key must not be typed.
    event.preventDefault();
    pin(guess);
  }

  const { x, y, height } = boxOf(gridFor(gridNameOf(scene), scene.bottom, PER_MILLE, PER_MILLE), station);
  const [edge, offset] = y < PER_MILLE / 2 ? ['--top', y] : ['--bottom', PER_MILLE - y];
  const title = t(`Your guess at ${station.toUpperCase()}`, `猜一猜 ${station.toUpperCase()}`);
  return (
    <dialog
      ref={dialog}
      open
      class="card guesses"
      tabIndex={-1}
      aria-label={title}
      style={{ '--x': `${x / 10}%`, [edge]: `${(offset + height * 0.7) / 10}%` }}
      onKeyDown={onKeyDown}
    >
      <div class="row">
        <span class="label grow">
          {title} · {t('private', '仅自己可见')}
        </span>
        <Button look="link" onClick={pinned ? () => pin(null) : onClose}>
          {pinned ? t('Remove', '清除') : t('Close', '关闭')}
        </Button>
      </div>
      <div class="kinds">
        {KINDS.map((kind) => (
          <button key={kind} type="button" aria-pressed={kind === pinned} onClick={() => pin(kind)}>
            <PieceLabel kind={kind} look={lookOf(scene.game, side)} />
          </button>
        ))}
      </div>
    </dialog>
  );
}
