import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { titleOf } from '../../shared/games/registry';
import { roundWords } from '../../shared/protocol/tournament-words';
import type { TournamentView } from '../../shared/server/hall/director';
import { ask } from '../app/bridge';
import { plural, say, t } from '../base/language';
import { systemName } from '../hall/words';
import { Confirm } from '../ui/Confirm';
import { Button } from '../ui/controls';
import { SaveDialog } from './SaveDialog';
import { ClockDialog, TournamentDialog } from './SettingsDialogs';

type DialogName = 'plan' | 'clock' | 'save' | 'pair' | 'finish' | 'abandon' | 'close';

function statusOf({ stage, players, history }: TournamentView): string {
  const boards = history.at(-1)?.boards ?? [];
  const done = boards.filter(({ result }) => result).length;
  const entered = players.filter(({ withdrawn }) => !withdrawn).length;
  const winners = players.filter(({ rank }) => rank === 1).map(({ name }) => name);
  return {
    entering: t(`${plural(entered, 'player')} entered`, `已有 ${entered} 人报名`),
    playing: t(`${done} of ${plural(boards.length, 'result')} in`, `${boards.length} 盘中已有 ${done} 盘结束`),
    between: t('Every result is in', '本轮已全部结束'),
    finished: t(`Won by ${winners.join(', ')}`, `冠军：${winners.join('、')}`),
  }[stage];
}

/** Whether pairing would take someone from a game in a free room. */
function interruptsGame({ rooms, tournament }: OrganiserView): boolean {
  const entered = tournament?.players.flatMap(({ user, withdrawn }) => (user && !withdrawn ? user : [])) ?? [];
  const inPlay = rooms.filter((room) => !room.tournament && room.game?.over === false);
  return inPlay.some(({ seats }) => seats.some((seat) => seat && entered.includes(seat.name)));
}

function PanelDialog({ name, hall, onClose }: { name: DialogName; hall: OrganiserView; onClose(): void }) {
  if (name === 'plan') return <TournamentDialog hall={hall} onClose={onClose} />;
  if (name === 'clock') return hall.tournament && <ClockDialog tournament={hall.tournament} onClose={onClose} />;
  if (name === 'save') return <SaveDialog onClose={onClose} />;
  const questions = {
    pair: {
      title: t('Some players are in a free game', '有棋手正在自由对局'),
      detail: t('Pairing the round ends their game, with no result.', '配对会结束他们的对局，不计胜负。'),
      action: t('Pair the round', '配对'),
      onConfirm: () => ask('pairRound'),
    },
    finish: {
      title: t('Finish the tournament now?', '现在结束比赛？'),
      detail: t(
        'The standings become final, and no more rounds are played.',
        '当前排名即为最终排名，不再进行后面的轮次。',
      ),
      action: t('Finish', '结束比赛'),
      onConfirm: () => ask('endTournament'),
    },
    abandon: {
      title: t('Abandon the tournament?', '中止比赛？'),
      detail: t(
        'The games that are being played end with no result. The results so far stand, and make the final standings.',
        '正在进行的对局将结束，不计胜负。已有的成绩保留，并作为最终排名。',
      ),
      action: t('Abandon it', '中止比赛'),
      onConfirm: () => ask('abandonTournament'),
    },
    close: {
      title: t('Close the tournament?', '关闭比赛？'),
      detail: t(
        'It leaves every screen, so print or save its standings first. Its games stay under All games.',
        '比赛将从所有屏幕上撤下，请先打印或保存排名。对局仍保留在“全部棋谱”中。',
      ),
      action: t('Close it', '关闭比赛'),
      onConfirm: () => ask('closeTournament'),
    },
  };
  return <Confirm {...questions[name]} onClose={onClose} />;
}

interface PanelProps {
  hall: OrganiserView;
  onPrint(): void;
}

function Controls({
  hall,
  onPrint,
  tournament,
  show,
}: PanelProps & { tournament: TournamentView; show(name: DialogName): void }) {
  const { stage, round, system, settings, mayPairAgain } = tournament;
  const links: [shown: boolean, label: string, onClick: () => void][] = [
    [stage === 'entering', t('Settings…', '比赛设置…'), () => show('plan')],
    [stage === 'playing' || stage === 'between', t('Clock…', '计时…'), () => show('clock')],
    [round > 0, t('Print…', '打印…'), onPrint],
    [round > 0, t('Save…', '保存…'), () => show('save')],
    [stage === 'between', t('Finish now…', '提前结束…'), () => show('finish')],
    [stage === 'playing', t('Abandon…', '中止…'), () => show('abandon')],
    [stage === 'entering' || stage === 'finished', t('Close…', '关闭比赛…'), () => show('close')],
  ];
  return (
    <>
      <div class="grow">
        <h2>
          {say(roundWords(tournament))}
          <span role="status">{` · ${statusOf(tournament)}`}</span>
        </h2>
        <p class="note row wrap">
          <span>{`${systemName(system)} · ${say(titleOf(settings))}`}</span>
          <span class="row wrap">
            {links.map(
              ([shown, label, onClick]) =>
                shown && (
                  <Button key={label} look="link" onClick={onClick}>
                    {label}
                  </Button>
                ),
            )}
          </span>
        </p>
      </div>
      {mayPairAgain && <Button onClick={() => ask('pairAgain')}>{t('Pair again', '重新配对')}</Button>}
      {(stage === 'entering' || stage === 'between') && (
        <Button look="primary" onClick={() => (interruptsGame(hall) ? show('pair') : ask('pairRound'))}>
          {t(`Pair round ${round + 1}`, `配对第 ${round + 1} 轮`)}
        </Button>
      )}
      {stage === 'finished' && <Button onClick={() => show('plan')}>{t('New tournament…', '新的比赛…')}</Button>}
    </>
  );
}

/** How the tournament stands, and the organiser's next step. */
export function TournamentPanel({ hall, onPrint }: PanelProps) {
  const [dialog, show] = useState<DialogName | null>(null);
  const { tournament } = hall;
  return (
    <>
      <section class="card row wrap tournament-panel" aria-label={t('Tournament', '比赛')}>
        {tournament ? (
          <Controls hall={hall} tournament={tournament} onPrint={onPrint} show={show} />
        ) : (
          <>
            <div class="grow">
              <h2>{t('Free play', '自由对弈')}</h2>
              <p class="note">{t('People choose their own rooms and opponents.', '大家自选房间和对手。')}</p>
            </div>
            <Button look="primary" onClick={() => show('plan')}>
              {t('Run a tournament…', '举办比赛…')}
            </Button>
          </>
        )}
      </section>
      {dialog && <PanelDialog name={dialog} hall={hall} onClose={() => show(null)} />}
    </>
  );
}
