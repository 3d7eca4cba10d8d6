import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Floating } from './ModalStack';

interface Props {
  title: string;
  onClose(): void;
  /** What Enter in a field does, and any button of type submit. */
  onSubmit?(): void;
  wide?: boolean;
  buttons: ComponentChildren;
  children?: ComponentChildren;
}

export function Modal({ title, onClose, onSubmit, wide, buttons, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // A dialog focuses the first button of a radio group, from which an arrow would undo the choice.
    const group = element?.querySelector('[type=radio]:focus')?.closest('fieldset');
    group?.querySelector<HTMLElement>(':checked')?.focus();
    return () => element?.close();
  }, []);
  const instead = (act?: () => void) => (event: Event) => {
    event.preventDefault();
    act?.();
  };
  return (
    <dialog ref={dialog} class={`modal card ${wide ? 'wide' : ''}`} aria-labelledby={id} onCancel={instead(onClose)}>
      <form onSubmit={instead(onSubmit)}>
        <h2 id={id}>{title}</h2>
        <div class="modal-body">{children}</div>
        <div class="buttons">{buttons}</div>
      </form>
      <Floating id={id} />
    </dialog>
  );
}
