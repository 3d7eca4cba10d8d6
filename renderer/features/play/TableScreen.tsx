import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type SessionView, theirOffer } from '../../../shared/app/session-view';
import type { Text } from '../../../shared/base';
import type { ChatEntry } from '../../../shared/client/chat';
import { gameOf, isForTwo, titleOf } from '../../../shared/games/registry';
import { opposite, type Seat } from '../../../shared/games/seat';
import { roundWords } from '../../../shared/protocol/tournament-words';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { ask, show, useApp, useSlots } from '../../app';
import { dotted, say, t } from '../../base/language';
import { play } from '../../base/sound';
import { scoreWords, TournamentCard } from '../../games/hall';
import { screensOf } from '../../games/registry';
import type { PlayParts, TableProps } from '../../games/screens';
import { resultWords, useReplay } from '../../games/table';
import { BoardLayout, MoveList, Stepper, useBoardFocus } from '../../layout/BoardLayout';
import { LinkBadge } from '../../layout/connection';
import { BarMenu, SettingsButton, SoundButton, TopBar } from '../../layout/TopBar';
import { announce, Button, useChange, useShape } from '../../ui';
import { Chat, Watchers } from './Chat';
import { OfferButton, OfferDialog, offerWords } from './offers';
import { PlayerCard } from './PlayerCard';
import { ResultCard } from './ResultCard';
import { type Sheet, SheetOpener, TableTabs, useSheet } from './sheet';
import { InterruptionCard, OutCard, WaitingRequests } from './table-status';

/** The buttons for the actions that the table's mode allows. */
function Actions({ session, table, parts }: TableProps & { parts: Pick<PlayParts, 'undoable' | 'actions'> }) {
  const { undoable = true, actions } = parts;
  const { computer } = useSlots();
  const { mode } = table.header;
  const { local, classic, competitive } = MODE_RULES[mode];
  const isWide = useShape() === 'wide';
  const isResigning = session.waiting.some(({ action }) => action.kind === 'resign');
  return (
    <div class="actions">
      {undoable && !competitive && (
        <OfferButton kind="undo" label={local || !isWide ? t('Undo', '悔棋') : t('Ask to undo', '请求悔棋')} />
      )}
      {actions}
      {computer && local && (
        <Button disabled={table.turn !== table.seat || computer.hint === 'thinking'} onClick={computer.askHint}>
          {computer.hint === 'thinking' ? t('Thinking…', '思考中…') : t('Hint', '提示')}
        </Button>
      )}
      {!local && !classic && <OfferButton kind="draw" label={t(isWide ? 'Offer draw' : 'Draw', '求和')} />}
      {!classic && <Button label={t('Resign', '认输')} disabled={isResigning} onClick={() => show('resign')} />}
    </div>
  );
}

function TableBar({ session, table, hasMoves, sheet }: TableProps & { hasMoves: boolean; sheet: Sheet | null }) {
  const { phonesButton } = useSlots();
  const { header, seat } = table;
  const { local, classic, competitive } = MODE_RULES[header.mode];
  const mayStartOver = hasMoves && !table.over && table.offerWaits.rematch !== undefined;
  const restart = local ? () => show('restart') : undefined;
  const own = useApp().lobby?.participation;
  const standing = competitive && seat !== null && own ? [say(roundWords(own)), scoreWords(own.points)] : [];
  const title = dotted(...standing, say(titleOf(header.settings)), seat === null && t('Watching', '观战'));
  return (
    <TopBar title={title}>
      {phonesButton}
      <BarMenu>
        {classic ? (
          <span class="note">{t('Classic program · not private', '经典程序 · 未加密')}</span>
        ) : (
          !local && <LinkBadge {...session} />
        )}
        {sheet && <Button look="quiet" label={t('Rules', '规则')} onClick={() => sheet.setOpen(true, 'rules')} />}
        {sheet && <Button look="quiet" label={t('This game', '本局设置')} onClick={() => show('terms')} />}
        <SoundButton />
        <SettingsButton />
        {mayStartOver && (
          <OfferButton kind="rematch" look="quiet" label={t('Start over', '重新开始')} onClick={restart} />
        )}
        <Button look="quiet" label={t('Leave', '离开')} onClick={() => show('leave')} />
      </BarMenu>
    </TopBar>
  );
}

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
  // The last game's result would otherwise be read out in the next.
  useLayoutEffect(() => () => announce(''), [table.id]);
  useBoardFocus(table.id);
}

export function TableScreen({ session, table }: TableProps) {
  const { header, seat } = table;
  const game = gameOf(header.settings);
  const { Play, moveName, moveMarks } = screensOf(header.settings);
  const { local, oneScreen } = MODE_RULES[header.mode];
  const { state, moves: played, after } = useReplay(table);
  const moves = played.map(moveName);
  const own = useApp().lobby?.participation;
  const { tableNotice } = useSlots();
  const [pending, move] = useOwnMove(session);
  const [lookBack, setLookBack] = useState<{ id: string; ply: number } | null>(null);
  const ply = lookBack?.id === table.id ? Math.min(lookBack.ply, moves.length) : moves.length;
  const lookingBack = ply < moves.length;
  const showPly = (to: number): void => setLookBack(to < moves.length ? { id: table.id, ply: to } : null);
  // Return to the present after an undo. Otherwise the board would stay on this ply when the next move is made.
  useChange(moves.length, (before) => moves.length < before && setLookBack(null));
  const sides = header.players.map((_, player) => game.sideOf(state, player));
  const sideName = (player: Seat): Text => game.sides[sides[player]];
  // A set-up counts as done once it is sent, because it may stay pending until the opponent has made theirs.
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
  // A new game and an accepted request show on the board.
  const countsAsUnread = (entry: ChatEntry): boolean =>
    entry.kind !== 'start' && entry.kind !== 'accept' && (seat === null || entry.seat !== seat);
  const chatTab = {
    id: 'chat',
    label: t('Chat', '聊天'),
    content: <Chat session={session} table={table} sides={sides} />,
    latest: session.chat.findLast(countsAsUnread)?.order,
  };
  const ownTabs = [...(local ? [] : [chatTab]), { id: 'moves', label: t('Moves', '着法'), content: movesTab }];
  // The sheet closes on a request, a result or a change of the link, because it would cover the card that says so.
  const cardKey = `${table.over} ${theirOffer(table)?.kind} ${session.link}`;
  const sheet = useSheet(cardKey);
  const watching = session.watchers.length;
  const watchersTab = {
    label: t(`Watching (${watching})`, `观众（${watching}）`),
    content: <Watchers session={session} />,
  };
  const showsWatchers = watching > 0 || session.spectatorsMuted;
  const isOut = !table.over && seat !== null && table.out[seat];
  const isPlaying = !table.over && seat !== null && table.turn !== null && !isOut;
  const mayMove = awaited && !lookingBack && pending === null && !table.underWay && session.link !== 'closed';
  const cards = (isForTwo(header.settings) ? [opposite(nearSeat), nearSeat] : []).map((each) => (
    <PlayerCard key={each} table={table} seat={each} side={sides[each]} awaited={isAwaited(each)} />
  ));
  const highlighted = awaited && !local && !lookingBack && cards.length > 0;
  const layout = ({ board, aspectRatio, fills, players = cards, ...parts }: PlayParts): VNode => (
    <BoardLayout
      live
      isOver={table.over}
      scrollResetKey={`${cardKey} ${table.offer?.kind}`}
      {...{ board, aspectRatio, fills, highlighted, players }}
    >
      {tableNotice}
      {table.over && !table.offer && <ResultCard table={table} sideName={sideName} debrief={parts.debrief} />}
      {isOut && !oneScreen && <OutCard />}
      {own && own.status !== 'playing' && own.status !== 'outside' && <TournamentCard own={own} />}
      <div class="controls">
        {isPlaying && parts.confirm}
        {isPlaying && <Actions session={session} table={table} parts={parts} />}
        <SheetOpener sheet={sheet} tab={ownTabs[0]} />
      </div>
      <InterruptionCard session={session} table={table} />
      {table.offer && (
        <OfferDialog key={`${table.offer.kind} ${table.offer.from}`} table={table} offer={table.offer} moves={moves} />
      )}
      <WaitingRequests waiting={session.waiting} />
      {parts.panel}
      {lookingBack && ply !== parts.debrief?.move && (
        <section class="card prompt attention row">
          <span class="grow">
            {t(`Looking at move ${ply} of ${moves.length}`, `正在查看第 ${ply} 手，共 ${moves.length} 手`)}
          </span>
          <Button look="small" label={t('Back to the game', '回到对局')} onClick={() => showPly(moves.length)} />
        </section>
      )}
      <TableTabs
        session={session}
        sheet={sheet}
        tabs={[...ownTabs, ...(parts.tabs ?? []), showsWatchers && watchersTab]}
      />
    </BoardLayout>
  );

  return (
    <>
      <TableBar session={session} table={table} hasMoves={moves.length > 0} sheet={sheet} />
      <Play
        session={session}
        table={table}
        state={lookingBack ? after(ply) : state}
        lookingBack={lookingBack}
        latest={state}
        showMove={showPly}
        mayMove={mayMove}
        pending={pending}
        move={move}
        layout={layout}
      />
    </>
  );
}
