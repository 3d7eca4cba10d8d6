import { type ComponentChildren, createContext } from 'preact';
import { useContext, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Result } from '../../shared/base';
import { t } from '../base/language';
import { Button, insteadOfDefault } from './controls';

interface ModalStackState {
  /** The ids of the open modal dialogs, the topmost last. */
  modals: string[];
  setModals(change: (modals: string[]) => string[]): void;
  floating: ComponentChildren;
}

const StackContext = createContext<ModalStackState>({ modals: [], setModals() {}, floating: null });

/** A modal dialog makes everything outside it inert, so `floating` content is rendered inside the topmost one. */
export function ModalStack({ floating, children }: { floating: ComponentChildren; children: ComponentChildren }) {
  const [modals, setModals] = useState<string[]>([]);
  return (
    <StackContext.Provider value={{ modals, setModals, floating }}>
      {children}
      {modals.length === 0 && floating}
    </StackContext.Provider>
  );
}

/** Registers the modal dialog with this id, and renders the floating content while it is the topmost. */
function Floating({ id }: { id: string }) {
  const { modals, setModals, floating } = useContext(StackContext);
  useLayoutEffect(() => {
    setModals((open) => [...open, id]);
    return () => setModals((open) => open.filter((other) => other !== id));
  }, []);
  return modals.at(-1) === id ? floating : null;
}

interface ModalProps {
  title: string;
  onClose(): void;
  /** Called by Enter in a field, and by a submit button. */
  onSubmit?(): void;
  wide?: boolean;
  /** Buttons that go before the one that closes the dialog. */
  aside?: ComponentChildren;
  /** The label of the button that closes the dialog, if it is not "Close". */
  closeLabel?: string;
  /** Takes the place of that button. */
  closeButton?: ComponentChildren;
  /** Buttons that go after it. */
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

export function Modal({
  title,
  onClose,
  onSubmit,
  wide,
  aside,
  closeLabel,
  closeButton,
  buttons,
  children,
}: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // A dialog focuses the first radio button of a group. Focus the checked one, so that arrow keys start from it.
    const group = element?.querySelector('[type=radio]:focus')?.closest('fieldset');
    group?.querySelector<HTMLElement>(':checked')?.focus();
    // On a touch screen, take the focus off a field that has it only because it comes first, or a keyboard opens.
    const raisesKeyboard = element?.querySelector('[type=text]:focus:not([autofocus])');
    if (raisesKeyboard && matchMedia('(pointer: coarse)').matches) element?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      tabIndex={-1}
      class={`modal card ${wide ? 'wide' : ''}`}
      aria-labelledby={id}
      onCancel={insteadOfDefault(onClose)}
    >
      <form class="stack" onSubmit={insteadOfDefault(onSubmit)}>
        <h2 id={id}>{title}</h2>
        <div class="modal-body stack">{children}</div>
        <div class="buttons">
          {aside}
          {closeButton ?? <Button label={closeLabel ?? t('Close', '关闭')} onClick={onClose} />}
          {buttons}
        </div>
      </form>
      <Floating id={id} />
    </dialog>
  );
}

export const DoneButton = ({ look = 'primary', onClick }: { look?: string; onClick?(): void }) => (
  <Button look={look} label={t('Done', '完成')} onClick={onClick} />
);

/** A dialog whose changes apply at once, so that its only button is Done. With `onSubmit`, it submits the form. */
export const DoneDialog = (modal: ModalProps) => (
  <Modal {...modal} closeButton={<DoneButton onClick={modal.onSubmit ? undefined : modal.onClose} />} />
);

interface FormDialogProps extends Omit<ModalProps, 'buttons'> {
  /** The label of the submit button, if it is not "Save". */
  action?: string;
  disabled?: boolean;
}

export function FormDialog({ action = t('Save', '保存'), disabled, ...modal }: FormDialogProps) {
  const submit = <Button look="primary" label={action} disabled={disabled} />;
  return <Modal {...modal} closeLabel={t('Cancel', '取消')} buttons={submit} />;
}

/** A form that makes one call, and closes if that succeeds. If it is refused, the form keeps what was entered. */
export const CallDialog = ({ submit, ...form }: FormDialogProps & { submit(): Promise<Result<unknown>> }) => (
  <FormDialog {...form} onSubmit={() => submit().then(({ ok }) => ok && form.onClose())} />
);

interface ConfirmProps {
  title: string;
  detail: string;
  action: string;
  onConfirm(): void;
  onClose(): void;
}

export function Confirm({ title, detail, action, onConfirm, onClose }: ConfirmProps) {
  function confirm(): void {
    onClose();
    onConfirm();
  }
  const button = <Button look="danger" label={action} onClick={confirm} />;
  return (
    <Modal title={title} closeLabel={t('Cancel', '取消')} buttons={button} onClose={onClose}>
      <p class="note">{detail}</p>
    </Modal>
  );
}
