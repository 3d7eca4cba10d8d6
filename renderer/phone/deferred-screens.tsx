/* The screens that a first game does not need. The page fetches them once it is idle. */

import type { FunctionComponent } from 'preact';
import type { GameName } from '../../shared/games/registry';
import { GomokuReplay } from '../games/gomoku/Replay';
import { JunqiReplay } from '../games/junqi/Replay';
import type { ReplayProps } from '../games/replay';
import styles from './deferred-screens.css?inline';
import { ShareButton } from './share';

export { Lobby } from '../features/hall/Lobby';
export { PickName } from '../features/hall/Membership';
export { Games } from '../features/history/Games';
export { Learn } from '../features/learn';
export { SeatingScreen } from '../features/play/SeatingScreen';
export { ShownScreen } from '../features/show';

// The page may have no second style sheet, so these rules join its first, as one block.
const [sheet] = document.styleSheets;
sheet.insertRule(`@media all{${styles}}`, sheet.cssRules.length);

const REPLAYS: Record<GameName, FunctionComponent<ReplayProps>> = {
  gomoku: GomokuReplay,
  junqi: JunqiReplay,
  flip: JunqiReplay,
  junqi4: JunqiReplay,
};

export function Replay({ table }: ReplayProps) {
  const Screen = REPLAYS[table.header.settings.game];
  return <Screen table={table} actions={<ShareButton table={table} />} />;
}
