import './hall.css';
import { useState } from 'preact/hooks';
import type { SessionView } from '../../shared/app/session-view';
import type { LobbyView } from '../../shared/client/lobby';
import { titleOf } from '../../shared/games/registry';
import { ask, bridge } from '../app/bridge';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { MainBar } from '../layout/TopBar';
import { NextGame } from '../settings/NextGame';
import { LinkBadge } from '../table/LinkBadge';
import { Bubble, WaitingBubble } from '../ui/Bubble';
import { Composer } from '../ui/Composer';
import { Button } from '../ui/controls';
import { Log } from '../ui/Log';
import { Modal } from '../ui/Modal';
import { useCompact } from '../ui/media';
import { Scroller } from '../ui/Scroller';
import { type Tab, Tabs } from '../ui/Tabs';
import { AnnouncementLine } from './Announcement';
import { OwnTournament } from './OwnTournament';
import { RoomCard } from './RoomCard';
import { NewPassword } from './SignIn';
import { Standings } from './Standings';

function HallChat({ chat, waiting }: LobbyView) {
  const { notices } = useApp();
  return (
    <>
      <Log label={t('Hall chat', '大厅聊天')} latest={chat.at(-1)?.order}>
        {chat.map(({ order, name, text, mine }) => (
          <Bubble key={order} mine={mine} from={mine ? null : name}>
            {text}
          </Bubble>
        ))}
        {waiting.map((line, index) => (
          <WaitingBubble key={`${index} ${line}`}>{line}</WaitingBubble>
        ))}
      </Log>
      <Composer send={(line) => ask('sayInHall', line)} notices={notices} />
    </>
  );
}

const People = ({ users, me }: LobbyView) => (
  <ul class="list scroll">
    {users.map(({ name, rating }) => (
      <li key={name}>
        <span class="grow clipped">{name === me ? t(`${name} (you)`, `${name}（你）`) : name}</span>
        <span class="note">{rating ?? t('Guest', '游客')}</span>
      </li>
    ))}
  </ul>
);

function Ladder({ ladder }: LobbyView) {
  if (ladder.length === 0)
    return (
      <p class="empty note">{t('Games between registered players count here.', '注册用户之间的对局会计入天梯。')}</p>
    );
  return (
    <div class="scroll">
      <table class="number-table">
        <thead>
          <tr>
            <th>{t('Player', '棋手')}</th>
            <th>{t('Games', '局数')}</th>
            <th>Elo</th>
          </tr>
        </thead>
        <tbody>
          {ladder.map(({ name, rating, games }, index) => (
            <tr key={name}>
              <th scope="row" class="clipped">
                {index + 1}. {name}
              </th>
              <td>{games}</td>
              <td>{rating}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function standingsTabs({ tournament, participation }: LobbyView): Tab[] {
  if (!tournament) return [];
  const content = (
    <Scroller label={t('Standings', '排名')}>
      <Standings progress={tournament} rows={tournament.standings} me={participation?.name} />
    </Scroller>
  );
  return [{ label: t('Standings', '排名'), content }];
}

export function Lobby({ session, lobby }: { session: SessionView; lobby: LobbyView }) {
  const { game } = useApp().preferences;
  const [dialog, setDialog] = useState<'game' | 'password' | null>(null);
  const { roomSettings, participation, announcement } = lobby;
  const isCompact = useCompact();
  const close = (): void => setDialog(null);
  const registering = lobby.registered ? t('Change password', '修改密码') : t('Register', '注册昵称');
  return (
    <>
      <MainBar>
        <LinkBadge {...session} />
        <Button look="quiet" onClick={() => ask('leave', 'leave')}>
          {t('Leave the hall', '离开大厅')}
        </Button>
      </MainBar>
      <main class={`hall ${announcement || participation ? 'has-news' : ''}`}>
        <div class="row wrap hall-head">
          <h2 class="grow clipped">{lobby.name}</h2>
          {isCompact && session.link !== 'connected' && <LinkBadge {...session} />}
          <Button look="small clipped" disabled={roomSettings !== null} onClick={() => setDialog('game')}>
            {t('In a free room: ', '新开一桌：') + say(titleOf(roomSettings ?? game))}
          </Button>
          <Button look="small" onClick={() => setDialog('password')}>
            {registering}
          </Button>
          {announcement && <AnnouncementLine text={announcement.text} />}
          {participation && <OwnTournament own={participation} />}
        </div>
        <div class="rooms">
          {lobby.rooms.map((room) => (
            <RoomCard key={room.slot} room={room} place={lobby.place} />
          ))}
        </div>
        <Tabs
          key={lobby.tournament?.number}
          label={t('In the hall', '大厅信息')}
          tabs={[
            ...standingsTabs(lobby),
            { label: t('Chat', '聊天'), content: <HallChat {...lobby} />, latest: lobby.chat.at(-1)?.order },
            {
              label: t(`Here (${lobby.users.length})`, `在线（${lobby.users.length}）`),
              content: <People {...lobby} />,
            },
            // Beside the standings, an empty ladder would only crowd the tabs.
            ...(lobby.tournament && lobby.ladder.length === 0
              ? []
              : [{ label: t('Ladder', '天梯'), content: <Ladder {...lobby} /> }]),
          ]}
        />
      </main>
      {dialog === 'game' && (
        <Modal
          title={t('The first to sit chooses the game', '先坐下的人决定下什么')}
          onClose={close}
          buttons={
            <Button look="primary" onClick={close}>
              {t('Done', '完成')}
            </Button>
          }
        >
          <NextGame />
        </Modal>
      )}
      {dialog === 'password' && (
        <NewPassword
          title={registering}
          detail={t(
            'A password keeps your nickname for you in this hall, and puts you on its ladder. Use one that you use nowhere else.',
            '设置密码后，昵称在本大厅归你专用，并加入天梯。请不要使用你在别处用过的密码。',
          )}
          save={(password) => bridge.call('register', password)}
          onCancel={() => ask('cancelRegister')}
          onClose={close}
        />
      )}
    </>
  );
}
