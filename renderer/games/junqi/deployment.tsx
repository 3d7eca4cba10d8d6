import { useMemo, useState } from 'preact/hooks';
import type { Text } from '../../../shared/base/text';
import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { checkLayout, type Layout, shuffleLayout, swap } from '../../../shared/games/junqi/layout';
import { kindOf, type Side } from '../../../shared/games/junqi/piece';
import { deployMove } from '../../../shared/games/junqi/setup';
import { type JunqiState, type Pieces, sideOf } from '../../../shared/games/junqi/state';
import { prefer } from '../../app/bridge';
import { useApp } from '../../app/state';
import { say, t } from '../../base/language';
import { play } from '../../base/sound';
import { announce } from '../../ui/announce';
import type { PlayProps } from '../screens';
import type { Phase } from './phase';
import { SetUp, Waiting } from './SetUp';
import { ownSide, sceneOf } from './scene';

const freshSalt = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

function armyOf(territory: Station[], side: Side, layout: Layout): Pieces {
  const pieces = territory.map((id, slot) => ({ id, side, kind: kindOf(layout[slot]) }));
  return Object.fromEntries(pieces.filter(({ kind }) => kind).map((piece) => [piece.id, piece]));
}

export function useDeployment({ table, state, mayMove, move }: PlayProps<JunqiState>): Phase {
  const { setUp } = useApp().preferences;
  const [layout, setLayout] = useState(() => (setUp && checkLayout(setUp).ok ? setUp : shuffleLayout(Math.random)));
  const [refusal, setRefusal] = useState<Text | null>(null);
  const side = sideOf(state, table.seat ?? 0);
  const territory = boardOf(state.board).territory[side];
  const drafting = table.seat !== null && !state.armies[side];
  const scene = useMemo(() => {
    const pieces = { ...state.pieces, ...(drafting && armyOf(territory, side, layout)) };
    return { ...sceneOf(state, ownSide(table, state)), pieces, arranging: true };
  }, [state, layout]);

  function change(changed: Layout): void {
    setLayout(changed);
    setRefusal(null);
    void prefer({ setUp: changed });
  }

  const swapped = (from: Station, to: Station) => swap(layout, territory.indexOf(from), territory.indexOf(to));

  function onMove(from: Station, to: Station): void {
    const result = swapped(from, to);
    if (!result.ok) {
      setRefusal(result.problem);
      return;
    }
    change(result.value);
    play('stone');
    announce(t('Swapped.', '已交换。'));
  }

  function onReady(): void {
    change(layout);
    move(deployMove(layout, freshSalt()));
  }

  const targetsOf = (from: Station): Station[] | null =>
    mayMove && scene.pieces[from]?.side === side ? territory.filter((to) => to !== from && swapped(from, to).ok) : null;
  return {
    board: { scene, targetsOf, onMove },
    panel: mayMove ? (
      <SetUp key={side} {...{ table, side, layout, onReady }} refusal={refusal && say(refusal)} onChange={change} />
    ) : (
      <Waiting table={table} />
    ),
  };
}
