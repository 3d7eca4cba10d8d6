import type { ComponentChildren } from 'preact';
import type { BoardProps } from './Board';

/** What setting up, or the battle, puts on the board and beside it. */
export interface Phase {
  board: BoardProps;
  panel: ComponentChildren;
}
