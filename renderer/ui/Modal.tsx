import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Floating } from './ModalStack';

interface ModalProps {
  title: string;
  onClose(): void;
  /** Called by Enter in a field, and by a submit button. */
  onSubmit?(): void;
  wide?: boolean;
  buttons: ComponentChildren;
  children?: ComponentChildren;
}

export function Modal({ title, onClose, onSubmit, wide, buttons, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // A dialog focuses the first radio button of a group. Focus the checked one, so that arrow keys start from it.
    const group = element?.querySelector('[type=radio]:focus')?.closest('fieldset');
    group?.querySelector<HTMLElement>(':checked')?.focus();
    // A field that is focused only for being first must not raise an on-screen keyboard.
    const raisesKeyboard = element?.querySelector('[type=text]:focus:not([autofocus])');
    if (raisesKeyboard && matchMedia('(pointer: coarse)').matches) element?.focus();
    return () => element?.close();
  }, []);
  const preventingDefault = (handler?: () => void) => (event: Event) => {
    event.preventDefault();
    handler?.();
  };
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      class={`modal card ${wide ? 'wide' : ''}`}
      aria-labelledby={id}
      onCancel={preventingDefault(onClose)}
    >
      <form onSubmit={preventingDefault(onSubmit)}>
        <h2 id={id}>{title}</h2>
        <div class="modal-body">{children}</div>
        <div class="buttons">{buttons}</div>
      </form>
      <Floating id={id} />
    </dialog>
  );
}
