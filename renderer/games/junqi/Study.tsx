import { useMemo, useState } from 'preact/hooks';
import { junqi } from '../../../shared/games/junqi/junqi';
import { enemyOf, type Side } from '../../../shared/games/junqi/piece';
import { type JunqiState, seatOf, sideOf } from '../../../shared/games/junqi/state';
import { titleOf } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { say, t } from '../../base/language';
import { MoveList } from '../../layout/MoveList';
import { StudyLayout } from '../../layout/StudyLayout';
import { announce } from '../../ui/announce';
import { useChange } from '../../ui/change';
import { Tabs } from '../../ui/Tabs';
import { AuditWarning, resultWords } from '../outcome';
import { useReplay } from '../replay';
import { useAspectRatio } from './aspect-ratio';
import { Board } from './Board';
import { Losses } from './Losses';
import { AuditPassed, MoveSummaryCard } from './MoveSummaryCard';
import { moveMarks } from './marks';
import { Token } from './PieceLabel';
import { Rules } from './Rules';
import { ownSide, sceneOf } from './scene';
import { moveSummary, sideName } from './words';

function Players({ table, state, bottom }: { table: TableView; state: JunqiState; bottom: Side }) {
  const { header, outcome } = table;
  const [headline, reason] = resultWords(table, (seat) => junqi.sides[sideOf(state, seat)]);
  return (
    <section class="card stack armies">
      {[enemyOf(bottom), bottom].map((side) => (
        <div key={side} class="row">
          <Token side={side} />
          <b class="grow clipped">
            {MODE_RULES[header.mode].oneScreen ? sideName(side) : header.players[seatOf(state, side)].name}
          </b>
          {outcome?.winners.includes(seatOf(state, side)) && <span class="badge won">{t('Won', '胜')}</span>}
        </div>
      ))}
      <p class="note">
        {headline} · {reason}
      </p>
      <AuditWarning table={table} />
      <AuditPassed table={table} />
    </section>
  );
}

export function Study({ table }: { table: TableView }) {
  const { state: final, moves, after } = useReplay<JunqiState>(table);
  const marks = moveMarks(table, final);
  const [ply, setPly] = useState(moves.length);
  const state = useMemo(() => after(ply), [after, ply]);
  const own = ownSide(table, state);
  const scene = useMemo(() => sceneOf(state, own), [state]);
  const last = state.moves.at(-1);
  const summary = last
    ? moveSummary(last, own, state.open)
    : { headline: t('The start', '开局'), detail: t('The armies as they were set up.', '双方的初始布阵。') };
  useChange(ply, () => announce(`${summary.headline}. ${summary.detail}`));
  return (
    <StudyLayout
      title={say(titleOf(table.header.settings))}
      aspectRatio={useAspectRatio(state.board)}
      board={<Board scene={scene} />}
      heading={<Players table={table} state={state} bottom={scene.bottom} />}
      ply={ply}
      plies={moves.length}
      onPly={setPly}
    >
      <MoveSummaryCard summary={summary} />
      <Tabs
        label={t('About this game', '棋谱信息')}
        tabs={[
          {
            label: t('Moves', '着法'),
            content: (
              <MoveList moves={moves.map((move) => move.toUpperCase())} marks={marks} shown={ply} onShow={setPly} />
            ),
          },
          { label: t('Losses', '损失'), content: <Losses state={state} own={own} timer={table.clocks !== null} /> },
          { label: t('Rules', '规则'), content: <Rules side={scene.bottom} /> },
        ]}
      />
    </StudyLayout>
  );
}
