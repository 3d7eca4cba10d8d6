import { titleOf } from '../../shared/games/registry';
import { type AppState, ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { plural, say, t } from '../base/language';
import { Button } from '../ui/controls';

type ListedNeighbour = AppState['neighbours'][number];

/** The list always has room for this many, so that the first arrivals do not move the controls below it. */
const RESERVED_ROWS = 2;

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

function searchWords({ discoveryProblem }: AppState['network'], found: number): string {
  if (discoveryProblem) return t('Wuzi cannot look for people on this network.', '无法在本网络中查找其他人。');
  if (found > 0) return t('Looking for more people on this network.', '正在本网络中查找更多的人。');
  return t(
    'Nobody yet. Whoever opens Wuzi on this network appears here.',
    '还没有人。同一网络中打开 Wuzi 的人会出现在这里。',
  );
}

export function Neighbours() {
  const { neighbours, network, preferences } = useApp();
  const { show } = useNavigation();
  const hasWarning = Boolean(network.discoveryProblem) || !preferences.listed;
  return (
    <div class="nearby">
      {neighbours.length > 0 && (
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
      {(neighbours.length < RESERVED_ROWS || hasWarning) && (
        <div class="empty">
          <p class="note">
            {searchWords(network, neighbours.length)}
            {!preferences.listed && t(' You are not listed.', '你已隐身。')}
          </p>
          <Button look="link" onClick={() => show('help')}>
            {t('Someone should be here?', '应该有人却找不到？')}
          </Button>
        </div>
      )}
    </div>
  );
}
