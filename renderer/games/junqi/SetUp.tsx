import { useState } from 'preact/hooks';
import { type Layout, shuffleLayout } from '../../../shared/games/junqi/layout';
import type { Side } from '../../../shared/games/junqi/piece';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import { Button } from '../../ui/controls';
import { Layouts } from './LayoutsDialog';
import { sideName } from './words';

function Referee({ table: { header, seat } }: { table: TableView }) {
  if (header.mode !== 'direct' || ('open' in header.settings && header.settings.open)) return null;
  const host = header.host === seat ? t('Your', '你') : t('Your opponent’s', '对方');
  return (
    <p class="note referee">
      {t(
        `${host} machine is the host and referee, and holds both armies. A check at the end catches a false verdict, but not peeking. A hall on a third machine is neutral.`,
        `${host}的电脑是主机兼裁判，存有双方的布阵。终局核对能发现误判，但发现不了偷看。开在第三台电脑上的大厅才是中立的。`,
      )}
    </p>
  );
}

interface Props {
  table: TableView;
  side: Side;
  layout: Layout;
  refusal: string | null;
  onChange(layout: Layout): void;
  onReady(): void;
}

export function SetUp({ table, side, layout, refusal, onChange, onReady }: Props) {
  const [browsing, setBrowsing] = useState(false);
  return (
    <section class="card prompt calling">
      <h2>
        {table.header.mode === 'screen'
          ? t(`${sideName(side)}, set up your army`, `请${sideName(side)}布阵`)
          : t('Set up your army', '请布阵')}
      </h2>
      <div>
        <p class="error" role="alert">
          {refusal}
        </p>
        <p class="note" hidden={refusal !== null}>
          {t('Click or drag to swap two pieces.', '点击或拖动，交换两枚棋子。')}
        </p>
      </div>
      <div class="actions">
        <Button onClick={() => onChange(shuffleLayout(Math.random))}>{t('Shuffle', '随机')}</Button>
        <Button onClick={() => setBrowsing(true)}>{t('Layouts…', '布局…')}</Button>
        <Button look="primary" onClick={onReady}>
          {t('Ready', '完成布阵')}
        </Button>
      </div>
      <Referee table={table} />
      {browsing && <Layouts layout={layout} onChoose={onChange} onClose={() => setBrowsing(false)} />}
    </section>
  );
}

export const Waiting = ({ table }: { table: TableView }) => (
  <section class="card prompt" role="status">
    <h2>{table.seat === null ? t('Setting up', '布阵中') : t('You are ready', '你已布好阵')}</h2>
    <p class="note">{t('Play starts when both armies are set up.', '双方都布好阵后，对局开始。')}</p>
    {table.seat !== null && <Referee table={table} />}
  </section>
);
