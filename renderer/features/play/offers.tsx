import { useId, useState } from 'preact/hooks';
import { isYou } from '../../../shared/client/narration';
import { gameOf, hasHandicap, isForTwo, isPractice, titleOf } from '../../../shared/games/registry';
import { MODE_RULES, type OfferKind, type RematchTerms, usualRematch } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { ask, closeDialog, seconds, useApp, useCountdown } from '../../app';
import { say, sentences, t } from '../../base/language';
import { screensOf } from '../../games/registry';
import { Button, binderOf, Choice, Confirm, FormDialog, SuddenButtons } from '../../ui';
import { namesOf } from './absence';

export const offer = (kind: OfferKind): Promise<unknown> => ask('act', { kind: 'offer', offer: kind });

interface OfferButtonProps {
  kind: OfferKind;
  look?: string;
  /** Called instead of making the offer at once. */
  onClick?(): void;
  label: string;
}

export function OfferButton({ kind, look = '', onClick = () => offer(kind), label }: OfferButtonProps) {
  const { session } = useApp();
  const connected = session?.link !== 'reconnecting';
  const waitMs = session?.table?.offerWaits[kind];
  const wait = useCountdown(connected ? waitMs : null);
  const isBeingSent = session?.waiting.some(({ action }) => action.kind === 'offer');
  const allowed = waitMs !== undefined && !session?.table?.offer && !isBeingSent;
  const words = wait > 0 ? `${label} (${seconds(wait)})` : label;
  return <Button look={`once ${look}`} label={words} disabled={!connected || !allowed || wait > 0} onClick={onClick} />;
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
  const asked = table.seat !== null && offer.unanswered.includes(table.seat);
  const forOthers = asked ? title : detail;
  const others = namesOf(
    table,
    offer.unanswered.filter((seat) => seat !== table.seat),
  );
  const namesOthers = !isForTwo(table.header.settings) && others !== '';
  const waiting = namesOthers
    ? t(`Yet to answer: ${others}.`, `尚未回应：${others}。`)
    : !asked && t('Waiting for the answer.', '等待回应。');
  const answer = (kind: 'accept' | 'decline' | 'withdraw') => () => ask('act', { kind, offer: offer.kind });
  return (
    <dialog open class={`card prompt ${asked ? 'attention' : ''}`} aria-labelledby={id}>
      <h2 id={id}>{mine ? ownOfferWords(table, offer) : forOthers}</h2>
      <p class="note">{sentences(asked && detail, waiting, t(`${left} s left.`, `还剩 ${left} 秒。`))}</p>
      {asked && (
        <SuddenButtons look="buttons">
          <Button label={t('Decline', '拒绝')} onClick={answer('decline')} />
          <Button look="primary" onClick={answer('accept')}>
            {offer.kind === 'undo' ? t('Allow', '同意') : t('Accept', '同意')}
          </Button>
        </SuddenButtons>
      )}
      {mine && !MODE_RULES[table.header.mode].classic && (
        <SuddenButtons look="buttons">
          <Button label={t('Withdraw', '撤回')} onClick={answer('withdraw')} />
        </SuddenButtons>
      )}
    </dialog>
  );
}

const openingSide = ({ settings }: RematchTerms): string => say(Object.values(gameOf(settings).sides)[0]);

/** What the next game would be, in a sentence. */
function rematchWords(table: TableView, terms: RematchTerms = usualRematch(table.header)): string {
  const { header } = table;
  const opener = header.players[terms.first].name;
  const name = isYou(table, terms.first) ? t('You', '你') : t(opener, `${opener} `);
  const side = openingSide(terms);
  const sides = hasHandicap(terms.settings)
    ? t(`${name} would get the help, and play ${side}.`, `${name}将得到让棋，执${side}。`)
    : t(`${name} would play ${side}.`, `${name}将执${side}。`);
  const [title, formerTitle] = [terms.settings, header.settings].map((settings) => say(titleOf(settings)));
  return title === formerTitle ? sides : t(`${sides} New settings: ${title}.`, `${sides}新的设置：${title}。`);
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
  const title = t('The next game', '下一局');
  const side = openingSide(terms);
  const whoIsFirst = hasHandicap(terms.settings)
    ? t('Who gets the help', '谁得到让棋')
    : t(`Who plays ${side}`, `谁执${side}`);
  const players = header.players.map(({ name }, seat) => [seat, name] as const);
  const bind = binderOf(terms, (changes) => setTerms({ ...terms, ...changes }));
  return (
    <FormDialog title={title} action={t('Play this', '就这样下')} onSubmit={submit} onClose={closeDialog}>
      <Choice label={whoIsFirst} options={players} {...bind('first')} />
      <Options settings={terms.settings} onChange={(settings) => setTerms({ ...terms, settings })} />
    </FormDialog>
  );
}
