import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { ask } from '../app/bridge';
import { type OrganiserTab, useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { AnnouncementLine } from '../hall/Announcement';
import { MainBar } from '../layout/TopBar';
import { Confirm } from '../ui/Confirm';
import { Button, Choice } from '../ui/controls';
import { Scroller } from '../ui/Scroller';
import { AnnounceButton } from './AnnounceButton';
import { Boards } from './Boards';
import { HallGames } from './HallGames';
import { HallLog } from './HallLog';
import { Joining } from './Joining';
import { People } from './People';
import { ProjectorButton } from './ProjectorButton';
import { ResultsSheet } from './ResultsSheet';
import { TournamentPanel } from './TournamentPanel';
import '../hall/hall.css';
import './organiser.css';

function StopButton() {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)}>{t('Stop the hall', '关闭大厅')}</Button>
      {isAsking && (
        <Confirm
          title={t('Stop the hall?', '关闭大厅？')}
          detail={t(
            'Everyone is told. Games in progress, and a tournament, go on when you open it again.',
            '所有人都会收到通知。未下完的棋和比赛会在重新开放后继续。',
          )}
          action={t('Stop the hall', '关闭大厅')}
          onConfirm={() => ask('stopHall')}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Head({ hall: { config, announcement } }: { hall: OrganiserView }) {
  const { lobby } = useApp();
  const { go } = useNavigation();
  async function enter(): Promise<void> {
    const isIn = lobby || (await ask('enterOwnHall')).ok;
    if (isIn) go({ kind: 'play' });
  }
  return (
    <div class="row wrap hall-head">
      <h2 class="grow clipped">{config.name}</h2>
      <ProjectorButton />
      <AnnounceButton />
      <Button onClick={enter}>{t('Go in and play', '进入大厅下棋')}</Button>
      <StopButton />
      {announcement && (
        <AnnouncementLine text={announcement.text}>
          <Button look="quiet" onClick={() => ask('announce', '')}>
            {t('Take down', '撤下')}
          </Button>
        </AnnouncementLine>
      )}
    </div>
  );
}

function TabContent({ tab, hall }: { tab: OrganiserTab; hall: OrganiserView }) {
  if (tab === 'log') return <HallLog log={hall.log} />;
  return (
    <Scroller key={tab} label={t('Your hall', '管理大厅')}>
      {tab === 'boards' && <Boards hall={hall} />}
      {tab === 'games' && <HallGames hall={hall} />}
      {tab === 'joining' && <Joining hall={hall} />}
    </Scroller>
  );
}

export function Organiser({ hall }: { hall: OrganiserView }) {
  const { page, go } = useNavigation();
  const [isPrinting, setPrinting] = useState(false);
  const tab = (page.kind === 'organiser' && page.tab) || 'boards';
  const { tournament, config } = hall;
  if (isPrinting && tournament) {
    return <ResultsSheet hallName={config.name} tournament={tournament} onClose={() => setPrinting(false)} />;
  }
  return (
    <>
      <MainBar />
      <main class="hall organiser">
        <Head hall={hall} />
        <div class="organiser-main">
          <TournamentPanel hall={hall} onPrint={() => setPrinting(true)} />
          <Choice<OrganiserTab>
            hideLabel
            label={t('Show', '显示')}
            options={[
              ['boards', t('Boards', '对局')],
              ['games', t('All games', '全部棋谱')],
              ['joining', t('How to join', '加入方式')],
              ['log', t('Log', '日志')],
            ]}
            value={tab}
            onChange={(chosen) => go({ kind: 'organiser', tab: chosen })}
          />
          <TabContent tab={tab} hall={hall} />
        </div>
        <People hall={hall} />
      </main>
    </>
  );
}
