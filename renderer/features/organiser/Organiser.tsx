import { useState } from 'preact/hooks';
import type { LogLine } from '../../../shared/features/organiser/running-hall';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import { go, type OrganiserTab, prefer, usePage } from '../../app';
import { locale, say, t } from '../../base/language';
import { OwnAddress } from '../../layout/connection';
import { MainBar } from '../../layout/TopBar';
import { Choice, Log, NumberTable, optionsOf, Scroller } from '../../ui';
import { CodeCard } from '../phones';
import { Boards, HallGames } from './Boards';
import { HallHead } from './HallHead';
import { People } from './People';
import { ResultsSheet } from './ResultsSheet';
import { TournamentPanel } from './TournamentPanel';

/** How to join the hall from a phone or a computer, and each user's address and link code. */
function Joining({ hall: { phones, addresses, users } }: { hall: OrganiserView }) {
  return (
    <>
      <CodeCard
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

const HallLog = ({ log }: { log: LogLine[] }) => (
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

export function Organiser({ hall }: { hall: OrganiserView }) {
  const page = usePage();
  const [isPrinting, setPrinting] = useState(false);
  const tab = (page.kind === 'organiser' && page.tab) || 'boards';
  const tabs = optionsOf({
    boards: t('Boards', '对局'),
    games: t('All games', '全部棋谱'),
    joining: t('How to join', '加入方式'),
    log: t('Log', '日志'),
  });
  const showTab = (chosen: OrganiserTab): void => go({ kind: 'organiser', tab: chosen });
  const { tournament, config } = hall;
  if (isPrinting && tournament) {
    return <ResultsSheet hallName={config.name} tournament={tournament} onClose={() => setPrinting(false)} />;
  }
  return (
    <>
      <MainBar />
      <main class="hall organiser">
        <HallHead hall={hall} />
        <div class="organiser-main stack">
          <TournamentPanel hall={hall} onPrint={() => setPrinting(true)} />
          <Choice hideLabel label={t('Show', '显示')} options={tabs} value={tab} onChange={showTab} />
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
