import { useMemo, useState } from 'preact/hooks';
import { facing, type Side } from '../../../shared/games/junqi/piece';
import { type JunqiState, seatOf, sideOf, sidesOf } from '../../../shared/games/junqi/state';
import { gameOf, titleOf } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { go, usePage } from '../../app';
import { say, spaced, t } from '../../base/language';
import { BoardLayout, MoveList, Stepper } from '../../layout/BoardLayout';
import { TopBar } from '../../layout/TopBar';
import { announce, Button, Choice, Tabs, useChange, useStepKeys } from '../../ui';
import { AuditWarning, distinctName, resultWords, useReplay } from '../table';
import { Board, useBoardFit } from './Board';
import { KeepDialog } from './layouts';
import { ArmyToken } from './pictures';
import { Plates } from './plates';
import { AuditPassed, MoveSummaryCard } from './reports';
import { asSeenBy, ownSide, sceneOf } from './scene';
import { junqiTabs } from './tabs';
import { lookOf } from './tiles';
import { type MoveSummary, moveMarks, moveName, moveSummary, sideName, viewpointOf } from './words';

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

/** Replays a finished game. The arrow keys, Home and End step through it, and Escape closes it. */
export function JunqiReplay({ table }: { table: TableView }) {
  const page = usePage();
  const { state: final, moves, after } = useReplay<JunqiState>(table);
  const marks = moveMarks(table, final);
  const own = ownSide(table, final);
  const [ply, setPly] = useState(moves.length);
  const [viewer, setViewer] = useState(final.sight === 'open' ? (own ?? 'south') : null);
  const state = useMemo(() => (viewer ? asSeenBy(after(ply), viewer) : after(ply)), [after, ply, viewer]);
  const scene = useMemo(() => sceneOf(state, viewer ?? own), [state, viewer]);
  const view = viewpointOf(table, state);
  const last = state.moves.at(-1);
  const summary = last ? moveSummary(last, view) : startSummary(state);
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
      <TopBar title={say(titleOf(table.header.settings))}>
        <Button look="quiet" label={t('Close', '关闭')} onClick={close} />
      </TopBar>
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
