import type { AppState } from '../../shared/app/bridge';
import { titleOf } from '../../shared/games/registry';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { plural, say, t } from '../base/language';
import { Button } from '../ui/controls';

type ListedNeighbour = AppState['neighbours'][number];

function scoreWords({ tally }: ListedNeighbour): string | null {
  if (!tally || tally.won + tally.lost === 0) return null;
  const score = `${tally.won}–${tally.lost}`;
  if (tally.won === tally.lost) return t(`level at ${score} in all games`, `总战绩 ${score} 打平`);
  return tally.won > tally.lost
    ? t(`you lead ${score} in all games`, `总战绩你 ${score} 领先`)
    : t(`you trail ${score} in all games`, `总战绩你 ${score} 落后`);
}

function detailOf(neighbour: ListedNeighbour): string {
  if (neighbour.kind === 'hall') {
    const { users, rooms, roomsInUse } = neighbour;
    return t(
      `Hall · ${plural(users, 'person', 'people')} · ${roomsInUse} of ${rooms} rooms in use`,
      `大厅 · ${users} 人 · ${rooms} 个房间，${roomsInUse} 个有人`,
    );
  }
  const { busy, showing, addresses } = neighbour;
  if (showing)
    return t(
      `Playing ${say(titleOf(showing.settings))} · move ${showing.moves}`,
      `对局中 · ${say(titleOf(showing.settings))} · 第 ${showing.moves} 手`,
    );
  return [busy ? t('Busy', '忙碌') : t('Free', '空闲'), addresses[0].host, scoreWords(neighbour)]
    .filter(Boolean)
    .join(' · ');
}

function NeighbourButton(neighbour: ListedNeighbour) {
  const { node } = neighbour;
  if (neighbour.kind === 'hall')
    return <Button onClick={() => ask('enterHall', { at: { node } })}>{t('Enter', '进入')}</Button>;
  if (neighbour.showing) return <Button onClick={() => ask('watch', { node })}>{t('Watch', '观战')}</Button>;
  return (
    <Button look="primary" disabled={neighbour.busy} onClick={() => ask('invite', { node })}>
      {t('Invite', '邀请')}
    </Button>
  );
}

export function Neighbours() {
  const { neighbours, network, preferences } = useApp();
  const { show } = useNavigation();
  const looking = !network.discoveryProblem;
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow">{t('On this network', '同一网络')}</h2>
        {!preferences.listed && <span class="note">{t('You are not listed', '你已隐身')}</span>}
        <span class={`status-light ${looking ? 'connected' : 'closed'}`}>
          {looking ? t('Looking', '正在查找') : t('Cannot look', '无法查找')}
        </span>
      </div>
      {neighbours.length === 0 ? (
        <div class="empty">
          <p class="note">
            {t(
              'Nobody yet. Whoever opens Wuzi on this network appears here.',
              '还没有人。同一网络中打开 Wuzi 的人会出现在这里。',
            )}
          </p>
          <Button look="link" onClick={() => show('help')}>
            {t('Someone should be here?', '应该有人却找不到？')}
          </Button>
        </div>
      ) : (
        <ul class="list neighbours">
          {neighbours.map((neighbour) => (
            <li key={neighbour.node}>
              <span class="avatar" aria-hidden="true">
                {[...neighbour.name][0].toUpperCase()}
              </span>
              <div class="grow">
                <b class="clipped">{neighbour.name}</b>
                <p class="note">{detailOf(neighbour)}</p>
              </div>
              <NeighbourButton {...neighbour} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
