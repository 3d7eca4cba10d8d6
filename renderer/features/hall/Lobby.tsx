import { useState } from 'preact/hooks';
import type { SessionView } from '../../../shared/app/session-view';
import type { LobbyView } from '../../../shared/client/lobby';
import {
  type GameSettings,
  gameOf,
  hasHandicap,
  isForTwo,
  seatsOf,
  teamsOf,
  titleOf,
} from '../../../shared/games/registry';
import type { Seat } from '../../../shared/games/seat';
import type { PostOf, RoomPlace, Wanted } from '../../../shared/protocol/hall';
import type { Participation } from '../../../shared/protocol/tournament';
import { BOTH_LOSE_WORDS } from '../../../shared/table/words';
import { ask, bridge, go, useApp } from '../../app';
import { dotted, plural, say, t } from '../../base/language';
import { boardName, roomName, TournamentCard, teamName, winWords } from '../../games/hall';
import { sideAt } from '../../games/hall-boards';
import { picturesOf } from '../../games/pictures';
import { ratingWords, Standings } from '../../games/standings';
import { Bubble, ChatOff, Composer, WaitingBubble } from '../../layout/chat';
import { LinkBadge } from '../../layout/connection';
import { MainBar } from '../../layout/TopBar';
import { NextGame } from '../../settings/Settings';
import { Button, Confirm, DoneDialog, Log, Scroller, Tabs, useCompact } from '../../ui';
import { SetWorkCard } from '../set-work';
import { AnnouncementLine } from './Announcement';
import { GuestCard, NameDialog, OwnPage, RatingLadder } from './Membership';
import { NewPassword } from './SignIn';

function progressWords({ game, seats, settings }: PostOf<'room'>): string | null {
  if (!game || !settings) return null;
  const { winner, over, moves } = game;
  if (game.bothLose) return say(BOTH_LOSE_WORDS);
  if (winner !== undefined) return winWords(winner === null ? null : teamName(settings, seats, winner));
  return over ? t('Game over', '已结束') : t(plural(moves, 'move'), `第 ${moves} 手`);
}

const startWords = (settings: GameSettings): string =>
  isForTwo(settings)
    ? t('The game starts when both are ready.', '双方都准备好后开始对局。')
    : t('The game starts when all four are ready.', '四人都准备好后开始对局。');

function RoomCard({ room, place }: { room: PostOf<'room'>; place: RoomPlace }) {
  const { preferences, lobby } = useApp();
  const { slot, seats, spectators, game } = room;
  const settings = room.settings ?? lobby?.roomSettings ?? preferences.game;
  const { Miniature, Token } = picturesOf(settings);
  const here = place?.room === slot ? place : null;
  const mySeat = here?.seat ?? null;
  const ready = mySeat !== null && seats[mySeat]?.ready === true;
  const takePlace = (seat: Wanted['seat'], isReady = false) =>
    ask('go', { room: slot, seat, ready: isReady, settings });

  function seatRow(seat: Seat) {
    const occupant = seats[seat];
    const side = sideAt(settings, game, seat);
    const sideName = gameOf(settings).sides[side];
    const readiness = occupant?.ready && !game && t('Ready', '已准备');
    const status = occupant && (occupant.here ? readiness : t('Away', '已离线'));
    return (
      <div key={seat} class="seat row tight">
        <Token side={side} />
        {occupant ? (
          <b class="clipped">{occupant.name}</b>
        ) : (
          <Button look="small grow" onClick={() => takePlace(seat)}>
            {hasHandicap(settings) && seat === 0
              ? t('Sit, with the help', '入座（得到让棋）')
              : t(`Sit as ${sideName.en}`, `入座${sideName.zh}`)}
          </Button>
        )}
        {status && <span class={`badge ${occupant?.here ? 'won' : ''}`}>{status}</span>}
      </div>
    );
  }

  const seatRows = isForTwo(settings)
    ? seatsOf(settings).map(seatRow)
    : teamsOf(settings).map((team) => (
        <div key={team[0]} class="team stack tight">
          {team.map(seatRow)}
        </div>
      ));
  const awaitsStart = here && !game && (mySeat === null || ready);
  const title = room.tournament ? boardName(slot) : roomName(slot);
  return (
    <section class={`card column room ${here ? 'mine attention' : ''}`} aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <span class="note clipped">
          {dotted(progressWords(room), spectators > 0 && t(`${spectators} watching`, `${spectators} 人观战`))}
        </span>
      </div>
      <p class="note clipped" title={say(titleOf(settings))}>
        {room.settings ? say(titleOf(settings)) : t('Free', '空闲')}
      </p>
      <div class="room-body">
        <Miniature settings={settings} sketch={game?.sketch ?? ''} upper={sideAt(settings, game, 0)} />
        <div class="grow stack tight seats">
          {seatRows}
          <div class="actions">
            {here && (
              <Button look="small" onClick={() => ask('stand')}>
                {mySeat === null ? t('Stop watching', '退出观战') : t('Stand', '起身')}
              </Button>
            )}
            {mySeat !== null && isForTwo(settings) && (
              <Button look={ready ? 'small' : 'small primary'} onClick={() => takePlace(mySeat, !ready)}>
                {ready ? t('Not ready', '取消准备') : t('Ready', '准备')}
              </Button>
            )}
            {!here && room.settings && (
              <Button look="small" label={t('Watch', '观战')} onClick={() => takePlace('watch')} />
            )}
          </div>
        </div>
      </div>
      {awaitsStart && <p class="note">{startWords(settings)}</p>}
    </section>
  );
}

/** The player's card in the lobby, where they can also enter and withdraw. */
function OwnTournament({ own }: { own: Participation }) {
  const [isAsking, setAsking] = useState(false);
  const isOut = own.status === 'outside' || own.status === 'withdrawn';
  return (
    <>
      <TournamentCard own={own}>
        {own.stage !== 'finished' && own.status !== 'namesake' && (
          <Button look="link" onClick={() => (isOut ? ask('takePart', true) : setAsking(true))}>
            {isOut ? t('Take part', '参加比赛') : t('Withdraw…', '退出比赛…')}
          </Button>
        )}
      </TournamentCard>
      {isAsking && (
        <Confirm
          title={t('Withdraw from the tournament?', '退出比赛？')}
          detail={t(
            'You keep your points, and are not paired until you take part again.',
            '积分会保留，重新参加之前不再为你配对。',
          )}
          action={t('Withdraw', '退出比赛')}
          onConfirm={() => ask('takePart', false)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

const LessonCard = () => (
  <section class="card row attention">
    <b class="grow">{t('A lesson is on.', '老师正在讲课。')}</b>
    <Button look="small primary" label={t('Join it', '去听课')} onClick={() => go({ kind: 'show' })} />
  </section>
);

function HallChat({ chat, waiting, allowsChat }: LobbyView) {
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
      {allowsChat ? <Composer send={(line) => ask('sayInHall', line)} /> : <ChatOff />}
    </>
  );
}

const People = (lobby: LobbyView) => (
  <ul class="list scroll">
    {lobby.users.map((user) => (
      <li key={user.name}>
        <span class="grow clipped">
          {user.name === lobby.you.name ? t(`${user.name} (you)`, `${user.name}（你）`) : user.name}
        </span>
        <span class="note">{ratingWords(user) ?? t('Guest', '游客')}</span>
      </li>
    ))}
  </ul>
);

function LobbyTabs(lobby: LobbyView) {
  const { tournament, participation, users, chat, members } = lobby;
  const standings = tournament && (
    <Scroller label={t('Standings', '排名')}>
      <Standings progress={tournament} rows={tournament.standings} me={participation?.name} />
    </Scroller>
  );
  // Beside the standings, an empty ladder would only crowd the tabs.
  const showsLadder = !tournament || members.length > 0;
  const tabs = [
    standings && { label: t('Standings', '排名'), content: standings },
    { label: t('Chat', '聊天'), content: <HallChat {...lobby} />, latest: chat.at(-1)?.order },
    { label: t(`Here (${users.length})`, `在线（${users.length}）`), content: <People {...lobby} /> },
    showsLadder && { label: t('Ladder', '天梯'), content: <RatingLadder {...lobby} /> },
  ];
  return <Tabs key={tournament?.number} label={t('In the hall', '大厅信息')} tabs={tabs} />;
}

export function Lobby({ session, lobby }: { session: SessionView; lobby: LobbyView }) {
  const { preferences, shown } = useApp();
  const [dialog, setDialog] = useState<'game' | 'password' | 'name' | 'own' | null>(null);
  const { roomSettings, participation, announcement, you } = lobby;
  const hasNews = announcement || participation || shown || (!you.member && lobby.members.length > 0);
  const isCompact = useCompact();
  const close = (): void => setDialog(null);
  const leaving = { label: t('Leave the hall', '离开大厅'), onClick: () => ask('leave', 'leave') };
  const setting = you.member ? t('Set a password', '设置密码') : t('Register', '注册昵称');
  const registering = lobby.registered ? t('Change password', '修改密码') : setting;
  return (
    <>
      <MainBar>
        <LinkBadge {...session} />
        <Button look="quiet" {...leaving} />
      </MainBar>
      <main class={`hall ${hasNews ? 'has-news' : ''}`}>
        <div class="row wrap hall-head">
          <h2 class="grow clipped">{lobby.name}</h2>
          {isCompact && session.link !== 'connected' && (
            <>
              <LinkBadge {...session} />
              <Button look="small soft" {...leaving} />
            </>
          )}
          <Button look="small clipped" disabled={roomSettings !== null} onClick={() => setDialog('game')}>
            {t('In a free room: ', '新开一桌：') + say(titleOf(roomSettings ?? preferences.game))}
          </Button>
          {you.member && <Button look="small soft clipped" label={you.name} onClick={() => setDialog('own')} />}
          {!you.member && !you.claim && (
            <Button look="small" label={registering} onClick={() => setDialog('password')} />
          )}
          {announcement && <AnnouncementLine text={announcement.text} />}
          <GuestCard lobby={lobby} onPick={() => setDialog('name')} />
          {shown && <LessonCard />}
          {participation && !you.claim && <OwnTournament own={participation} />}
        </div>
        <div class="rooms">
          <SetWorkCard />
          {lobby.rooms.map((room) => (
            <RoomCard key={room.slot} room={room} place={lobby.place} />
          ))}
        </div>
        <LobbyTabs {...lobby} />
      </main>
      {dialog === 'game' && (
        <DoneDialog title={t('The first to sit chooses the game', '先坐下的人决定下什么')} onClose={close}>
          <NextGame />
        </DoneDialog>
      )}
      {dialog === 'name' && <NameDialog lobby={lobby} onClose={close} />}
      {dialog === 'own' && (
        <OwnPage
          lobby={lobby}
          onSwitch={() => setDialog('name')}
          onPassword={() => setDialog('password')}
          onClose={close}
        />
      )}
      {dialog === 'password' && (
        <NewPassword
          title={registering}
          detail={t(
            'With a password you are a member of this hall on any device, and nobody else can use your name. Use one that you use nowhere else.',
            '设置密码后，你在任何设备上都是本大厅的成员，别人不能使用你的名字。请不要使用你在别处用过的密码。',
          )}
          save={(password) => bridge.call('register', password)}
          onCancel={() => ask('cancelRegister')}
          onClose={close}
        />
      )}
    </>
  );
}
