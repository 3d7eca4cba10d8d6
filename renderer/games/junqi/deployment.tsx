import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../../shared/base';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { checkLayout, type Layout, shuffleLayout, swap } from '../../../shared/games/junqi/layout';
import type { Side } from '../../../shared/games/junqi/piece';
import { deployMove, piecesOf } from '../../../shared/games/junqi/setup';
import { type JunqiState, mustSetUp, sideOf } from '../../../shared/games/junqi/state';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { prefer, useApp } from '../../app';
import { say, t } from '../../base/language';
import { play } from '../../base/sound';
import { announce, Button, ErrorLine, Note } from '../../ui';
import type { PlayProps, SetUpParts } from '../screens';
import type { JunqiBoardProps } from './Board';
import { LayoutsDialog } from './layouts';
import { sceneOf } from './scene';
import { ownSide, sideName } from './viewpoint';

/** What setting up, or the battle, puts on the board and beside it. */
export interface Phase {
  board: JunqiBoardProps;
  panel: ComponentChildren;
}

const freshSalt = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

interface Draft extends SetUpParts, Pick<JunqiBoardProps, 'targetsOf' | 'onMove'> {
  layout: Layout;
}

/** The layout that the player is arranging on a side's territory. It is kept for their next game. */
export function useDraft({ board }: JunqiState, side: Side, mayArrange: boolean): Draft {
  const { setUp } = useApp().preferences;
  const [layout, setLayout] = useState(() => (setUp && checkLayout(setUp).ok ? setUp : shuffleLayout(Math.random)));
  const [refusal, setRefusal] = useState<Text | null>(null);
  const [browsing, setBrowsing] = useState(false);
  const { territory: territories, camps } = boardOf(board);
  const territory = territories[side];
  const swapped = (from: Station, to: Station) => swap(layout, territory.indexOf(from), territory.indexOf(to));

  function change(changed: Layout): void {
    setLayout(changed);
    setRefusal(null);
    void prefer({ setUp: changed });
  }

  return {
    layout,
    targetsOf(from) {
      const holdsOwnPiece = territory.includes(from) && !camps.has(from);
      return mayArrange && holdsOwnPiece ? territory.filter((to) => to !== from && swapped(from, to).ok) : null;
    },
    onMove(from, to) {
      const result = swapped(from, to);
      if (!result.ok) {
        setRefusal(result.problem);
        return;
      }
      change(result.value);
      play('stone');
      announce(t('Swapped.', '已交换。'));
    },
    hint: (
      <div>
        <ErrorLine>{refusal && say(refusal)}</ErrorLine>
        <p class="note" hidden={refusal !== null}>
          {t('Pick two pieces, or drag one, to swap them.', '点击或拖动，交换两枚棋子。')}
        </p>
      </div>
    ),
    buttons: (
      <>
        <Button label={t('Shuffle', '随机')} onClick={() => change(shuffleLayout(Math.random))} />
        <Button label={t('Layouts…', '布局…')} onClick={() => setBrowsing(true)} />
      </>
    ),
    dialog: browsing && <LayoutsDialog layout={layout} onChoose={change} onClose={() => setBrowsing(false)} />,
    finish() {
      change(layout);
      return deployMove(layout, freshSalt());
    },
  };
}

const Waiting = ({ table }: { table: TableView }) => (
  <section class="card prompt" role="status">
    <h2>{table.seat === null ? t('Setting up', '布阵中') : t('You are ready', '你已布好阵')}</h2>
    <Note en="Play starts when every army is set up." zh="各方都布好阵后，对局开始。" />
  </section>
);

export function useDeployment({ table, state, mayMove, move }: PlayProps<JunqiState>): Phase {
  const side = sideOf(state, table.seat ?? 0);
  const { layout, targetsOf, onMove, hint, buttons, dialog, finish } = useDraft(state, side, mayMove);
  const drafting = table.seat !== null && mustSetUp(state, side);
  const scene = useMemo(() => {
    const pieces = { ...state.pieces, ...(drafting && piecesOf(state, side, layout)) };
    // The wings are too narrow to arrange an army on, so at one screen the board for four turns to each in turn.
    const bottom = drafting && state.game === 'junqi4' ? side : ownSide(table, state);
    return { ...sceneOf(state, bottom), pieces, arranging: true };
  }, [state, layout, side]);
  const name = sideName(state.game, side);
  const setUp = (
    <section key={side} class="card prompt attention set-up">
      <h2>
        {MODE_RULES[table.header.mode].oneScreen
          ? t(`${name}, set up your army`, `请${name}布阵`)
          : t('Set up your army', '请布阵')}
      </h2>
      {hint}
      <div class="actions">
        {buttons}
        <Button look="primary" label={t('Ready', '完成布阵')} onClick={() => move(finish())} />
      </div>
      {dialog}
    </section>
  );
  return { board: { scene, targetsOf, onMove }, panel: mayMove ? setUp : <Waiting table={table} /> };
}
