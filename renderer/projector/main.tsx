import '../phone/old-browsers';
import './bridge';
import './projector.css';
import { useEffect, useState } from 'preact/hooks';
import type { LobbyView } from '../../shared/client/lobby';
import { keyQuestionWords } from '../../shared/client/narration';
import { titleOf } from '../../shared/games/registry';
import { linkToScan } from '../../shared/link/scanned-link';
import type { BoardPost, Standing, TournamentProgress } from '../../shared/protocol/tournament';
import { resultWords, roundWords } from '../../shared/protocol/tournament-words';
import { useApp } from '../app';
import { dotted, say, t } from '../base/language';
import { byeWords, scoreWords } from '../games/hall';
import { freeGamesOf, type HallBoard, hallBoardOf, LiveBoard } from '../games/hall-boards';
import { ratingWords, Standings } from '../games/standings';
import { linkOptions } from '../phone/net';
import { mount } from '../shell/mount';
import { Button, IconButton, NumberTable, useEscape, useSize, useTimeout } from '../ui';
import { QrCode } from '../ui/QrCode';
import { fitBoards } from './fit';
import { Lesson } from './Lesson';

/** All boards, at the largest size that fits. A click shows one alone, and another click or Escape shows all again. */
function BoardWall({ boards }: { boards: HallBoard[] }) {
  const [wall, area] = useSize<HTMLDivElement>();
  const [chosen, choose] = useState<number | null>(null);
  const enlarged = boards.find(({ number }) => number === chosen);
  const shown = enlarged ? [enlarged] : boards;
  const { columns, rows, beside, side } = fitBoards(shown.length, area);
  useEscape(Boolean(enlarged), () => choose(null));
  // Forget a chosen board that has gone, so that a later board with its number is not enlarged.
  if (chosen !== null && !enlarged) choose(null);
  return (
    <div
      ref={wall}
      class={`wall ${beside ? 'beside' : 'stacked'}`}
      style={{ '--columns': String(columns), '--rows': String(rows), '--side': `${side}px` }}
    >
      {shown.map((board) => (
        <Button
          key={board.number}
          look="card"
          title={board.title}
          aria-pressed={board === enlarged}
          onClick={() => choose(enlarged ? null : board.number)}
        >
          <LiveBoard board={board}>
            <span class="board-number">{beside ? board.title : board.number}</span>
          </LiveBoard>
        </Button>
      ))}
    </div>
  );
}

function JoinCode({ hallKey }: { hallKey: string }) {
  // The URL's `join` option overrides the page's own address. It is empty if the hall is not on a network.
  const address = linkOptions().join ?? location.host;
  if (!address) return <p class="join row">{t('This computer is not on a network.', '本机没有连接网络。')}</p>;
  return (
    <div class="join row">
      <QrCode content={linkToScan(address, hallKey)} label={t('The code for a phone to scan', '供手机扫描的二维码')} />
      <div>
        <h2>{t('Join or watch', '加入或观战')}</h2>
        <p>{address}</p>
      </div>
    </div>
  );
}

/** A limit is needed because any number of players can share the first three ranks. */
const MOST_SHOWN = 5;
const MOST_RESULTS = 12;

const Podium = ({ standings, boards }: { standings: Standing[]; boards: BoardPost[] }) => (
  <section class="card podium">
    <h2>{t('Final standings', '最终排名')}</h2>
    <ol>
      {standings
        .filter(({ rank }) => rank <= 3)
        .slice(0, MOST_SHOWN)
        .map(({ rank, name, points }) => (
          <li key={name} class={`place row rank-${rank}`}>
            <span class="medal">{rank}</span>
            <b class="grow clipped">{name}</b>
            <span>{scoreWords(points)}</span>
          </li>
        ))}
    </ol>
    <ul class="last-round" aria-label={t('The last round', '最后一轮')}>
      {boards.slice(0, MOST_RESULTS).map(({ room, names, result }) => (
        <li key={room}>
          <span class="clipped">{names[0]}</span>
          <b class="result">{result && resultWords(result)}</b>
          <span class="clipped">{names[1]}</span>
        </li>
      ))}
    </ul>
  </section>
);

/** As many rows as fit above the page's numbers, the bye and the code. */
const PAGE_ROWS = 17;
const PAGE_MS = 10_000;

/** Nobody scrolls a projector, so a long list is split into equal pages that are shown in turn. */
function useRowPage(count: number): { from: number; to: number } {
  const [turns, setTurns] = useState(0);
  const pages = Math.max(1, Math.ceil(count / PAGE_ROWS));
  useTimeout(pages > 1 ? PAGE_MS : null, () => setTurns(turns + 1), [pages, turns]);
  const rows = Math.ceil(count / pages);
  const from = (turns % pages) * rows;
  return { from, to: Math.min(count, from + rows) };
}

/** With more rows than this, they get less padding. */
const ROOMY_ROWS = 16;

/** The standings, or with no tournament, who is here. */
function Ranking({ lobby }: { lobby: LobbyView }) {
  const { tournament, users } = lobby;
  const count = (tournament?.standings ?? users).length;
  const { from, to } = useRowPage(count);
  return (
    <div class={`ranking ${to - from > ROOMY_ROWS ? 'crowded' : ''}`}>
      {tournament ? (
        <Standings progress={tournament} rows={tournament.standings.slice(from, to)} />
      ) : (
        <NumberTable
          headings={[
            t(`Here (${count})`, `在线（${count}）`),
            users.some(({ rating }) => rating !== null) && t('Rating', '等级分'),
          ]}
          rows={users.slice(from, to).map((user) => [user.name, ratingWords(user)])}
        />
      )}
      {count > PAGE_ROWS && <p>{`${from + 1}–${to} / ${count}`}</p>}
    </div>
  );
}

const CORNERS = 'M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5';

const toggleFullScreen = (): Promise<void> =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

function subtitleOf({ tournament, roomSettings }: LobbyView): string {
  if (tournament) return dotted(say(roundWords(tournament)), say(titleOf(tournament.settings)));
  return roomSettings ? say(titleOf(roomSettings)) : '';
}

/** The last round's boards stay up for this long after its last result. */
const LAST_RESULT_MS = 15_000;

function usePodium(stage: TournamentProgress['stage'] | undefined): boolean {
  const [wasPlaying, setWasPlaying] = useState(false);
  useEffect(() => {
    if (stage !== 'finished') return setWasPlaying(stage === 'playing');
    const timer = setTimeout(() => setWasPlaying(false), LAST_RESULT_MS);
    return () => clearTimeout(timer);
  }, [stage]);
  return stage === 'finished' && !wasPlaying;
}

function Hall({ lobby, isConnected }: { lobby: LobbyView; isConnected: boolean }) {
  const { name, tournament, rooms, announcement } = lobby;
  const isFinished = usePodium(tournament?.stage) && tournament !== null;
  const paired =
    tournament && !isFinished ? tournament.boards.map((board) => hallBoardOf(board, tournament.settings, rooms)) : [];
  const boards = paired.length > 0 ? paired : freeGamesOf(rooms);
  const isIdle = boards.length === 0 && !isFinished;
  const byes = paired.length > 0 && tournament?.byes.length ? tournament.byes : null;
  useEffect(() => {
    document.title = `${name} – Wuzi`;
  }, [name]);
  return (
    <main class="projector">
      <header>
        <h1 class="clipped">{name}</h1>
        <p class="grow clipped">{subtitleOf(lobby)}</p>
        <p class={isConnected ? 'news' : 'news lost'} role="status">
          <bdi>{isConnected ? announcement?.text : t('Waiting for the hall…', '正在等待大厅…')}</bdi>
        </p>
        <IconButton path={CORNERS} label={t('Full screen', '全屏')} onClick={toggleFullScreen} />
      </header>
      {isFinished && <Podium standings={tournament.standings} boards={tournament.boards} />}
      {isIdle && (
        <section class="card welcome">
          <JoinCode hallKey={lobby.key} />
        </section>
      )}
      {!isFinished && !isIdle && <BoardWall key={tournament?.round} boards={boards} />}
      <aside class="card stack">
        <Ranking lobby={lobby} />
        {byes && <p class="byes">{byeWords(byes)}</p>}
        {!isIdle && <JoinCode hallKey={lobby.key} />}
      </aside>
    </main>
  );
}

/** A hall on a big screen. It shows only the lobby and the lesson, and so nothing that a spectator may not know. */
function Projector() {
  const { lobby, session, shown } = useApp();
  const fault = session?.keyQuestion ? keyQuestionWords(session.keyQuestion).detail : session?.fault;
  if (shown && session?.link === 'connected') return <Lesson shown={shown} />;
  if (lobby && !fault) return <Hall lobby={lobby} isConnected={session?.link === 'connected'} />;
  return (
    <main class="stopped stack">
      <h1>{fault ? say(fault) : t('Waiting for the hall…', '正在等待大厅…')}</h1>
      {fault && <Button look="primary" label={t('Try again', '重试')} onClick={() => location.reload()} />}
    </main>
  );
}

mount(Projector, () => null);
