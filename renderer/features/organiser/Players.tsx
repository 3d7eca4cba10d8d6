import { useState } from 'preact/hooks';
import { MAX_NAME } from '../../../shared/base';
import type { PlayerRow, TournamentView } from '../../../shared/server/hall/director';
import { ask, bridge, useAnswer, useApp } from '../../app';
import { t } from '../../base/language';
import { Standings } from '../../games/standings';
import { Button, CallDialog, Field, insteadOfDefault, Note, OptionList, RowHeading, Scroller } from '../../ui';

interface PlayerDialogProps {
  player: PlayerRow;
  tournament: TournamentView;
  onClose(): void;
}

/** The users whose device a player could be moved to: those who have not been paired in any round themselves. */
function newcomers({ players, outsiders }: TournamentView, player: PlayerRow): string[] {
  const unpaired = players.filter((each) => each !== player && each.encounters.every(({ kind }) => kind === 'absent'));
  return [
    ...unpaired.flatMap(({ user }) => user ?? []),
    ...outsiders.flatMap(({ name, tooOld }) => (tooOld ? [] : name)),
  ];
}

/** Withdraws a player or takes them back, or moves them to another device or a wooden board. */
function PlayerDialog({ player, tournament, onClose }: PlayerDialogProps) {
  const { name, withdrawn, wooden } = player;
  const [to, setTo] = useState<string | null | undefined>(undefined);
  const devices = newcomers(tournament, player).map(
    (user) => [user, t(`The device of “${user}”`, `“${user}”的设备`)] as const,
  );
  const board = [null, t('A wooden board, from the next round', '从下一轮起改用实体棋盘')] as const;
  const options = wooden ? devices : [...devices, board];
  const enterOrWithdraw = () => ask(withdrawn ? 'addPlayer' : 'withdrawPlayer', name).then(({ ok }) => ok && onClose());
  return (
    <CallDialog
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
        <OptionList<typeof to> label={t('Move them to', '更换到')} options={options} value={to} onChange={setTo} />
      )}
      <Note
        en="A new device is listed here once it is in the hall, under any other nickname. The player keeps their name, their points and their game."
        zh="新设备用任意其他昵称进入大厅后，会列在这里。棋手的名字、积分和对局都会保留。"
      />
    </CallDialog>
  );
}

function remarkOn({ withdrawn, wooden, user }: PlayerRow): string | null {
  if (withdrawn) return t('Withdrew', '已退赛');
  if (wooden) return t('Wooden', '实体棋盘');
  return user === null ? t('Away', '已离线') : null;
}

function outsiderWords({ tooOld, onWood }: TournamentView['outsiders'][number]): string {
  if (tooOld) return t('Needs a newer Wuzi', '需要更新 Wuzi');
  return onWood ? t('Here now, with a device', '已带着设备到场') : t('Not entered', '未报名');
}

function Outsiders({ outsiders }: TournamentView) {
  if (outsiders.length === 0) return null;
  return (
    <ul class="list outsiders" aria-label={t('Not entered', '未报名')}>
      {outsiders.map(({ name, tooOld, onWood }) => (
        <li key={name}>
          <RowHeading title={name} detail={outsiderWords({ name, tooOld, onWood })} />
          {!tooOld && (
            <Button look="small" onClick={() => ask('addPlayer', name)}>
              {onWood ? t('Use it', '改用设备') : t('Enter', '报名')}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

/** It suggests the members who are not entered, as a name that is typed another way is a guest's. */
function AddPlayer({ players }: TournamentView) {
  const version = useApp().organiser?.club.version;
  const members = useAnswer(() => bridge.call('memberNames'), [version]) ?? [];
  const entered = new Set(players.map((player) => player.name));
  const [name, setName] = useState('');
  const add = () => ask('addPlayer', name).then(({ ok }) => ok && setName(''));
  return (
    <form class="row add-player" onSubmit={insteadOfDefault(add)}>
      <Field
        label={t('Add someone with no device', '添加没有设备的棋手')}
        maxLength={MAX_NAME}
        value={name}
        list="members"
        onInput={setName}
      />
      <datalist id="members">
        {members.map((member) => entered.has(member) || <option key={member} value={member} />)}
      </datalist>
      <Button label={t('Add', '添加')} disabled={!name.trim()} />
    </form>
  );
}

/** The standings. A click on a name opens the dialog that withdraws or moves that player. */
export function Players({ tournament }: { tournament: TournamentView }) {
  const [chosen, choose] = useState<string | null>(null);
  const { players, stage } = tournament;
  const player = players.find(({ name }) => name === chosen);
  const isOn = stage !== 'finished';
  const nameCell = (row: PlayerRow) => (
    <Button look="player-name row tight" onClick={() => choose(row.name)}>
      <span class="clipped">{row.name}</span>
      {remarkOn(row) && <span class="badge clipped">{remarkOn(row)}</span>}
    </Button>
  );
  return (
    <>
      <Scroller label={t('Standings', '排名')}>
        {players.length === 0 ? (
          <p class="empty note">{t('Whoever comes into the hall is entered.', '进入大厅的人会自动报名。')}</p>
        ) : (
          <Standings progress={tournament} rows={players} nameCell={isOn ? nameCell : undefined} />
        )}
        {isOn && <Outsiders {...tournament} />}
      </Scroller>
      {isOn && <AddPlayer {...tournament} />}
      {player && <PlayerDialog player={player} tournament={tournament} onClose={() => choose(null)} />}
    </>
  );
}
