import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { PuzzlePlace } from '../../shared/features/puzzles/library';
import type { TableView } from '../../shared/table/view';

export type OrganiserTab = 'boards' | 'games' | 'joining' | 'log';

export type Page =
  | { kind: 'play' }
  | { kind: 'history' }
  | { kind: 'organiser'; tab?: OrganiserTab }
  | { kind: 'game'; table: TableView; back: Page }
  | { kind: 'study'; back?: Page }
  /** The list of sets, unless it names a puzzle or a set to print. */
  | { kind: 'puzzles'; place?: PuzzlePlace; sheet?: string };

/** The dialogs that can be opened from more than one place. */
export type DialogName = 'settings' | 'help' | 'terms' | 'resign' | 'restart' | 'rematch' | 'leave' | 'close';

export interface Navigation {
  page: Page;
  go(page: Page): void;
  show(dialog: DialogName | null): void;
}

export const NavigationContext = createContext<Navigation>({ page: { kind: 'play' }, go() {}, show() {} });

export const useNavigation = (): Navigation => useContext(NavigationContext);
