import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ExportedFile } from '../../../shared/features/organiser/tournament-export';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import {
  DEFAULT_SETTINGS,
  GAMES,
  type GameSettings,
  hasHandicap,
  isForTwo,
  titleOf,
} from '../../../shared/games/registry';
import { MAX_SWISS_ROUNDS, SYSTEMS, type TournamentPlan } from '../../../shared/protocol/tournament';
import { roundWords } from '../../../shared/protocol/tournament-words';
import type { TournamentView } from '../../../shared/server/hall/director';
import { ask, useApp } from '../../app';
import { plural, say, t } from '../../base/language';
import { systemName } from '../../games/hall';
import { GameOptions } from '../../games/options';
import { screensOf } from '../../games/registry';
import { Button, CallDialog, Choice, Confirm, Modal, Note, NumberField, Switch, saveFile } from '../../ui';

interface HallDialogProps {
  hall: OrganiserView;
  onClose(): void;
}

/** Settings that begin as `given`, or else as the organiser's own, and the fields that change them. */
function useSettings(given: GameSettings | undefined, { even = false } = {}): [GameSettings, ComponentChildren] {
  const { game, otherGames } = useApp().preferences;
  const allowed = (each: GameSettings): GameSettings => (even && hasHandicap(each) ? GAMES[each.game].usual : each);
  const candidates = [given ?? game, game, ...otherGames, DEFAULT_SETTINGS].filter((each) => !even || isForTwo(each));
  const [known, setKnown] = useState(candidates.map(allowed));
  return [known[0], <GameOptions key="options" known={known} even={even} onChange={setKnown} />];
}

/** Enough rounds that at most one player can win them all, and at least three. */
const usualRounds = (players: number): number => Math.max(3, Math.ceil(Math.log2(Math.max(1, players))));

function systemWords(system: TournamentPlan['system'], players: number): string {
  if (system === 'swiss')
    return t('Players with like scores meet, and nobody meets twice.', '积分相近的棋手对阵，不会重复相遇。');
  const rounds = players - 1 + (players % 2);
  if (players < 2) return t('Everyone meets everyone.', '每人与其他所有人各下一盘。');
  return t(
    `Everyone meets everyone: ${plural(rounds, 'round')} for the ${players} who are here.`,
    `每人与其他所有人各下一盘：现有 ${players} 人，共 ${rounds} 轮。`,
  );
}

function TournamentDialog({ hall: { users, tournament, config }, onClose }: HallDialogProps) {
  const [system, setSystem] = useState(tournament?.system ?? 'swiss');
  const [rounds, setRounds] = useState(tournament?.system === 'swiss' ? tournament.rounds : usualRounds(users.length));
  const [settings, fields] = useSettings(tournament?.settings ?? config.roomSettings, { even: true });
  const plan: TournamentPlan = system === 'swiss' ? { system, rounds, settings } : { system, settings };
  return (
    <CallDialog
      wide
      title={t('A tournament', '举办比赛')}
      action={tournament?.stage === 'entering' ? t('Save', '保存') : t('Open the tournament', '开设比赛')}
      submit={() => ask('openTournament', plan)}
      onClose={onClose}
    >
      <div class="halves">
        <div class="stack">
          <Choice
            hideLabel
            label={t('System', '赛制')}
            options={SYSTEMS.map((each) => [each, systemName(each)])}
            value={system}
            explanation={systemWords(system, users.length)}
            onChange={setSystem}
          />
          {system === 'swiss' && (
            <NumberField
              label={t('Rounds', '轮数')}
              range={[1, MAX_SWISS_ROUNDS]}
              value={rounds}
              onChange={setRounds}
            />
          )}
          <Note
            en="Everyone in the hall is entered, and so is whoever comes later. No game starts until you pair a round."
            zh="大厅里的人和之后进来的人都会自动报名。你配对之后才开始对局。"
          />
        </div>
        <div class="stack">{fields}</div>
      </div>
    </CallDialog>
  );
}

function ClockDialog({ tournament, onClose }: { tournament: TournamentView; onClose(): void }) {
  const [settings, setSettings] = useState(tournament.settings);
  const { ClockOptions } = screensOf(settings);
  const save = () => ask('setTournamentClock', settings);
  return (
    <CallDialog title={t('The tournament’s clock', '比赛计时')} submit={save} onClose={onClose}>
      <ClockOptions settings={settings} onChange={setSettings} />
      <Note
        en="It holds from the next pairing. Games that have begun keep their clock."
        zh="从下一次配对起生效，已开始的对局不变。"
      />
    </CallDialog>
  );
}

export function FreeRoomsDialog({ hall: { config }, onClose }: HallDialogProps) {
  const [isFixed, setFixed] = useState(config.roomSettings !== undefined);
  const [settings, fields] = useSettings(config.roomSettings);
  const save = () => ask('fixRooms', isFixed ? settings : null);
  return (
    <CallDialog title={t('Free rooms', '自由房间')} submit={save} onClose={onClose}>
      <Switch
        label={t('Every free room plays the same game', '所有自由房间使用同一设置')}
        value={isFixed}
        onChange={setFixed}
      />
      {isFixed ? fields : <Note en="The first to sit in a room chooses." zh="由先坐下的人决定。" />}
    </CallDialog>
  );
}

function contentsOf(name: string): string {
  if (name === 'standings.csv') return t('The standings, for a spreadsheet', '排名，可用表格软件打开');
  if (name === 'games.csv') return t('Every pairing and result, for a spreadsheet', '全部对阵和结果，可用表格软件打开');
  return t('The moves of every game', '全部对局的棋谱');
}

/** The tournament's files. Each has its own button, because a browser allows one download for each click. */
export function SaveDialog({ number, onClose }: { number: number; onClose(): void }) {
  const [files, setFiles] = useState<ExportedFile[] | null>(null);
  useEffect(() => {
    void ask('exportTournament', number).then((answer) => (answer.ok ? setFiles(answer.value) : onClose()));
  }, []);
  if (!files) return null;
  return (
    <Modal title={t('Save the tournament', '保存比赛')} onClose={onClose} closeLabel={t('Done', '完成')}>
      <ul class="list">
        {files.map(({ name, content }) => (
          <li key={name}>
            <div class="grow">
              <b>{name}</b>
              <p class="note">{contentsOf(name)}</p>
            </div>
            <Button look="small" longLabel={t(`Save ${name}`, `保存 ${name}`)} onClick={() => saveFile(name, content)}>
              {t('Save', '保存')}
            </Button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}

type PanelDialogName = 'plan' | 'clock' | 'save' | 'pair' | 'finish' | 'abandon' | 'close';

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

function PanelDialog({ name, hall, onClose }: HallDialogProps & { name: PanelDialogName }) {
  if (name === 'plan') return <TournamentDialog hall={hall} onClose={onClose} />;
  if (name === 'clock') return hall.tournament && <ClockDialog tournament={hall.tournament} onClose={onClose} />;
  if (name === 'save') return hall.tournament && <SaveDialog number={hall.tournament.number} onClose={onClose} />;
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
        'It leaves every screen. Its standings and games stay under Events.',
        '比赛将从所有屏幕上撤下。排名和对局仍保留在“赛事”中。',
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

function Controls({ hall, onPrint, show }: PanelProps & { show(name: PanelDialogName): void }) {
  const { tournament } = hall;
  if (!tournament) {
    return (
      <>
        <div class="grow">
          <h2>{t('Free play', '自由对弈')}</h2>
          <p class="note">{t('People choose their own rooms and opponents.', '大家自选房间和对手。')}</p>
        </div>
        <Button look="primary" label={t('Run a tournament…', '举办比赛…')} onClick={() => show('plan')} />
      </>
    );
  }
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
          <span class="regular" role="status">{` · ${statusOf(tournament)}`}</span>
        </h2>
        <p class="note row wrap">
          <span>{`${systemName(system)} · ${say(titleOf(settings))}`}</span>
          <span class="row wrap">
            {links.map(
              ([shown, label, onClick]) => shown && <Button key={label} look="link" label={label} onClick={onClick} />,
            )}
          </span>
        </p>
      </div>
      {mayPairAgain && <Button label={t('Pair again', '重新配对')} onClick={() => ask('pairAgain')} />}
      {(stage === 'entering' || stage === 'between') && (
        <Button look="primary" onClick={() => (interruptsGame(hall) ? show('pair') : ask('pairRound'))}>
          {t(`Pair round ${round + 1}`, `配对第 ${round + 1} 轮`)}
        </Button>
      )}
      {stage === 'finished' && <Button label={t('New tournament…', '新的比赛…')} onClick={() => show('plan')} />}
    </>
  );
}

/** How the tournament stands, and the organiser's next step. */
export function TournamentPanel({ hall, onPrint }: PanelProps) {
  const [dialog, show] = useState<PanelDialogName | null>(null);
  return (
    <>
      <section class="card row wrap tournament-panel" aria-label={t('Tournament', '比赛')}>
        <Controls hall={hall} onPrint={onPrint} show={show} />
      </section>
      {dialog && <PanelDialog name={dialog} hall={hall} onClose={() => show(null)} />}
    </>
  );
}
