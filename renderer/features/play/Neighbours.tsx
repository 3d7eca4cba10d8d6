import { gameOf, isForTwo } from '../../../shared/games/registry';
import type { Address } from '../../../shared/link/address';
import { type AppState, ask, bridge, useApp } from '../../app';
import { dotted, plural, say, t } from '../../base/language';
import { openTableWords } from '../../games/hall';
import { Button } from '../../ui';
import { HomeRow } from './HomeRow';
import { isPressing, UnfinishedRow } from './Unfinished';

type ListedNeighbour = AppState['neighbours'][number];

const ICONS = {
  computer: 'M4.5 5.5h11v7h-11zM2.5 15h15',
  phone: 'M6.5 3h7v14h-7zM9.3 14.5h1.4',
  hall: 'M3 8l7-4.5L17 8zM5.5 10v4M10 10v4M14.5 10v4M3 16h14',
  table: 'M7.5 3h5v4.5H17v5h-4.5V17h-5v-4.5H3v-5h4.5z',
};

/** A phone knows only one computer, so its address would tell nothing there. */
export function whereWords({ browser, host }: Pick<Address, 'browser' | 'host'>): string {
  if (browser) return t('on a phone', '用手机');
  return bridge.shell === 'phone' ? t('on the laptop', '用电脑') : host;
}

function iconOf(neighbour: ListedNeighbour): string {
  if (neighbour.kind === 'hall') return ICONS.hall;
  if (neighbour.table) return ICONS.table;
  return neighbour.addresses[0].browser ? ICONS.phone : ICONS.computer;
}

function tallyWords({ tally }: ListedNeighbour): string | null {
  if (!tally || tally.won + tally.lost === 0) return null;
  // The word joiner keeps the score on one line.
  const score = `${tally.won}–\u2060${tally.lost}`;
  if (tally.won === tally.lost) return t(`tied ${score} in all games`, `总战绩 ${score} 打平`);
  return tally.won > tally.lost
    ? t(`you lead ${score} in all games`, `总战绩你 ${score} 领先`)
    : t(`you trail ${score} in all games`, `总战绩你 ${score} 落后`);
}

function detailOf(neighbour: ListedNeighbour): string {
  if (neighbour.kind === 'hall')
    return t(`Hall · ${plural(neighbour.users, 'person', 'people')}`, `大厅 · ${neighbour.users} 人`);
  const { busy, showing, addresses, table } = neighbour;
  if (table) return openTableWords(table);
  if (showing)
    return t(`Playing ${say(gameOf(showing.settings).name)}`, `对局中 · ${say(gameOf(showing.settings).name)}`);
  return dotted(busy ? t('Busy', '忙碌') : t('Free', '空闲'), whereWords(addresses[0]), tallyWords(neighbour));
}

function NeighbourButton(neighbour: ListedNeighbour) {
  const { node } = neighbour;
  const invite = () => ask('invite', { node });
  if (neighbour.kind === 'hall')
    return <Button look="soft" label={t('Enter', '进入')} onClick={() => ask('enterHall', { at: { node } })} />;
  if (neighbour.table)
    return <Button look="soft" label={t('Join', '入座')} disabled={neighbour.table.free === 0} onClick={invite} />;
  if (neighbour.showing) return <Button label={t('Watch', '观战')} onClick={() => ask('watch', { node })} />;
  return <Button look="soft" label={t('Invite', '邀请')} disabled={neighbour.busy} onClick={invite} />;
}

/** What can be resumed, and who can be played, joined or watched. For a game for four, the first row opens a table. */
export function Neighbours() {
  const { neighbours, unfinished, preferences } = useApp();
  return (
    <ul class="list neighbours">
      {!isForTwo(preferences.game) && (
        <HomeRow
          icon={ICONS.table}
          title={t('A table for four', '四人一桌')}
          detail={t('Fill it with friends, phones and computers.', '朋友、手机和电脑都可以入座。')}
        >
          <Button look="primary" label={t('Open a table', '开一桌')} onClick={() => ask('openTable')} />
        </HomeRow>
      )}
      {unfinished.filter(isPressing).map((game) => (
        <UnfinishedRow key={game.id} game={game} />
      ))}
      {neighbours.map((neighbour) => (
        <HomeRow key={neighbour.node} icon={iconOf(neighbour)} title={neighbour.name} detail={detailOf(neighbour)}>
          <NeighbourButton {...neighbour} />
        </HomeRow>
      ))}
    </ul>
  );
}
