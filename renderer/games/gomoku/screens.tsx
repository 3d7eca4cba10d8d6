import './gomoku.css';
import type { GomokuState } from '../../../shared/games/gomoku/gomoku';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { t } from '../../base/language';
import type { GameScreens } from '../screens';
import { Miniature } from './Miniature';
import { ClockOptions, Options } from './Options';
import { Play } from './Play';
import { recordFile } from './record-file';
import { moveName } from './scene';

export const gomokuScreens: GameScreens<GomokuSettings, GomokuState> = {
  Options,
  ClockOptions,
  Play,
  moveName,
  Token: ({ side }) => <span class={`token stone ${side}`} />,
  studyLabel: () => t('Study', '复盘'),
  recordFile,
  Miniature,
};
