import type { FunctionComponent } from 'preact';
import type { GameName } from '../../shared/games/registry';
import type { TableView } from '../../shared/table/view';
import { OpenInStudy } from './gomoku/OpenInStudy';
import { Study } from './junqi/Study';

/* Kept apart from the registry, so that a phone's page does not carry them. */

/** Each game's screen for a game from History. */
export const STUDIES: Record<GameName, FunctionComponent<{ table: TableView }>> = { gomoku: OpenInStudy, junqi: Study };
