import type { FunctionComponent } from 'preact';
import type { GameName } from '../../shared/games/registry';
import type { TableView } from '../../shared/table/view';
import { TableStudy } from './gomoku/TableStudy';
import { Study } from './junqi/Study';

/* Kept apart from the registry, so that a phone's page does not carry them. */

/** The screen for records that were opened from a file or pasted. */
export { RecordStudy } from './gomoku/Study';

/** Each game's screen for a game from History. */
export const STUDIES: Record<GameName, FunctionComponent<{ table: TableView }>> = { gomoku: TableStudy, junqi: Study };
