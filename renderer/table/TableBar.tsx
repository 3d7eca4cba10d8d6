import type { SessionView } from '../../shared/app/session-view';
import { titleOf } from '../../shared/games/registry';
import { roundWords } from '../../shared/protocol/tournament-words';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { BarMenu } from '../layout/BarMenu';
import { useShape } from '../layout/shape';
import { SettingsButton, SoundButton, TopBar } from '../layout/TopBar';
import { Button } from '../ui/controls';
import { OfferButton } from './Actions';
import { LinkBadge } from './LinkBadge';
import { scoreWords } from './TournamentCard';

export function TableBar({ session, table, hasMoves }: { session: SessionView; table: TableView; hasMoves: boolean }) {
  const { show } = useNavigation();
  const isHandheld = useShape() !== 'wide';
  const { header, seat } = table;
  const { local, classic, competitive } = MODE_RULES[header.mode];
  const mayStartOver = hasMoves && !table.over && table.offerWaits.rematch !== undefined;
  const own = useApp().lobby?.participation;
  const standing = competitive && seat !== null && own ? [say(roundWords(own)), scoreWords(own.points)] : [];
  const title = [...standing, say(titleOf(header.settings)), ...(seat === null ? [t('Watching', '观战')] : [])];
  return (
    <TopBar title={title.join(' · ')}>
      <BarMenu>
        {classic ? (
          <span class="note">{t('Classic program · not private', '经典程序 · 未加密')}</span>
        ) : (
          !local && <LinkBadge {...session} />
        )}
        {isHandheld && (
          <Button look="quiet" onClick={() => show('terms')}>
            {t('This game', '本局设置')}
          </Button>
        )}
        <SoundButton />
        <SettingsButton />
        {mayStartOver && (
          <OfferButton table={table} kind="rematch" look="quiet" onClick={local ? () => show('restart') : undefined}>
            {t('Start over', '重新开始')}
          </OfferButton>
        )}
        <Button look="quiet" onClick={() => show('leave')}>
          {t('Leave', '离开')}
        </Button>
      </BarMenu>
    </TopBar>
  );
}
