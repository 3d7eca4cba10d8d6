import type { ComponentChildren } from 'preact';
import type { JunqiBoardProps } from './Board';

/** What setting up, or the battle, puts on the board and beside it. */
export interface Phase {
  board: JunqiBoardProps;
  panel: ComponentChildren;
}
