import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { HallGame } from '../../../shared/features/organiser/running-hall';
import type { OrganiserView } from '../../../shared/features/organiser/view';
import { titleOf } from '../../../shared/games/registry';
import type { BoardResult } from '../../../shared/protocol/tournament';
import type { EventView, RoundView } from '../../../shared/server/tournament/describe';
import { BOTH_LOSE_WORDS } from '../../../shared/table/words';
import { ask, go, useAnswer, usePage } from '../../app';
import { say, sentences, t } from '../../base/language';
import { boardName, byeWords, winWords } from '../../games/hall';
import { freeGamesOf, type HallBoard, hallBoardOf, LiveBoard } from '../../games/hall-boards';
import { describeGame, Pager, RecordRow } from '../../games/lists';
import { Button, CallDialog, Note, OptionList, optionsOf, Switch } from '../../ui';
import { openHallGame } from '../club';
import { FreeRoomsDialog } from './TournamentPanel';

/** Partners sit opposite, so the two teams' seats alternate. */
const teamNames = ({ names }: HallGame): string[] =>
  [0, 1].map((team) => names.filter((_, seat) => seat % 2 === team).join(' & '));

function hallResultWords(game: HallGame): string {
  const { result, state } = game;
  const names = teamNames(game);
  if (state === 'playing') return t('In play', '对局中');
  if (state === 'both-lose') return say(BOTH_LOSE_WORDS);
  if (result === 'unfinished' || result === 'out') return t('Unfinished', '没下完');
  return winWords({ won: names[0], lost: names[1], drawn: null }[result]);
}

const ResultBadge = (game: HallGame) => (
  <span class={`badge clipped ${['unfinished', 'out'].includes(game.result) ? '' : 'won'}`}>
    {hallResultWords(game)}
  </span>
);

/** Every game that the hall has refereed. */
export function HallGames({ hall: { rooms, tournament } }: { hall: OrganiserView }) {
  const back = usePage();
  const [offset, setOffset] = useState(0);
  // Reload only when a game begins, ends or is corrected. Each load reads journals, which is too slow for every move.
  const stages = rooms.map(({ game }) => game && `${game.moves > 0} ${game.over}`).join();
  const results = tournament?.history.flatMap(({ boards }) => boards.map(({ result }) => result)).join();
  const page = useAnswer(() => ask('hallGames', offset), [offset, stages, results]);
  if (!page) return null;
  return (
    <section class="card stack">
      {page.total === 0 ? (
        <p class="empty note">{t('Every game of the hall is kept here.', '大厅里的每一盘棋都会保存在这里。')}</p>
      ) : (
        <ul class="list games flush">
          {page.games.map((game) => (
            <RecordRow
              key={game.id}
              title={teamNames(game).join(' – ')}
              detail={describeGame(game)}
              badge={<ResultBadge {...game} />}
              onOpen={() => openHallGame(game.id, back)}
            />
          ))}
        </ul>
      )}
      <Pager offset={offset} total={page.total} onOffset={setOffset} />
    </section>
  );
}

interface ResultDialogProps {
  /** The tournament's number. */
  event: number;
  round: number;
  board: RoundView['boards'][number];
  onClose(): void;
}

function ResultDialog({ event, round, board, onClose }: ResultDialogProps) {
  const { room, names, wooden, gameId } = board;
  const [chosen, choose] = useState<BoardResult | null>(null);
  const [unplayed, setUnplayed] = useState(wooden && board.unplayed);
  const back = usePage();
  const result = chosen ?? board.result;
  const results = optionsOf({
    first: winWords(names[0]),
    second: winWords(names[1]),
    draw: winWords(null),
    none: t('Neither came, or both lose', '双方缺席或双负'),
  });
  const hasLoser = result === 'first' || result === 'second';
  const isInPlay = !wooden && !board.result;
  return (
    <CallDialog
      title={`${t(`Round ${round}`, `第 ${round} 轮`)} · ${boardName(room)}`}
      action={t('Enter the result', '录入结果')}
      disabled={!result || (result === board.result && unplayed === (wooden && board.unplayed))}
      aside={
        gameId && (
          <Button look="link" label={t('Open the game', '查看棋谱')} onClick={() => openHallGame(gameId, back)} />
        )
      }
      submit={() =>
        ask('enterResult', { event, round, room, result: result ?? 'none', unplayed: unplayed && hasLoser })
      }
      onClose={onClose}
    >
      <OptionList label={t('Result', '结果')} options={results} value={result} onChange={choose} />
      {wooden && hasLoser && (
        <Switch
          label={t('The other did not come, so it is not rated', '对方未到，不计等级分')}
          value={unplayed}
          onChange={setUnplayed}
        />
      )}
      <p class="note">
        {sentences(
          isInPlay && t('This ends their game.', '录入结果会结束这盘棋。'),
          board.result
            ? t(
                'The standings and ratings follow. Pairings that are made stay.',
                '排名和等级分会随之更新，已有的配对不变。',
              )
            : t('If one of them has not come, give the win to the other.', '如有一方未到，请判另一方胜。'),
        )}
      </p>
    </CallDialog>
  );
}

const BoardCard = ({ board, children }: { board: HallBoard; children?: ComponentChildren }) => (
  <section class="card board-card" aria-label={board.title}>
    <LiveBoard board={board}>
      <div class="row">
        <span class="note grow clipped">{board.title}</span>
        {children}
      </div>
    </LiveBoard>
  </section>
);

/** The boards of the latest round, or of an earlier one whose results are to be looked up or corrected. A past tournament has no `rooms`. */
export function Round({ tournament, rooms }: { tournament: EventView; rooms?: OrganiserView['rooms'] }) {
  const { history, settings } = tournament;
  const [round, setRound] = useState(history.length);
  const [chosen, choose] = useState<number | null>(null);
  const { boards, byes } = history[round - 1];
  const board = boards.find(({ room }) => room === chosen);
  return (
    <>
      <div class="row boards-head">
        <h2>{t(`Round ${round}`, `第 ${round} 轮`)}</h2>
        <span class="note grow clipped">{byes.length > 0 && byeWords(byes)}</span>
        {round > 1 && <Button look="link" label={t('Earlier round', '上一轮')} onClick={() => setRound(round - 1)} />}
        {round < history.length && (
          <Button look="link" label={t('Later round', '下一轮')} onClick={() => setRound(round + 1)} />
        )}
      </div>
      <div class={`board-cards ${round < history.length || !rooms ? 'past' : ''}`}>
        {boards.map((each) => (
          <BoardCard key={each.room} board={hallBoardOf(each, settings, rooms ?? [])}>
            <Button look="small" onClick={() => choose(each.room)}>
              {each.result ? t('Correct…', '更正…') : t('Result…', '录入…')}
            </Button>
          </BoardCard>
        ))}
      </div>
      {board && <ResultDialog event={tournament.number} round={round} board={board} onClose={() => choose(null)} />}
    </>
  );
}

function NoGames({ hall: { users } }: { hall: OrganiserView }) {
  if (users.length > 0) return <Note en="No game is on in a free room." zh="自由房间里还没有对局。" />;
  return (
    <div class="card empty">
      <Note en="The hall is open. Games show here as they begin." zh="大厅已开放。对局开始后会显示在这里。" />
      <Button label={t('Invite people', '邀请大家加入')} onClick={() => go({ kind: 'organiser', tab: 'joining' })} />
    </div>
  );
}

export function Boards({ hall }: { hall: OrganiserView }) {
  const [isSetting, setSetting] = useState(false);
  const { tournament, rooms, config } = hall;
  const free = freeGamesOf(rooms);
  const fixed = config.roomSettings;
  return (
    <>
      {tournament && tournament.history.length > 0 && (
        <Round key={tournament.history.length} tournament={tournament} rooms={rooms} />
      )}
      <div class="row boards-head">
        <h2>{t('Free rooms', '自由房间')}</h2>
        <span class="note grow clipped">{fixed ? say(titleOf(fixed)) : t('Any game', '不限棋种')}</span>
        <Button look="link" label={t('Fix their settings…', '统一设置…')} onClick={() => setSetting(true)} />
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
