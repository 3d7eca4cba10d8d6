import type { FlipSettings, FourSettings, JunqiSettings } from '../../../shared/games/junqi/settings';
import type { JunqiState } from '../../../shared/games/junqi/state';
import { useModule } from '../../ui';
import type { GameScreens, PlayProps, SeatingProps } from '../screens';
import { moveMarks, moveName } from './move-list';
import { ClockOptions, FlipOptions, FourOptions, TwoOptions } from './Options';

/** The boards are loaded when first shown, which keeps them out of a phone's first page. */
export const loadBoards = () => import('./Play');

function Play(props: PlayProps<JunqiState>) {
  const boards = useModule(loadBoards);
  return boards && <boards.Play {...props} />;
}

function SeatingBoard(props: SeatingProps) {
  const boards = useModule(loadBoards);
  return boards && <boards.SeatingBoard {...props} />;
}

const COMMON = { ClockOptions, moveName, moveMarks, Play };

export const junqiScreens: GameScreens<JunqiSettings, JunqiState> = { ...COMMON, Options: TwoOptions };
export const flipScreens: GameScreens<FlipSettings, JunqiState> = { ...COMMON, Options: FlipOptions };
export const fourScreens: GameScreens<FourSettings, JunqiState> = { ...COMMON, Options: FourOptions, SeatingBoard };
