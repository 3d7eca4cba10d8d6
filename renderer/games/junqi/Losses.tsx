import { lossesOf } from '../../../shared/games/junqi/junqi';
import { enemyOf, KINDS, PIECES, type Side } from '../../../shared/games/junqi/piece';
import { QUIET_LIMIT, TIMEOUT_LIMIT } from '../../../shared/games/junqi/play';
import type { JunqiState } from '../../../shared/games/junqi/state';
import { plural, t } from '../../base/language';
import { PieceLabel } from './PieceLabel';
import { sideName } from './words';

interface LossesProps {
  state: JunqiState;
  own: Side | null;
  timer: boolean;
}

function ArmyLosses({ state, own, timer, side }: LossesProps & { side: Side }) {
  const fallen = lossesOf(state, side);
  const count = fallen.length;
  const name = own === null ? sideName(side) : side === own ? t('You', '我方') : t('They', '对方');
  const timeouts = `${state.timeouts[side]} / ${TIMEOUT_LIMIT}`;
  const tally = KINDS.map((kind) => ({ kind, lost: fallen.filter((piece) => piece.kind === kind).length }));
  return (
    <section>
      <div class="row">
        <b class="grow">{t(`${name} lost ${plural(count, 'piece')}`, `${name}损失 ${count} 枚`)}</b>
        {timer && <span class="note">{t(`Timeouts ${timeouts}`, `超时 ${timeouts}`)}</span>}
      </div>
      <ul class="tally">
        {tally
          .filter(({ lost }) => lost > 0)
          .map(({ kind, lost }) => (
            <li key={kind}>
              <PieceLabel kind={kind} side={side} />
              <span class="note">
                {lost} / {PIECES[kind].count}
              </span>
            </li>
          ))}
      </ul>
    </section>
  );
}

export function Losses(props: LossesProps) {
  const near = props.own ?? 'south';
  return (
    <div class="scroll stack">
      <ArmyLosses {...props} side={near} />
      <ArmyLosses {...props} side={enemyOf(near)} />
      <p class="note">
        {t(
          `Moves without a fight: ${props.state.quiet}. At ${QUIET_LIMIT} it is a draw.`,
          `已连续 ${props.state.quiet} 步没有交战，满 ${QUIET_LIMIT} 步判和。`,
        )}
      </p>
    </div>
  );
}
