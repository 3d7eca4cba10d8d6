import { useId } from 'preact/hooks';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { seconds, useCountdown } from '../app/state';
import { sentences, t } from '../base/language';
import { Button } from '../ui/controls';
import { SuddenButtons } from '../ui/delay';
import { rematchWords } from './RematchDialog';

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
