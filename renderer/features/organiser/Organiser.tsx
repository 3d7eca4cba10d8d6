import { useState } from 'preact/hooks';
import type { LogLine } from '../../../shared/features/organiser/running-hall';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import type { EventView } from '../../../shared/server/tournament/describe';
import { ask, go, prefer, type TodayTab, usePage } from '../../app';
import { locale, say, t } from '../../base/language';
import { OwnAddress } from '../../layout/connection';
import { Button, Choice, Log, NumberTable, optionsOf, Scroller, useChange } from '../../ui';
import { ClassWork, Events, Members, TermSheet, type TermSheetProps, useOrganiserPage } from '../club';
import { Lesson } from '../lesson';
import { CodeCard } from '../phones';
import { Boards, HallGames } from './Boards';
import { HallBar, HallHead, type Section } from './HallHead';
import { PastEvent } from './PastEvent';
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
      {phones.problem && (
        <Button
          look="soft"
          label={t('Move the hall to another port', '给大厅换一个端口')}
          onClick={() => ask('moveHall')}
        />
      )}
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

function Today({ hall, tab, onPrint }: { hall: OrganiserView; tab: TodayTab; onPrint(): void }) {
  const tabs = optionsOf({
    boards: t('Boards', '对局'),
    games: t('All games', '全部棋谱'),
    joining: t('How to join', '加入方式'),
    log: t('Log', '日志'),
  });
  const showTab = (chosen: TodayTab): void => go({ kind: 'organiser', tab: chosen });
  return (
    <>
      <div class="organiser-main stack">
        <TournamentPanel hall={hall} onPrint={onPrint} />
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
    </>
  );
}

const isToday = (tab: TodayTab | Section): tab is TodayTab => ['boards', 'games', 'joining', 'log'].includes(tab);

export function Organiser({ hall }: { hall: OrganiserView }) {
  // Whoever comes back from Study in the middle of a lesson comes back to it.
  const [firstTab] = useState<Section>(hall.lesson ? 'lesson' : 'boards');
  const { tab = firstTab, event } = useOrganiserPage();
  const [printed, setPrinted] = useState<'today' | EventView | TermSheetProps | null>(null);
  const { tournament, config } = hall;
  const close = (): void => setPrinted(null);
  useChange(usePage(), close);
  const sheet = printed === 'today' ? tournament : printed;
  if (sheet && 'rows' in sheet) return <TermSheet {...sheet} hallName={config.name} onClose={close} />;
  if (sheet) return <ResultsSheet hallName={config.name} tournament={sheet} onClose={close} />;

  function section() {
    if (isToday(tab)) return <Today hall={hall} tab={tab} onPrint={() => setPrinted('today')} />;
    if (tab === 'members') return <Members hall={hall} />;
    if (tab === 'puzzles') return <ClassWork hall={hall} />;
    if (tab === 'lesson') return <Lesson hall={hall} />;
    return event ? (
      <PastEvent key={event} hall={hall} number={event} onPrint={setPrinted} />
    ) : (
      <Events hall={hall} onPrint={setPrinted} />
    );
  }
  return (
    <>
      <HallBar />
      <main class={`hall organiser ${isToday(tab) ? '' : 'club'}`}>
        <HallHead hall={hall} section={isToday(tab) ? 'boards' : tab} />
        {section()}
      </main>
    </>
  );
}
