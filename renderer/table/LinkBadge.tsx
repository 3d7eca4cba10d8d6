import type { SessionView } from '../../shared/app/session-view';
import { MODE_RULES } from '../../shared/table/header';
import { t } from '../base/language';

export function LinkBadge({ link, roundTripMs, fault, table }: SessionView) {
  const inRoom = table !== null && MODE_RULES[table.header.mode].inRoom;
  const onlyTableClosed = inRoom && link === 'closed' && !fault;
  if (onlyTableClosed) return null;
  const delay = roundTripMs ? ` · ${Math.max(1, Math.round(roundTripMs))} ms` : '';
  const words = {
    waiting: t('Waiting', '等待中'),
    connected: t('Connected', '已连接') + delay,
    reconnecting: t('Reconnecting…', '正在重连…'),
    closed: t('Disconnected', '已断开'),
  };
  return <span class={`status-light ${link}`}>{words[link]}</span>;
}
