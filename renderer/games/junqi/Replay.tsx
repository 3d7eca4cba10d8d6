import { useMemo, useState } from 'preact/hooks';
import { junqi } from '../../../shared/games/junqi/junqi';
import { facing, type Side } from '../../../shared/games/junqi/piece';
import { type JunqiState, seatOf, sideOf } from '../../../shared/games/junqi/state';
import { titleOf } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { go, usePage } from '../../app';
import { say, t } from '../../base/language';
import { BoardLayout, MoveList, Stepper } from '../../layout/BoardLayout';
import { TopBar } from '../../layout/TopBar';
import { announce, Button, Tabs, useChange, useStepKeys } from '../../ui';
import { AuditWarning, resultWords, useReplay } from '../table';
import { Board, useAspectRatio } from './Board';
import { ownSide, sceneOf } from './paint';
import { Token } from './pictures';
import { AuditPassed, MoveSummaryCard } from './reports';
import { junqiTabs } from './tabs';
import { moveMarks, moveSummary, sideName } from './words';

function Players({ table, state, bottom }: { table: TableView; state: JunqiState; bottom: Side }) {
  const { header, outcome } = table;
  const [headline, reason] = resultWords(table, (seat) => junqi.sides[sideOf(state, seat)]);
  return (
    <section class="card stack tight armies">
      {[facing(bottom), bottom].map((side) => (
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

/** Replays a finished game. The arrow keys, Home and End step through it, and Escape closes it. */
export function JunqiReplay({ table }: { table: TableView }) {
  const page = usePage();
  const { state: final, moves, after } = useReplay<JunqiState>(table);
  const marks = moveMarks(table, final);
  const [ply, setPly] = useState(moves.length);
  const state = useMemo(() => after(ply), [after, ply]);
  const own = ownSide(table, state);
  const scene = useMemo(() => sceneOf(state, own), [state]);
  const last = state.moves.at(-1);
  const summary = last
    ? moveSummary(last, own, state.sight === 'open')
    : { headline: t('The start', '开局'), detail: t('The armies as they were set up.', '双方的初始布阵。') };
  useChange(ply, () => announce(`${summary.headline}. ${summary.detail}`));
  const close = (): void => go(page.kind === 'game' ? page.back : { kind: 'history' });
  useStepKeys((event, target, isOnRadio) => {
    if (event.defaultPrevented || target.matches('dialog, dialog *')) return;
    if (event.key === 'Escape') close();
    const end = moves.length;
    const to = { ArrowLeft: Math.max(0, ply - 1), ArrowRight: Math.min(end, ply + 1), Home: 0, End: end }[event.key];
    if (to === undefined || isOnRadio || target.matches('[type=range]')) return;
    event.preventDefault();
    setPly(to);
  });
  const list = <MoveList moves={moves.map((move) => move.toUpperCase())} marks={marks} shown={ply} onShow={setPly} />;
  const tabs = [{ label: t('Moves', '着法'), content: list }, ...junqiTabs(table, state)];
  return (
    <>
      <TopBar title={say(titleOf(table.header.settings))}>
        <Button look="quiet" label={t('Close', '关闭')} onClick={close} />
      </TopBar>
      <BoardLayout board={<Board scene={scene} />} aspectRatio={useAspectRatio(state.board)}>
        <Players table={table} state={state} bottom={scene.bottom} />
        <Stepper ply={ply} plies={moves.length} onPly={setPly} />
        <MoveSummaryCard summary={summary} />
        <Tabs label={t('About this game', '棋谱信息')} tabs={tabs} />
      </BoardLayout>
    </>
  );
}
