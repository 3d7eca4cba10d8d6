import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { GAMES, type GameSettings, hasHandicap } from '../../shared/games/registry';
import { MAX_SWISS_ROUNDS, SYSTEMS, type TournamentPlan } from '../../shared/protocol/tournament';
import type { TournamentView } from '../../shared/server/hall/director';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { plural, t } from '../base/language';
import { GameChoice } from '../games/GameChoice';
import { screensOf } from '../games/registry';
import { systemName } from '../hall/words';
import { Choice, SettingField, Switch } from '../ui/controls';
import { FormDialog } from './FormDialog';

interface DialogProps {
  hall: OrganiserView;
  onClose(): void;
}

/** Settings that begin as `given`, or else as the organiser's own, and the fields that change them. */
function useSettings(given: GameSettings | undefined, { even = false } = {}): [GameSettings, ComponentChildren] {
  const { game, otherGames } = useApp().preferences;
  const allowed = (each: GameSettings): GameSettings => (even && hasHandicap(each) ? GAMES[each.game].usual : each);
  const [known, setKnown] = useState([given ?? game, game, ...otherGames].map(allowed));
  const [settings] = known;
  const { Options } = screensOf(settings);
  const choose = (chosen: GameSettings): void =>
    setKnown([chosen, ...known.filter((each) => each.game !== chosen.game)]);
  const fields = (
    <>
      <GameChoice
        game={settings.game}
        onChange={(name) => choose(known.find((each) => each.game === name) ?? GAMES[name].usual)}
      />
      <Options settings={settings} even={even} onChange={choose} />
    </>
  );
  return [settings, fields];
}

/** Enough to leave one player who has won every game. */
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

export function TournamentDialog({ hall: { users, tournament, config }, onClose }: DialogProps) {
  const [system, setSystem] = useState(tournament?.system ?? 'swiss');
  const [rounds, setRounds] = useState(tournament?.system === 'swiss' ? tournament.rounds : usualRounds(users.length));
  const [settings, fields] = useSettings(tournament?.settings ?? config.roomSettings, { even: true });
  const plan: TournamentPlan = system === 'swiss' ? { system, rounds, settings } : { system, settings };
  return (
    <FormDialog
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
            <SettingField
              label={t('Rounds', '轮数')}
              range={[1, MAX_SWISS_ROUNDS]}
              value={rounds}
              onChange={(typed) => setRounds(Number(typed))}
            />
          )}
          <p class="note">
            {t(
              'Everyone in the hall is entered, and so is whoever comes later. No game starts until you pair a round.',
              '大厅里的人和之后进来的人都会自动报名。你配对之后才开始对局。',
            )}
          </p>
          {tournament?.stage === 'finished' && (
            <p class="note">
              {t(
                'It takes the place of the last one. Print or save that first, if you want its standings.',
                '新比赛会取代上一场。如需保留其排名，请先打印或保存。',
              )}
            </p>
          )}
        </div>
        <div class="stack">{fields}</div>
      </div>
    </FormDialog>
  );
}

export function ClockDialog({ tournament, onClose }: { tournament: TournamentView; onClose(): void }) {
  const [settings, setSettings] = useState(tournament.settings);
  const { ClockOptions } = screensOf(settings);
  return (
    <FormDialog
      title={t('The tournament’s clock', '比赛计时')}
      action={t('Save', '保存')}
      submit={() => ask('setTournamentClock', settings)}
      onClose={onClose}
    >
      <ClockOptions settings={settings} onChange={setSettings} />
      <p class="note">
        {t(
          'It holds from the next pairing. Games that have begun keep their clock.',
          '从下一次配对起生效，已开始的对局不变。',
        )}
      </p>
    </FormDialog>
  );
}

export function FreeRoomsDialog({ hall: { config }, onClose }: DialogProps) {
  const [isFixed, setFixed] = useState(config.roomSettings !== undefined);
  const [settings, fields] = useSettings(config.roomSettings);
  return (
    <FormDialog
      title={t('Free rooms', '自由房间')}
      action={t('Save', '保存')}
      submit={() => ask('fixRooms', isFixed ? settings : null)}
      onClose={onClose}
    >
      <Switch
        label={t('Every free room plays the same game', '所有自由房间使用同一设置')}
        on={isFixed}
        onChange={setFixed}
      />
      {isFixed ? fields : <p class="note">{t('The first to sit in a room chooses.', '由先坐下的人决定。')}</p>}
    </FormDialog>
  );
}
