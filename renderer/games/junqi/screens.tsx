import './junqi.css';
import { boardOf } from '../../../shared/games/junqi/board';
import { SIDES } from '../../../shared/games/junqi/piece';
import type { JunqiSettings } from '../../../shared/games/junqi/settings';
import type { JunqiState } from '../../../shared/games/junqi/state';
import { useCanvas } from '../../ui/canvas';
import type { GameScreens } from '../screens';
import { emptyBoard } from './background';
import { boxOf, gridFor } from './grid';
import { moveMarks } from './marks';
import { ClockOptions, Options } from './Options';
import { Token } from './PieceLabel';
import { Play } from './Play';
import { paintBlank } from './tile';

function Miniature({ settings: { board }, sketch, upper }: { settings: JunqiSettings; sketch: string; upper: string }) {
  const canvas = useCanvas(
    (context, width, height) => {
      const { stations } = boardOf(board);
      const grid = gridFor(board, upper === 'south' ? 'north' : 'south', width, height, true);
      context.drawImage(emptyBoard(grid, true), 0, 0);
      for (const [index, station] of stations.entries()) {
        const side = SIDES.find((each) => sketch[index] === each[0]);
        if (side) paintBlank(context, boxOf(grid, station), side);
      }
    },
    [board, sketch, upper],
  );
  return <canvas ref={canvas} class="miniature" />;
}

export const junqiScreens: GameScreens<JunqiSettings, JunqiState> = {
  Options,
  ClockOptions,
  Miniature,
  Token,
  moveName: (move) => move.toUpperCase(),
  moveMarks,
  Play,
};
