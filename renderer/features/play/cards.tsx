import type { SessionView } from '../../../shared/app/session-view';
import type { Text } from '../../../shared/base/text';
import { adjournedBy, adjournRisk, clockFace, isYou, unsentWords } from '../../../shared/client/narration';
import { gameOf, isPractice } from '../../../shared/games/registry';
import { opposite, type Seat } from '../../../shared/games/seat';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { ask, seconds, useApp, useCountdown } from '../../app/bridge';
import { go, show, usePage, useSlots } from '../../app/navigation';
import { plural, say, t } from '../../base/language';
import { play } from '../../base/sound';
import { scoreWords } from '../../games/hall';
import { practiceWords } from '../../games/lists';
import { picturesOf } from '../../games/pictures';
import { screensOf } from '../../games/registry';
import type { TableProps } from '../../games/screens';
import { AuditWarning, resultWords, useClock } from '../../games/table';
import { Button } from '../../ui/controls';
import { useChange } from '../../ui/effects';
import { announce, Overdue, Spinner, SuddenButtons } from '../../ui/feedback';
import { OfferButton } from './actions';

function Clock({ table, seat, ms }: { table: TableView; seat: Seat; ms: number }) {
  const running = table.running === seat;
  const { left, low } = useClock(table.header.settings, ms, running);
  useChange(low, () => {
    if (!low || !running || seat !== table.seat) return;
    play('hurry');
    announce(t('Your time is running out.', '你的时间不多了。'));
  });
  return (
    <span role="timer" class={`clock ${low ? 'low' : ''} ${running ? 'running' : ''}`}>
      {clockFace(left)}
    </span>
  );
}

function statusOf(table: TableView, seat: Seat, awaited: boolean, reconnecting: boolean): string | null {
  if (table.left[seat]) return t('Has left', '已离开');
  if (table.adjourned[seat] && seat !== table.seat) return t('Has adjourned', '已封盘');
  if (table.awayMs[seat] !== null && seat !== table.seat) return t('Away', '已离线');
  if (table.turn === null && !table.over) return awaited ? t('Setting up', '布阵中') : t('Ready', '已布好阵');
  if (!awaited) return null;
  if (isYou(table, seat)) return t('Your move', '轮到你');
  if (reconnecting) return null;
  return MODE_RULES[table.header.mode].oneScreen ? t('To move', '请走棋') : t('Thinking', '思考中');
}

/** The score of this series of rematches once there is one, or in a tournament the player's points. */
function MatchScore({ table, seat, sideName }: { table: TableView; seat: Seat; sideName: string }) {
  const { header, wins } = table;
  const own = useApp().lobby?.participation;
  if (MODE_RULES[header.mode].competitive)
    return <span>{own && seat === table.seat ? scoreWords(own.points) : sideName}</span>;
  if (isPractice(header.settings)) return <span>{practiceWords()}</span>;
  const [won, lost] = [wins[seat], wins[opposite(seat)]];
  // At one screen the side is in the heading already.
  if (won + lost === 0 && !MODE_RULES[header.mode].oneScreen) return <span>{sideName}</span>;
  return (
    <>
      <span class="wide-only">
        {t(`${plural(won, 'win')} · ${plural(lost, 'loss', 'losses')} this match`, `本场 ${won} 胜 ${lost} 负`)}
      </span>
      <span class="narrow-only">{t(`match ${won}–${lost}`, `本场 ${won}–${lost}`)}</span>
    </>
  );
}

interface PlayerCardProps {
  table: TableView;
  seat: Seat;
  side: string;
  awaited: boolean;
}

export function PlayerCard({ table, seat, side, awaited }: PlayerCardProps) {
  const { header, clocks } = table;
  const { Token } = picturesOf(header.settings);
  const sideName = say(gameOf(header.settings).sides[side]);
  const { oneScreen } = MODE_RULES[header.mode];
  // At one screen the players have no names and swap sides, so each gets a number to keep their score under.
  const name = oneScreen ? t(`Player ${seat + 1}`, `玩家 ${seat + 1}`) : header.players[seat].name;
  const heading = oneScreen ? `${sideName} · ${name}` : name;
  const reconnecting = useApp().session?.link === 'reconnecting';
  const status = statusOf(table, seat, awaited, reconnecting);
  return (
    <section
      class={`card row player ${awaited ? 'awaited' : ''} ${seat === table.seat ? 'mine' : ''}`}
      aria-label={`${name}, ${sideName}`}
    >
      <Token side={side} />
      <div class="grow">
        <b class="clipped">{isYou(table, seat) ? t('You', '你') : heading}</b>
        <p class="note clipped">
          {status && <strong>{status}</strong>}
          <span class="score">
            {status && ' · '}
            <MatchScore table={table} seat={seat} sideName={sideName} />
          </span>
        </p>
      </div>
      {clocks && <Clock table={table} seat={seat} ms={clocks[seat]} />}
    </section>
  );
}

/** After a fault here, a game with players on other machines may still be going on. */
function faultTitle({ isReplaced }: SessionView, table: TableView): string {
  if (table.over) return t('Disconnected', '已断开');
  if (table.seat === null) return t('You are no longer watching', '观战已结束');
  return isReplaced ? t('Your game goes on elsewhere', '对局在别处继续') : t('The game has stopped', '对局已暂停');
}

function pauseWords({ link }: SessionView, table: TableView): [title: string, explanation: string] {
  const reconnecting = t('Reconnecting…', '正在重连…');
  const adjourner = adjournedBy(table);
  if (MODE_RULES[table.header.mode].inRoom && link === 'reconnecting' && table.seat !== null) {
    return [
      reconnecting,
      t(
        'The hall is closed or out of reach. The game is saved, and goes on once the hall is open again.',
        '大厅已关闭或暂时连不上。对局已保存，大厅重新开放后即可继续。',
      ),
    ];
  }
  if (adjourner) {
    return [
      t(`${adjourner} has adjourned the game`, `${adjourner} 已封盘`),
      t('It is saved, and goes on when they open it again.', '对局已保存，对方重新打开后即可继续。'),
    ];
  }
  if (table.seat === null) {
    return [
      reconnecting,
      t(
        'The game may be going on. You will see any moves that you miss.',
        '对局可能仍在进行。重连后会补上错过的着法。',
      ),
    ];
  }
  return [
    link === 'connected' ? t('The other player is away', '对方已离线') : reconnecting,
    t(
      'The game is saved. It goes on once both players are connected and have it open.',
      '对局已保存。双方都连上并打开本局后即可继续。',
    ),
  ];
}

/** Says why the game is not going on, and what can be done about it. */
export function InterruptionCard({ session, table }: TableProps) {
  const { computer } = useSlots();
  const { link, fault, claimInMs, claimsAfterMove } = session;
  const { seat, header } = table;
  const wait = seconds(useCountdown(claimInMs));
  const { hasBot, local } = MODE_RULES[header.mode];
  const someoneIsAway = link === 'reconnecting' || claimInMs !== undefined || claimsAfterMove;
  const isPaused = someoneIsAway && !table.over;
  if (!fault && !isPaused) return null;
  const [title, explanation] = fault ? [faultTitle(session, table), say(fault)] : pauseWords(session, table);
  const mayAdjourn = seat !== null && !table.over && !session.isReplaced;
  return (
    <section class="card prompt warning" role="status">
      <h2>{title}</h2>
      <p class="note">{explanation}</p>
      {claimsAfterMove && (
        <p class="note">
          {t('It is your turn. You may claim the win 60 s after your move.', '现在轮到你。走棋 60 秒后可以申请判胜。')}
        </p>
      )}
      {mayAdjourn && !local && !adjournedBy(table) && <p class="note">{say(adjournRisk(table, link))}</p>}
      <div class="buttons">
        {mayAdjourn && <Button onClick={() => ask('leave', 'adjourn')}>{t('Adjourn', '封盘')}</Button>}
        {claimInMs !== undefined && (
          <Button disabled={wait > 0} onClick={() => ask('act', { kind: 'claim' })}>
            {t('Claim the win', '申请判胜') + (wait > 0 ? ` (${wait})` : '')}
          </Button>
        )}
        {fault && hasBot && computer && (
          <Button look="primary" onClick={computer.retry}>
            {t('Try again', '重试')}
          </Button>
        )}
        {link === 'closed' && !table.over && <Button onClick={() => show('leave')}>{t('Leave', '离开')}</Button>}
      </div>
    </section>
  );
}

export function ResultCard({ table, sideName }: { table: TableView; sideName(seat: Seat): Text }) {
  const page = usePage();
  const [headline, reason] = resultWords(table, sideName);
  const { local, classic, inRoom } = MODE_RULES[table.header.mode];
  const { session } = useApp();
  const reconnecting = session?.link === 'reconnecting';
  const inHall = inRoom && !session?.fault && !reconnecting;
  const mayRematch = !reconnecting && table.offerWaits.rematch !== undefined;
  const unconfirmed = session?.unconfirmed;
  const replayLabel = screensOf(table.header.settings).studyLabel?.() ?? t('Replay', '复盘');
  const hasReplays = useSlots().tabs.includes('history');
  return (
    <section class="card prompt result attention" aria-label={t('Result', '结果')}>
      <h2>{headline}</h2>
      <p class="note">{reason}</p>
      {unconfirmed && (
        <p class="note">
          {t(
            'This result is unconfirmed until the other side is next in touch.',
            '此结果尚未确认，下次与对方联系上后才会确定。',
          )}
        </p>
      )}
      <AuditWarning table={table} />
      <SuddenButtons key={mayRematch} look="actions">
        {table.offerWaits.undo !== undefined && (
          <OfferButton table={table} kind="undo">
            {t('Undo', '悔棋')}
          </OfferButton>
        )}
        {table.steps.length > 0 && (
          <Button onClick={() => go({ kind: 'game', table, back: page })}>
            {hasReplays ? replayLabel : t('Save or share', '保存或分享')}
          </Button>
        )}
        {!mayRematch ? (
          <Button look="primary" onClick={() => show('leave')}>
            {inHall ? t('Back to the hall', '返回大厅') : t('Back to Home', '返回首页')}
          </Button>
        ) : (
          <OfferButton table={table} kind="rematch" look="primary">
            {local || classic ? t('New game', '新的一局') : t('Rematch', '再来一局')}
          </OfferButton>
        )}
      </SuddenButtons>
      {mayRematch && !classic && !isPractice(table.header.settings) && (
        <OfferButton table={table} kind="rematch" look="link" onClick={() => show('rematch')}>
          {t('Change the sides or settings…', '更改先后或设置…')}
        </OfferButton>
      )}
    </section>
  );
}

/** The player's requests that the referee has yet to confirm. Chat lines wait in the chat instead. */
export const WaitingRequests = ({ waiting }: Pick<SessionView, 'waiting'>) =>
  waiting
    .filter(({ action }) => action.kind !== 'talk')
    .map(({ id, action }) => (
      <Overdue key={id}>
        <Spinner look="card prompt">{say(unsentWords(action))}</Spinner>
      </Overdue>
    ));
