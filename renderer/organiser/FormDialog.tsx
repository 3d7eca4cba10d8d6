import type { ComponentChildren } from 'preact';
import type { Result } from '../../shared/base/result';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';

interface FormDialogProps {
  title: string;
  action: string;
  disabled?: boolean;
  wide?: boolean;
  /** A further button, at the other end of the row. */
  aside?: ComponentChildren;
  submit(): Promise<Result<unknown>>;
  onClose(): void;
  children: ComponentChildren;
}

/** A dialog that makes one call. If that is refused it stays open, with all that was entered. */
export const FormDialog = ({ title, action, disabled, wide, aside, submit, onClose, children }: FormDialogProps) => (
  <Modal
    title={title}
    wide={wide}
    onClose={onClose}
    onSubmit={() => submit().then(({ ok }) => ok && onClose())}
    buttons={
      <>
        {aside}
        <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
        <Button look="primary" disabled={disabled}>
          {action}
        </Button>
      </>
    }
  >
    {children}
  </Modal>
);
