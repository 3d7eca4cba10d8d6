import { t } from '../base/language';
import { Button } from './controls';
import { Modal } from './Modal';

interface ConfirmProps {
  title: string;
  detail: string;
  action: string;
  onConfirm(): void;
  onClose(): void;
}

export const Confirm = ({ title, detail, action, onConfirm, onClose }: ConfirmProps) => (
  <Modal
    title={title}
    onClose={onClose}
    buttons={
      <>
        <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
        <Button
          look="danger"
          onClick={() => {
            onClose();
            onConfirm();
          }}
        >
          {action}
        </Button>
      </>
    }
  >
    <p class="note">{detail}</p>
  </Modal>
);
