import { useState } from 'preact/hooks';
import type { PlayerRow, TournamentView } from '../../shared/server/hall/director';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { FormDialog } from './FormDialog';
import { OptionList } from './OptionList';

interface PlayerDialogProps {
  player: PlayerRow;
  tournament: TournamentView;
  onClose(): void;
}

/** The users whose device could be a player's new one: those who have no round of their own behind them. */
function newcomers({ players, outsiders }: TournamentView, player: PlayerRow): string[] {
  const unpaired = players.filter((each) => each !== player && each.encounters.every(({ kind }) => kind === 'absent'));
  return [
    ...unpaired.flatMap(({ user }) => user ?? []),
    ...outsiders.flatMap(({ name, tooOld }) => (tooOld ? [] : name)),
  ];
}

/** Withdraws a player or takes them back, or moves them to another device or a wooden board. */
export function PlayerDialog({ player, tournament, onClose }: PlayerDialogProps) {
  const { name, withdrawn, wooden } = player;
  const [to, setTo] = useState<string | null | undefined>(undefined);
  const devices = newcomers(tournament, player).map(
    (user) => [user, t(`The device of “${user}”`, `“${user}”的设备`)] as const,
  );
  const board = [null, t('A wooden board, from the next round', '从下一轮起改用实体棋盘')] as const;
  const options = wooden ? devices : [...devices, board];
  const enterOrWithdraw = () => ask(withdrawn ? 'addPlayer' : 'withdrawPlayer', name).then(({ ok }) => ok && onClose());
  return (
    <FormDialog
      title={name}
      action={t('Move', '更换')}
      disabled={to === undefined}
      submit={() => ask('handSeat', { name, to: to ?? null })}
      onClose={onClose}
    >
      <div class="row">
        <p class="note grow">
          {withdrawn
            ? t('They have withdrawn, and are not paired.', '已退赛，不再参加配对。')
            : t(
                'Someone who leaves early keeps their points, and is no longer paired.',
                '提前离开的棋手保留积分，不再参加配对。',
              )}
        </p>
        <Button look={withdrawn ? '' : 'danger'} onClick={enterOrWithdraw}>
          {withdrawn ? t('Take back', '恢复参赛') : t('Withdraw', '退赛')}
        </Button>
      </div>
      <hr />
      {options.length > 0 && (
        <OptionList<string | null> label={t('Move them to', '更换到')} options={options} value={to} onChange={setTo} />
      )}
      <p class="note">
        {t(
          'A new device is listed here once it is in the hall, under any other nickname. The player keeps their name, their points and their game.',
          '新设备用任意其他昵称进入大厅后，会列在这里。棋手的名字、积分和对局都会保留。',
        )}
      </p>
    </FormDialog>
  );
}
