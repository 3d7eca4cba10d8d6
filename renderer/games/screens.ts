import type { ComponentChildren, FunctionComponent, VNode } from 'preact';
import type { SessionView } from '../../shared/app/session-view';
import type { BySeat } from '../../shared/games/seat';
import type { Seating } from '../../shared/protocol/seating';
import type { TableView } from '../../shared/table/view';
import type { BoardFit, MoveMark } from '../layout/BoardLayout';
import type { Tab } from '../ui';

/** What a game has to say about the player's loss, for the result's card. */
export interface Debrief {
  note: ComponentChildren;
  /** The number of the move that the note is about. */
  move?: number;
  retry?(): void;
}

/** What a game puts on the table's screen. */
export interface PlayParts extends BoardFit {
  board: ComponentChildren;
  /** Takes the place of the players' cards, in a game that shows its players on the board. */
  players?: ComponentChildren[];
  /** Goes under the players: a prompt, or the controls for setting up. */
  panel?: ComponentChildren;
  /** Goes above the actions: the button that confirms a move chosen by touch. */
  confirm?: ComponentChildren;
  /** false where no move can ever be taken back, which hides Undo. */
  undoable?: boolean;
  /** Extra buttons, beside Undo and Resign. */
  actions?: ComponentChildren;
  debrief?: Debrief;
  /** Extra tabs, beside Chat and Moves. The one with the game's rules has the id `rules`. */
  tabs?: Tab[];
}

export interface TableProps {
  session: SessionView;
  table: TableView;
}

export interface PlayProps<State> extends TableProps {
  /** The position to show: the present one, or an earlier one while the player looks back. */
  state: State;
  lookingBack: boolean;
  /** The present position, whichever is shown. */
  latest: State;
  /** Shows the position after this many moves. */
  showMove(count: number): void;
  /** The player at the screen may move, or set up, now. */
  mayMove: boolean;
  /** Our move, not yet confirmed. */
  pending: string | null;
  move(text: string): void;
  layout(parts: PlayParts): VNode;
}

/** The controls with which a player prepares their set-up. */
export interface SetUpParts {
  /** How to go about it, or why the last change was refused. */
  hint: ComponentChildren;
  buttons: ComponentChildren;
  dialog: ComponentChildren;
  /** Gives the move that plays the set-up. */
  finish(): string;
}

/** A seat before the game, and what the player at this screen can do with it. */
export interface SeatCard {
  name: string;
  role: string;
  status: string | null;
  isFree: boolean;
  isReady: boolean;
  actions: { label: string; run(): void }[];
}

export interface SeatingParts extends BoardFit {
  board: ComponentChildren;
  setUp: SetUpParts;
}

export interface SeatingProps {
  seating: Seating;
  cards: BySeat<SeatCard>;
  layout(parts: SeatingParts): VNode;
}

export interface OptionsProps<Settings> {
  settings: Settings;
  /** Leaves out any handicap. */
  even?: boolean;
  onChange(settings: Settings): void;
}

/** A game's screens. Other screens know a game only through these, its `GamePictures` and its rules' registry entry. */
export interface GameScreens<Settings, State> {
  /** The game's own settings, each with its explanation. */
  Options: FunctionComponent<OptionsProps<Settings>>;
  /** The part of `Options` that sets the time. */
  ClockOptions: FunctionComponent<OptionsProps<Settings>>;
  /** A move as the player reads it. */
  moveName(move: string): string;
  /** What the move list shows beside each move. */
  moveMarks?(table: TableView, state: State): (MoveMark | null)[];
  Play: FunctionComponent<PlayProps<State>>;
  /** For a game for more than two: its board while the seats fill. */
  SeatingBoard?: FunctionComponent<SeatingProps>;
  /** A finished game opens in Study, where there is that. */
  isStudied?: true;
}

export interface MiniatureProps<Settings> {
  settings: Settings;
  sketch: string;
  /** Where each side has an end of the board, the side that is at the top. */
  upper: string;
}

/** All that Home, a lobby or the projector shows of a game. */
export interface GamePictures<Settings> {
  /** A small board that shows a sketch. */
  Miniature: FunctionComponent<MiniatureProps<Settings>>;
  /** The board by which the game is chosen. */
  Cover: FunctionComponent;
  /** A stone or a badge for a side. */
  Token: FunctionComponent<{ side: string }>;
}
