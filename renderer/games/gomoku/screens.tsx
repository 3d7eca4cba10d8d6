import './gomoku.css';
import type { GomokuState } from '../../../shared/games/gomoku/gomoku';
import type { GomokuSettings } from '../../../shared/games/gomoku/settings';
import { t } from '../../base/language';
import type { GameScreens } from '../screens';
import { Miniature } from './Miniature';
import { Options } from './Options';
import { Play } from './Play';
import { saveRecord } from './save-record';
import { moveName } from './scene';

export const gomokuScreens: GameScreens<GomokuSettings, GomokuState> = {
  Options,
  Play,
  moveName,
  Token: ({ side }) => <span class={`token stone ${side}`} />,
  studyLabel: () => t('Study', '复盘'),
  saveRecord,
  Miniature,
};
