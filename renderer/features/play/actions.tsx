import { useEffect, useId, useState } from 'preact/hooks';
import { hasGameAtStake, type SessionView } from '../../../shared/app/session-view';
import { adjournRisk } from '../../../shared/client/narration';
import { GAMES, gameOf, hasHandicap, isPractice, titleOf } from '../../../shared/games/registry';
import { MODE_RULES, type OfferKind, type RematchTerms, usualRematch } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { SEAT_KEPT } from '../../../shared/table/words';
import { ask, bridge, seconds, useApp, useCountdown } from '../../app/bridge';
import { closeDialog, show, useSlots } from '../../app/navigation';
import { say, sentences, t } from '../../base/language';
import { Terms } from '../../games/options';
import { screensOf } from '../../games/registry';
import type { PlayParts, TableProps } from '../../games/screens';
import { useReplay } from '../../games/table';
import { Button, Choice } from '../../ui/controls';
import { Confirm, FormDialog, Modal } from '../../ui/dialogs';
import { useChange } from '../../ui/effects';
import { SuddenButtons } from '../../ui/feedback';
import { useShape } from '../../ui/viewport';

export const offer = (kind: OfferKind): Promise<unknown> => ask('act', { kind: 'offer', offer: kind });

interface OfferButtonProps {
  table: TableView;
  kind: OfferKind;
  look?: string;
  /** Called instead of making the offer at once. */
  onClick?(): void;
  children: string;
}

export function OfferButton({ table, kind, look, onClick = () => offer(kind), children }: OfferButtonProps) {
  const { session } = useApp();
  const connected = session?.link !== 'reconnecting';
  const wait = useCountdown(connected ? table.offerWaits[kind] : null);
  const isBeingSent = session?.waiting.some(({ action }) => action.kind === 'offer');
  const allowed = table.offerWaits[kind] !== undefined && table.offer === null && !isBeingSent;
  return (
    <Button look={look} disabled={!connected || !allowed || wait > 0} onClick={onClick}>
      {wait > 0 ? `${children} (${seconds(wait)})` : children}
    </Button>
  );
}

/** The buttons for the actions that the table's mode allows. */
export function Actions({ session, table, parts }: TableProps & { parts: PlayParts }) {
  const { undoable = true, actions } = parts;
  const { computer } = useSlots();
  const { mode, settings } = table.header;
  const { local, classic, competitive } = MODE_RULES[mode];
  const isWide = useShape() === 'wide';
  const isResigning = session.waiting.some(({ action }) => action.kind === 'resign');
  return (
    <div class="actions">
      {undoable && !competitive && (
        <OfferButton table={table} kind="undo">
          {local || !isWide ? t('Undo', '悔棋') : t('Ask to undo', '请求悔棋')}
        </OfferButton>
      )}
      {actions}
      {computer && local && GAMES[settings.game].hasLevels && (
        <Button disabled={table.turn !== table.seat || computer.hint === 'thinking'} onClick={computer.askHint}>
          {computer.hint === 'thinking' ? t('Thinking…', '思考中…') : t('Hint', '提示')}
        </Button>
      )}
      {!local && !classic && (
        <OfferButton table={table} kind="draw">
          {t(isWide ? 'Offer draw' : 'Draw', '求和')}
        </OfferButton>
      )}
      {!classic && (
        <Button disabled={isResigning} onClick={() => show('resign')}>
          {t('Resign', '认输')}
        </Button>
      )}
    </div>
  );
}

type OfferView = NonNullable<TableView['offer']>;

export function offerWords(
  table: TableView,
  { kind, from, undoes, terms }: OfferView,
  moves: string[],
): [title: string, detail: string] {
  const { name } = table.header.players[from];
  if (kind === 'undo') {
    const undone = moves.slice(-undoes);
    return [
      t(`Take back ${undone.join(' and ')}?`, `悔掉 ${undone.join('、')}？`),
      t(`${name} asks to undo.`, `${name} 请求悔棋。`),
    ];
  }
  if (kind === 'draw') return [t('Agree to a draw?', '同意和棋？'), t(`${name} offers a draw.`, `${name} 提议和棋。`)];
  return table.over
    ? [
        t('Play again?', '再来一局？'),
        sentences(t(`${name} offers a rematch.`, `${name} 想再来一局。`), rematchWords(table, terms)),
      ]
    : [
        t('Start over?', '重新开始？'),
        t(`${name} offers to start over. This game would not count.`, `${name} 提议重新开始，本局不计胜负。`),
      ];
}

function ownOfferWords({ over }: TableView, { kind }: OfferView): string {
  if (kind === 'undo') return t('You asked to undo', '你请求了悔棋');
  if (kind === 'draw') return t('You offered a draw', '你提议了和棋');
  return over ? t('You offered a rematch', '你提议再来一局') : t('You offered to start over', '你提议重新开始');
}

/** Opened by the `open` attribute, because `show()` would take the focus from the chat box. */
export function OfferDialog({ table, offer, moves }: { table: TableView; offer: OfferView; moves: string[] }) {
  const id = useId();
  const left = seconds(useCountdown(offer.msLeft));
  const [title, detail] = offerWords(table, offer, moves);
  const mine = offer.from === table.seat;
  const asked = table.seat !== null && !mine;
  const forOthers = asked ? title : detail;
  const waiting = t('Waiting for the answer.', '等待回应。');
  const answer = (kind: 'accept' | 'decline' | 'withdraw') => () => ask('act', { kind, offer: offer.kind });
  return (
    <dialog open class={`card prompt ${asked ? 'attention' : ''}`} aria-labelledby={id}>
      <h2 id={id}>{mine ? ownOfferWords(table, offer) : forOthers}</h2>
      <p class="note">{sentences(asked ? detail : waiting, t(`${left} s left.`, `还剩 ${left} 秒。`))}</p>
      {asked && (
        <SuddenButtons look="buttons">
          <Button onClick={answer('decline')}>{t('Decline', '拒绝')}</Button>
          <Button look="primary" onClick={answer('accept')}>
            {offer.kind === 'undo' ? t('Allow', '同意') : t('Accept', '同意')}
          </Button>
        </SuddenButtons>
      )}
      {mine && !MODE_RULES[table.header.mode].classic && (
        <SuddenButtons look="buttons">
          <Button onClick={answer('withdraw')}>{t('Withdraw', '撤回')}</Button>
        </SuddenButtons>
      )}
    </dialog>
  );
}

const openingSide = ({ settings }: RematchTerms): string => say(Object.values(gameOf(settings).sides)[0]);

/** What the next game would be, in a sentence. */
function rematchWords({ header }: TableView, terms: RematchTerms = usualRematch(header)): string {
  const { name } = header.players[terms.first];
  const side = openingSide(terms);
  const sides = hasHandicap(terms.settings)
    ? t(`${name} would get the help, and play ${side}.`, `${name} 将得到让棋，执${side}。`)
    : t(`${name} would play ${side}.`, `${name} 将执${side}。`);
  const [title, formerTitle] = [terms.settings, header.settings].map((settings) => say(titleOf(settings)));
  return title === formerTitle ? sides : t(`${sides} New settings: ${title}.`, `${sides}新的设置：${title}。`);
}

export function ResignDialog({ table }: { table: TableView }) {
  const { mode, settings } = table.header;
  const game = gameOf(settings);
  const side = say(game.sides[game.sideOf(useReplay(table).state, table.seat ?? 0)]);
  const { oneScreen } = MODE_RULES[mode];
  const loss = oneScreen ? t(`${side} loses the game.`, `${side}将判负。`) : t('It counts as a loss.', '本局将判负。');
  return (
    <Confirm
      title={oneScreen ? t(`Resign for ${side}?`, `${side}确定认输？`) : t('Resign this game?', '确定认输？')}
      detail={isPractice(settings) ? t('This is practice, and does not count.', '这是练习局，不计胜负。') : loss}
      action={t('Resign', '认输')}
      onConfirm={() => ask('act', { kind: 'resign' })}
      onClose={closeDialog}
    />
  );
}

export function RestartDialog({ table }: { table: TableView }) {
  const sides = isPractice(table.header.settings)
    ? t('You start again from the same position.', '从同一局面重新开始。')
    : rematchWords(table);
  return (
    <Confirm
      title={t('Start over?', '重新开始？')}
      detail={sentences(sides, t('This game stays in History, and does not count.', '本局保留在棋谱中，不计胜负。'))}
      action={t('Start over', '重新开始')}
      onConfirm={() => offer('rematch')}
      onClose={closeDialog}
    />
  );
}

/** Offers a rematch with the sides and settings of the player's choosing. */
export function RematchDialog({ table: { header } }: { table: TableView }) {
  const [terms, setTerms] = useState<RematchTerms>(usualRematch(header));
  const { Options } = screensOf(header.settings);
  async function submit(): Promise<void> {
    await ask('act', { kind: 'offer', offer: 'rematch', terms });
    closeDialog();
  }
  return (
    <FormDialog
      title={t('The next game', '下一局')}
      action={t('Play this', '就这样下')}
      onSubmit={submit}
      onClose={closeDialog}
    >
      <Choice
        label={
          hasHandicap(terms.settings)
            ? t('Who gets the help', '谁得到让棋')
            : t(`Who plays ${openingSide(terms)}`, `谁执${openingSide(terms)}`)
        }
        options={header.players.map(({ name }, seat) => [seat, name])}
        value={terms.first}
        onChange={(first) => setTerms({ ...terms, first })}
      />
      <Options settings={terms.settings} onChange={(settings) => setTerms({ ...terms, settings })} />
    </FormDialog>
  );
}

/** For a screen whose top bar has no room for the game's settings. */
export const TermsDialog = ({ table: { header } }: { table: TableView }) => (
  <Modal title={say(gameOf(header.settings).name)} onClose={closeDialog}>
    <Terms settings={header.settings} />
  </Modal>
);

function consequences(table: TableView, link: SessionView['link']): string {
  const { mode } = table.header;
  if (MODE_RULES[mode].classic)
    return t('A game with the classic program cannot be resumed.', '与经典程序的对局无法续下。');
  const leaving = table.leavingLoses
    ? t('Leaving now loses the game.', '现在离开将判负。')
    : t('Leaving ends the game with no result.', '离开则本局结束，不计胜负。');
  const adjourning = t('Adjourn it, and go on later from Home.', '封盘后，可以随时从首页继续。');
  const risk = !MODE_RULES[mode].local && say(adjournRisk(table, link));
  const seat = MODE_RULES[mode].inRoom && say(SEAT_KEPT);
  return sentences(leaving, adjourning, risk, seat);
}

/** Leaves the table, or quits if `closing`. It asks first only if a game or a hall would be interrupted. */
export function LeaveDialog({ closing }: { closing: boolean }) {
  const state = useApp();
  const table = hasGameAtStake(state) ? state.session?.table : null;
  const { tabs, quit } = useSlots();
  const stopsHall = closing && tabs.includes('organiser');

  async function leave(how: 'leave' | 'adjourn'): Promise<void> {
    closeDialog();
    const returnsToLobby = !closing && how === 'leave' && state.lobby !== null;
    if (returnsToLobby) {
      const stood = await bridge.call('stand');
      if (stood.ok) return;
    }
    await (closing ? quit?.(how) : ask('leave', how));
  }

  const needsConfirmation = Boolean(table) || stopsHall;
  useEffect(() => {
    if (!needsConfirmation) void leave('leave');
  }, []);
  useChange(needsConfirmation, closeDialog);
  if (!needsConfirmation) return null;
  const title = table ? t('This game is not finished', '这盘棋还没下完') : t('Stop the hall?', '关闭大厅？');
  const buttons = (
    <>
      <Button onClick={closeDialog}>{t('Cancel', '取消')}</Button>
      <Button look="danger" onClick={() => leave('leave')}>
        {table ? t('Leave the game', '离开对局') : t('Stop and close', '关闭并退出')}
      </Button>
      {table && !MODE_RULES[table.header.mode].classic && (
        <Button look="primary" onClick={() => leave('adjourn')}>
          {t('Adjourn', '封盘')}
        </Button>
      )}
    </>
  );
  return (
    <Modal title={title} onClose={closeDialog} buttons={buttons}>
      {table && state.session && <p class="note">{consequences(table, state.session.link)}</p>}
      {stopsHall && (
        <p class="note">
          {t(
            'Closing stops your hall. Its games go on when you open it again.',
            '退出会关闭你的大厅，其中的对局会在重新开放后继续。',
          )}
        </p>
      )}
    </Modal>
  );
}
