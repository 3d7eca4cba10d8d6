import type { ComponentChildren } from 'preact';
import type { SessionView } from '../../shared/app/session-view';
import { GAMES } from '../../shared/games/registry';
import { MODE_RULES, type OfferKind } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { seconds, useApp, useCountdown } from '../app/state';
import { t } from '../base/language';
import { useShape } from '../layout/shape';
import { Button } from '../ui/controls';

export const offer = (kind: OfferKind): Promise<unknown> => ask('act', { kind: 'offer', offer: kind });

interface OfferButtonProps {
  table: TableView;
  kind: OfferKind;
  look?: string;
  /** Instead of making the offer at once. */
  onClick?(): void;
  children: string;
}

export function OfferButton({ table, kind, look, onClick = () => offer(kind), children }: OfferButtonProps) {
  const { session } = useApp();
  const connected = session?.link !== 'reconnecting';
  const wait = useCountdown(connected ? table.offerWaits[kind] : null);
  const isOnItsWay = session?.waiting.some(({ action }) => action.kind === 'offer');
  const allowed = table.offerWaits[kind] !== undefined && table.offer === null && !isOnItsWay;
  return (
    <Button look={look} disabled={!connected || !allowed || wait > 0} onClick={onClick}>
      {wait > 0 ? `${children} (${seconds(wait)})` : children}
    </Button>
  );
}

/** The buttons for the actions that the table's mode allows. */
export function Actions({
  session,
  table,
  undoable,
  children,
}: {
  session: SessionView;
  table: TableView;
  undoable: boolean;
  children: ComponentChildren;
}) {
  const { show } = useNavigation();
  const { mode, settings } = table.header;
  const { local, classic, competitive } = MODE_RULES[mode];
  const isRoomy = useShape() === 'wide';
  const isResigning = session.waiting.some(({ action }) => action.kind === 'resign');
  return (
    <div class="actions">
      {undoable && !competitive && (
        <OfferButton table={table} kind="undo">
          {local || !isRoomy ? t('Undo', '悔棋') : t('Ask to undo', '请求悔棋')}
        </OfferButton>
      )}
      {children}
      {local && GAMES[settings.game].hasLevels && (
        <Button disabled={table.turn !== table.seat || session.hint === 'thinking'} onClick={() => ask('hint')}>
          {session.hint === 'thinking' ? t('Thinking…', '思考中…') : t('Hint', '提示')}
        </Button>
      )}
      {!local && !classic && (
        <OfferButton table={table} kind="draw">
          {t(isRoomy ? 'Offer draw' : 'Draw', '求和')}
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
