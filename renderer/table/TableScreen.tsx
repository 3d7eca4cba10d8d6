import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import { type SessionView, theirOffer } from '../../shared/app/session-view';
import type { Text } from '../../shared/base/text';
import type { ChatEntry } from '../../shared/client/table-client';
import { gameOf } from '../../shared/games/registry';
import { opposite, type Seat } from '../../shared/games/seat';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { play } from '../base/sound';
import { resultWords } from '../games/outcome';
import { screensOf } from '../games/registry';
import { useReplay } from '../games/replay';
import type { PlayParts } from '../games/screens';
import { BoardLayout } from '../layout/BoardLayout';
import { MoveList } from '../layout/MoveList';
import { Stepper } from '../layout/Stepper';
import { announce } from '../ui/announce';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';
import { Actions } from './Actions';
import { Chat, Watchers } from './Chat';
import { InterruptionCard } from './InterruptionCard';
import { TableNoticeContext } from './notice';
import { OfferDialog, offerWords } from './OfferDialog';
import { PlayerCard } from './PlayerCard';
import { ResultCard } from './ResultCard';
import { TableBar } from './TableBar';
import { SheetOpener, TableTabs, useSheet } from './TableTabs';
import { TournamentCard } from './TournamentCard';
import { WaitingRequests } from './WaitingRequests';
import './table.css';
import './handheld.css';

/** The player's unconfirmed move. It is shown from the click, before the next state reports it as pending. */
function useOwnMove(session: SessionView): [pending: string | null, move: (text: string) => void] {
  const [sent, setSent] = useState<{ text: string; session: SessionView } | null>(null);
  function move(text: string): void {
    setSent({ text, session });
    void ask('act', { kind: 'move', text });
  }
  const justSent = sent?.session === session ? sent.text : null;
  return [session.pending ?? justSent, move];
}

function useTableEffects(table: TableView, moves: string[], sideName: (seat: Seat) => Text): void {
  const asked = theirOffer(table);
  useChange(asked?.kind, () => {
    if (!asked) return;
    play('call');
    announce(offerWords(table, asked, moves).join(' '));
  });
  useChange(table.over, () => {
    if (!table.over) return;
    const hasOwnSide = table.seat !== null && !MODE_RULES[table.header.mode].oneScreen;
    const lost = hasOwnSide && !table.outcome?.winners.some((winner) => winner === table.seat);
    play(lost ? 'loss' : 'win');
    announce(resultWords(table, sideName).join('. '));
  });
  // Focus the board when a game starts, so that keys work at once, unless the player is typing.
  useEffect(() => {
    if (!document.activeElement?.matches('input[type=text]'))
      document.querySelector<HTMLElement>('.board-frame [tabindex="0"]')?.focus();
  }, [table.id]);
}

export function TableScreen({ session, table }: { session: SessionView; table: TableView }) {
  const { header, seat } = table;
  const game = gameOf(header.settings);
  const { Play, moveName, moveMarks } = screensOf(header.settings);
  const { local, oneScreen } = MODE_RULES[header.mode];
  const { state, moves: played, after } = useReplay(table);
  const moves = played.map(moveName);
  const own = useApp().lobby?.participation;
  const notice = useContext(TableNoticeContext);
  const [pending, move] = useOwnMove(session);
  const [lookBack, setLookBack] = useState<{ id: string; ply: number } | null>(null);
  const ply = lookBack?.id === table.id ? Math.min(lookBack.ply, moves.length) : moves.length;
  const lookingBack = ply < moves.length;
  const showPly = (to: number): void => setLookBack(to < moves.length ? { id: table.id, ply: to } : null);
  // An undo ends looking back, or the next move would put the board behind again.
  useChange(moves.length, (before) => moves.length < before && setLookBack(null));
  const sideName = (player: Seat): Text => game.sides[game.sideOf(state, player)];
  // A pending set-up counts as done: it may be withheld until the opponent has made theirs.
  const setUpIsPending = table.turn === null && pending !== null;
  const isAwaited = (player: Seat): boolean => table.awaited[player] && !(player === seat && setUpIsPending);
  const awaited = seat !== null && isAwaited(seat);
  const nearSeat = seat === null || oneScreen ? header.first : seat;
  useTableEffects(table, moves, sideName);

  const movesTab = (
    <>
      <MoveList moves={moves} marks={moveMarks?.(table, state)} shown={ply} onShow={showPly} />
      {moves.length > 0 && <Stepper ply={ply} plies={moves.length} onPly={showPly} />}
    </>
  );
  const isFromOthers = (entry: ChatEntry): boolean => entry.kind !== 'start' && (seat === null || entry.seat !== seat);
  const chatTab = {
    label: t('Chat', '聊天'),
    content: <Chat session={session} table={table} />,
    latest: session.chat.findLast(isFromOthers)?.order,
  };
  const ownTabs = [...(local ? [] : [chatTab]), { label: t('Moves', '着法'), content: movesTab }];
  // The sheet would cover a request, the result, or news of the link.
  const sheet = useSheet(`${table.over} ${theirOffer(table)?.kind} ${session.link}`);
  const watching = session.watchers.length;
  const watchersTab = {
    label: t(`Watching (${watching})`, `观众（${watching}）`),
    content: <Watchers session={session} />,
  };
  const showsWatchers = watching > 0 || session.spectatorsMuted;
  const isPlaying = !table.over && seat !== null && table.turn !== null;
  const mayMove = awaited && !lookingBack && pending === null && session.link !== 'closed';
  const layout = (parts: PlayParts): VNode => (
    <BoardLayout
      board={parts.board}
      aspectRatio={parts.aspectRatio}
      live
      highlighted={awaited && !local && !lookingBack}
      players={[opposite(nearSeat), nearSeat].map((player) => (
        <PlayerCard
          key={player}
          table={table}
          seat={player}
          side={game.sideOf(state, player)}
          awaited={isAwaited(player)}
        />
      ))}
    >
      {notice}
      {table.over && !table.offer && <ResultCard table={table} sideName={sideName} />}
      {own && own.status !== 'playing' && own.status !== 'outside' && <TournamentCard own={own} />}
      <div class="controls">
        {isPlaying && parts.confirm}
        {isPlaying && (
          <Actions session={session} table={table} undoable={parts.undoable ?? true}>
            {parts.actions}
          </Actions>
        )}
        <SheetOpener sheet={sheet} tab={ownTabs[0]} />
      </div>
      <InterruptionCard session={session} table={table} />
      {table.offer && (
        <OfferDialog key={`${table.offer.kind} ${table.offer.from}`} table={table} offer={table.offer} moves={moves} />
      )}
      <WaitingRequests waiting={session.waiting} />
      {parts.panel}
      {lookingBack && (
        <section class="card prompt attention row">
          <span class="grow">
            {t(`Looking at move ${ply} of ${moves.length}`, `正在查看第 ${ply} 手，共 ${moves.length} 手`)}
          </span>
          <Button look="small" onClick={() => showPly(moves.length)}>
            {t('Back to the game', '回到对局')}
          </Button>
        </section>
      )}
      <TableTabs
        session={session}
        sheet={sheet}
        tabs={[...ownTabs, ...(parts.tabs ?? []), ...(showsWatchers ? [watchersTab] : [])]}
      />
    </BoardLayout>
  );

  return (
    <>
      <TableBar session={session} table={table} hasMoves={moves.length > 0} />
      <Play
        session={session}
        table={table}
        state={lookingBack ? after(ply) : state}
        lookingBack={lookingBack}
        mayMove={mayMove}
        pending={pending}
        move={move}
        layout={layout}
      />
    </>
  );
}
