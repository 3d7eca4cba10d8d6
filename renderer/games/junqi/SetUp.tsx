import { useState } from 'preact/hooks';
import { type Layout, shuffleLayout } from '../../../shared/games/junqi/layout';
import type { Side } from '../../../shared/games/junqi/piece';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import { Button } from '../../ui/controls';
import { LayoutsDialog } from './LayoutsDialog';
import { sideName } from './words';

function RefereeNote({ table: { header, seat } }: { table: TableView }) {
  const refereedByPlayer = header.host !== null && !MODE_RULES[header.mode].local;
  const ranksAreOpen = 'open' in header.settings && header.settings.open;
  if (!refereedByPlayer || ranksAreOpen) return null;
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

interface SetUpProps {
  table: TableView;
  side: Side;
  layout: Layout;
  refusal: string | null;
  onChange(layout: Layout): void;
  onReady(): void;
}

export function SetUp({ table, side, layout, refusal, onChange, onReady }: SetUpProps) {
  const [browsing, setBrowsing] = useState(false);
  return (
    <section class="card prompt attention set-up">
      <h2>
        {MODE_RULES[table.header.mode].oneScreen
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
      <RefereeNote table={table} />
      {browsing && <LayoutsDialog layout={layout} onChoose={onChange} onClose={() => setBrowsing(false)} />}
    </section>
  );
}

export const Waiting = ({ table }: { table: TableView }) => (
  <section class="card prompt" role="status">
    <h2>{table.seat === null ? t('Setting up', '布阵中') : t('You are ready', '你已布好阵')}</h2>
    <p class="note">{t('Play starts when both armies are set up.', '双方都布好阵后，对局开始。')}</p>
    {table.seat !== null && <RefereeNote table={table} />}
  </section>
);
