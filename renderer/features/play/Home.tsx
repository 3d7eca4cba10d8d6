import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem, Result } from '../../../shared/base';
import { GAMES, isForTwo, titleOf } from '../../../shared/games/registry';
import { type AppState, ask, bridge, prefer, useApp } from '../../app';
import { dotted, plural, say, t } from '../../base/language';
import { openTableWords } from '../../games/hall';
import { HelpLink, OwnAddress } from '../../layout/connection';
import { MainBar } from '../../layout/TopBar';
import { NextGame, Nickname } from '../../settings/Settings';
import { Button, binderOf, ErrorLine, Field, insteadOfDefault, NumberField, RowHeading } from '../../ui';
import { ComputerDialog } from '../computer';
import { HallDialog } from '../organiser';
import { PhoneCard } from '../phones';
import { Unfinished } from './Unfinished';

/** The field saves on Enter or when it loses the focus, and either closes it. */
function NameEditor({ onDone }: { onDone(): void }) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const input = form.current?.querySelector('input');
    input?.focus();
    input?.select();
  }, []);
  return (
    <form ref={form} class="nickname" onSubmit={insteadOfDefault(onDone)} onFocusOut={onDone}>
      <Nickname />
    </form>
  );
}

function OwnName() {
  const { name } = useApp().preferences;
  const [editing, setEditing] = useState(false);
  if (editing) return <NameEditor onDone={() => setEditing(false)} />;
  return (
    <p class="own-name row note">
      {t('You are', '你是')}
      <b class="clipped">{name}</b>·
      <Button look="link" longLabel={t('Change your nickname', '修改昵称')} onClick={() => setEditing(true)}>
        {t('Change', '修改')}
      </Button>
    </p>
  );
}

type ListedNeighbour = AppState['neighbours'][number];

/** The list always has room for this many, so that the first arrivals do not move the controls below it. */
const RESERVED_ROWS = 2;

function tallyWords({ tally }: ListedNeighbour): string | null {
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
  const { busy, showing, addresses, table } = neighbour;
  if (table) return openTableWords(table);
  if (showing)
    return t(
      `Playing ${say(titleOf(showing.settings))} · move ${showing.moves}`,
      `对局中 · ${say(titleOf(showing.settings))} · 第 ${showing.moves} 手`,
    );
  return dotted(busy ? t('Busy', '忙碌') : t('Free', '空闲'), addresses[0].host, tallyWords(neighbour));
}

function NeighbourButton(neighbour: ListedNeighbour) {
  const { node } = neighbour;
  if (neighbour.kind === 'hall')
    return <Button label={t('Enter', '进入')} onClick={() => ask('enterHall', { at: { node } })} />;
  if (neighbour.table) {
    return (
      <Button look="primary" disabled={neighbour.table.free === 0} onClick={() => ask('invite', { node })}>
        {t('Join', '入座')}
      </Button>
    );
  }
  if (neighbour.showing) return <Button label={t('Watch', '观战')} onClick={() => ask('watch', { node })} />;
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

function Neighbours() {
  const { neighbours, network, preferences } = useApp();
  const hasWarning = Boolean(network.discoveryProblem) || !preferences.listed;
  return (
    <div class="nearby">
      {neighbours.length > 0 && (
        <ul class="list neighbours flush">
          {neighbours.map((neighbour) => (
            <li key={neighbour.node}>
              <span class="avatar" aria-hidden="true">
                {[...neighbour.name][0].toUpperCase()}
              </span>
              <RowHeading title={neighbour.name} detail={detailOf(neighbour)} />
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
          <HelpLink>{t('Someone should be here?', '应该有人却找不到？')}</HelpLink>
        </div>
      )}
    </div>
  );
}

const PORTS: [min: number, max: number] = [1, 65535];

function ByAddress() {
  const { network, preferences } = useApp();
  const [address, setAddress] = useState('');
  const [showsPorts, setShowsPorts] = useState(false);
  const [refusal, setRefusal] = useState<Problem | null>(null);
  const own = network.port === null ? [] : network.addresses.map((host) => `${host}:${network.port}`);
  const problem = refusal ?? network.problem;
  const port = network.port ?? preferences.port;
  const bind = binderOf(preferences, prefer);
  async function showRefusal(call: Promise<Result<null>>): Promise<void> {
    const answer = await call;
    setRefusal(answer.ok ? null : answer.problem);
  }
  const invite = (to: string) => showRefusal(bridge.call('invite', { address: to }));
  const listenOn = (chosen: number) => showRefusal(bridge.call('prefer', { port: chosen }));
  return (
    <>
      <form class="row" onSubmit={insteadOfDefault(() => invite(address))}>
        <Field
          hideLabel
          label={t('Their address', '对方地址')}
          placeholder={t('Their address, such as 192.168.1.40', '对方的地址，例如 192.168.1.40')}
          maxLength={300}
          value={address}
          onInput={setAddress}
        />
        <Button label={t('Connect', '连接')} />
      </form>
      {problem && <ErrorLine>{say(problem)}</ErrorLine>}
      {preferences.recent.length > 0 && (
        <div class="chips">
          <span class="note">{t('Recent', '最近')}</span>
          {preferences.recent.map((recent) => (
            <Button key={recent} look="chip clipped" label={recent} onClick={() => invite(recent)} />
          ))}
        </div>
      )}
      <div class="address-foot row wrap">
        <span class="grow note">
          {own.length > 0 && t('Yours is ', '你的地址 ')}
          <OwnAddress addresses={own} />
        </span>
        <Button look="quiet disclosure" aria-expanded={showsPorts} onClick={() => setShowsPorts(!showsPorts)}>
          {t('Ports', '端口')}
        </Button>
        <Button look="link" onClick={() => ask('secondWindow')}>
          {t('Try it with a second window', '用第二个窗口试玩')}
        </Button>
      </div>
      {showsPorts && (
        <div class="row">
          <NumberField label={t('Listen on', '监听端口')} range={PORTS} value={port} onChange={listenOn} />
          <NumberField label={t('Send to', '对方端口')} range={PORTS} {...bind('peerPort')} />
        </div>
      )}
    </>
  );
}

const TableOpener = () => (
  <div class="row table-opener">
    <RowHeading
      title={t('A table for four', '四人一桌')}
      detail={t('Fill it with friends, phones and computers.', '朋友、手机和电脑都可以入座。')}
    />
    <Button look="primary" label={t('Open a table', '开一桌')} onClick={() => ask('openTable')} />
  </div>
);

const Tile = ({ title, detail, onClick }: { title: string; detail: string; onClick(): void }) => (
  <Button look="card tile" onClick={onClick}>
    <b>{title}</b>
    <span class="note regular">{detail}</span>
  </Button>
);

export function Home() {
  const { preferences, phones } = useApp();
  const { game, wish } = preferences;
  const [dialog, setDialog] = useState<'computer' | 'hall' | null>(null);
  const { rules } = GAMES[game.game];
  const settings = rules.forComputer?.(game) ?? game;
  return (
    <>
      <MainBar />
      <main class="page columns">
        <div class="column">
          <section class="card stack play-someone">
            <div class="row wrap">
              <h2 class="grow">{t('Play someone', '找人下棋')}</h2>
              <OwnName />
            </div>
            {!isForTwo(game) && <TableOpener />}
            <Neighbours />
            <ByAddress />
          </section>
          <Unfinished />
          <PhoneCard
            title={t('They only have a phone?', '对方只有手机？')}
            phones={phones}
            onTurn={(on) => prefer({ phones: on })}
          />
          <div class="tiles">
            <Tile
              title={t('Computer', '人机对弈')}
              detail={t('Six levels', '六个级别')}
              onClick={() => setDialog('computer')}
            />
            <Tile
              title={t('Same screen', '同屏对弈')}
              detail={t('Take turns here', isForTwo(game) ? '两人轮流下' : '大家轮流下')}
              onClick={() => ask('playHere')}
            />
            <Tile
              title={t('Hall', '大厅')}
              detail={t('Rooms for a group', '多人多房间')}
              onClick={() => setDialog('hall')}
            />
          </div>
        </div>
        <section class="card stack">
          <h2>{t('Next game', '下一局')}</h2>
          <NextGame withWish />
        </section>
      </main>
      {dialog === 'computer' && <ComputerDialog settings={settings} wish={wish} onClose={() => setDialog(null)} />}
      {dialog === 'hall' && <HallDialog onClose={() => setDialog(null)} />}
    </>
  );
}
