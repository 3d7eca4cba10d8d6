/* The screens that a first game does not need. The page fetches them once it is idle. */

import type { TableView } from '../../shared/table/view';
import { GomokuReplay } from '../games/gomoku/Replay';
import { JunqiReplay } from '../games/junqi/Replay';
import { ShareButton } from './share';

export { Lobby } from '../features/hall/Lobby';
export { Games } from '../features/history/Games';
export { PuzzleSets } from '../features/puzzles/PuzzleSets';

export function Replay({ table }: { table: TableView }) {
  const Screen = table.header.settings.game === 'gomoku' ? GomokuReplay : JunqiReplay;
  return <Screen table={table} actions={<ShareButton table={table} />} />;
}
