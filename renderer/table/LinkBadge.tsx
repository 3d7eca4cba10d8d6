import type { SessionView } from '../../shared/app/session-view';
import { t } from '../base/language';

export function LinkBadge({ link, roundTripMs, fault, table }: SessionView) {
  // Only the table has closed, and we are still in the hall.
  if (link === 'closed' && !fault && table?.header.mode === 'hall') return null;
  const delay = roundTripMs ? ` · ${Math.max(1, Math.round(roundTripMs))} ms` : '';
  const words = {
    waiting: t('Waiting', '等待中'),
    connected: t('Connected', '已连接') + delay,
    reconnecting: t('Reconnecting…', '正在重连…'),
    closed: t('Disconnected', '已断开'),
  };
  return <span class={`lamp ${link}`}>{words[link]}</span>;
}
