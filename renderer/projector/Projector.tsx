import './projector.css';
import { useEffect, useState } from 'preact/hooks';
import type { LobbyView } from '../../shared/client/lobby';
import { keyQuestionWords } from '../../shared/client/narration';
import { titleOf } from '../../shared/games/registry';
import type { Progress } from '../../shared/protocol/tournament';
import { roundWords } from '../../shared/protocol/tournament-words';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { showBoard, showFreeGames } from '../hall/shown-board';
import { byeWords } from '../hall/words';
import { Button } from '../ui/controls';
import { BoardWall } from './BoardWall';
import { JoinCode } from './JoinCode';
import { Podium } from './Podium';
import { Ranking } from './Ranking';

const toggleFullScreen = (): Promise<void> =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

function subtitleOf({ tournament, roomSettings }: LobbyView): string {
  const parts = tournament
    ? [roundWords(tournament), titleOf(tournament.settings)]
    : roomSettings
      ? [titleOf(roomSettings)]
      : [];
  return parts.map(say).join(' · ');
}

/** The last round's boards stay up for this long after its last result. */
const LAST_RESULT_MS = 15_000;

function usePodium(stage: Progress['stage'] | undefined): boolean {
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
    tournament && !isFinished ? tournament.boards.map((board) => showBoard(board, tournament.settings, rooms)) : [];
  const boards = paired.length > 0 ? paired : showFreeGames(rooms);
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
        <Button look="quiet" label={t('Full screen', '全屏')} onClick={toggleFullScreen}>
          <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
            <path d="M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5" />
          </svg>
        </Button>
      </header>
      {isFinished && <Podium standings={tournament.standings} boards={tournament.boards} />}
      {isIdle && (
        <section class="card welcome">
          <JoinCode hallKey={lobby.key} />
        </section>
      )}
      {!isFinished && !isIdle && <BoardWall key={tournament?.round} boards={boards} />}
      <aside class="card">
        <Ranking lobby={lobby} />
        {byes && <p class="byes">{byeWords(byes)}</p>}
        {!isIdle && <JoinCode hallKey={lobby.key} />}
      </aside>
    </main>
  );
}

/** A hall on a big screen. It shows only the lobby, and so nothing that a spectator may not know. */
export function Projector() {
  const { lobby, session } = useApp();
  const fault = session?.keyQuestion ? keyQuestionWords(session.keyQuestion).detail : session?.fault;
  if (lobby && !fault) return <Hall lobby={lobby} isConnected={session?.link === 'connected'} />;
  return (
    <main class="stopped stack">
      <h1>{fault ? say(fault) : t('Waiting for the hall…', '正在等待大厅…')}</h1>
      {fault && (
        <Button look="primary" onClick={() => location.reload()}>
          {t('Try again', '重试')}
        </Button>
      )}
    </main>
  );
}
