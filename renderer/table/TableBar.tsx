import type { SessionView } from '../../shared/app/session-view';
import { titleOf } from '../../shared/games/registry';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { SettingsButton, SoundButton, TopBar } from '../layout/TopBar';
import { Button } from '../ui/controls';
import { offer } from './Actions';
import { LinkBadge } from './LinkBadge';

export function TableBar({ session, table, hasMoves }: { session: SessionView; table: TableView; hasMoves: boolean }) {
  const { organiser } = useApp();
  const { go, show } = useNavigation();
  const { header, seat } = table;
  const { local, classic } = MODE_RULES[header.mode];
  const mayStartOver = hasMoves && !table.over && table.offerWaits.rematch !== undefined;
  return (
    <TopBar title={say(titleOf(header.settings)) + (seat === null ? t(' · Watching', ' · 观战') : '')}>
      {classic ? <span class="note">{t('Classic program', '经典程序')}</span> : !local && <LinkBadge {...session} />}
      <SoundButton />
      <SettingsButton />
      {organiser && (
        <Button look="quiet" onClick={() => go({ kind: 'organiser' })}>
          {t('Your hall', '管理大厅')}
        </Button>
      )}
      {mayStartOver && (
        <Button
          look="quiet"
          disabled={table.offer !== null || session.link === 'reconnecting'}
          onClick={() => (local ? show('restart') : offer('rematch'))}
        >
          {t('Start over', '重新开始')}
        </Button>
      )}
      <Button look="quiet" onClick={() => show('leave')}>
        {t('Leave', '离开')}
      </Button>
    </TopBar>
  );
}
