import type { SessionView } from '../../shared/app/session-view';
import { adjournedBy } from '../../shared/client/narration';
import { MODE_RULES } from '../../shared/table/header';
import { prefer, show } from '../app';
import { t } from '../base/language';
import { Button, copyText, Select } from '../ui';

/** Chooses which of this machine's addresses, each `host:port`, comes first and so is shown to others. */
export const AddressSelect = ({ addresses, ...names }: { addresses: string[]; label?: string; title?: string }) => (
  <Select
    {...names}
    // Sorted, so that choosing one does not move the others.
    options={[...addresses].sort().map((address) => [address, address])}
    value={addresses[0]}
    onChange={(address) => prefer({ address: address.split(':')[0] })}
  />
);

/** Shows the first of this machine's addresses. If there are others, one can be chosen in its place. */
export function OwnAddress({ addresses }: { addresses: string[] }) {
  const [shown] = addresses;
  if (!shown) return null;
  const label = t('Which of your addresses to show', '显示你的哪个地址');
  const title = t('If others cannot reach this address, try another', '如果别人连不上这个地址，请换一个试试');
  return (
    <span class="own-address">
      {addresses.length === 1 ? <b>{shown}</b> : <AddressSelect addresses={addresses} label={label} title={title} />}
      <Button look="chip" label={t('Copy', '复制')} onClick={() => copyText(shown)} />
    </span>
  );
}

/** Opens the troubleshooting dialog. */
export const HelpLink = ({ children = t('Trouble connecting?', '连不上？') }: { children?: string }) => (
  <Button look="link" label={children} onClick={() => show('help')} />
);

/** The state of the link. A click opens the troubleshooting dialog. */
export function LinkBadge({ link, fault, table }: SessionView) {
  const inRoom = table !== null && MODE_RULES[table.header.mode].inRoom;
  const onlyTableClosed = inRoom && link === 'closed' && !fault;
  if (onlyTableClosed) return null;
  const words = {
    waiting: t('Waiting', '等待中'),
    connected: t('Connected', '已连接'),
    reconnecting: !inRoom && table && adjournedBy(table) ? t('Adjourned', '已封盘') : t('Reconnecting…', '正在重连…'),
    closed: t('Disconnected', '已断开'),
  };
  return <Button look={`quiet status-light ${link}`} label={words[link]} onClick={() => show('help')} />;
}
