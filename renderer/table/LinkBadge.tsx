import type { SessionView } from '../../shared/app/session-view';
import { adjournedBy } from '../../shared/client/narration';
import { MODE_RULES } from '../../shared/table/header';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';
import { Button } from '../ui/controls';

/** The state of the link. It leads to the troubleshooting view. */
export function LinkBadge({ link, fault, table }: SessionView) {
  const { show } = useNavigation();
  const inRoom = table !== null && MODE_RULES[table.header.mode].inRoom;
  const onlyTableClosed = inRoom && link === 'closed' && !fault;
  if (onlyTableClosed) return null;
  const words = {
    waiting: t('Waiting', '等待中'),
    connected: t('Connected', '已连接'),
    reconnecting: !inRoom && table && adjournedBy(table) ? t('Adjourned', '已封盘') : t('Reconnecting…', '正在重连…'),
    closed: t('Disconnected', '已断开'),
  };
  return (
    <Button look={`quiet status-light ${link}`} onClick={() => show('help')}>
      {words[link]}
    </Button>
  );
}
