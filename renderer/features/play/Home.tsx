import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem, Result } from '../../../shared/base';
import { GAMES, gameOf, isForTwo } from '../../../shared/games/registry';
import { type AppState, ask, bridge, go, prefer, useApp } from '../../app';
import { dotted, say, t } from '../../base/language';
import { SampleBoard } from '../../games/gomoku/scene';
import { againstComputer } from '../../games/ladder';
import { changedWords } from '../../games/options';
import { picturesOf } from '../../games/pictures';
import { HelpLink, OwnAddress } from '../../layout/connection';
import { HomeCard } from '../../layout/HomeCard';
import { MainBar } from '../../layout/TopBar';
import { Nickname } from '../../settings/Settings';
import { Button, binderOf, ErrorLine, Field, Icon, insteadOfDefault, NumberField } from '../../ui';
import { ComputerCard, ComputerDialog } from '../computer';
import { HallDialog } from '../organiser';
import { PhonesCard } from '../phones';
import { SetWorkCard } from '../set-work';
import { GameChooser } from './GameChooser';
import { Neighbours } from './Neighbours';
import { OlderUnfinished } from './Unfinished';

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
      <Button look="link" label={t('Rename', '改名')} onClick={() => setEditing(true)} />
    </p>
  );
}

/** With this many in the list, there is no room to say that more may come. */
const MANY = 3;

function searchWords({ discoveryProblem }: AppState['network'], found: number): string {
  if (discoveryProblem) return t('Wuzi cannot look for people on this network.', '无法在本网络中查找其他人。');
  if (found > 0) return t('Looking for more people on this network.', '正在本网络中查找更多的人。');
  return t(
    'Nobody yet. Whoever opens Wuzi on this network appears here.',
    '还没有人。同一网络中打开 Wuzi 的人会出现在这里。',
  );
}

/** It has a fixed height, so that nobody's coming or going moves the address box. */
function Nearby() {
  const { neighbours, network, preferences } = useApp();
  const hasWarning = Boolean(network.discoveryProblem) || !preferences.listed;
  return (
    <div class="nearby">
      <Neighbours />
      {(neighbours.length < MANY || hasWarning) && (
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
      <form class="row address-box" onSubmit={insteadOfDefault(() => invite(address))}>
        <Field
          hideLabel
          label={t('Their address', '对方地址')}
          placeholder={t('Their address, such as 192.168.1.40', '对方的地址，例如 192.168.1.40')}
          maxLength={300}
          value={address}
          onInput={setAddress}
        />
        <Button look="primary" label={t('Connect', '连接')} />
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
        <span class="row tight">
          <Button look="quiet disclosure" aria-expanded={showsPorts} onClick={() => setShowsPorts(!showsPorts)}>
            {t('Ports', '端口')}
          </Button>
          <Button look="link" onClick={() => ask('secondWindow')}>
            {t('Try it with a second window', '用第二个窗口试玩')}
          </Button>
        </span>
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

function SameScreenCard() {
  const { game } = useApp().preferences;
  const { Token } = picturesOf(game);
  const tokens = Object.keys(gameOf(game).sides).map((side) => <Token key={side} side={side} />);
  return (
    <HomeCard
      title={t('Same screen', '同屏对弈')}
      detail={dotted(
        t('Take turns here', isForTwo(game) ? '两人轮流下' : '大家轮流下'),
        changedWords(game, gameOf(game).forOneScreen(game)),
      )}
    >
      <p class="row sides" aria-hidden="true">
        {isForTwo(game) ? [tokens[0], <Icon key="turns" path="M4 7h12l-3-3M16 13H4l3 3" />, tokens[1]] : tokens}
      </p>
      <Button look="soft" label={t('Start', '开始')} onClick={() => ask('playHere')} />
    </HomeCard>
  );
}

const ROOMS = ['c3 d4 c4 b4', 'c3 b4 d3 c2 b2 d4', 'c3 c4 b2 d4', 'c3 d3 c2 d2 c4'];

function HallCard() {
  const { organiser } = useApp();
  const [intent, setIntent] = useState<'open' | 'enter' | null>(null);
  const enter = <Button look="link" label={t('Enter one…', '进入…')} onClick={() => setIntent('enter')} />;
  return (
    <HomeCard title={t('Hall', '大厅')} detail={t('Rooms and tournaments', '多人多房间，还能办比赛')} aside={enter}>
      <p class="sample-rooms" aria-hidden="true">
        {ROOMS.map((moves) => (
          <span key={moves}>
            <SampleBoard size={5} moves={moves} />
          </span>
        ))}
      </p>
      {organiser ? (
        <Button look="soft" label={t('Go to your hall', '前往你的大厅')} onClick={() => go({ kind: 'organiser' })} />
      ) : (
        <Button look="soft" label={t('Open a hall', '开设大厅')} onClick={() => setIntent('open')} />
      )}
      {intent && <HallDialog intent={intent} onClose={() => setIntent(null)} />}
    </HomeCard>
  );
}

function EnginesLink() {
  const { game, wish } = useApp().preferences;
  const [isOpen, setOpen] = useState(false);
  if (!GAMES[game.game].takesEngines) return null;
  return (
    <>
      <Button look="link" label={t('Engines…', '引擎…')} onClick={() => setOpen(true)} />
      {isOpen && <ComputerDialog settings={againstComputer(game)} wish={wish} onClose={() => setOpen(false)} />}
    </>
  );
}

export const Home = () => (
  <>
    <MainBar />
    <main class="page home">
      <SetWorkCard />
      <GameChooser />
      <div class="ways">
        <section class="card stack play-someone">
          <div class="row">
            <h2 class="grow">{t('Play someone', '找人下棋')}</h2>
            <OwnName />
          </div>
          <Nearby />
          <ByAddress />
        </section>
        <ComputerCard aside={<EnginesLink />} />
        <SameScreenCard />
        <PhonesCard />
        <HallCard />
      </div>
      <OlderUnfinished />
    </main>
  </>
);
