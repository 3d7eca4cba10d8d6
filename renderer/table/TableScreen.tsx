import './table.css';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { theirOffer } from '../../shared/app/attention';
import type { SessionView } from '../../shared/app/session-view';
import type { Text } from '../../shared/base/text';
import { gameOf, titleOf } from '../../shared/games/registry';
import { opposite, type Seat } from '../../shared/games/seat';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { say, t } from '../base/language';
import { play } from '../base/sound';
import { endingOf } from '../games/outcome';
import { screensOf } from '../games/registry';
import { useCourse } from '../games/replay';
import type { Parts } from '../games/screens';
import { Stage } from '../layout/BoardLayout';
import { MoveList } from '../layout/MoveList';
import { Stepper } from '../layout/Stepper';
import { SettingsButton, SoundButton, TopBar } from '../layout/TopBar';
import { announce } from '../ui/announce';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';
import { Tabs } from '../ui/Tabs';
import { Actions, offer } from './Actions';
import { Chat, Watchers } from './Chat';
import { Outage } from './InterruptionCard';
import { LinkBadge } from './LinkBadge';
import { OfferDialog, offerWords } from './OfferDialog';
import { PlayerCard } from './PlayerCard';
import { Ending } from './ResultCard';

/** Our move is drawn from the click on, until the next state takes over. */
function useOwnMove(session: SessionView): [pending: string | null, move: (text: string) => void] {
  const [sent, setSent] = useState<{ text: string; session: SessionView } | null>(null);
  function move(text: string): void {
    setSent({ text, session });
    void ask('act', { kind: 'move', text });
  }
  return [session.pending ?? (sent?.session === session ? sent.text : null), move];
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
    const lost = table.header.mode !== 'screen' && table.seat !== null && table.outcome?.winner !== table.seat;
    play(lost ? 'loss' : 'win');
    announce(endingOf(table, sideName).join('. '));
  });
  // From the first moment the game can be played by keys, unless the player is typing.
  useEffect(() => {
    if (!document.activeElement?.matches('input[type=text]'))
      document.querySelector<HTMLElement>('.stage-board [tabindex="0"]')?.focus();
  }, [table.id]);
}

export function TableScreen({ session, table }: { session: SessionView; table: TableView }) {
  const { organiser } = useApp();
  const { go, show } = useNavigation();
  const { header, seat } = table;
  const game = gameOf(header.settings);
  const { Play, moveName } = screensOf(header.settings);
  const { local, classic } = MODE_RULES[header.mode];
  const { state, moves: played, after } = useCourse(table);
  const moves = played.map(moveName);
  const [pending, move] = useOwnMove(session);
  const [lookBack, setLookBack] = useState<{ id: string; ply: number } | null>(null);
  const ply = lookBack?.id === table.id ? Math.min(lookBack.ply, moves.length) : moves.length;
  const lookingBack = ply < moves.length;
  const look = (to: number): void => setLookBack(to < moves.length ? { id: table.id, ply: to } : null);
  const sideName = (whose: Seat): Text => game.sides[game.sideOf(state, whose)];
  // A set-up may be held back until the other side has made its own.
  const isAwaited = (whose: Seat): boolean =>
    table.awaited[whose] && !(whose === seat && table.turn === null && pending !== null);
  const awaited = seat !== null && isAwaited(seat);
  const near = seat === null || header.mode === 'screen' ? header.first : seat;
  useTableEffects(table, moves, sideName);

  const movesTab = (
    <>
      <MoveList moves={moves} shown={ply} onShow={look} />
      {moves.length > 0 && <Stepper ply={ply} plies={moves.length} onPly={look} />}
    </>
  );
  const chatTab = {
    label: t('Chat', '聊天'),
    content: <Chat session={session} table={table} />,
    latest: session.chat.findLast((entry) => entry.kind !== 'start' && (seat === null || entry.seat !== seat))?.order,
  };
  const watching = session.watchers.length;
  const layout = (parts: Parts): VNode => (
    <Stage board={parts.board} aspect={parts.aspect} live lit={awaited && !local && !lookingBack}>
      {[opposite(near), near].map((whose) => (
        <PlayerCard
          key={whose}
          table={table}
          seat={whose}
          side={game.sideOf(state, whose)}
          awaited={isAwaited(whose)}
        />
      ))}
      {table.over && !table.offer && <Ending table={table} sideName={sideName} />}
      {!table.over && seat !== null && table.turn !== null && (
        <Actions session={session} table={table} undoable={parts.undoable ?? true}>
          {parts.actions}
        </Actions>
      )}
      {table.offer && <OfferDialog table={table} offer={table.offer} moves={moves} />}
      <Outage session={session} table={table} />
      {parts.panel}
      {lookingBack && (
        <section class="card prompt calling row">
          <span class="grow">
            {t(`Looking at move ${ply} of ${moves.length}`, `正在查看第 ${ply} 手，共 ${moves.length} 手`)}
          </span>
          <Button look="small" onClick={() => look(moves.length)}>
            {t('Back to the game', '回到对局')}
          </Button>
        </section>
      )}
      <Tabs
        label={t('Beside the board', '对局信息')}
        tabs={[
          ...(local ? [] : [chatTab]),
          { label: t('Moves', '着法'), content: movesTab },
          ...(parts.tabs ?? []),
          ...(watching > 0 || session.spectatorsMuted
            ? [{ label: t(`Watching (${watching})`, `观众（${watching}）`), content: <Watchers session={session} /> }]
            : []),
        ]}
      />
    </Stage>
  );

  return (
    <>
      <TopBar title={say(titleOf(header.settings)) + (seat === null ? t(' · Watching', ' · 观战') : '')}>
        {classic ? <span class="note">{t('Classic program', '经典程序')}</span> : !local && <LinkBadge {...session} />}
        <SoundButton />
        <SettingsButton />
        {organiser && (
          <Button look="quiet" onClick={() => go({ kind: 'organiser' })}>
            {t('Your hall', '管理大厅')}
          </Button>
        )}
        {!table.over && table.offerWaits.rematch !== undefined && moves.length > 0 && (
          <Button
            look="quiet"
            disabled={table.offer !== null || session.link === 'reconnecting'}
            onClick={() => (local ? show('restart') : offer('rematch'))}
          >
            {t('Start over', '重新开始')}
          </Button>
        )}
        <Button look="quiet" onClick={() => show('leave')}>
          {t('Leave', '离开')}
        </Button>
      </TopBar>
      <Play
        session={session}
        table={table}
        state={lookingBack ? after(ply) : state}
        lookingBack={lookingBack}
        mayMove={awaited && !lookingBack && pending === null && session.link !== 'closed'}
        pending={pending}
        move={move}
        layout={layout}
      />
    </>
  );
}
