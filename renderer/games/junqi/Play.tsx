import type { JunqiState } from '../../../shared/games/junqi/state';
import { t } from '../../base/language';
import type { PlayProps } from '../screens';
import { useAspect } from './aspect-ratio';
import { Board } from './Board';
import { useBattle } from './battle';
import { useDeployment } from './deployment';
import { Losses } from './Losses';
import { Rules } from './Rules';
import { ownSide } from './scene';

/** The phases are hooks and not components, so that the chat box and the focus outlast the change between them. */
export function Play(props: PlayProps<JunqiState>) {
  const { table, state, layout } = props;
  const [deployment, battle] = [useDeployment(props), useBattle(props)];
  const { board, panel } = table.turn === null && !table.over ? deployment : battle;
  const own = ownSide(table, state);
  return layout({
    aspect: useAspect(state.board),
    board: <Board {...board} />,
    panel,
    undoable: state.open,
    tabs: [
      { label: t('Losses', '损失'), content: <Losses state={state} own={own} timer={table.clocks !== null} /> },
      { label: t('Rules', '规则'), content: <Rules side={own ?? 'south'} /> },
    ],
  });
}
