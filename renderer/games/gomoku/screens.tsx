import './gomoku.css';
import { makePoint } from '../../../shared/games/gomoku/board';
import type { GomokuState } from '../../../shared/games/gomoku/gomoku';
import { emptyLine, positionOf } from '../../../shared/games/gomoku/position';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { useCanvas } from '../../ui/canvas';
import type { GameScreens } from '../screens';
import { Options } from './Options';
import { Play } from './Play';
import { paint } from './paint';
import { exportRecord, recordOf } from './record';
import { moveName } from './scene';

/** The moves of the sample position, as offsets from the centre. */
const SAMPLE_DX = [0, 0, 0, 0, 1, -1, -1, 1, -2, 1, 2, 2];
const SAMPLE_DY = [0, 1, -1, -2, 1, -1, 1, -1, 2, -3, -4, 0];

function sampleBoard({ size, rule }: GomokuSettings) {
  const middle = Math.floor(size / 2) * (size + 1);
  const points = SAMPLE_DX.map((dx, index) => middle + dx + SAMPLE_DY[index] * size);
  return positionOf({ ...emptyLine(size, rule), moves: points.map((point) => makePoint(size, point)) });
}

export const gomokuScreens: GameScreens<GomokuSettings, GomokuState> = {
  Options,
  Play,
  moveName,
  Token: ({ side }) => <span class={`token stone ${side}`} />,
  saveRecord: (table) => exportRecord(recordOf(table), 'sgf'),
  Miniature({ settings, sketch }) {
    const canvas = useCanvas(
      (context, side) => {
        const { size } = settings;
        const board =
          sketch === undefined
            ? sampleBoard(settings)
            : { size, cells: Uint8Array.from(sketch.slice(0, size * size), Number) };
        paint(context, side, { board, miniature: true });
      },
      [settings.size, sketch],
    );
    return <canvas ref={canvas} class="miniature" />;
  },
};
