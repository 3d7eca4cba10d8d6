import { t } from '../base/language';
import { Button } from './controls';
import { copyText } from './files';

export const OwnAddress = ({ address }: { address: string }) => (
  <span class="own-address">
    <b>{address}</b>
    <Button look="chip" onClick={() => copyText(address)}>
      {t('Copy', '复制')}
    </Button>
  </span>
);
