import { prefer } from '../app/bridge';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { copyText } from '../ui/files';

/** Shows the first of this machine's addresses, each `host:port`. If there are others, one can be chosen in its place. */
export function OwnAddress({ addresses }: { addresses: string[] }) {
  const [shown] = addresses;
  if (!shown) return null;
  return (
    <span class="own-address">
      {addresses.length === 1 ? (
        <b>{shown}</b>
      ) : (
        <select
          aria-label={t('Which of your addresses to show', '显示你的哪个地址')}
          title={t('If others cannot reach this address, try another', '如果别人连不上这个地址，请换一个试试')}
          value={shown}
          onChange={({ currentTarget }) => prefer({ address: currentTarget.value.split(':')[0] })}
        >
          {/* Sorted, so that choosing one does not move the others. */}
          {[...addresses].sort().map((address) => (
            <option key={address} value={address}>
              {address}
            </option>
          ))}
        </select>
      )}
      <Button look="chip" onClick={() => copyText(shown)}>
        {t('Copy', '复制')}
      </Button>
    </span>
  );
}
