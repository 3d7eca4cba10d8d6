import { useEffect, useState } from 'preact/hooks';
import { type OrganiserView, projectorLink } from '../../../shared/features/organiser/view';
import { MAX_ANNOUNCEMENT } from '../../../shared/protocol/tournament';
import { ask, go, useApp } from '../../app';
import { t } from '../../base/language';
import { MainBar } from '../../layout/TopBar';
import { Button, CallDialog, Choice, Confirm, Field, Note, optionsOf, toast } from '../../ui';
import { Claims, useOrganiserPage } from '../club';
import { AnnouncementLine } from '../hall';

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
      <Note
        en="It shows in the lobby, in every game and on the projector, until you take it down."
        zh="公告会显示在大厅、每盘对局和投影上，直到你撤下。"
      />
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
      <Button label={t('Projector', '投影')} onClick={() => (phones?.on ? setWanted(true) : setAsking(true))} />
      {isAsking && (
        <CallDialog
          title={t('Show the hall on a big screen', '在大屏幕上显示大厅')}
          action={t('Open the projector', '打开投影')}
          submit={letPhonesIn}
          onClose={() => setAsking(false)}
        >
          <Note
            en="A second window shows the live boards, the standings and a code to scan. This lets phones on your network join the hall."
            zh="第二个窗口会显示实时棋局、排名和加入用的二维码。同一网络中的手机将可以加入大厅。"
          />
        </CallDialog>
      )}
    </>
  );
}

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

/** The top bar, with the organiser's buttons that concern the whole hall. */
export function HallBar() {
  const { lobby } = useApp();
  const [dialog, setDialog] = useState<'announce' | 'stop' | null>(null);
  async function enter(): Promise<void> {
    const isIn = lobby || (await ask('enterOwnHall')).ok;
    if (isIn) go({ kind: 'play' });
  }
  return (
    <>
      <MainBar many>
        <Button look="quiet" label={t('Announce…', '发公告…')} onClick={() => setDialog('announce')} />
        <Button look="quiet" label={t('Go in and play', '进入大厅下棋')} onClick={enter} />
        <Button look="quiet" label={t('Stop the hall', '关闭大厅')} onClick={() => setDialog('stop')} />
      </MainBar>
      {dialog === 'announce' && <AnnounceDialog onClose={() => setDialog(null)} />}
      {dialog === 'stop' && <StopDialog onClose={() => setDialog(null)} />}
    </>
  );
}

function showCode(): void {
  void ask('prefer', { hallPhones: true });
  go({ kind: 'organiser', tab: 'joining' });
}

export type Section = 'boards' | 'members' | 'events' | 'puzzles' | 'lesson';

/** The hall's name and announcement, its sections, and whoever waits to be confirmed. */
export function HallHead({ hall, section }: { hall: OrganiserView; section: Section }) {
  const { config, announcement, users } = hall;
  const { tab, term, game } = useOrganiserPage();
  const here = users.filter(({ address }) => address !== null).length;
  const sections = optionsOf({
    boards: t('Today', '今天'),
    members: t('Members', '成员'),
    events: t('Events', '赛事'),
    puzzles: t('Puzzles', '题目'),
    lesson: hall.lesson ? t('Lesson, live', '讲课中') : t('Lesson', '讲课'),
  });
  return (
    <div class="row wrap hall-head">
      <h2 class="hall-name clipped">{config.name}</h2>
      <Choice
        hideLabel
        label={t('Section', '栏目')}
        options={sections}
        value={section}
        onChange={(chosen) => go({ kind: 'organiser', tab: chosen, term, game })}
      />
      <span class="grow" />
      <span class="status-light connected wide-only">{t(`${here} here`, `${here} 人在线`)}</span>
      {tab !== 'joining' && <Button look="wide-only" label={t('Show the code', '显示二维码')} onClick={showCode} />}
      <ProjectorButton />
      {announcement && (
        <AnnouncementLine text={announcement.text}>
          <Button look="quiet" label={t('Take down', '撤下')} onClick={() => ask('announce', '')} />
        </AnnouncementLine>
      )}
      <Claims club={hall.club} />
    </div>
  );
}
