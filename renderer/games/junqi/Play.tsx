import type { JunqiState } from '../../../shared/games/junqi/state';
import { t } from '../../base/language';
import type { PlayProps } from '../screens';
import { useAspectRatio } from './aspect-ratio';
import { Board } from './Board';
import { useBattle } from './battle';
import { useDeployment } from './deployment';
import { Losses } from './Losses';
import { Rules } from './Rules';
import { ownSide } from './scene';

/** The phases are hooks, not components, so that the chat box and the focused element are not remounted between them. */
export function Play(props: PlayProps<JunqiState>) {
  const { table, state, layout } = props;
  const deployment = useDeployment(props);
  const battle = useBattle(props);
  const settingUp = table.turn === null && !table.over;
  const { board, panel } = settingUp ? deployment : battle;
  const own = ownSide(table, state);
  return layout({
    aspectRatio: useAspectRatio(state.board),
    board: <Board {...board} />,
    panel,
    undoable: state.open,
    tabs: [
      { label: t('Losses', '损失'), content: <Losses state={state} own={own} timer={table.clocks !== null} /> },
      { label: t('Rules', '规则'), content: <Rules side={own ?? 'south'} /> },
    ],
  });
}
