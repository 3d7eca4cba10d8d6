import './gomoku.css';
import type { GomokuState } from '../../../shared/games/gomoku/gomoku';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { t } from '../../base/language';
import { useCanvas } from '../../ui/canvas';
import type { GameScreens } from '../screens';
import { Options } from './Options';
import { Play } from './Play';
import { paint } from './paint';
import { saveRecord } from './save-record';
import { moveName } from './scene';

export const gomokuScreens: GameScreens<GomokuSettings, GomokuState> = {
  Options,
  Play,
  moveName,
  Token: ({ side }) => <span class={`token stone ${side}`} />,
  studyLabel: () => t('Study', '复盘'),
  saveRecord,
  Miniature({ settings, sketch }) {
    const canvas = useCanvas(
      (context, side) => {
        const { size } = settings;
        const board = { size, cells: Uint8Array.from(sketch.slice(0, size * size), Number) };
        paint(context, side, { board, miniature: true });
      },
      [settings.size, sketch],
    );
    return <canvas ref={canvas} class="miniature" />;
  },
};
