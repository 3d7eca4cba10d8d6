import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_NAME } from '../../../shared/base/schema';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import type { PlayerRow, TournamentView } from '../../../shared/server/hall/director';
import { ask, bridge } from '../../app/bridge';
import { dotted, t } from '../../base/language';
import { roomName, Standings } from '../../games/hall';
import { Button, Field, insteadOfDefault, OptionList } from '../../ui/controls';
import { CallDialog, Confirm } from '../../ui/dialogs';
import { useChange } from '../../ui/effects';
import { Scroller, Tabs } from '../../ui/panels';
import { NewPassword } from '../hall';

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
      <p class="note">
        {t(
          'A new device is listed here once it is in the hall, under any other nickname. The player keeps their name, their points and their game.',
          '新设备用任意其他昵称进入大厅后，会列在这里。棋手的名字、积分和对局都会保留。',
        )}
      </p>
    </CallDialog>
  );
}

function remarkOn({ withdrawn, wooden, user }: PlayerRow): string | null {
  if (withdrawn) return t('Withdrew', '已退赛');
  if (wooden) return t('Wooden', '实体棋盘');
  return user === null ? t('Away', '离线') : null;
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
          <div class="grow">
            <b class="clipped">{name}</b>
            <p class="note">{outsiderWords({ name, tooOld, onWood })}</p>
          </div>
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

function AddPlayer() {
  const [name, setName] = useState('');
  const add = () => ask('addPlayer', name).then(({ ok }) => ok && setName(''));
  return (
    <form class="row add-player" onSubmit={insteadOfDefault(add)}>
      <Field
        label={t('Add someone with no device', '添加没有设备的棋手')}
        maxLength={MAX_NAME}
        value={name}
        onInput={setName}
      />
      <Button disabled={!name.trim()}>{t('Add', '添加')}</Button>
    </form>
  );
}

/** The standings. A click on a name opens the dialog that withdraws or moves that player. */
function Players({ tournament }: { tournament: TournamentView }) {
  const [chosen, choose] = useState<string | null>(null);
  const { players, stage } = tournament;
  const player = players.find(({ name }) => name === chosen);
  const isOn = stage !== 'finished';
  const nameCell = (row: PlayerRow) => (
    <button type="button" class="player-name row" onClick={() => choose(row.name)}>
      <span class="clipped">{row.name}</span>
      {remarkOn(row) && <span class="badge clipped">{remarkOn(row)}</span>}
    </button>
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
      {isOn && <AddPlayer />}
      {player && <PlayerDialog player={player} tournament={tournament} onClose={() => choose(null)} />}
    </>
  );
}

const listOf = (rows: VNode[]): VNode =>
  rows.length > 0 ? <ul class="list scroll">{rows}</ul> : <p class="empty note">{t('Nobody yet.', '还没有人。')}</p>;

const RemovableRow = ({ title, detail, onRemove }: { title: string; detail: string; onRemove(): void }) => (
  <li>
    <div class="grow">
      <b class="clipped">{title}</b>
      <p class="note clipped">{detail}</p>
    </div>
    <Button look="small" onClick={onRemove}>
      {t('Remove', '移出')}
    </Button>
  </li>
);

function projectorRow({ address, isOwn }: OrganiserView['projectors'][number]): VNode {
  const title = isOwn ? t('Your projector', '你的投影') : t('A projector', '投影');
  const remove = () => ask('removeProjector', address);
  return <RemovableRow key={`projector ${address}`} title={title} detail={address} onRemove={remove} />;
}

function Users({ users, projectors }: OrganiserView) {
  const [chosen, choose] = useState<string | null>(null);
  const hasGone = !users.some(({ name }) => name === chosen);
  useChange(hasGone, () => hasGone && choose(null));
  const rows = users.map(({ name, address, room }) => {
    const detail = dotted(room ? roomName(room) : t('In the lobby', '在大厅'), address === null && t('Away', '已离线'));
    return <RemovableRow key={name} title={name} detail={detail} onRemove={() => choose(name)} />;
  });
  return (
    <>
      {listOf([...rows, ...projectors.map(projectorRow)])}
      {chosen !== null && (
        <Confirm
          title={t(`Remove ${chosen}?`, `移出 ${chosen}？`)}
          detail={t(
            'They leave any game that they are playing, and stay out for 5 minutes.',
            '对方将退出正在进行的对局，5 分钟内不能再进入。',
          )}
          action={t('Remove', '移出')}
          onConfirm={() => ask('removeUser', chosen)}
          onClose={() => choose(null)}
        />
      )}
    </>
  );
}

function Accounts({ accounts }: OrganiserView) {
  const [chosen, choose] = useState<string | null>(null);
  const rows = accounts.map((name) => (
    <li key={name}>
      <b class="grow clipped">{name}</b>
      <Button look="small" onClick={() => choose(name)}>
        {t('Reset password', '重置密码')}
      </Button>
    </li>
  ));
  return (
    <>
      {listOf(rows)}
      {chosen !== null && (
        <NewPassword
          title={t(`Reset the password of ${chosen}`, `重置 ${chosen} 的密码`)}
          detail={t(
            'Tell them the new one. They keep their rating, and can change it in the hall.',
            '请把新密码告诉对方。积分不变，对方可以在大厅里再修改。',
          )}
          save={(password) => bridge.call('resetPassword', { name: chosen, password })}
          onClose={() => choose(null)}
        />
      )}
    </>
  );
}

export function People({ hall }: { hall: OrganiserView }) {
  const { tournament, users, config } = hall;
  const count = `${users.length}/${config.maxUsers}`;
  const tabs = [
    tournament && { label: t('Players', '棋手'), content: <Players tournament={tournament} /> },
    { label: t(`Here (${count})`, `在线（${count}）`), content: <Users {...hall} /> },
    { label: t('Accounts', '账号'), content: <Accounts {...hall} /> },
  ];
  return <Tabs key={tournament?.number} label={t('People', '用户')} tabs={tabs} />;
}
