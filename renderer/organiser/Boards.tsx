import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { titleOf } from '../../shared/games/registry';
import type { TournamentView } from '../../shared/server/hall/director';
import { useNavigation } from '../app/navigation';
import { say, t } from '../base/language';
import { LiveBoard } from '../hall/LiveBoard';
import { type ShownBoard, showBoard, showFreeGames } from '../hall/shown-board';
import { byeWords } from '../hall/words';
import { Button } from '../ui/controls';
import { ResultDialog } from './ResultDialog';
import { FreeRoomsDialog } from './SettingsDialogs';

const BoardCard = ({ board, children }: { board: ShownBoard; children?: ComponentChildren }) => (
  <section class="card board-card" aria-label={board.title}>
    <LiveBoard board={board}>
      <div class="row">
        <span class="note grow clipped">{board.title}</span>
        {children}
      </div>
    </LiveBoard>
  </section>
);

/** The boards of the latest round, or of an earlier one whose results are to be looked up or corrected. */
function Round({
  tournament: { history, settings },
  rooms,
}: { tournament: TournamentView } & Pick<OrganiserView, 'rooms'>) {
  const [round, setRound] = useState(history.length);
  const [chosen, choose] = useState<number | null>(null);
  const { boards, byes } = history[round - 1];
  const board = boards.find(({ room }) => room === chosen);
  return (
    <>
      <div class="row boards-head">
        <h2>{t(`Round ${round}`, `第 ${round} 轮`)}</h2>
        <span class="note grow clipped">{byes.length > 0 && byeWords(byes)}</span>
        {round > 1 && (
          <Button look="link" onClick={() => setRound(round - 1)}>
            {t('Earlier round', '上一轮')}
          </Button>
        )}
        {round < history.length && (
          <Button look="link" onClick={() => setRound(round + 1)}>
            {t('Later round', '下一轮')}
          </Button>
        )}
      </div>
      <div class={`board-cards ${round < history.length ? 'past' : ''}`}>
        {boards.map((each) => (
          <BoardCard key={each.room} board={showBoard(each, settings, rooms)}>
            <Button look="small" onClick={() => choose(each.room)}>
              {each.result ? t('Correct…', '更正…') : t('Result…', '录入…')}
            </Button>
          </BoardCard>
        ))}
      </div>
      {board && <ResultDialog round={round} board={board} onClose={() => choose(null)} />}
    </>
  );
}

function NoGames({ hall: { users } }: { hall: OrganiserView }) {
  const { go } = useNavigation();
  if (users.length > 0) return <p class="note">{t('No game is on in a free room.', '自由房间里还没有对局。')}</p>;
  return (
    <div class="card empty">
      <p class="note">
        {t('The hall is open. Games show here as they begin.', '大厅已开放。对局开始后会显示在这里。')}
      </p>
      <Button onClick={() => go({ kind: 'organiser', tab: 'joining' })}>{t('Invite people', '邀请大家加入')}</Button>
    </div>
  );
}

export function Boards({ hall }: { hall: OrganiserView }) {
  const [isSetting, setSetting] = useState(false);
  const { tournament, rooms, config } = hall;
  const free = showFreeGames(rooms);
  const fixed = config.roomSettings;
  return (
    <>
      {tournament && tournament.history.length > 0 && (
        <Round key={tournament.history.length} tournament={tournament} rooms={rooms} />
      )}
      <div class="row boards-head">
        <h2>{t('Free rooms', '自由房间')}</h2>
        <span class="note grow clipped">{fixed ? say(titleOf(fixed)) : t('Any game', '不限棋种')}</span>
        <Button look="link" onClick={() => setSetting(true)}>
          {t('Fix their settings…', '统一设置…')}
        </Button>
      </div>
      {free.length === 0 && <NoGames hall={hall} />}
      <div class="board-cards">
        {free.map((board) => (
          <BoardCard key={board.number} board={board} />
        ))}
      </div>
      {isSetting && <FreeRoomsDialog hall={hall} onClose={() => setSetting(false)} />}
    </>
  );
}
