import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import type { SessionView } from '../../shared/app/session-view';
import type { TableView } from '../../shared/table/view';
import type { MoveMark } from '../layout/MoveList';

/** What a game puts on the table's screen. */
export interface PlayParts {
  board: ComponentChildren;
  /** The board's width over its height. */
  aspectRatio: number;
  /** Goes under the players: a prompt, or the controls for setting up. */
  panel?: ComponentChildren;
  /** Goes above the actions: the button that confirms a move chosen by touch. */
  confirm?: ComponentChildren;
  /** false where no move can ever be taken back, which hides Undo. */
  undoable?: boolean;
  /** Extra buttons, beside Undo and Resign. */
  actions?: ComponentChildren;
  /** Extra tabs, beside Chat and Moves. */
  tabs?: { label: string; content: ComponentChildren }[];
}

export interface PlayProps<State> {
  session: SessionView;
  table: TableView;
  /** The position to show: the present one, or an earlier one while the player looks back. */
  state: State;
  lookingBack: boolean;
  /** The player at the screen may move, or set up, now. */
  mayMove: boolean;
  /** Our move, not yet confirmed. */
  pending: string | null;
  move(text: string): void;
  layout(parts: PlayParts): VNode;
}

/** How a game looks. With its entry in `shared/games/registry.ts`, this is all that the screens know of it. */
export interface GameScreens<Settings, State> {
  /** The game's own settings, each with its explanation. `even` leaves out any handicap. */
  Options: FunctionComponent<{ settings: Settings; even?: boolean; onChange(settings: Settings): void }>;
  /** The part of `Options` that sets the time. */
  ClockOptions: FunctionComponent<{ settings: Settings; onChange(settings: Settings): void }>;
  /** A small board that shows `sketch`. Where the sides have ends of the board, that of `upper` is at the top. */
  Miniature: FunctionComponent<{ settings: Settings; sketch: string; upper: string }>;
  /** A stone or a badge for a side. */
  Token: FunctionComponent<{ side: string }>;
  /** A move as the player reads it. */
  moveName(move: string): string;
  /** What the move list shows beside each move. */
  moveMarks?(table: TableView, state: State): (MoveMark | null)[];
  Play: FunctionComponent<PlayProps<State>>;
  /** The button that leads from a result to the game's study screen, if that does more than replay. */
  studyLabel?(): string;
  /** The game as a file, if it has a format for records. */
  recordFile?(table: TableView): { name: string; content: string } | null;
}
