import { useMemo, useState } from 'preact/hooks';
import { facing, type Side } from '../../../shared/games/junqi/piece';
import { type JunqiState, seatOf, sideOf, sidesOf } from '../../../shared/games/junqi/state';
import { gameOf } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { spaced, t } from '../../base/language';
import { BoardLayout, MoveList, Stepper } from '../../layout/BoardLayout';
import { announce, Button, Choice, Tabs, useChange } from '../../ui';
import { ReplayBar, type ReplayProps, usePly } from '../replay';
import { AuditWarning, distinctName, resultWords, useReplay } from '../table';
import { Board, useBoardFit } from './Board';
import { KeepDialog } from './layouts';
import { moveMarks, moveName } from './move-list';
import { ArmyToken } from './pictures';
import { Plates } from './plates';
import { AuditPassed, MoveSummaryCard } from './reports';
import { asSeenBy, sceneOf } from './scene';
import { junqiTabs } from './tabs';
import { lookOf } from './tiles';
import { ownSide, sideName, viewpointOf } from './viewpoint';
import { type MoveSummary, moveSummary } from './words';

function playerName(table: TableView, state: JunqiState, side: Side): string {
  const named = sideName(state.game, side);
  return MODE_RULES[table.header.mode].oneScreen ? named : distinctName(table, seatOf(state, side), named);
}

/** The players and the result. Four players are on the board's plates instead. */
function Players({ table, state, bottom }: { table: TableView; state: JunqiState; bottom: Side }) {
  const { header, outcome } = table;
  const [headline, reason] = resultWords(table, (seat) => gameOf(header.settings).sides[sideOf(state, seat)]);
  const listed = state.game === 'junqi4' ? [] : [facing(bottom), bottom];
  return (
    <section class="card stack tight armies">
      {listed.map((side) => (
        <div key={side} class="row">
          <ArmyToken look={lookOf(state.game, side)} />
          <b class="grow clipped">{playerName(table, state, side)}</b>
          {outcome?.winners.includes(seatOf(state, side)) && <span class="badge won">{t('Won', '胜')}</span>}
        </div>
      ))}
      <p class="note">
        <b>{headline}</b> · {reason}
      </p>
      <AuditWarning table={table} />
      <AuditPassed table={table} />
    </section>
  );
}

interface ViewChoiceProps {
  table: TableView;
  state: JunqiState;
  /** null shows every rank that is known. */
  viewer: Side | null;
  onChange(viewer: Side | null): void;
}

function ViewChoice({ table, state, viewer, onChange }: ViewChoiceProps) {
  const [isKeeping, setKeeping] = useState(false);
  const sides = sidesOf(state);
  const hidesRanks = state.sight !== 'open';
  const options = sides.map((side) => [side, sideName(state.game, side)] as const);
  const name = viewer && playerName(table, state, viewer);
  const seen = name
    ? t(`Only what ${name} could see.`, `只显示${spaced(name)}当时能看到的。`)
    : t('All known ranks.', '显示所有已知军衔。');
  const armies = sides.flatMap((side) => {
    const layout = state.armies[side]?.secret?.layout;
    return layout ? { name: playerName(table, state, side), layout } : [];
  });
  return (
    <section class="card view-choice">
      <Choice<Side | null>
        hideLabel
        label={t('Whose view', '谁的视角')}
        options={hidesRanks ? [[null, t('All', '全部')], ...options] : options}
        value={viewer}
        onChange={onChange}
      />
      <div class="row">
        <span class="note grow clipped">
          {hidesRanks ? seen : t(`From ${name}’s side.`, `${spaced(name ?? '')}的视角。`)}
        </span>
        {armies.length > 0 && (
          <Button look="link" label={t('Keep an army…', '保存布阵…')} onClick={() => setKeeping(true)} />
        )}
      </div>
      {isKeeping && <KeepDialog armies={armies} onClose={() => setKeeping(false)} />}
    </section>
  );
}

const startSummary = ({ game }: JunqiState): MoveSummary => ({
  headline: t('The start', '开局'),
  detail:
    game === 'flip'
      ? t('Every piece lies face down.', '所有棋子都还没翻开。')
      : t('The armies as they were set up.', '各方的初始布阵。'),
});

export function JunqiReplay({ table, actions }: ReplayProps) {
  const { state: final, moves, after } = useReplay<JunqiState>(table);
  const marks = moveMarks(table, final);
  const own = ownSide(table, final);
  const [ply, setPly] = usePly(moves.length);
  const [viewer, setViewer] = useState(final.sight === 'open' ? (own ?? 'south') : null);
  const state = useMemo(() => (viewer ? asSeenBy(after(ply), viewer) : after(ply)), [after, ply, viewer]);
  const scene = useMemo(() => sceneOf(state, viewer ?? own), [state, viewer]);
  const view = viewpointOf(table, state);
  const last = state.moves.at(-1);
  const summary = last ? moveSummary(last, view) : startSummary(state);
  useChange(ply, () => announce(`${summary.headline}. ${summary.detail}`));
  const list = <MoveList moves={moves.map(moveName)} marks={marks} shown={ply} onShow={setPly} />;
  const tabs = [{ label: t('Moves', '着法'), content: list }, ...junqiTabs(view)];
  const board = (
    <>
      <Board scene={scene} />
      {state.game === 'junqi4' && <Plates table={table} view={view} bottom={scene.bottom} isLive={false} />}
    </>
  );
  return (
    <>
      <ReplayBar table={table} actions={actions} />
      <BoardLayout board={board} {...useBoardFit(scene)}>
        <Players table={table} state={state} bottom={scene.bottom} />
        <ViewChoice table={table} state={final} viewer={viewer} onChange={setViewer} />
        <Stepper ply={ply} plies={moves.length} onPly={setPly} />
        <MoveSummaryCard summary={summary} />
        <Tabs label={t('About this game', '棋谱信息')} tabs={tabs} />
      </BoardLayout>
    </>
  );
}
