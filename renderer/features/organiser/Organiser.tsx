import { useEffect, useState } from 'preact/hooks';
import type { LogLine } from '../../../shared/features/organiser/running-hall';
import { type OrganiserView, projectorLink } from '../../../shared/features/organiser/view';
import { MAX_ANNOUNCEMENT } from '../../../shared/protocol/tournament';
import { ask, prefer, useApp } from '../../app/bridge';
import { go, type OrganiserTab, usePage } from '../../app/navigation';
import { locale, say, t } from '../../base/language';
import { OwnAddress } from '../../layout/connection';
import { MainBar } from '../../layout/TopBar';
import { Button, Choice, Field } from '../../ui/controls';
import { CallDialog, Confirm } from '../../ui/dialogs';
import { toast } from '../../ui/feedback';
import { Log, NumberTable, Scroller } from '../../ui/panels';
import { AnnouncementLine } from '../hall';
import { PhoneCard } from '../phones';
import { Boards, HallGames } from './Boards';
import { People } from './People';
import { ResultsSheet } from './ResultsSheet';
import { TournamentPanel } from './TournamentPanel';

function AnnounceDialog({ onClose }: { onClose(): void }) {
  const [draft, setDraft] = useState('');
  return (
    <CallDialog
      title={t('Tell everyone', '通知所有人')}
      action={t('Announce', '发布')}
      disabled={!draft.trim()}
      submit={() => ask('announce', draft)}
      onClose={onClose}
    >
      <Field
        autofocus
        hideLabel
        label={t('Announcement', '公告')}
        placeholder={t('Five minutes left', '还剩五分钟')}
        maxLength={MAX_ANNOUNCEMENT}
        value={draft}
        onInput={setDraft}
      />
      <p class="note">
        {t(
          'It shows in the lobby, in every game and on the projector, until you take it down.',
          '公告会显示在大厅、每盘对局和投影上，直到你撤下。',
        )}
      </p>
    </CallDialog>
  );
}

/** Opens the projector's page. The listener for phones serves it, so the organiser is asked before that starts. */
function ProjectorButton() {
  const state = useApp();
  const [isAsking, setAsking] = useState(false);
  const [isWanted, setWanted] = useState(false);
  const link = projectorLink(state);
  const phones = state.organiser?.phones;
  const problem = phones?.problem;
  useEffect(() => {
    if (!isWanted) return;
    if (link) open(link, '_blank', 'noopener');
    else if (problem) toast(problem);
    else return;
    setWanted(false);
  }, [isWanted, link, problem]);
  function letPhonesIn() {
    setWanted(true);
    return ask('prefer', { hallPhones: true });
  }
  return (
    <>
      <Button onClick={() => (phones?.on ? setWanted(true) : setAsking(true))}>{t('Projector', '投影')}</Button>
      {isAsking && (
        <CallDialog
          title={t('Show the hall on a big screen', '在大屏幕上显示大厅')}
          action={t('Open the projector', '打开投影')}
          submit={letPhonesIn}
          onClose={() => setAsking(false)}
        >
          <p class="note">
            {t(
              'A second window shows the live boards, the standings and a code to scan. This lets phones on your network join the hall.',
              '第二个窗口会显示实时棋局、排名和加入用的二维码。同一网络中的手机将可以加入大厅。',
            )}
          </p>
        </CallDialog>
      )}
    </>
  );
}

/** How to join the hall from a phone or a computer, and each user's address and link code. */
function Joining({ hall: { phones, addresses, users } }: { hall: OrganiserView }) {
  return (
    <>
      <PhoneCard
        title={t('Join from a phone', '用手机加入')}
        phones={phones}
        onTurn={(on) => prefer({ hallPhones: on })}
      />
      <section class="card row wrap">
        <div class="grow">
          <h2>{t('Join from a computer', '用电脑加入')}</h2>
          <p class="note">
            {t('They find the hall on Home, or enter it by its address.', '对方可以在首页找到大厅，或输入地址进入。')}
          </p>
        </div>
        <OwnAddress addresses={addresses} />
      </section>
      {users.length > 0 && (
        <section class="card">
          <NumberTable
            look="addresses"
            headings={[t('Who', '用户'), t('From', '地址'), t('Link code', '连接码')]}
            rows={users.map(({ name, address, code }) => [name, address ?? t('Away', '已离线'), code])}
          />
        </section>
      )}
    </>
  );
}

export const HallLog = ({ log }: { log: LogLine[] }) => (
  <section class="card stack tabs hall-log">
    <Log label={t('Log', '日志')} latest={log.at(-1)?.order}>
      {log.length === 0 && (
        <p class="system-line">
          {t('The hall is open, and is listed on this network.', '大厅已开放，同一网络中的人可以看到它。')}
        </p>
      )}
      {log.map(({ order, date, words }) => (
        <p key={order} class="log-line">
          <time class="note">
            {new Date(date).toLocaleTimeString(locale(), { hourCycle: 'h23', timeStyle: 'medium' })}
          </time>
          <bdi>{say(words)}</bdi>
        </p>
      ))}
    </Log>
  </section>
);

const StopDialog = ({ onClose }: { onClose(): void }) => (
  <Confirm
    title={t('Stop the hall?', '关闭大厅？')}
    detail={t(
      'Everyone is told. Games in progress, and a tournament, go on when you open it again.',
      '所有人都会收到通知。未下完的棋和比赛会在重新开放后继续。',
    )}
    action={t('Stop the hall', '关闭大厅')}
    onConfirm={() => ask('stopHall')}
    onClose={onClose}
  />
);

function Head({ hall: { config, announcement } }: { hall: OrganiserView }) {
  const { lobby } = useApp();
  const [dialog, setDialog] = useState<'announce' | 'stop' | null>(null);
  async function enter(): Promise<void> {
    const isIn = lobby || (await ask('enterOwnHall')).ok;
    if (isIn) go({ kind: 'play' });
  }
  return (
    <div class="row wrap hall-head">
      <h2 class="grow clipped">{config.name}</h2>
      <ProjectorButton />
      <Button onClick={() => setDialog('announce')}>{t('Announce…', '发公告…')}</Button>
      {dialog === 'announce' && <AnnounceDialog onClose={() => setDialog(null)} />}
      <Button onClick={enter}>{t('Go in and play', '进入大厅下棋')}</Button>
      <Button onClick={() => setDialog('stop')}>{t('Stop the hall', '关闭大厅')}</Button>
      {dialog === 'stop' && <StopDialog onClose={() => setDialog(null)} />}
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

export function Organiser({ hall }: { hall: OrganiserView }) {
  const page = usePage();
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
        <div class="organiser-main stack">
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
          {tab === 'log' ? (
            <HallLog log={hall.log} />
          ) : (
            <Scroller key={tab} label={t('Your hall', '管理大厅')}>
              {tab === 'boards' && <Boards hall={hall} />}
              {tab === 'games' && <HallGames hall={hall} />}
              {tab === 'joining' && <Joining hall={hall} />}
            </Scroller>
          )}
        </div>
        <People hall={hall} />
      </main>
    </>
  );
}
