import { useState } from 'preact/hooks';
import { MAX_NAME } from '../../shared/base/schema';
import type { PlayerRow, TournamentView } from '../../shared/server/hall/director';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { Standings } from '../hall/Standings';
import { Button, Field } from '../ui/controls';
import { Scroller } from '../ui/Scroller';
import { PlayerDialog } from './PlayerDialog';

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
  async function add(event: Event): Promise<void> {
    event.preventDefault();
    if ((await ask('addPlayer', name)).ok) setName('');
  }
  return (
    <form class="row add-player" onSubmit={add}>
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

/** The standings, in which a name leads to what can be done for that player. */
export function Players({ tournament }: { tournament: TournamentView }) {
  const [chosen, choose] = useState<string | null>(null);
  const { players, stage } = tournament;
  const player = players.find(({ name }) => name === chosen);
  const isOn = stage !== 'finished';
  const nameCell = (row: PlayerRow) => (
    <button type="button" class="player-name" onClick={() => choose(row.name)}>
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
